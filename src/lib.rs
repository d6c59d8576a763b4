//! A tic-tac-toe and Gomoku server whose computer opponent shows the pattern behind each move.

#[doc(hidden)]
pub mod bench;
mod board;
mod cli;
mod engine;
mod format;
mod game;
mod http;
mod import;
mod jobs;
mod opponent;
mod pattern;
mod random;
mod store;
mod text;
mod workshop;

pub use cli::run;
