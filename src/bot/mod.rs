//! Runs other people's programs, and asks them for moves. Nothing else in the product runs code.

mod adapter;
mod call;
mod child;
mod lines;
mod marks;
mod matcher;
mod progress;
mod sandbox;
mod source;

pub use adapter::{ADAPTERS, AdapterOptions, Language};
pub use call::{CallOptions, CallProgram, Choice, Invocation, ProgramNotation};
pub use lines::{LineProgram, board_text};
pub use marks::Marks;
pub use matcher::MatcherReport;
pub use sandbox::{Confinement, run_stage};
