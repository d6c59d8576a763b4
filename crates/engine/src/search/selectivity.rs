//! Where the search spends its effort. The numbers were tuned together, by self-play.

use crate::{
    network::Estimate,
    score::{LOGIT_SCALE, Score},
    search_board::{LineClass, Point, SearchBoard},
};

/// Depth is counted in fractions of a move.
pub const PLY: i32 = 16;
/// How much less safe a lead is while the opponent has an open three.
pub const THREATENED: Score = 120;

/// A lead that a search of this depth is unlikely to overturn.
pub fn safe_lead(depth: i32, estimate: Estimate) -> Score {
    (9 + 40 * depth / PLY) * (16 + Score::from(estimate.fall)) / 64
}

/// A deficit that a search of this depth is unlikely to make up.
pub fn hopeless_deficit(depth: i32, estimate: Estimate) -> Score {
    (180 + 76 * depth / PLY) * (64 + Score::from(estimate.rise)) / 112
}

/// The depth for a position whose best move is unknown, and which is therefore dear to search.
pub fn unexplored(depth: i32) -> i32 {
    if depth > 4 * PLY { depth - 8 } else { depth }
}

/// A position whose moves are being tried.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub depth: i32,
    /// Whether it may lie on the expected line.
    pub is_principal: bool,
    /// Whether the mover must answer a threat.
    pub is_forced: bool,
    /// How far its value is below the score to beat.
    pub deficit: Score,
}

impl SearchNode {
    /// The depth left after a move. Forcing play has few branches, so it costs less.
    pub fn below(self, board: &SearchBoard, point: Point) -> i32 {
        let makes = |class| board.has_line(board.turn(), point, class);
        self.depth
            - match self.is_forced {
                true if makes(LineClass::Four) => 8,
                true => 5,
                false if makes(LineClass::OpenThree) => 13,
                false => PLY,
            }
    }

    /// How much less deeply a move is searched at first, for coming late and promising little.
    pub fn reduction(self, tried: i32, logit_gap: i32) -> i32 {
        if tried == 0 {
            return 0;
        }
        let log = |n: i32| (n * n).ilog2() as i32;
        let lateness = log(tried + 1) * log(self.depth / PLY + 1) * 10 / 16;
        let doubt = (logit_gap * 13 + self.deficit.clamp(-2 * LOGIT_SCALE, 2 * LOGIT_SCALE) * 3)
            / LOGIT_SCALE;
        let setting = 3 * i32::from(self.is_forced) - 9 * i32::from(self.is_principal);
        (3 + lateness + doubt + setting).max(0)
    }

    /// Whether a move, and so every later one, is not worth trying.
    pub fn skips(self, tried: i32, reduction: i32) -> bool {
        self.depth - reduction < 3 || tried * PLY > 26 + 2 * self.depth
    }
}
