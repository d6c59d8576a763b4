//! Playing a puzzle: the defence, the solution, and how far the player has come.

use board::{Mark, Position};
use engine::{Defence, Engine};
use game::{Cause, Game, SearchSummary};

use super::PuzzleId;

/// All that a game needs to know of its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleGoal {
    pub id: PuzzleId,
    /// How many moves of their own the player has, the winning one included.
    pub win_in: u8,
    /// How many moves were on the board at the start.
    pub start: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleProgress {
    pub goal: PuzzleGoal,
    pub moves_left: u8,
    pub state: PuzzleState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PuzzleState {
    Solving,
    Solved,
    Failed,
}

impl PuzzleGoal {
    /// The player's.
    pub const fn mark(self) -> Mark {
        Mark::at_ply(self.start as usize)
    }

    /// Needs no search: each reply was recorded with its line, and only the line of a defence that
    /// fails goes on to the player's win.
    pub fn progress(self, game: &Game) -> PuzzleProgress {
        let has_held = |cause: &Cause| matches!(cause, Cause::Search { summary, .. } if summary.line.len() == 1);
        let status = game.status();
        let state = match status.winner() {
            _ if game.history().iter().any(|played| has_held(&played.cause)) => PuzzleState::Failed,
            Some(winner) if winner == self.mark() => PuzzleState::Solved,
            _ if status.is_over() => PuzzleState::Failed,
            _ => PuzzleState::Solving,
        };
        PuzzleProgress { goal: self, moves_left: self.moves_left(game.position()), state }
    }

    /// For the player, the quickest win that is in time, if there is one. For the computer, a
    /// defence that holds, or else the longest. Both are exact, and so are never cut short.
    pub fn search(self, position: &Position, engine: &mut Engine) -> Option<SearchSummary> {
        let moves_left = self.moves_left(position);
        let depth = 2 * u32::from(moves_left);
        if position.turn()? == self.mark() {
            let win = engine.win_by_threats(position, moves_left)?;
            let depth = win.line.len() as u32;
            return Some(SearchSummary {
                depth,
                nodes: win.nodes,
                forced_win: true,
                line: win.line.into(),
            });
        }
        let Defence { line, nodes } = engine.defend(position, moves_left)?;
        Some(SearchSummary { depth, nodes, forced_win: false, line: line.into() })
    }

    fn moves_left(self, position: &Position) -> u8 {
        let made = position.ply().saturating_sub(self.start.into()).div_ceil(2);
        usize::from(self.win_in).saturating_sub(made) as u8
    }
}
