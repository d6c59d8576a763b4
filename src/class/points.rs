//! What an assignment gives points for. Each is earned whole, and never by what is in doubt.

use std::{collections::BTreeMap, fmt};

use anstream::adapter::strip_str;
use board::Mark;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use text::counted;
use workshop::{FaultyGame, ProofGap, Verdict, seat_name};

use super::{
    marked::{self, Judged},
    work::NoWork,
};
use crate::judge::{JudgeOptions, Judgement, Method, loss};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    Loads,
    Legal,
    First,
    Second,
    Matcher,
}

/// What each criterion is worth.
pub type Points = BTreeMap<Criterion, f64>;

/// How one submission did by one criterion.
pub struct Test {
    criterion: Criterion,
    pub worth: f64,
    /// What the student is told of a pass, or of a failure.
    outcome: Outcome,
}

type Outcome = Result<String, String>;

impl Criterion {
    pub const ALL: [Self; 5] = [Self::Loads, Self::Legal, Self::First, Self::Second, Self::Matcher];

    /// Whether judging by `options` settles it.
    pub fn is_judged(self, options: &JudgeOptions) -> bool {
        let is_matcher = matches!(options.method, Method::Matcher(_));
        match self {
            Self::Loads => true,
            Self::Legal => !is_matcher,
            Self::First => !is_matcher && options.seats.contains(&Mark::X),
            Self::Second => !is_matcher && options.seats.contains(&Mark::O),
            Self::Matcher => is_matcher,
        }
    }

    const fn title(self) -> &'static str {
        match self {
            Self::Loads => "It loads",
            Self::Legal => "Every move is legal",
            Self::First => "It never loses going first",
            Self::Second => "It never loses going second",
            Self::Matcher => "The matcher is right",
        }
    }

    fn outcome(self, work: &Result<Judged, NoWork>) -> Outcome {
        let whole = || marked::text(work);
        let Ok(judged @ Judged { judgement, .. }) = work else { return Err(whole()) };
        match (self, judgement.verdict()) {
            (Self::Matcher, Verdict::Passed) => Ok(whole()),
            (Self::Matcher, _) | (_, Verdict::Unreadable | Verdict::Ambiguous) => Err(whole()),
            (Self::Loads, _) => Ok(format!("What was judged is {}.\n", judged.name())),
            (_, Verdict::NotProved) => Err(whole()),
            (Self::Legal, _) => only_legal_moves(judgement),
            (Self::First, _) => no_loss(judgement, Mark::X),
            (Self::Second, _) => no_loss(judgement, Mark::O),
        }
    }
}

/// As an assignment names it.
impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Test {
    pub fn new(criterion: Criterion, worth: f64, work: &Result<Judged, NoWork>) -> Self {
        Self { criterion, worth, outcome: criterion.outcome(work) }
    }

    pub fn score(&self) -> f64 {
        if self.outcome.is_ok() { self.worth } else { 0.0 }
    }

    pub fn to_line(&self) -> String {
        let word = if self.outcome.is_ok() { "passed" } else { "FAILED" };
        format!("  {word}  {:27}  {} of {}\n", self.criterion.title(), self.score(), self.worth)
    }
}

/// As one of the `tests` in Gradescope's `results.json`.
impl Serialize for Test {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (status, output) = match &self.outcome {
            Ok(output) => ("passed", output),
            Err(output) => ("failed", output),
        };
        let test = json!({
            "name": self.criterion.title(), "tags": [self.criterion], "status": status,
            "score": self.score(), "max_score": self.worth,
            "output": strip_str(output).to_string(), "output_format": "text",
        });
        test.serialize(serializer)
    }
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
pub fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, each| sum + each) * 1e6).round() / 1e6
}

fn faults(judgement: &Judgement) -> &[FaultyGame] {
    match judgement {
        Judgement::Program(program) => &program.survey.faults,
        Judgement::List(list) => list.faults.as_deref().unwrap_or_default(),
        _ => &[],
    }
}

fn only_legal_moves(judgement: &Judgement) -> Outcome {
    match faults(judgement) {
        [] => Ok("It gave a legal move at every turn.\n".into()),
        all @ [first, ..] => Err(format!(
            "It has {}.\n\n{}",
            counted(all.len(), "fault"),
            loss::explain_fault(first)
        )),
    }
}

fn no_loss(judgement: &Judgement, computer: Mark) -> Outcome {
    let seat = seat_name(computer);
    let Some(proof) = judgement.seats().iter().find(|proof| proof.computer == computer) else {
        return Err(format!("It does not play going {seat}.\n"));
    };
    let (wins, draws, losses) = (proof.wins, proof.draws, proof.losses);
    let tally = format!("Games going {seat}: {wins} won, {draws} drawn and {losses} lost.\n");
    if losses > 0 {
        let rulebook =
            if let Judgement::List(list) = judgement { Some(&list.rulebook) } else { None };
        let fault = faults(judgement).iter().find(|fault| fault.computer == computer);
        let shown = loss::explain(proof, rulebook).or(fault.map(loss::explain_fault));
        return Err(format!("{tally}\n{}", shown.unwrap_or_default()));
    }
    match judgement {
        Judgement::Program(program) if program.survey.gap == Some(ProofGap::Unfinished) => {
            Err(format!("It ran out of time too often for all games going {seat} to be played.\n"))
        }
        _ => Ok(tally),
    }
}
