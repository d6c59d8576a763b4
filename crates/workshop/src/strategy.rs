//! What the prover needs to know of a player, be it a list or a program.

use board::{CellMask, TicTacToeIndex};
use pattern::Rulebook;

/// All that the computer might do in one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Behaviour {
    /// The blanks that it might play.
    pub cells: CellMask,
    /// The index of the rule that decides.
    pub rule: Option<u16>,
    /// Whether it is a list, and no rule gives a move.
    pub is_unmatched: bool,
    /// Whether it might give no legal move, which loses the game there.
    pub can_fail: bool,
}

/// A way to play tic-tac-toe that depends on the position alone.
pub trait Strategy {
    fn behaviour(&self, position: TicTacToeIndex) -> Behaviour;
}

impl Strategy for Rulebook {
    fn behaviour(&self, position: TicTacToeIndex) -> Behaviour {
        let decided = self.candidates(position);
        Behaviour {
            cells: decided.cells,
            rule: decided.rule,
            is_unmatched: decided.rule.is_none(),
            can_fail: false,
        }
    }
}
