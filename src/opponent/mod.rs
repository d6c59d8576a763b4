//! Who chooses a move, and how it is explained.

mod analysis;
mod computer;
pub mod drawing;
mod explanation;
mod roster;
mod side;
#[cfg(test)]
mod tests;

pub use analysis::Analysis;
pub use computer::{Computer, Method};
pub use explanation::{Explanation, MatchedRule};
pub use roster::{InvalidFolder, Roster, RosterEntry};
pub use side::Opponent;
