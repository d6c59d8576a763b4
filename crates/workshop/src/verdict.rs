//! The one word that sums up someone's work.

use std::fmt;

use pattern::Rulebook;
use serde::Serialize;

use super::{ProofGap, SeatProof, Survey};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Every game was played out, and none was lost.
    Unbeatable,
    /// No game that was played was lost, but chance allows others.
    NoLossFound,
    Beatable,
    /// What was judged may not be what is played.
    NotProved,
    /// A matcher is right in every case.
    Passed,
    Failed,
    Unreadable,
    /// Nothing could be the work.
    Missing,
    /// Several things could be the work.
    Ambiguous,
}

impl Verdict {
    /// `seats` are the proofs that count. A rulebook for other boards has none.
    pub fn of_list(rulebook: &Rulebook, seats: &[SeatProof]) -> Self {
        if seats.is_empty() || !rulebook.origin.is_certain() {
            Self::NotProved
        } else if seats.iter().any(|seat| seat.losses > 0) {
            Self::Beatable
        } else {
            Self::Unbeatable
        }
    }

    pub fn of_program(survey: &Survey) -> Self {
        match survey.gap {
            Some(ProofGap::Inconsistent) => Self::NotProved,
            _ if survey.losses() > 0 => Self::Beatable,
            Some(_) => Self::NoLossFound,
            None => Self::Unbeatable,
        }
    }
}

/// As in JSON and on a class's sheet.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
