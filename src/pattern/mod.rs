//! Rules, rulebooks and how they match a board.
//!
//! Inside a rule, X is always the side that the rulebook plays and O its opponent.

pub mod built_in;
mod grid;
mod id;
mod line;
pub mod read;
mod rule;
mod rulebook;
mod shape;
mod sight;
mod situation_set;
mod table;
#[cfg(test)]
mod tests;
pub mod write;

pub use grid::{Grid, Need};
pub use id::RulebookId;
pub use line::{Choice, Definition, InvalidLine, Line, LineRule, Term};
pub use rule::{Pattern, Rule};
pub use rulebook::{Boards, Origin, ReadAs, Rulebook};
pub use shape::Shape;
pub use situation_set::SituationSet;
pub use table::Verdict;
