//! Look-ahead on any board: a solver where few blanks are left, and else a selective search.

mod clock;
mod deepen;
mod field;
mod lines;
mod network;
mod picker;
mod point;
mod pvs;
mod score;
mod selectivity;
pub mod selfplay;
mod solver;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;

use std::time::Duration;

pub use clock::hurry;

use self::{
    clock::Clock, deepen::Candidate, network::Network, point::Point, pvs::Searcher, table::Table,
};
use crate::{
    board::{Board, Cell, Mark, MoveValue, Outcome, Position, Variant},
    random::SplitMix64,
};

/// The time spent on a forced move, to learn what follows it.
const GLIMPSE: Duration = Duration::from_millis(2);
/// How far past its time a search may go to spell out a win that it has proved.
const GRACE: Duration = Duration::from_millis(2);
/// How many moves are listed for a board that is not solved.
const LISTED: usize = 5;

/// A move, and what the search found on the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResult {
    pub cell: Cell,
    pub depth: u32,
    pub nodes: u64,
    /// Whether every defence is proved to lose. If so, `line` ends in the win.
    pub forced_win: bool,
    /// The expected play, from `cell` on.
    pub line: Vec<Cell>,
    /// Best first, starting with `cell`.
    pub moves: Vec<MoveValue>,
}

/// Chooses a move within `time`, unless the game is over. The seed settles ties.
pub fn think(position: &Position, time: Duration, seed: u32) -> Option<SearchResult> {
    think_on(position.board(), position.turn()?, time, usize::MAX, seed)
}

/// Chooses a move on any board that has a blank, however many stones each side has, with a table of
/// at most `max_table_bytes`.
pub fn think_on(
    board: &Board,
    turn: Mark,
    time: Duration,
    max_table_bytes: usize,
    seed: u32,
) -> Option<SearchResult> {
    let blanks = board.blanks();
    let makes_five = |cell| Mark::BOTH.iter().any(|&mark| board.completes_line(cell, mark));
    let is_forced = blanks.cells(board.variant()).any(makes_five);
    let time =
        if is_forced && blanks.len() > solver::EASY_BLANKS { time.min(GLIMPSE) } else { time };
    // What is held back covers the work after the search.
    let clock = Clock::start(time - (time / 16).min(Duration::from_millis(1)));
    think_with(board, turn, clock, Table::shared(max_table_bytes), seed)
}

fn think_with(
    board: &Board,
    turn: Mark,
    mut clock: Clock,
    table: Table,
    seed: u32,
) -> Option<SearchResult> {
    let (variant, blanks) = (board.variant(), board.blanks());
    let mut chance = SplitMix64::new(u64::from(seed) << 32 | blanks.len() as u64);
    if blanks.is_empty() {
        return None;
    }
    let settled = match solver::solve(board, turn, &mut clock, table, &mut chance) {
        Ok(thought) => return Some(thought),
        Err(settled) => settled,
    };
    let settled = |cell| settled.iter().copied().find(|prospect| prospect.cell == cell);
    let unknown = |cell| MoveValue { cell, outcome: Outcome::Unknown, plies: None };
    if blanks.len() == variant.area() {
        let cell = centre(variant);
        let (line, moves) = (vec![cell], vec![settled(cell).unwrap_or(unknown(cell))]);
        return Some(SearchResult {
            cell,
            depth: 0,
            nodes: clock.nodes(),
            forced_win: false,
            line,
            moves,
        });
    }

    let mut searcher = Searcher::new(board, turn, Network::of(variant), table, clock);
    let is_lost = |cell| settled(cell).is_some_and(|known| known.outcome == Outcome::Loss);
    let choice = searcher.choose(|point: Point| !is_lost(point.cell(variant)), &mut chance);
    let best = *choice.candidates.first()?;
    searcher.clock.allow(clock.time().saturating_add(GRACE));
    let (line, forced_win) = searcher.line(best);
    let prospect = |&Candidate { pick, score }: &Candidate| {
        let cell = pick.point.cell(variant);
        let proved = |outcome| MoveValue { cell, outcome, plies: Some(score::plies(score) as u16) };
        match settled(cell) {
            Some(known) => known,
            None if score::is_win(score) => proved(Outcome::Win),
            None if score::is_loss(score) => proved(Outcome::Loss),
            None => unknown(cell),
        }
    };
    Some(SearchResult {
        cell: best.pick.point.cell(variant),
        depth: choice.depth,
        nodes: searcher.clock.nodes(),
        forced_win,
        line: line.iter().map(|point| point.cell(variant)).collect(),
        moves: choice.candidates.iter().take(LISTED).map(prospect).collect(),
    })
}

const fn centre(variant: Variant) -> Cell {
    Cell::from_index(variant.height() / 2 * variant.width() + variant.width() / 2)
}
