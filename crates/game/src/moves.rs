use std::sync::Arc;

use board::Cell;

/// A move, and why it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    pub cause: Cause,
}

/// Rules are indices into the computer's rulebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A person played it, or the game was resumed with it.
    Given,
    Rule(u16),
    Fallback,
    Search {
        shape: Option<u16>,
        summary: Arc<SearchSummary>,
    },
}

/// What a search learned about the move that it chose.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SearchSummary {
    pub depth: u32,
    pub nodes: u64,
    pub forced_win: bool,
    pub line: Box<[Cell]>,
}

impl Cause {
    /// The rule that decided the move or names it.
    pub const fn rule(&self) -> Option<u16> {
        match *self {
            Self::Rule(rule) => Some(rule),
            Self::Search { shape, .. } => shape,
            Self::Given | Self::Fallback => None,
        }
    }
}
