//! Our own rulebook format, read strictly and written, and the built-in rulebooks written in it.

pub mod built_in;
mod error;
mod heading;
mod id;
pub mod legend;
mod strict;
pub mod write;

pub use error::{ErrorAt, ErrorList, ReadError, Unreadable, span_of};
pub use heading::Heading;
pub use id::RulebookId;
pub use strict::{comments, is_declared, strict};

/// The most that a file to be read may hold, and so the most that is written for reading back.
pub const MAX_BYTES: usize = 1 << 20;

pub const NO_RULES: &str =
    "There are no rules here. A rule is nine cells and a move, such as `XX_ ... ... 3`.";
pub const TOO_MANY_RULES: &str = "A rulebook may hold at most 10,000 rules, and this is one more.";
