//! Exact tic-tac-toe: what each move is worth, and the proof, warnings, repair and shrinking of a
//! rulebook.

mod deciding_rules;
mod effort;
mod flaw_finder;
mod local_search;
mod mask_list;
mod mutation;
mod proof;
mod repair;
mod report;
mod rewrite_error;
mod shrink;
mod strategy;
mod tactic;
#[cfg(test)]
mod tests;
mod value;
mod warning;
mod wording;

pub use effort::{SearchEffort, SearchProgress};
pub use proof::{Loss, Mistake, Proof, SeatProof};
pub use repair::repair;
pub use report::Report;
pub use rewrite_error::RewriteError;
pub use shrink::shrink;
pub use value::move_values;
pub use warning::{Warning, WarningCode};
