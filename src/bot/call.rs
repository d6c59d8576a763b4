//! `--call`: an expression that gives a move in each position, or else a list of patterns.

use std::{path::Path, time::Instant};

use board::TicTacToeIndex;
use serde_json::value::RawValue;
use workshop::{Answer, Program, ProgramResponse};

use super::{
    Marks,
    adapter::{Adapter, AdapterOptions},
    moves,
};

pub struct CallProgram<'a> {
    pub adapter: Adapter,
    marks: Marks<'a>,
    /// The answer that [`Self::first_value`] got, until it is asked for.
    first: Option<(TicTacToeIndex, ProgramResponse)>,
}

impl<'a> CallProgram<'a> {
    pub fn start(file: &Path, options: AdapterOptions, marks: Marks<'a>) -> Result<Self, String> {
        marks.check()?;
        Ok(Self { adapter: Adapter::start(file, options)?, marks, first: None })
    }

    /// What the call gives in `position` if that is no move: as JSON with an item on each line, and
    /// whether chance had a part in it.
    pub fn first_value(&mut self, position: TicTacToeIndex) -> Option<(String, bool)> {
        let (response, value) = self.respond(position);
        let is_random = response.is_random || self.adapter.is_load_random;
        let value = value.filter(|_| matches!(response.answer, Answer::Failed(_)));
        self.first = Some((position, response));
        let text = match serde_json::from_str::<Vec<&RawValue>>(value.as_ref()?.get()) {
            Ok(items) => {
                format!("[{}]", items.iter().map(|item| item.get()).collect::<Vec<_>>().join(",\n"))
            }
            Err(_) => value?.get().to_owned(),
        };
        Some((text, is_random))
    }

    fn respond(&mut self, position: TicTacToeIndex) -> (ProgramResponse, Option<Box<RawValue>>) {
        let (started, ([me, _], board)) = (Instant::now(), self.marks.spell(position));
        let (answer, is_random, value) = match self.adapter.evaluate(&self.marks.names(position)) {
            Ok(reply) => (moves::answer(&reply, &board, &me), reply.random, reply.value),
            Err(fault) => (Answer::Failed(fault), false, None),
        };
        (ProgramResponse { answer, is_random, took: started.elapsed() }, value)
    }
}

impl Program for CallProgram<'_> {
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse {
        match self.first.take_if(|(asked, _)| *asked == position) {
            Some((_, response)) => response,
            None => self.respond(position).0,
        }
    }

    fn reload(&mut self) -> bool {
        if self.adapter.is_load_random {
            self.adapter.unload();
        }
        self.adapter.is_load_random
    }
}
