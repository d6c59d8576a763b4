//! A tic-tac-toe and Gomoku server whose computer opponent shows the pattern behind each move.

#[doc(hidden)]
pub mod bench;
mod board;
mod chance;
mod cli;
mod game;
mod http;
mod pattern;
mod search;
mod solve;
mod store;
mod text;

pub use cli::run;
