//! Reads or runs one person's work, and comes to a verdict.

use std::{fmt, path::Path};

use board::{Mark, TicTacToeIndex};
use pattern::{Doubt, DoubtCode, Rulebook, format::RulebookId};
use serde::Serialize;
use workshop::{
    FaultyGame, LabList, Program, Proof, ProofGap, Report, SeatProof, Survey, SurveyError,
    SurveyOptions, mover,
};

use super::{
    Exit,
    input::{self, ListFile},
    options::JudgeFlags,
};
use crate::cli::program::{CallProgram, LineProgram, MatcherReport};

pub enum Judgement {
    List(Box<JudgedList>),
    Program(Survey),
    Matcher(MatcherReport),
    /// A list with errors, or a file with no list.
    Unreadable(Box<ListFile>),
    /// Why it could not be run.
    NotRun(String),
}

pub struct JudgedList {
    pub file: ListFile,
    pub rulebook: Rulebook,
    pub report: Report,
    /// Those that are judged.
    pub seats: Vec<SeatProof>,
    /// Only under `--strict`.
    pub faults: Option<Vec<FaultyGame>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Unbeatable,
    NoLossFound,
    Beatable,
    NotProved,
    Passed,
    Failed,
    Unreadable,
    Missing,
    Ambiguous,
}

impl Judgement {
    /// `name` is what to call the file. Only `--program` can do without one.
    pub fn new(file: Option<&Path>, name: &str, flags: &JudgeFlags) -> Self {
        let (ways, program) =
            ((&flags.matcher, &flags.program.call, &flags.program.program), &flags.program);
        let judged = match (file, ways) {
            (_, (.., Some(command))) => LineProgram::start(command, file, program.timeout)
                .and_then(|mut bot| {
                    survey(&mut bot, flags.notation.base.or(Some(1)), flags)
                        .map_err(|error| error.to_string())
                }),
            (Some(file), (Some(call), ..)) => {
                MatcherReport::new(file, program.adapter(call)).map(Self::Matcher)
            }
            (Some(file), (_, Some(call), _)) => Self::of_call(file, name, call, flags),
            (Some(file), _) => Self::read(file, name, flags),
            (None, _) => Err("Give the file to judge.".into()),
        };
        judged.unwrap_or_else(Self::NotRun)
    }

    /// Runs no code, whatever the flags say.
    pub fn read(file: &Path, name: &str, flags: &JudgeFlags) -> Result<Self, String> {
        Self::of_list(name.to_owned(), input::bytes(file), None, flags)
    }

    fn of_call(file: &Path, name: &str, call: &str, flags: &JudgeFlags) -> Result<Self, String> {
        let mut bot =
            CallProgram::start(file, flags.program.adapter(call), flags.notation.marks())?;
        let first = TicTacToeIndex::all().find(|&position| mover(position) == flags.seats()[0]);
        if let Some((value, is_random)) = first.and_then(|position| bot.first_value(position)) {
            let doubt = is_random.then(|| Doubt {
                code: DoubtCode::ChangedByCode,
                line: 1,
                detail: "The program drew random numbers as it made this list, so another run may \
                         play another. Give `--call` the function that chooses the move."
                    .into(),
            });
            match Self::of_list(format!("the list from {name}"), Ok(value.into()), doubt, flags) {
                Ok(Self::Unreadable(list))
                    if list.rulebook.as_ref().is_err_and(|it| it.has_no_rules) => {}
                Err(_) => {}
                list => return list,
            }
        }
        if flags.strict {
            return Err(bot
                .adapter
                .with_abandoned("`--strict` judges a list, but the call does not give one."));
        }
        survey(&mut bot, flags.notation.base, flags)
            .map_err(|error| bot.adapter.with_abandoned(&error.to_string()))
    }

    fn of_list(
        name: String,
        bytes: std::io::Result<Vec<u8>>,
        doubt: Option<Doubt>,
        flags: &JudgeFlags,
    ) -> Result<Self, String> {
        let options = flags.notation.options()?;
        let file = ListFile::new(name, bytes, Some(&options).filter(|_| !flags.strict));
        let Ok(mut rulebook) = file.rulebook.clone() else {
            return Ok(Self::Unreadable(file.into()));
        };
        rulebook.origin.doubts.extend(doubt);
        let mut report = Report::new(RulebookId::of(&rulebook).to_string(), &rulebook);
        let lab = flags.strict.then(|| LabList::new(&rulebook));
        if let Some(lab) = &lab {
            report.check = Some(Proof::new(lab));
        }
        let proofs = report.check.iter().flat_map(|proof| [&proof.first, &proof.second]);
        let seats = proofs.filter(|seat| flags.seats().contains(&seat.computer)).cloned().collect();
        let faults = lab.map(|lab| lab.faults(flags.seats()));
        Ok(Self::List(Box::new(JudgedList { file, rulebook, report, seats, faults })))
    }

    pub fn seats(&self) -> &[SeatProof] {
        match self {
            Self::List(list) => &list.seats,
            Self::Program(survey) => &survey.seats,
            Self::Matcher(_) | Self::Unreadable(_) | Self::NotRun(_) => &[],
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
            Self::List(list) if list.seats.is_empty() || !list.rulebook.origin.is_certain() => {
                Verdict::NotProved
            }
            Self::Program(Survey { gap: Some(ProofGap::Inconsistent), .. }) => Verdict::NotProved,
            _ if self.seats().iter().any(|seat| seat.losses > 0) => Verdict::Beatable,
            Self::Program(Survey { gap: Some(_), .. }) => Verdict::NoLossFound,
            Self::List(_) | Self::Program(_) => Verdict::Unbeatable,
        }
    }
}

fn survey(
    program: &mut dyn Program,
    base: Option<u8>,
    flags: &JudgeFlags,
) -> Result<Judgement, SurveyError> {
    let (tries, all_positions) = (flags.program.tries(), flags.program.all_positions);
    Survey::new(program, &SurveyOptions { seats: flags.seats(), base, tries, all_positions })
        .map(Judgement::Program)
}

impl Verdict {
    pub(super) const fn exit(self) -> Exit {
        match self {
            Self::Unbeatable | Self::NoLossFound | Self::Passed => Exit::Sound,
            Self::Beatable | Self::NotProved | Self::Failed => Exit::Flawed,
            Self::Unreadable | Self::Missing | Self::Ambiguous => Exit::Failed,
        }
    }
}

/// As in JSON and on the sheet.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
