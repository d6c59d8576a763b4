//! A tic-tac-toe and Gomoku server whose computer opponent shows the pattern behind each move.

mod bot;
mod class;
mod cli;
mod connect;
mod http;
mod judge;
mod opponent;
mod picture;
mod service;
mod store;
mod tournament;

pub use cli::run;
