//! For `benches/gomoku.rs` and `examples/tune`.

use std::time::Duration;

pub use crate::engine::{
    InvalidWeights, Weights,
    selfplay::{CellFeatures, HIDDEN, LANES, Layers, POOLING, SelfPlayMove, Trainee, WIDTH},
};
use crate::{
    board::{Cell, Position},
    engine::{Engine, Limits, StopSignal},
    format::built_in,
};

/// Has `threats` choose a move, after a game such as `gomoku h8 i9`.
pub fn threats(game: &str) -> Option<impl Fn() -> Option<u16> + use<>> {
    let (position, rulebook) = (position(game)?, built_in::get("threats")?);
    Some(move || Some(rulebook.decide(&position, 0)?.cell.number()))
}

/// Searches after such a game, and counts the positions.
pub fn think(game: &str, time: Duration) -> Option<u64> {
    let (position, limits) = (position(game)?, Limits { time: Some(time), ..Limits::default() });
    let stop = StopSignal::default();
    Some(Engine::default().search(&position, &limits, &stop)?.nodes)
}

/// [`Trainee::views`] of a freestyle game: each blank, whether it is ranked, and its lines.
pub fn views(cells: &[u16]) -> Vec<Vec<(u16, bool, [u16; 8])>> {
    let flat = |blank: &CellFeatures| (blank.cell, blank.is_ranked, bytemuck::cast(blank.lines));
    let views = Trainee::freestyle(&Weights::zeros()).views(cells);
    views.iter().map(|blanks| blanks.iter().map(flat).collect()).collect()
}

/// [`Trainee::game`] on the bytes of two files. If either is refused, the game has no moves.
pub fn self_play(
    files: [&[u8]; 2],
    nodes: u64,
    mistake_period: usize,
    seed: u64,
) -> (Vec<SelfPlayMove>, Option<usize>) {
    match files.map(|file| Weights::parse(file).map(|weights| Trainee::freestyle(&weights))) {
        [Ok(x), Ok(o)] => x.game([&x, &o], nodes, mistake_period, seed),
        _ => (Vec::new(), None),
    }
}

fn position(game: &str) -> Option<Position> {
    let mut words = game.split_whitespace();
    let mut position = Position::start(words.next()?.parse().ok()?);
    for square in words {
        position.play(Cell::parse(square, position.variant()).ok()?).ok()?;
    }
    Some(position)
}
