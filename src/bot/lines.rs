//! `--program`: a line for each question, and a line for each answer.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use board::{CellMask, TicTacToeIndex};
use text::excerpt;
use workshop::{Answer, Fault, FaultKind, Program, ProgramResponse, mover};

use super::{
    child::Child,
    sandbox::{Confinement, Sandbox},
};

pub struct LineProgram {
    command: Command,
    sandbox: Sandbox,
    timeout: Duration,
    child: Option<Child>,
    /// Whether the present child has answered, so that it may since have exited as it should.
    has_answered: bool,
}

impl LineProgram {
    /// `line` is split into words as a shell would, and `{file}` in one stands for `file`.
    pub fn start(
        line: &str,
        file: Option<&Path>,
        timeout: Duration,
        confinement: &Confinement,
    ) -> Result<Self, String> {
        let name = file.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let words = shlex::split(line).ok_or("`--program` has a quote that is not closed.")?;
        let mut words = words.into_iter().map(|word| word.replace("{file}", &name));
        let program =
            words.next().ok_or("`--program` is empty. Give the command that starts the bot.")?;
        let mut command = Command::new(&program);
        command.args(words);
        let sandbox = Sandbox::new(file, confinement)?;
        let child = Child::start(&command, &sandbox)
            .map_err(|error| format!("Cannot start `{}`: {error}.", excerpt(&program)))?;
        Ok(Self { command, sandbox, timeout, child: Some(child), has_answered: false })
    }

    fn answer(&mut self, question: &str) -> Result<i64, Fault> {
        let has_answered = std::mem::take(&mut self.has_answered);
        let child =
            self.child.take().map_or_else(|| Child::start(&self.command, &self.sandbox), Ok);
        let mut child = child.map_err(|error| {
            Fault::new(FaultKind::Crash, format!("It cannot be started again: {error}."))
        })?;
        let line = match child.ask(question.to_owned(), self.timeout) {
            Err(Fault { kind: FaultKind::Crash, .. }) if has_answered => {
                return self.answer(question);
            }
            line => line?,
        };
        let mut numbers = line
            .split(|c: char| !c.is_ascii_digit() && c != '-')
            .filter_map(|word| word.parse().ok());
        let (Some(number), None) = (numbers.next(), numbers.next()) else {
            let detail = format!("It answered \"{}\", which is not one cell.", excerpt(&line));
            return Err(Fault::new(FaultKind::IllegalMove, detail));
        };
        (self.child, self.has_answered) = (Some(child), true);
        Ok(number)
    }
}

impl Program for LineProgram {
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse {
        let (me, started) = (mover(position), Instant::now());
        let letter = |cell| match (position.mine().contains(cell), position.theirs().contains(cell))
        {
            (true, _) => me.letter(),
            (_, true) => me.other().letter(),
            _ => '_',
        };
        let board: String = CellMask::ALL.cells().map(letter).collect();
        let answer =
            self.answer(&format!("{board} {me}")).map_or_else(Answer::Failed, Answer::Number);
        ProgramResponse { answer, is_random: true, took: started.elapsed() }
    }

    fn reload(&mut self) -> bool {
        false
    }
}
