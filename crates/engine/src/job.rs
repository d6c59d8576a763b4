//! One search from start to end: the solver if it can finish, and else the selective search.

use std::thread;

use board::{Board, Cell, Mark, MoveValue, Outcome};
use random::SplitMix64;

use super::{
    SearchResult, StopSignal,
    budget::SearchBudget,
    model::GameModel,
    result::LINE_NODES,
    score,
    search::{RootMove, RootOptions, Searcher},
    search_board::Point,
    solver,
    table::TranspositionTable,
};

/// How many moves are listed for a board that is not solved.
const LISTED: usize = 5;

#[derive(Clone, Copy)]
pub struct SearchJob<'a> {
    pub board: &'a Board,
    pub turn: Mark,
    pub model: &'a GameModel,
    pub table: &'a TranspositionTable,
    pub excluded: &'a [Cell],
    pub max_depth: Option<u32>,
    pub seeks_outcome: bool,
    pub threads: usize,
    pub seed: u32,
}

impl<'a> SearchJob<'a> {
    pub const fn new(
        board: &'a Board,
        turn: Mark,
        model: &'a GameModel,
        table: &'a TranspositionTable,
    ) -> Self {
        Self {
            board,
            turn,
            model,
            table,
            excluded: &[],
            max_depth: None,
            seeks_outcome: false,
            threads: 1,
            seed: 0,
        }
    }

    pub fn searcher(&self, budget: SearchBudget) -> Searcher<'a> {
        Searcher::new(self.board, self.turn, self.model, self.table, budget)
    }

    pub fn run(&self, mut budget: SearchBudget) -> Option<SearchResult> {
        let (variant, blanks) = (self.board.variant(), self.board.blanks().len());
        let mut rng = SplitMix64::new(u64::from(self.seed) << 32 | blanks as u64);
        let solved =
            solver::solve(self.board, self.turn, self.excluded, &mut budget, self.table, &mut rng);
        let settled = match solved {
            Ok(result) => return Some(result),
            Err(settled) => settled,
        };
        let is_opening = blanks == variant.area() && self.excluded.is_empty();
        if is_opening && !self.seeks_outcome {
            return Some(SearchResult::unsearched(variant.centre(), 0.5, budget.nodes()));
        }
        let off_centre = variant.cells().filter(|&cell| is_opening && cell != variant.centre());
        let lost = settled.iter().filter(|known| known.outcome == Outcome::Loss);
        let excluded =
            lost.map(|known| known.cell).chain(self.excluded.iter().copied()).chain(off_centre);
        let options = RootOptions {
            excluded: excluded.map(|cell| Point::new(cell, variant)).collect(),
            max_depth: self.max_depth,
            seeks_outcome: self.seeks_outcome,
        };
        self.with_helpers(&options, || self.search(budget, &options, &settled, &mut rng))
    }

    /// Lazy SMP: the other threads search the same position, and help only by filling the table.
    fn with_helpers(
        &self,
        options: &RootOptions,
        search: impl FnOnce() -> Option<SearchResult>,
    ) -> Option<SearchResult> {
        let done = &StopSignal::default();
        thread::scope(|scope| {
            let start = |number: usize| {
                let help = move || {
                    let mut searcher = self.searcher(SearchBudget::until(done));
                    searcher.deepen(options, &mut SplitMix64::new(number as u64));
                    searcher.budget.nodes()
                };
                // A search can do without a thread that the system refuses.
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..self.threads).map_while(start).collect();
            let result = search();
            done.stop();
            let nodes: u64 = helpers.into_iter().filter_map(|helper| helper.join().ok()).sum();
            result.map(|result| SearchResult { nodes: result.nodes + nodes, ..result })
        })
    }

    fn search(
        &self,
        budget: SearchBudget,
        options: &RootOptions,
        settled: &[MoveValue],
        rng: &mut SplitMix64,
    ) -> Option<SearchResult> {
        let (variant, mut searcher) = (self.board.variant(), self.searcher(budget));
        let root = searcher.deepen(options, rng)?;
        let best = root.candidates[0];
        searcher.budget.guarantee(if self.seeks_outcome { 20 * LINE_NODES } else { LINE_NODES });
        let (line, is_whole) = searcher.line(best);
        let value = |&RootMove { point, score, .. }: &RootMove| {
            let cell = point.cell(variant);
            let proved =
                |outcome| MoveValue { cell, outcome, plies: Some(score::plies(score) as u16) };
            match settled.iter().find(|known| known.cell == cell) {
                _ if score::is_win(score) => proved(Outcome::Win),
                _ if score::is_loss(score) => proved(Outcome::Loss),
                // The first move's outcome is the position's, and another move might still win.
                Some(&known) if point != best.point => known,
                _ => MoveValue::unknown(cell),
            }
        };
        Some(SearchResult::new(
            root.candidates.iter().take(LISTED).map(value).collect(),
            line.iter().map(|point| point.cell(variant)).collect(),
            is_whole,
            score::expected(best.score),
            root.depth,
            searcher.budget.nodes(),
        ))
    }
}
