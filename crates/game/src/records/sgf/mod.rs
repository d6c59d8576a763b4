//! The Smart Game Format. Black is X.

mod main_line;
mod nodes;
mod read;
mod write;

use board::Mark;
pub use read::{find, read};
pub use write::{Annotation, write};

/// The name of a move's property, and the winner's letter in a result.
pub const fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}
