//! Look-ahead on any board: a solver where few blanks are left, and else a selective search.

mod clock;
mod deepen;
mod field;
mod level;
mod limits;
mod lines;
mod model;
mod network;
mod picker;
mod point;
mod pvs;
mod result;
mod score;
mod selectivity;
pub mod selfplay;
mod solver;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use self::{clock::Clock, model::Model, table::Table};
pub use self::{
    level::Level,
    limits::{Limits, StopSignal},
    result::SearchResult,
};
use crate::board::{Board, Mark, Position};

/// The time spent on a forced move, to learn what follows it.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);

/// Searches one position at a time, of any game on any board, and remembers what it can of each.
pub struct Engine {
    table_bytes: usize,
    table: Option<Table>,
    /// By the length of a winning line, and whether it must be exact.
    models: HashMap<(usize, bool), Model>,
    now: fn() -> Instant,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Self::DEFAULT_TABLE_BYTES)
    }
}

impl Engine {
    pub const DEFAULT_TABLE_BYTES: usize = 16 << 20;

    /// Allocates nothing until the first search.
    pub fn new(table_bytes: usize) -> Self {
        Self { table_bytes, table: None, models: HashMap::new(), now: Instant::now }
    }

    /// Chooses a move on any board that has a blank, however many stones each side has.
    pub fn search(
        &mut self,
        board: &Board,
        turn: Mark,
        limits: &Limits,
        stop: &StopSignal,
    ) -> Option<SearchResult> {
        let (variant, mut limits) = (board.variant(), *limits);
        let makes_five = |cell| Mark::BOTH.iter().any(|&mark| board.completes_line(cell, mark));
        let blanks = board.blanks();
        if blanks.len() > solver::EASY_BLANKS && blanks.cells(variant).any(makes_five) {
            limits.time = limits.time.map(|time| time.min(FORCED_MOVE_TIME));
        }
        let clock = Clock::start(&limits, stop, self.now);
        let model = (self.models.entry((variant.connect(), variant.is_exact())))
            .or_insert_with(|| Model::new(variant));
        let table = self.table.get_or_insert_with(|| Table::new(self.table_bytes));
        table.begin_search();
        result::search(board, turn, model, table, clock, &limits)
    }
}
