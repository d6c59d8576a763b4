//! Lines in and out, for the commands that hold a conversation.

use std::io::{self, BufRead, Read, Write};

/// The most bytes of a line that are read. No command comes near it.
const MAX_LINE: u64 = 4096;

/// The next line of standard input, trimmed, unless that has ended.
pub fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // What is left must not pass for a command.
        bytes.extend("…".as_bytes());
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}

pub fn say(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}
