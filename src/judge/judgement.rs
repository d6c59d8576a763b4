//! Reads or runs one person's work, and comes to a verdict.

use std::path::Path;

use board::Mark;
use pattern::{Doubt, DoubtCode, Rulebook, format::RulebookId};
use workshop::{FaultyGame, Proof, Report, SeatProof, StrictList, Verdict};

use super::{
    JudgeOptions, JudgedProgram, Method,
    input::{self, ListFile},
};
use crate::bot::{Invocation, MatcherReport};

pub enum Judgement {
    List(Box<JudgedList>),
    Program(Box<JudgedProgram>),
    /// A file with several bots.
    Ambiguous(Vec<Invocation>),
    Matcher(Box<MatcherReport>),
    /// A list with errors, or a file with no list.
    Unreadable(Box<ListFile>),
    /// Why it could not be run.
    NotRun(String),
}

pub struct JudgedList {
    pub file: ListFile,
    pub rulebook: Rulebook,
    pub report: Report,
    /// Those that are judged. There are none for other boards, or until the marks are settled.
    pub seats: Vec<SeatProof>,
    /// Only under `--strict`.
    pub faults: Option<Vec<FaultyGame>>,
    /// Whether the list was to be judged whatever code stands around it.
    pub is_alone: bool,
}

impl Judgement {
    /// `name` is what to call the file. Only `--program` can do without one.
    pub fn new(file: Option<&Path>, name: &str, options: &JudgeOptions) -> Self {
        let judged = match (&options.method, file) {
            (Method::Program(command), _) => Self::of_command(command, file, options),
            (Method::Matcher(call), Some(file)) => {
                MatcherReport::new(file, call, options.adapter()).map(Box::new).map(Self::Matcher)
            }
            (Method::Call(call), Some(file)) => Self::of_call(file, name, call, options),
            (Method::Read, Some(file)) => Self::read(file, name, options),
            (_, None) => Err("Give the file to judge.".into()),
        };
        judged.unwrap_or_else(Self::NotRun)
    }

    /// Runs no code, whatever the options say.
    pub fn read(file: &Path, name: &str, options: &JudgeOptions) -> Result<Self, String> {
        Self::of_list(name.to_owned(), input::bytes(file), None, options)
    }

    pub(super) fn of_list(
        name: String,
        bytes: std::io::Result<Vec<u8>>,
        doubt: Option<Doubt>,
        options: &JudgeOptions,
    ) -> Result<Self, String> {
        let notation = options.notation.options()?;
        let file = ListFile::new(name, bytes, &notation, options.strict);
        let Ok(mut rulebook) = file.rulebook.clone() else {
            return Ok(Self::Unreadable(file.into()));
        };
        rulebook.origin.doubts.extend(doubt);
        let mut report = Report::new(RulebookId::of(&rulebook).to_string(), &rulebook);
        let strict = options.strict.then(|| StrictList::new(&rulebook));
        if let Some(strict) = &strict {
            report.check = Some(Proof::new(strict));
        }
        let proofs = report.check.iter().flat_map(|proof| [&proof.first, &proof.second]);
        let is_settled = !rulebook.origin.has_doubt(DoubtCode::MarksSwapped);
        let seats = proofs.filter(|seat| is_settled && options.seats.contains(&seat.computer));
        let (seats, is_alone) = (seats.cloned().collect(), notation.list_only);
        let faults = strict.map(|strict| strict.faults(options.seats));
        Ok(Self::List(Box::new(JudgedList { file, rulebook, report, seats, faults, is_alone })))
    }

    pub fn seats(&self) -> &[SeatProof] {
        match self {
            Self::List(list) => &list.seats,
            Self::Program(program) => &program.survey.seats,
            Self::Matcher(_) | Self::Ambiguous(_) | Self::Unreadable(_) | Self::NotRun(_) => &[],
        }
    }

    pub fn losses(&self, computer: Mark) -> Option<u32> {
        self.seats().iter().find(|seat| seat.computer == computer).map(|seat| seat.losses)
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unreadable(_) | Self::NotRun(_) => Verdict::Unreadable,
            Self::Matcher(report) if report.passed => Verdict::Passed,
            Self::Matcher(_) => Verdict::Failed,
            Self::List(list) => Verdict::of_list(&list.rulebook, &list.seats),
            Self::Program(program) => program.verdict(),
            Self::Ambiguous(_) => Verdict::Ambiguous,
        }
    }
}
