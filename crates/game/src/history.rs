use std::{ops::Deref, sync::Arc};

use board::{Cell, IllegalMove, Position};

/// The moves of a game, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(Vec<Move>);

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

impl History {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.iter().map(|played| played.cell)
    }

    pub(super) fn last_given(&self) -> Option<Cell> {
        self.iter().rfind(|played| played.cause == Cause::Given).map(|played| played.cell)
    }

    pub(super) fn push(&mut self, played: Move) {
        self.0.push(played);
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub(super) fn replay(&self, mut position: Position) -> Result<Position, IllegalMove> {
        self.cells().try_for_each(|cell| position.play(cell))?;
        Ok(position)
    }
}

impl Deref for History {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl FromIterator<Move> for History {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(Vec::from_iter(moves))
    }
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
