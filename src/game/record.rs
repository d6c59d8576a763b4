use std::{sync::Arc, time::Duration};

use super::{Computer, History, Keys};
use crate::board::{Mark, Variant};

/// All that is kept of a game. Boards, legal moves and explanations are derived from it.
#[derive(Clone, Debug)]
pub struct Record {
    pub settings: Settings,
    pub history: History,
    pub version: u32,
    /// Who gave up.
    pub resigned: Option<Mark>,
    /// The last accepted request, if it carried a version and so may be repeated.
    pub receipt: Option<Receipt>,
    pub keys: Option<Box<Keys>>,
}

/// What is settled when a game is created.
#[derive(Clone, Debug)]
pub struct Settings {
    pub variant: Variant,
    /// `None` between two people.
    pub computer: Option<Arc<Computer>>,
    /// The person's mark in a game against the computer.
    pub human: Mark,
    pub seed: u32,
    pub think_ms: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub by: Mark,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Move,
    Undo,
    Resign,
}

impl Record {
    /// What the record holds beyond its own size, the shared rulebook aside.
    pub fn heap_bytes(&self) -> usize {
        self.history.heap_bytes() + self.keys.as_deref().map_or(0, size_of_val)
    }
}

impl Settings {
    pub const HUMAN: &str = "human";
    pub const DEFAULT_THINK_MS: u16 = 200;

    pub fn opponent(&self) -> &str {
        self.computer.as_deref().map_or(Self::HUMAN, Computer::name)
    }

    /// The computer, if it plays `mark`.
    pub fn computer_as(&self, mark: Mark) -> Option<&Computer> {
        self.computer.as_deref().filter(|_| mark != self.human)
    }

    pub fn think(&self) -> Duration {
        Duration::from_millis(self.think_ms.into())
    }
}
