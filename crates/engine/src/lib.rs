//! Look-ahead on any board: a solver where few blanks are left, and else a selective search.

mod budget;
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

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use board::{Board, Cell, Mark, Position, Variant, WinRule};
use random::SplitMix64;

use self::{budget::SearchBudget, job::SearchJob, model::GameModel, table::TranspositionTable};
pub use self::{
    level::Level,
    limits::{Limits, StopSignal},
    network::{InvalidWeights, Weights},
    result::SearchResult,
    threat_solver::{Defence, ThreatSolver, ThreatWin, Threatened},
};

/// The time spent on a forced move, to learn what follows it.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(2);

/// Searches one position at a time, of any game on any board, and remembers what it can of each.
pub struct Engine {
    table_bytes: usize,
    table: Option<TranspositionTable>,
    models: GameModels,
    threads: usize,
    now: fn() -> Instant,
}

/// By the length of a winning line, and the rule.
#[derive(Default)]
struct GameModels(HashMap<(usize, WinRule), GameModel>);

impl GameModels {
    fn get(&mut self, variant: Variant) -> &GameModel {
        let key = (variant.connect(), variant.rule());
        self.0.entry(key).or_insert_with(|| GameModel::new(variant))
    }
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
        Self {
            table_bytes,
            table: None,
            models: GameModels::default(),
            threads: 1,
            now: Instant::now,
        }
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
            return level.choose(board, turn, self.models.get(variant), limits.seed);
        }
        let has_five = |mark| board.winning_moves(mark).next().is_some();
        if blanks.len() > solver::EASY_BLANKS && Mark::BOTH.into_iter().any(has_five) {
            limits.time = limits.time.map(|time| time.min(FORCED_MOVE_TIME));
        }
        let budget = SearchBudget::start(&limits, stop, self.now);
        SearchJob { max_depth: limits.depth, seed: limits.seed, ..self.job(board, turn) }
            .run(budget)
    }

    /// Spends up to `nodes` on proving how a position stands, even where its move is forced. What
    /// it proves stays in the table, to help with the position before. The `excluded` moves are not
    /// tried, so a loss or a draw then speaks only of the rest.
    pub fn assess(
        &mut self,
        position: &Position,
        nodes: u64,
        excluded: &[Cell],
        stop: &StopSignal,
    ) -> Option<SearchResult> {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let budget = SearchBudget::start(&limits, stop, self.now);
        let job = self.job(position.board(), position.turn()?);
        SearchJob { excluded, seeks_outcome: true, ..job }.run(budget)
    }

    /// The quickest win by threats for the side to move, if it takes at most `max_moves` of its own.
    /// It is exact, so its time grows steeply with `max_moves`.
    pub fn win_by_threats(&mut self, position: &Position, max_moves: u8) -> Option<ThreatWin> {
        self.threat_solver(position)?.win(max_moves)
    }

    /// The best answer of the side to move, when the other must win by threats in `moves_left` more.
    pub fn defend(&mut self, position: &Position, moves_left: u8) -> Option<Defence> {
        self.threat_solver(position)?.defend(moves_left)
    }

    /// Unless the game is over. It knows nothing of fouls, so there is none for Renju.
    pub fn threat_solver<'a>(&'a mut self, position: &'a Position) -> Option<ThreatSolver<'a>> {
        Some(ThreatSolver::new(
            position.board(),
            position.turn().filter(|_| !position.variant().restricts(Mark::X))?,
            self.models.get(position.variant()),
        ))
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
        let (started, time) = ((self.now)(), limits.time.filter(|_| limits.level.is_none()));
        let is_late =
            || stop.is_stopped() || time.is_some_and(|time| (self.now)() - started > time * 3 / 4);
        let mut rng = SplitMix64::new(limits.seed.into());
        opening::for_swap2(variant, self.models.get(variant), &mut rng, is_late)
    }

    fn job<'a>(&'a mut self, board: &'a Board, turn: Mark) -> SearchJob<'a> {
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(self.table_bytes));
        table.begin_search();
        let job = SearchJob::new(board, turn, self.models.get(board.variant()), table);
        SearchJob { threads: self.threads, ..job }
    }
}
