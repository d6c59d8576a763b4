//! Exact tic-tac-toe: what each move is worth, and the proof, warnings, repair and shrinking of a
//! rulebook.

mod deciders;
mod draft;
mod edit;
mod effort;
mod idea;
mod judge;
mod lesson;
mod local_search;
mod proof;
mod refused;
mod repair;
mod report;
mod shrink;
#[cfg(test)]
mod tests;
mod value;
mod warning;

pub use effort::{Effort, Progress};
pub use proof::{Check, Loss, Mistake, Record};
pub use refused::Refused;
pub use repair::repair;
pub use report::Report;
pub use shrink::shrink;
pub use value::move_values;
pub use warning::{Warning, WarningCode};
