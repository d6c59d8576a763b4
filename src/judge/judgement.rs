//! Reads or runs one person's work, and comes to a verdict.

use std::path::Path;

use board::{Mark, TicTacToeIndex};
use pattern::{Doubt, DoubtCode, Rulebook, format::RulebookId};
use workshop::{
    FaultyGame, Program, Proof, Report, SeatProof, StrictList, Survey, SurveyError, SurveyOptions,
    Verdict, mover,
};

use super::{
    JudgeOptions, Method,
    input::{self, ListFile},
};
use crate::bot::{CallProgram, LineProgram, MatcherReport};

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
                MatcherReport::new(file, options.adapter(call)).map(Self::Matcher)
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

    fn of_command(
        command: &str,
        file: Option<&Path>,
        options: &JudgeOptions,
    ) -> Result<Self, String> {
        let mut bot = LineProgram::start(command, file, options.timeout, &options.confinement)?;
        survey(&mut bot, options.notation.base.or(Some(1)), options)
            .map_err(|error| error.to_string())
    }

    fn of_call(
        file: &Path,
        name: &str,
        call: &str,
        options: &JudgeOptions,
    ) -> Result<Self, String> {
        let mut bot = CallProgram::start(file, options.adapter(call), options.notation.marks())?;
        let first = TicTacToeIndex::all().find(|&position| mover(position) == options.seats[0]);
        if let Some((value, is_random)) = first.and_then(|position| bot.first_value(position)) {
            let doubt = is_random.then(|| Doubt {
                code: DoubtCode::ChangedByCode,
                line: 1,
                detail: "The program drew random numbers as it made this list, so another run may \
                         play another. Give `--call` the function that chooses the move."
                    .into(),
            });
            match Self::of_list(format!("the list from {name}"), Ok(value.into()), doubt, options) {
                Ok(Self::Unreadable(list))
                    if list.rulebook.as_ref().is_err_and(|it| it.has_no_rules) => {}
                Err(_) => {}
                list => return list,
            }
        }
        if options.strict {
            return Err(bot
                .adapter
                .with_abandoned("`--strict` judges a list, but the call does not give one."));
        }
        survey(&mut bot, options.notation.base, options)
            .map_err(|error| bot.adapter.with_abandoned(&error.to_string()))
    }

    fn of_list(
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
            Self::List(list) => Verdict::of_list(&list.rulebook, &list.seats),
            Self::Program(survey) => Verdict::of_program(survey),
        }
    }
}

fn survey(
    program: &mut dyn Program,
    base: Option<u8>,
    options: &JudgeOptions,
) -> Result<Judgement, SurveyError> {
    let &JudgeOptions { seats, tries, all_positions, .. } = options;
    Survey::new(program, &SurveyOptions { seats, base, tries, all_positions })
        .map(Judgement::Program)
}
