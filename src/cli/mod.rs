//! The command line: a file for each command.

mod brain;
mod workshop;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Workshop(workshop::Command),
    /// Play Gomoku through the Gomocup protocol on standard input and output
    Brain,
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    match Arguments::parse().command {
        Command::Workshop(command) => command.run(),
        Command::Brain => brain::run(),
    }
}
