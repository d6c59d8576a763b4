use serde::Serialize;

use super::Cell;

/// How a game ends for the side that makes a move, with best play on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Outcome {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// A move and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    pub cell: Cell,
    pub outcome: Outcome,
    /// The moves to the end, this one included, when the winner hurries and the loser delays.
    pub plies: Option<u16>,
}

impl MoveValue {
    pub const fn unknown(cell: Cell) -> Self {
        Self { cell, outcome: Outcome::Unknown, plies: None }
    }
}
