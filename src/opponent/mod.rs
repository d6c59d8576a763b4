//! Who chooses a move, and how it is explained.

mod analysis;
mod computer;
pub mod drawing;
mod effect;
mod explanation;
mod opening_name;
mod puzzle;
mod review;
mod roster;
mod settings;
mod shapes;
pub mod swap2;
#[cfg(test)]
mod tests;
mod words;

pub use analysis::{AnalysedMove, Analysis, Inquiry};
pub use computer::{Computer, Method};
pub use effect::{Effect, Shape, ShapeKind};
pub use explanation::{Explanation, MatchedRule};
pub use puzzle::{Puzzle, PuzzleFailure, PuzzleGoal, PuzzleProgress, PuzzleState};
pub use review::{MoveVerdict, Review, ReviewedMove, Reviewer};
pub use roster::{InvalidFolder, Roster, RosterEntry, read_rulebook};
pub use settings::ComputerSettings;
