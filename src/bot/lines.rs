//! `--program`: a line for each question, and a line for each answer.

use std::{path::Path, process::Command, time::Duration};

use board::{CellMask, TicTacToeIndex};
use text::excerpt;
use workshop::{Answer, Fault, FaultKind, Program, ProgramResponse, ProofGap, mover};

use super::{AdapterOptions, child::Child, progress::Progress, sandbox::Sandbox};

pub struct LineProgram {
    command: Command,
    sandbox: Sandbox,
    timeout: Duration,
    tries: u32,
    progress: Progress,
    child: Option<Child>,
    /// Whether the present child has answered, so that it may since have exited as it should.
    has_answered: bool,
}

impl LineProgram {
    /// `line` is split into words as a shell would, and `{file}` in one stands for `file`.
    pub fn start(
        line: &str,
        file: Option<&Path>,
        tries: u32,
        AdapterOptions { timeout, confinement, shows_progress, .. }: AdapterOptions,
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
        Ok(Self {
            command,
            sandbox,
            timeout,
            tries,
            progress: Progress::new(shows_progress),
            child: Some(child),
            has_answered: false,
        })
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
    /// Its draws cannot be seen, so it is asked several times.
    fn ask(&mut self, position: TicTacToeIndex) -> ProgramResponse {
        let board = board_text(position);
        let question = format!("{board} {}", mover(position));
        let mut answers: Vec<Answer> = Vec::new();
        self.progress.doing(&board);
        while answers.len() < self.tries as usize && !answers.last().is_some_and(Answer::is_timeout)
        {
            answers.push(self.answer(&question).map_or_else(Answer::Failed, Answer::Number));
        }
        ProgramResponse { tries: answers.len() as u32, answers, gap: Some(ProofGap::Random) }
    }
}

/// Such as `X___O___X`.
pub fn board_text(position: TicTacToeIndex) -> String {
    let me = mover(position);
    let letter = |cell| match (position.mine().contains(cell), position.theirs().contains(cell)) {
        (true, _) => me.letter(),
        (_, true) => me.other().letter(),
        _ => '_',
    };
    CellMask::ALL.cells().map(letter).collect()
}
