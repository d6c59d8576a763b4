//! The computer's part in a Swap2 opening.

use std::sync::Arc;

use board::{Cell, Mark, Position, Variant};
use engine::{Engine, Limits, SearchResult, StopSignal};
use game::{Cause, Move, Percent, SearchSummary};

/// The most of its expected score that it gives up to leave the opener's preparation.
const WORTH_OF_SURPRISE: f32 = 0.05;

pub enum Swap2Answer {
    /// With what its search expects that mark to score.
    Take(Mark, Percent),
    Place(Vec<Move>),
}

/// The three stones with which it begins.
pub fn open(
    variant: Variant,
    limits: &Limits,
    engine: &mut Engine,
    stop: &StopSignal,
) -> Option<Vec<Move>> {
    engine.even_opening(variant, limits, stop).map(placed)
}

/// Takes the mark that it would rather have. Where there is next to nothing in it and it `may_place`,
/// it adds two stones that keep the game even. `limits` are for each of those two searches.
pub fn answer(
    position: &Position,
    may_place: bool,
    limits: &Limits,
    engine: &mut Engine,
    stop: &StopSignal,
) -> Option<Swap2Answer> {
    let (turn, score) = (position.turn()?, engine.search(position, limits, stop)?.expected_score);
    let (mark, score) = if score >= 0.5 { (turn, score) } else { (turn.other(), 1.0 - score) };
    // Whoever chooses next takes the better side of what is left uneven.
    let tolerance = WORTH_OF_SURPRISE - (score - 0.5);
    if may_place
        && limits.level.is_none()
        && tolerance > 0.0
        && let Some(found) = engine.even_continuation(position, tolerance, limits, stop)
    {
        return Some(Swap2Answer::Place(placed(found)));
    }
    Some(Swap2Answer::Take(mark, Percent::new((100.0 * score).round() as u8)?))
}

fn placed((cells, SearchResult { depth, nodes, .. }): (Vec<Cell>, SearchResult)) -> Vec<Move> {
    let stone = |(ply, &cell)| {
        let summary = SearchSummary { depth, nodes, forced_win: false, line: cells[ply..].into() };
        Move { cell, cause: Cause::Search { shape: None, summary: Arc::new(summary) } }
    };
    cells.iter().enumerate().map(stone).collect()
}

#[cfg(test)]
mod tests {
    use game::records::parse_moves;

    use super::*;

    #[test]
    fn it_places_only_where_it_may_and_neither_mark_is_clearly_better() {
        let (variant, stop) = (Variant::GOMOKU, StopSignal::default());
        let places = |cells: &[Cell], may_place| {
            let position = Position::start(variant).after(cells).unwrap();
            let limits = Limits::nodes(20_000);
            let answer = answer(&position, may_place, &limits, &mut Engine::default(), &stop);
            matches!(answer, Some(Swap2Answer::Place(stones)) if stones.len() == 2)
        };
        let from_the_book = |seed| {
            let stones =
                open(variant, &Limits { seed, ..Limits::default() }, &mut Engine::default(), &stop);
            stones.unwrap().iter().map(|stone| stone.cell).collect::<Vec<_>>()
        };
        let even = (0..20).map(from_the_book).find(|cells| places(cells, true)).unwrap();
        assert!(!places(&even, false));
        assert!(!places(&parse_moves("h8a1i9", variant).unwrap(), true));
    }
}
