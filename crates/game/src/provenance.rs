//! What a record says of a game beside its moves.

use board::Cell;

use super::Name;

/// What a game keeps of the record that it was opened from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub details: Details,
    /// Whether the game stands as the record ended it, so that nobody here has won or lost it.
    pub has_result: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// X's and O's.
    pub names: [Option<Name>; 2],
    /// As SGF writes it: `2026-06-22`, or only a month or a year.
    pub date: Option<String>,
    /// Each side's time for the game.
    pub time_limit_ms: Option<u32>,
    /// What a side has beyond that, in the record's words.
    pub overtime: Option<String>,
    /// By ply, as far as any is known.
    pub times: Vec<MoveTime>,
    /// The forbidden move with which X lost. It comes after the moves, and is not on the board.
    pub foul: Option<Cell>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveTime {
    pub taken_ms: Option<u32>,
    /// On the mover's clock afterwards.
    pub left_ms: Option<u32>,
}

impl Provenance {
    /// The record no longer speaks for what comes after so many moves.
    pub(super) fn take_back_to(&mut self, plies: usize) {
        self.details.times.truncate(plies);
        self.has_result = false;
    }
}
