//! The real program, driven from outside.

mod bad_input;
mod boards;
mod checks;
mod club;
mod coach;
mod commands;
mod faults;
mod file;
mod games;
mod limits;
mod live;
mod online;
mod openapi;
mod pictures;
mod players;
mod readme;
mod records;
mod rulebooks;
mod setups;
#[path = "../support/mod.rs"]
mod support;
