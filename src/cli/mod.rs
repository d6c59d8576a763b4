//! The command line: a file for each command, and for each group of flags that two of them share.

mod brain;
mod endpoint;
mod health;
mod patterns;
mod play;
mod program;
mod review;
mod serve;
mod terminal;
mod threads;
mod workshop;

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
    #[command(flatten)]
    Workshop(workshop::WorkshopCommand),
    /// Play Gomoku through the Gomocup protocol on standard input and output
    Brain(brain::Brain),
    /// Exit with 0 if the local server is healthy
    Health(endpoint::Endpoint),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Arguments { command, serve } = Arguments::parse();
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
        Command::Health(endpoint) => health::run(&endpoint),
        Command::Workshop(command) => return command.run(),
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
