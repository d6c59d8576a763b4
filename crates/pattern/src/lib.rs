//! Rules, rulebooks and how they match a board.
//!
//! Inside a rule, X is always the side that the rulebook plays and O its opponent.

pub mod format;
mod grid;
mod line;
mod line_matcher;
mod notation;
mod origin;
mod position_set;
mod preview;
mod rule;
mod rulebook;
mod shape;
mod table;
#[cfg(test)]
mod tests;

pub use grid::{Grid, Need};
pub use line::{Alternative, Definition, InvalidLine, Line, LineRule, LineTest, Term};
pub use notation::{CellLayout, InvalidSign, Layout, ReadAs, Sign, Style};
pub use origin::{CellStart, Doubt, DoubtCode, NotebookLayout, Origin, Place, UncertainList};
pub use position_set::PositionSet;
pub use preview::{Preview, TermPreview};
pub use rule::{Pattern, Rule};
pub use rulebook::{Boards, Rulebook};
pub use shape::Shape;
pub use table::Candidates;
