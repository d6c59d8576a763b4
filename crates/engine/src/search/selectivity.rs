//! Where the search spends its effort. The numbers were tuned together, by self-play.

use crate::{
    network::Estimate,
    score::{LOGIT_SCALE, Score},
    search_board::{LineClass, Point, SearchBoard},
};

/// Depth is counted in fractions of a move.
pub const PLY: i32 = 16;
/// How much deeper each round is than the last.
pub const ROUND: i32 = 24;
/// How much shallower a remembered search may be, and still stand for a new one.
pub const DEPTH_SLACK: i32 = 6;
/// How many fours a quick look for a win by fours tries.
pub const QUICK_FOURS: u32 = 16;

/// What can be told of a position before any of its moves is tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub estimate: Estimate,
    /// Whether the opponent has an open three.
    pub is_threatened: bool,
}

impl Outlook {
    /// The network's value, with a little for having the move, and less where it is unsure.
    pub fn value(self) -> Score {
        let Estimate { value, rise, fall } = self.estimate;
        let doubt = (2 * Score::from(rise) + Score::from(fall)) / 16;
        Score::from(value) + 18 + 13 * Score::from(self.is_threatened) - doubt
    }

    /// Whether the value will do in place of a search of this depth.
    pub fn is_leaf(self, depth: i32) -> bool {
        depth <= if self.is_threatened { -5 } else { 0 }
    }

    /// A lead that a search of this depth is unlikely to overturn, but for a threat.
    pub fn safe_lead(self, depth: i32) -> Score {
        let lead = 12 + (31 * PLY + 2 * depth) * depth / (PLY * PLY);
        lead * (16 + Score::from(self.estimate.fall)) / 64
    }

    /// How much less safe a lead is for the threat.
    pub fn danger(self) -> Score {
        140 * Score::from(self.is_threatened)
    }

    /// A deficit that a search of this depth is unlikely to make up.
    pub fn hopeless_deficit(self, depth: i32) -> Score {
        (165 + 76 * depth / PLY) * (64 + Score::from(self.estimate.rise)) / 112
    }

    /// The more a search is likely to find for the mover, the deeper it goes.
    pub fn extension(self) -> i32 {
        (i32::from(self.estimate.rise) - 48) * 3 / 64
    }
}

/// The depth for a position whose best move is unknown, and which is therefore dear to search.
pub fn unexplored(depth: i32) -> i32 {
    if depth > 4 * PLY { depth - 10 } else { depth }
}

/// A position whose moves are being tried.
#[derive(Clone, Copy, Default)]
pub struct SearchNode {
    pub depth: i32,
    /// What is added to the depth left after each move.
    pub extension: i32,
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
        let cost = match self.is_forced {
            true if makes(LineClass::Four) => 8,
            true => 6,
            false if makes(LineClass::OpenThree) => 12,
            false => PLY,
        };
        self.depth - (cost - self.extension).max(1)
    }

    /// How much less deeply a move is searched at first, for coming late and promising little.
    pub fn reduction(self, tried: i32, logit_gap: i32, is_attack: bool) -> i32 {
        if tried == 0 {
            return 0;
        }
        let log = |n: i32| (n * n).ilog2() as i32;
        let lateness = log(tried + 1) * log(self.depth / PLY + 1) * 9 / 16;
        let doubt = (logit_gap * 15 + self.deficit.clamp(-2 * LOGIT_SCALE, 2 * LOGIT_SCALE) * 4)
            / LOGIT_SCALE;
        let setting = 5 * i32::from(self.is_forced) - 12 * i32::from(self.is_principal);
        (lateness + doubt + setting - 4 * i32::from(is_attack) - 1).max(0)
    }

    /// Whether a move, and so every later one, is not worth trying.
    pub fn skips(self, tried: i32, reduction: i32) -> bool {
        let breadth = 26 + 13 * self.depth / 8 + 22 * i32::from(self.is_principal);
        self.depth - reduction < -7 || tried * PLY > breadth
    }
}
