//! One search from start to end, and what it reports.

use super::{
    Limits, clock::Clock, deepen::Candidate, model::Model, point::Point, pvs::Searcher, score,
    solver, table::Table,
};
use crate::{
    board::{Board, Cell, Mark, MoveValue, Outcome},
    random::SplitMix64,
};

/// How far past its limits a search may go to spell out what it has proved.
pub const LINE_NODES: u64 = 1000;
/// How many moves are listed for a board that is not solved.
const LISTED: usize = 5;

/// A move, and what the search found on the way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult {
    pub cell: Cell,
    pub depth: u32,
    pub nodes: u64,
    /// Whether every defence is proved to lose, which is whether the outcome is a win.
    pub forced_win: bool,
    /// The expected play, from `cell` on. For a win or a loss it ends in the winning move.
    pub line: Vec<Cell>,
    /// Best first, starting with `cell`.
    pub moves: Vec<MoveValue>,
}

impl SearchResult {
    /// Claims no win or loss that `line` does not show, since a proof is of little use untold.
    pub(super) fn new(
        mut moves: Vec<MoveValue>,
        line: Vec<Cell>,
        is_line_whole: bool,
        estimate: f32,
        depth: u32,
        nodes: u64,
    ) -> Self {
        let claimed = moves[0].outcome;
        if !is_line_whole && claimed != Outcome::Draw {
            for value in moves.iter_mut().filter(|value| value.outcome == claimed) {
                *value = unknown(value.cell);
            }
        }
        let MoveValue { cell, outcome, .. } = moves[0];
        let _expected_score = match outcome {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            Outcome::Loss => 0.0,
            Outcome::Unknown => estimate.clamp(0.01, 0.99),
        };
        let forced_win = outcome == Outcome::Win;
        Self { cell, depth, nodes, forced_win, line, moves }
    }

    /// What is proved for the side to move.
    pub fn outcome(&self) -> Outcome {
        self.moves[0].outcome
    }
}

const fn unknown(cell: Cell) -> MoveValue {
    MoveValue { cell, outcome: Outcome::Unknown, plies: None }
}

pub fn search(
    board: &Board,
    turn: Mark,
    model: &Model,
    table: &Table,
    mut clock: Clock,
    limits: &Limits,
) -> Option<SearchResult> {
    let (variant, blanks) = (board.variant(), board.blanks());
    let mut chance = SplitMix64::new(u64::from(limits.seed) << 32 | blanks.len() as u64);
    if blanks.is_empty() {
        return None;
    }
    let settled = match solver::solve(board, turn, &mut clock, table, &mut chance) {
        Ok(result) => return Some(result),
        Err(settled) => settled,
    };
    let settled = |cell| settled.iter().copied().find(|value| value.cell == cell);
    if blanks.len() == variant.area() {
        let cell = variant.centre();
        return Some(SearchResult::new(
            vec![unknown(cell)],
            vec![cell],
            false,
            0.5,
            0,
            clock.nodes(),
        ));
    }

    let mut searcher = Searcher::new(board, turn, model, table, clock);
    let is_lost = |cell| settled(cell).is_some_and(|known| known.outcome == Outcome::Loss);
    let allowed = |point: Point| !is_lost(point.cell(variant));
    let choice = searcher.choose(allowed, limits.depth, &mut chance);
    let best = *choice.candidates.first()?;
    searcher.clock.guarantee(LINE_NODES);
    let (line, is_whole) = searcher.line(best);
    let value = |&Candidate { pick, score }: &Candidate| {
        let cell = pick.point.cell(variant);
        let proved = |outcome| MoveValue { cell, outcome, plies: Some(score::plies(score) as u16) };
        match score {
            _ if score::is_win(score) => proved(Outcome::Win),
            _ if score::is_loss(score) => proved(Outcome::Loss),
            // One drawn move says nothing of the position while another might win.
            _ if pick.point == best.pick.point => unknown(cell),
            _ => settled(cell).unwrap_or(unknown(cell)),
        }
    };
    Some(SearchResult::new(
        choice.candidates.iter().take(LISTED).map(value).collect(),
        line.iter().map(|point| point.cell(variant)).collect(),
        is_whole,
        score::expected(best.score),
        choice.depth,
        searcher.clock.nodes(),
    ))
}
