//! Who chooses a move, and how it is explained.

mod analysis;
mod computer;
pub mod drawing;
mod explanation;
mod puzzle;
mod review;
mod roster;
mod settings;
mod shapes;
#[cfg(test)]
mod tests;

pub use analysis::Analysis;
pub use computer::{Computer, Method};
pub use explanation::{Explanation, MatchedRule};
pub use puzzle::{Puzzle, PuzzleGoal, PuzzleProgress, PuzzleState};
pub use review::{MoveVerdict, Review, ReviewedMove, Reviewer};
pub use roster::{InvalidFolder, Roster, RosterEntry};
pub use settings::ComputerSettings;
