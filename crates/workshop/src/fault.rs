//! The ways in which a player fails to move, and the games that come to them.

use board::{Cell, Mark, TicTacToeIndex};
use pattern::PositionSet;
use serde::{Deserialize, Serialize};

use super::{
    proof::{SeatGames, mover},
    strategy::Strategy,
};

/// A failure to give a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// What happened, on one line.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Crash,
    /// A taken cell, no cell, or nothing at all.
    IllegalMove,
    Timeout,
}

/// A game that ends in a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultyGame {
    pub computer: Mark,
    /// The moves of both sides until then, X first.
    pub moves: Vec<Cell>,
    pub fault: Fault,
}

impl Fault {
    pub fn new(kind: FaultKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }
}

/// A game for each position that play reaches in one of `seats` and that has a fault: the shortest
/// first, and then those with the lowest cells.
pub(super) fn faulty_games(
    strategy: &dyn Strategy,
    seats: &[Mark],
    fault_at: impl Fn(TicTacToeIndex) -> Option<Fault>,
) -> Vec<FaultyGame> {
    let mut games = Vec::new();
    for &computer in seats {
        let mut seen = PositionSet::EMPTY;
        let mut pending = vec![(TicTacToeIndex::START, Vec::new())];
        while let Some((position, moves)) = pending.pop() {
            if seen.contains(position) {
                continue;
            }
            seen.insert(position);
            let cells = SeatGames { strategy, computer }.behaviour(position).cells.cells();
            let onward = |cell| Some((position.after(cell)?, [&moves[..], &[cell]].concat()));
            pending.extend(cells.filter_map(onward).collect::<Vec<_>>().into_iter().rev());
            if mover(position) == computer
                && let Some(fault) = fault_at(position)
            {
                games.push(FaultyGame { computer, moves, fault });
            }
        }
    }
    games.sort_by(|a, b| (a.moves.len(), &a.moves).cmp(&(b.moves.len(), &b.moves)));
    games
}
