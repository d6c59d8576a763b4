//! Exact tic-tac-toe: what each move is worth; the proof, warnings, repair and shrinking of a
//! rulebook; and the same proof of a program, from its answers.

mod answers;
mod deciding_rules;
mod distil;
mod effort;
mod fault;
mod flaw_finder;
pub mod import;
mod local_search;
mod marks;
mod mask_list;
mod match_case;
mod mutation;
mod proof;
mod repair;
mod report;
mod rewrite_error;
mod shrink;
mod strategy;
mod strict_list;
mod survey;
mod tactic;
#[cfg(test)]
mod tests;
mod value;
mod verdict;
mod warning;
mod wording;

pub use answers::{Answer, AnswerTable};
pub use distil::distil;
pub use effort::{SearchEffort, SearchProgress};
pub use fault::{Fault, FaultKind, FaultyGame};
pub use match_case::MatchCase;
pub use proof::{Loss, Mistake, Proof, SeatProof, mover, seat_name};
pub use repair::repair;
pub use report::Report;
pub use rewrite_error::RewriteError;
pub use shrink::shrink;
pub use strict_list::StrictList;
pub use survey::{NoLegalMove, Program, ProgramResponse, ProofGap, Survey, SurveyOptions};
pub use value::move_values;
pub use verdict::Verdict;
pub use warning::{Warning, WarningCode};
pub use wording::listed;
