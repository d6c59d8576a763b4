//! The rules of k in a row on any board: cells, marks, positions and who has won.

mod cell;
mod cell_set;
mod direction;
mod foul;
mod mark;
mod move_value;
mod position;
mod stones;
mod symmetry;
mod tictactoe;
mod variant;

pub use cell::{Cell, InvalidCell, Square};
pub use cell_set::CellSet;
pub use direction::Direction;
pub use foul::{Foul, FoulKind};
pub use mark::Mark;
pub use move_value::{MoveValue, Outcome};
pub use position::{IllegalMove, ImpossibleBoard, Position, Status};
pub use stones::Board;
pub use symmetry::Symmetry;
pub use tictactoe::{CellMask, TicTacToeIndex};
pub use variant::{InvalidVariant, Variant, WinRule};
