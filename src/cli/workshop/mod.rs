//! The commands that work on a rulebook's file.

mod check;
mod diagnostic;
mod input;
mod loss;
mod output;
mod repair;
mod rewrite;
mod shrink;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prove whether a list of patterns can be beaten, and show how
    ///
    /// Exits with 0 if every list is proved unbeatable, 1 if one is not, and 2 if one cannot be
    /// read.
    Check(check::Arguments),
    /// Insert rules into a list until it never loses, and print the result
    Repair(repair::Arguments),
    /// Search for a shorter list that never loses, and print it
    Shrink(shrink::Arguments),
}

/// How a command ends, best first. Its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Unbeatable,
    Unproved,
    Failed,
}

impl Command {
    pub fn run(self) -> ExitCode {
        let status = match self {
            Self::Check(arguments) => check::run(&arguments),
            Self::Repair(arguments) => repair::run(&arguments),
            Self::Shrink(arguments) => shrink::run(&arguments),
        };
        ExitCode::from(status.unwrap_or_else(|output::Failure(message)| {
            output::remark(&message);
            Status::Failed
        }) as u8)
    }
}
