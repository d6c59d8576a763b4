//! The Smart Game Format, for `GM[4]`. Black is X.

mod main_line;
mod read;
mod write;

use board::Mark;
pub use read::{find, read};
pub use write::{Annotation, write};

/// The name of a move's property, and the winner's letter in a result.
const fn colour(mark: Mark) -> char {
    match mark {
        Mark::X => 'B',
        Mark::O => 'W',
    }
}
