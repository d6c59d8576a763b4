//! What a search reports.

use board::{Cell, MoveValue, Outcome};

/// How far past its limits a search may go to spell out what it has proved.
pub const LINE_NODES: u64 = 1000;

/// A move, and what the search found on the way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult {
    pub cell: Cell,
    pub depth: u32,
    pub nodes: u64,
    /// Whether every defence is proved to lose, which is whether the outcome is a win.
    pub forced_win: bool,
    /// The mover's share of the point: exact if the outcome is proved, and else an estimate.
    pub expected_score: f32,
    /// The expected play, from `cell` on. For a win or a loss it ends in the winning move.
    pub line: Vec<Cell>,
    /// Best first, starting with `cell`.
    pub moves: Vec<MoveValue>,
}

impl SearchResult {
    /// Claims no win or loss that `line` does not show to its end.
    pub(super) fn new(
        mut moves: Vec<MoveValue>,
        line: Vec<Cell>,
        is_line_whole: bool,
        estimate: f32,
        depth: u32,
        nodes: u64,
    ) -> Self {
        let claimed = moves[0].outcome;
        if !is_line_whole && claimed != Outcome::Draw {
            for value in moves.iter_mut().filter(|value| value.outcome == claimed) {
                *value = MoveValue::unknown(value.cell);
            }
        }
        let MoveValue { cell, outcome, .. } = moves[0];
        let expected_score = match outcome {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            Outcome::Loss => 0.0,
            // The ends are for proofs, even when rounded to whole per cents.
            Outcome::Unknown => estimate.clamp(0.006, 0.994),
        };
        let forced_win = outcome == Outcome::Win;
        Self { cell, depth, nodes, forced_win, expected_score, line, moves }
    }

    /// A move chosen with no look-ahead.
    pub(super) fn unsearched(cell: Cell, estimate: f32, nodes: u64) -> Self {
        Self::new(vec![MoveValue::unknown(cell)], vec![cell], false, estimate, 0, nodes)
    }

    /// What is proved for the side to move.
    pub fn outcome(&self) -> Outcome {
        self.moves[0].outcome
    }

    /// Higher is better for the side to move. The winner hurries and the loser delays.
    pub(super) fn rank(&self) -> f32 {
        let plies = self.moves[0].plies.map_or(0.0, f32::from);
        match self.outcome() {
            Outcome::Win => 1.0 + 1.0 / plies,
            Outcome::Loss => -1.0 / plies,
            Outcome::Draw | Outcome::Unknown => self.expected_score,
        }
    }
}
