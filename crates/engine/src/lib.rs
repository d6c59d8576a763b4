//! Look-ahead on any board: a solver where few blanks are left, and else a selective search.

mod budget;
mod estimates;
mod job;
mod level;
mod limits;
mod model;
mod network;
mod opening;
mod result;
mod score;
mod search;
mod search_board;
pub mod selfplay;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod threat_solver;
#[cfg(any(test, feature = "verifier"))]
pub mod verifier;

use std::time::{Duration, Instant};

use board::{Board, Cell, Mark, Position, Variant};
use random::SplitMix64;

use self::{budget::SearchBudget, job::SearchJob, model::GameModel, table::TranspositionTable};
pub use self::{
    level::Level,
    limits::{Limits, StopSignal},
    network::{InvalidWeights, Weights},
    opening::scattered,
    result::SearchResult,
    threat_solver::{Defence, Means, Solution, ThreatSolver},
};

/// The time spent on a forced move, to learn what follows it.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);

/// Searches one position at a time, of any game on any board, and remembers what it can of each.
pub struct Engine {
    table_bytes: usize,
    table: Option<TranspositionTable>,
    threads: usize,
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
        Self { table_bytes, table: None, threads: 1, now: Instant::now }
    }

    /// With a table that suits one search of so many positions.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::new(TranspositionTable::bytes_for(nodes))
    }

    /// Forgets all that the table held, if this changes its size.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes) != bytes {
            self.table = None;
        }
    }

    /// How many threads share the table in each search. A limit on positions counts only the first
    /// thread's, and a level always has one thread.
    pub const fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Chooses a move, unless the game is over.
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &StopSignal,
    ) -> Option<SearchResult> {
        let (board, turn) = (position.board(), position.turn()?);
        let (variant, blanks, mut limits) = (board.variant(), board.blanks(), *limits);
        if let Some(level) = limits.level {
            return level.choose(board, turn, GameModel::of(variant), limits.seed);
        }
        let has_five = |mark| board.winning_moves(mark).next().is_some();
        if blanks.len() > solver::EASY_BLANKS && Mark::BOTH.into_iter().any(has_five) {
            limits.time = limits.time.map(|time| time.min(FORCED_MOVE_TIME));
        }
        let budget = SearchBudget::start(&limits, stop, self.now);
        SearchJob { max_depth: limits.depth, seed: limits.seed, ..self.job(board, turn) }
            .run(budget)
    }

    /// So many of the best moves, each from a search of its own with an equal part of the limits.
    pub fn best_lines(
        &mut self,
        position: &Position,
        count: u32,
        limits: &Limits,
        stop: &StopSignal,
    ) -> Vec<SearchResult> {
        let (time, nodes) = (limits.time, limits.nodes);
        let each = Limits {
            time: time.and_then(|time| time.checked_div(count)),
            nodes: nodes.and_then(|nodes| nodes.checked_div(count.into())),
            ..*limits
        };
        let mut found = Vec::new();
        let next = |_| {
            let line = self.best_except(position, &found, &each, stop)?;
            found.push(line.cell);
            Some(line)
        };
        let mut lines: Vec<_> = (0..count).map_while(next).collect();
        lines.sort_by(|a, b| b.rank().total_cmp(&a.rank()));
        lines
    }

    /// Spends up to `nodes` on proving how a position stands, even where its move is forced. What
    /// it proves stays in the table, to help with the position before. The `excluded` moves are not
    /// tried, so a loss or a draw then speaks only of the rest.
    pub fn assess(
        &mut self,
        position: &Position,
        nodes: u64,
        excluded: &[Cell],
    ) -> Option<SearchResult> {
        self.best_except(position, excluded, &Limits::nodes(nodes), &StopSignal::default())
    }

    /// A proved win for the side to move, from its move to its five, if so many positions find
    /// one. Nothing but the arguments decides the answer.
    pub fn find_win(position: &Position, nodes: u64) -> Option<Vec<Cell>> {
        let nodes = nodes / Self::relative_cost(position.variant());
        let found = Self::for_nodes(nodes).assess(position, nodes, &[])?;
        found.forced_win.then_some(found.line)
    }

    /// About how many times longer a position takes on this board than in five in a row.
    pub fn relative_cost(variant: Variant) -> u64 {
        GameModel::of(variant).reader.relative_cost()
    }

    /// Whether [`Self::even_opening`] has openings for this board that whole games have tried.
    pub fn has_book(variant: Variant) -> bool {
        !opening::book::openings(variant).is_empty()
    }

    /// Three stones that favour neither side by much, and a search of the position that they make.
    pub fn even_opening(
        &mut self,
        variant: Variant,
        limits: &Limits,
        stop: &StopSignal,
    ) -> Option<(Vec<Cell>, SearchResult)> {
        let mut rng = SplitMix64::new(limits.seed.into());
        opening::for_swap2(variant, GameModel::of(variant), &mut rng, self.lateness(limits, stop))
    }

    /// Two stones to add to Swap2's `three`, if any are found that leave the game within `tolerance`
    /// of even, and a search of the position that they make.
    pub fn even_continuation(
        &mut self,
        three: &Position,
        tolerance: f32,
        limits: &Limits,
        stop: &StopSignal,
    ) -> Option<(Vec<Cell>, SearchResult)> {
        let mut rng = SplitMix64::new(limits.seed.into());
        opening::two_more(three, tolerance, &mut rng, self.lateness(limits, stop))
    }

    /// Tells whether it is too late to begin on another opening.
    fn lateness(&self, limits: &Limits, stop: &StopSignal) -> impl Fn() -> bool {
        let (started, time) = ((self.now)(), limits.time.filter(|_| limits.level.is_none()));
        move || stop.is_stopped() || time.is_some_and(|time| (self.now)() - started > time * 3 / 4)
    }

    fn best_except(
        &mut self,
        position: &Position,
        excluded: &[Cell],
        limits: &Limits,
        stop: &StopSignal,
    ) -> Option<SearchResult> {
        let budget = SearchBudget::start(limits, stop, self.now);
        let job = self.job(position.board(), position.turn()?);
        SearchJob { excluded, seeks_outcome: true, ..job }.run(budget)
    }

    fn job<'a>(&'a mut self, board: &'a Board, turn: Mark) -> SearchJob<'a> {
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(self.table_bytes));
        table.begin_search();
        let job = SearchJob::new(board, turn, GameModel::of(board.variant()), table);
        SearchJob { threads: self.threads, ..job }
    }
}
