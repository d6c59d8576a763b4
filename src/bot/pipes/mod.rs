//! Lines to and from a program that may never read, or never stop writing.

#[cfg_attr(target_os = "linux", path = "polled.rs")]
#[cfg_attr(not(target_os = "linux"), path = "threaded.rs")]
mod system;

use std::io::{BufRead, BufReader, Read};

pub use system::Pipes;

/// Room for a rulebook of the greatest size.
const MAX_LINE: u64 = 8 << 20;

/// Those that are not blank. An endless one comes in pieces.
pub fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut stream = BufReader::new(stream);
    let next = move || {
        let mut line = Vec::new();
        let length = stream.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.trim().is_empty())
}
