//! The rules of k in a row on any board: cells, marks, positions and who has won.

mod cell;
mod cell_set;
mod direction;
mod mark;
mod position;
mod prospect;
mod situation;
mod stones;
mod variant;

pub use cell::{Cell, InvalidCell, Square};
pub use cell_set::CellSet;
pub use direction::Direction;
pub use mark::Mark;
pub use position::{IllegalMove, ImpossibleBoard, Position, Status};
pub use prospect::{Outcome, Prospect};
pub use situation::{Nine, Situation};
pub use stones::Board;
pub use variant::Variant;
