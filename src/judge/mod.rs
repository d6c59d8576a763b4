//! Reads or runs one person's work, and reports on it in words or in JSON.

mod answer_sheet;
mod diagnostic;
pub mod input;
mod json;
mod judgement;
mod list_text;
pub mod loss;
mod options;
mod program;
mod program_report;
mod text;

pub use answer_sheet::{AnswerSheet, Findings};
pub use diagnostic::Diagnostic;
pub use judgement::Judgement;
pub use options::{JudgeOptions, Method, Notation};
pub use program::JudgedProgram;
