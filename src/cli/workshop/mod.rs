//! The commands that judge or rewrite someone's tic-tac-toe player.

mod check;
mod diagnostic;
mod distil;
mod input;
mod json;
mod judgement;
mod loss;
mod mark;
mod options;
mod output;
mod repair;
mod rewrite;
mod shrink;
mod text;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum WorkshopCommand {
    /// Prove whether a list of patterns or a program can be beaten, and show how
    ///
    /// Exits with 0 if no loss is found, 1 if one is or a list is not proved, and 2 if a file cannot
    /// be read or run.
    Check(check::Check),
    /// Judge a whole class's work, and print a sheet
    Mark(mark::MarkClass),
    /// Print a short list of patterns that plays as a program does
    Distil(distil::Distil),
    /// Insert rules into a list until it never loses, and print the result
    Repair(repair::Repair),
    /// Search for a shorter list that never loses, and print it
    Shrink(shrink::Shrink),
}

/// How a command ends, best first. Its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Sound,
    Flawed,
    Failed,
}

impl WorkshopCommand {
    pub fn run(self) -> ExitCode {
        let exit = match self {
            Self::Check(check) => check.run(),
            Self::Mark(mark) => mark.run(),
            Self::Distil(distil) => distil.run(),
            Self::Repair(repair) => repair.run(),
            Self::Shrink(shrink) => shrink.run(),
        };
        ExitCode::from(exit.unwrap_or_else(|diagnostic::Diagnostic(message)| {
            output::remark(&message);
            Exit::Failed
        }) as u8)
    }
}
