//! First stones that give neither side the game.

pub mod book;

use board::{Cell, Position, Variant};
use random::SplitMix64;

use super::{
    SearchResult, budget::SearchBudget, job::SearchJob, model::GameModel, table::TranspositionTable,
};

const MAX_TRIES: usize = 200;
/// The positions spent on weeding out a placement, and on judging one that is left.
const GLANCE_NODES: u64 = 300;
const NODES: u64 = 20_000;
/// How far from a half the expected score of an even position may be.
const TOLERANCE: f32 = 0.04;

/// So many stones near each other, anywhere on the board. They must be too few to end the game.
pub fn scattered(variant: Variant, stones: usize, rng: &mut SplitMix64) -> (Position, Vec<Cell>) {
    let centre = Cell::from_index(rng.below(variant.area()));
    scattered_about(centre, Position::start(variant), stones, rng)
}

pub fn scattered_about(
    centre: Cell,
    mut position: Position,
    stones: usize,
    rng: &mut SplitMix64,
) -> (Position, Vec<Cell>) {
    let (variant, mut cells) = (position.variant(), Vec::new());
    let ((x, y), spread) = (variant.locate(centre), 2 + rng.below(4));
    while cells.len() < stones {
        let mut near = |at: usize| (at + rng.below(2 * spread + 1)).wrapping_sub(spread);
        if let Some(cell) = variant.cell_at(near(x), near(y))
            && position.play(cell).is_ok()
        {
            cells.push(cell);
        }
    }
    (position, cells)
}

/// Three stones for Swap2: the book's, or on other boards the most even that there is time to find.
pub fn for_swap2(
    variant: Variant,
    model: &GameModel,
    rng: &mut SplitMix64,
    is_late: impl Fn() -> bool,
) -> Option<(Vec<Cell>, SearchResult)> {
    let Some(cells) = book::pick(variant, rng) else {
        return most_even(variant, model, rng, is_late);
    };
    let position = Position::start(variant).after(&cells).ok()?;
    Some((cells, assess(&position, model, GLANCE_NODES)?))
}

fn assess(position: &Position, model: &GameModel, nodes: u64) -> Option<SearchResult> {
    let table = TranspositionTable::for_nodes(nodes);
    SearchJob::new(position.board(), position.turn()?, model, &table)
        .run(SearchBudget::counting(nodes))
}

pub fn most_even(
    variant: Variant,
    model: &GameModel,
    rng: &mut SplitMix64,
    is_late: impl Fn() -> bool,
) -> Option<(Vec<Cell>, SearchResult)> {
    most_even_of(|| scattered(variant, 3, rng), TOLERANCE, model, is_late)
}

/// Two stones to add to Swap2's three, if a full search finds them within `tolerance` of even.
pub fn two_more(
    three: &Position,
    tolerance: f32,
    rng: &mut SplitMix64,
    is_late: impl Fn() -> bool,
) -> Option<(Vec<Cell>, SearchResult)> {
    let (variant, board) = (three.variant(), three.board());
    let stones: Vec<_> = variant.cells().filter(|&cell| board.get(cell).is_some()).collect();
    let propose = || scattered_about(stones[rng.below(stones.len())], three.clone(), 2, rng);
    let found = most_even_of(propose, tolerance, GameModel::of(variant), is_late);
    found.filter(|(_, result)| bias(result) < tolerance && result.nodes >= NODES)
}

fn bias(result: &SearchResult) -> f32 {
    (result.expected_score - 0.5).abs()
}

fn most_even_of(
    mut propose: impl FnMut() -> (Position, Vec<Cell>),
    tolerance: f32,
    model: &GameModel,
    is_late: impl Fn() -> bool,
) -> Option<(Vec<Cell>, SearchResult)> {
    let mut best: Option<(Vec<Cell>, SearchResult)> = None;
    for _ in 0..MAX_TRIES {
        let (position, cells) = propose();
        let mut result = assess(&position, model, GLANCE_NODES)?;
        if bias(&result) < 3.0 * TOLERANCE && !is_late() {
            result = assess(&position, model, NODES)?;
        }
        let is_enough = bias(&result) < tolerance || is_late();
        if best.as_ref().is_none_or(|(_, best)| bias(&result) < bias(best)) {
            best = Some((cells, result));
        }
        if is_enough {
            break;
        }
    }
    best
}
