//! Writes to the terminal or a pipe without panicking, as `println!` would if the pipe closed.

use std::{
    fmt::Display,
    io::{ErrorKind, Write},
};

use super::diagnostic;

/// Why a command stopped, ready to print.
pub struct Failure(pub String);

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self(diagnostic::error(&cause.to_string()))
    }
}

/// Writes to standard output, with its colours only if that is a terminal. A reader that has seen
/// enough and left is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("Cannot write to standard output: {error}.")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn remark(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// As in `1 rule` and `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
