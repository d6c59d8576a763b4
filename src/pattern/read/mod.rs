//! Turns a file into a rulebook: strictly if it begins with `format: 1`, and else tolerantly.

mod decode;
mod error;
pub(super) mod heading;
mod options;
mod strict;

pub use decode::decode;
pub use error::{ReadError, Unreadable};
pub use options::{InvalidOptions, Options};
pub use strict::strict;

use super::Rulebook;

pub const MAX_BYTES: usize = 1 << 20;

/// Reads a file as it was saved. The options should have passed [`Options::check`].
pub fn read(bytes: &[u8], options: &Options) -> Result<Rulebook, Unreadable> {
    let text = decode(bytes)?;
    match options.first_unusual() {
        Some(option) => Err(Unreadable::whole(format!(
            "A file in format 1 has one notation, so the option `{option}` does not apply. Leave \
             it out and change the file instead."
        ))),
        None => strict(&text),
    }
}

const NO_RULES: &str =
    "There are no rules here. A rule is nine cells and a move, such as `XX_ ... ... 3`.";
const TOO_MANY_RULES: &str = "A rulebook may hold at most 10,000 rules, and this is one more.";
