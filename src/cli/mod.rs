//! The command line: a file for each command, and for each group of flags that two of them share.

mod assignment;
mod backup;
mod bot_flags;
mod brain;
mod check;
mod check_marked;
mod connect;
mod distil;
mod endpoint;
mod exit;
mod health;
mod judge_flags;
mod mark;
mod marking_flags;
mod output;
mod patterns;
mod play;
mod repair;
mod review;
mod rewrite;
mod sandbox_flags;
mod serve;
mod shrink;
mod storage;
mod terminal;
mod threads;
mod tournament;

use std::{
    env,
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

type Failure = Box<dyn Error>;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the API and the web page (the default)
    Serve(Box<serve::Serve>),
    /// Play a game in the terminal
    Play(play::Play),
    /// Judge every move of a recorded game
    Review(review::ReviewFile),
    /// Prove whether a list of patterns or a program can be beaten, and show how
    ///
    /// Exits with 0 if no loss is found, 1 if one is or a list is not proved, and 2 if a file cannot
    /// be read or run.
    Check(check::Check),
    /// Judge a whole class's work, and print a sheet
    Mark(mark::MarkClass),
    /// Have bots play baselines and each other, rate them, and tell each why it lost
    Tournament(Box<tournament::RunTournament>),
    /// Have a bot take challenges on a server, and play them
    Connect(Box<connect::Connect>),
    /// Print a short list of patterns that plays as a program does
    Distil(distil::Distil),
    /// Insert rules into a list until it never loses, and print the result
    Repair(repair::Repair),
    /// Search for a shorter list that never loses, and print it
    Shrink(shrink::Shrink),
    /// Play Gomoku through the Gomocup protocol on standard input and output
    Brain(brain::Brain),
    /// Copy the file of games, even while it is being served
    Backup(backup::Backup),
    /// Exit with 0 if the local server is healthy
    Health(endpoint::Endpoint),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    if let Some(code) = crate::bot::run_stage() {
        return code;
    }
    let Arguments { command, serve } = assignment::parse_arguments();
    let is_brain =
        env::args_os().next().is_some_and(|program| brain::Brain::goes_by(program.as_ref()));
    let default = if is_brain {
        Command::Brain(brain::Brain::default())
    } else {
        Command::Serve(serve.into())
    };
    let outcome = match command.unwrap_or(default) {
        Command::Review(review) => review.run(),
        Command::Serve(serve) => serve.run(),
        Command::Play(play) => play.run(),
        Command::Backup(backup) => backup.run(),
        Command::Health(endpoint) => health::run(&endpoint),
        Command::Check(check) => return exit::code(check.run()),
        Command::Mark(mark) => return exit::code(mark.run()),
        Command::Tournament(tournament) => return exit::code(tournament.run()),
        Command::Connect(connect) => return exit::code(connect.run()),
        Command::Distil(distil) => return exit::code(distil.run()),
        Command::Repair(repair) => return exit::code(repair.run()),
        Command::Shrink(shrink) => return exit::code(shrink.run()),
        Command::Brain(brain) => brain.run(),
    };
    let is_closed_pipe = |failure: &Failure| {
        failure
            .downcast_ref()
            .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Err(failure) if !is_closed_pipe(&failure) => {
            writeln!(io::stderr(), "error: {failure}").ok();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
