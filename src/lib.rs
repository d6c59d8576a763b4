//! A tic-tac-toe and Gomoku server whose computer opponent shows the pattern behind each move.

mod bot;
mod class;
mod cli;
mod http;
mod judge;
mod opponent;
mod picture;
mod service;
mod store;

pub use cli::run;
