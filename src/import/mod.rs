//! Turns a file into a rulebook: strictly if it begins with `format: 1`, and else tolerantly.

mod decode;
mod options;
pub mod tolerant;

use std::io::{self, Read};

pub use decode::decode;
pub use options::Options;

use crate::{
    format::{self, Unreadable},
    pattern::Rulebook,
};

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
    if !format::is_declared(&text) {
        return tolerant::tolerant(&text, options);
    }
    match options.first_unusual() {
        Some(option) => Err(Unreadable::whole(format!(
            "A file in format 1 has one notation, so the option `{option}` does not apply. Leave \
             it out and change the file instead."
        ))),
        None => format::strict(&text),
    }
}
