//! A tic-tac-toe and Gomoku server whose computer opponent shows the pattern behind each move.

mod cli;
mod http;
mod jobs;
mod opponent;
mod store;

pub use cli::run;
