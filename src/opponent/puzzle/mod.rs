//! Positions in which the player can force a win by threats, and the games that begin from them.

mod catalogue;
mod goal;
mod id;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use board::{Cell, Mark, Position, Variant};
pub use catalogue::PuzzleCatalogue;
use game::{Game, Opening, Player};
pub use goal::{PuzzleFailure, PuzzleGoal, PuzzleProgress, PuzzleState};
pub use id::PuzzleId;

use super::{Computer, Method};

#[derive(Debug)]
pub struct Puzzle {
    pub goal: PuzzleGoal,
    pub variant: Variant,
    /// The names of the player's shapes in a solution, each once.
    pub themes: Vec<Arc<str>>,
    pub defender: Arc<Computer>,
    /// The game that leads to the position.
    moves: Vec<Cell>,
}

impl Puzzle {
    /// `solution` holds both sides' moves, to the win. `None` if a move is illegal.
    fn new(
        variant: Variant,
        moves: Vec<Cell>,
        solution: &[Cell],
        searcher: &Computer,
    ) -> Option<Self> {
        let mut position = Position::start(variant).after(&moves).ok()?;
        let goal = PuzzleGoal {
            id: PuzzleId::of(position.board()),
            win_in: solution.len().div_ceil(2) as u8,
            start: moves.len().try_into().ok()?,
        };
        let mut themes = Vec::new();
        for &cell in solution {
            let is_players = position.turn() == Some(goal.mark());
            let name =
                searcher.shape_of(&position, cell).filter(|_| is_players).map(|rule| &rule.name);
            themes.extend(name.filter(|&name| !themes.contains(name)).cloned());
            position.play(cell).ok()?;
        }
        let defender = Computer::new(
            Method::Puzzle(goal),
            &searcher.rulebook_name,
            Arc::clone(&searcher.rulebook),
        );
        Some(Self { goal, variant, themes, defender: Arc::new(defender), moves })
    }

    /// The game at the puzzle's start, behind which undo does not go.
    pub fn game(&self) -> Game {
        let player = |mark| if mark == self.goal.mark() { Player::Human } else { Player::Computer };
        let game = Game::new(self.variant, Mark::BOTH.map(player)).after(&self.moves);
        let game = game.expect("the moves were played when the puzzle was made");
        game.with_opening(Opening::Fixed(self.goal.start))
    }
}
