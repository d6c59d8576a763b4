//! Turns a file into a rulebook: strictly if it begins with `format: 1`, and else tolerantly.

mod decode;
mod error;
pub(super) mod heading;
mod options;
mod strict;
mod tolerant;

use std::io::{self, Read};

pub use decode::decode;
pub use error::{ReadError, Unreadable};
pub use options::Options;
pub use strict::strict;

use super::Rulebook;

pub const MAX_BYTES: usize = 1 << 20;

/// The bytes for [`read`]. One more than a rulebook may hold is enough to refuse it.
pub fn load(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file as it was saved. The options should have passed [`Options::check`].
pub fn read(bytes: &[u8], options: &Options) -> Result<Rulebook, Unreadable> {
    let text = decode(bytes)?;
    if !strict::is_declared(&text) {
        return tolerant::tolerant(&text, options);
    }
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
