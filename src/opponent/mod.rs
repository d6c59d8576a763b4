//! Who chooses a move, and how it is explained.

mod analysis;
mod computer;
pub mod drawing;
mod explanation;
mod roster;
#[cfg(test)]
mod tests;

use crate::game::*;
pub use analysis::Analysis;
pub use computer::{Computer, Method};
pub use explanation::{Explanation, Match};
pub use roster::{Entry, InvalidFolder, Roster};
