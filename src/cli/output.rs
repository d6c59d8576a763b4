//! Writes to the terminal or a pipe without panicking, as `println!` would if the pipe closed.

use std::io::{ErrorKind, Write};

use crate::judge::Diagnostic;

/// Writes to standard output, with its colours only if that is a terminal. A reader that has seen
/// enough and left is no failure.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format_args!("Cannot write to standard output: {error}.")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn remark(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}
