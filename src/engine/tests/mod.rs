//! Checks the search against plain code that knows only the rules.

mod field;
mod proofs;
mod solver;
mod threats;

use std::collections::HashSet;

use proptest::prelude::*;

use super::{Engine, Limits, SearchResult, StopSignal};
use crate::{
    board::{Board, Cell, Mark, Position, Variant},
    random::SplitMix64,
};

/// Any size, with short lines as likely as long ones.
fn variants() -> impl Strategy<Value = Variant> {
    (3..=26_usize, 3..=26_usize, prop_oneof![3..=7_usize, 3..=26_usize], any::<bool>()).prop_map(
        |(width, height, connect, exact)| {
            Variant::new(width, height, connect.min(width.max(height)), exact).unwrap()
        },
    )
}

fn engine() -> Engine {
    Engine::new(256 << 10)
}

/// A search that does not depend on the time.
fn think_for(position: &Position, nodes: u64, engine: &mut Engine) -> SearchResult {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    engine
        .search(position.board(), position.turn().unwrap(), &limits, &StopSignal::default())
        .unwrap()
}

fn blanks(board: &Board) -> Vec<Cell> {
    board.blanks().cells(board.variant()).collect()
}

fn fives(board: &Board, mark: Mark) -> Vec<Cell> {
    blanks(board).into_iter().filter(|&cell| board.completes_line(cell, mark)).collect()
}

fn with(board: &Board, cell: Cell, mark: Mark) -> Board {
    let mut board = board.clone();
    board.set(cell, Some(mark));
    board
}

fn after(position: &Position, cells: &[Cell]) -> Position {
    let mut position = position.clone();
    cells.iter().for_each(|&cell| position.play(cell).unwrap());
    position
}

/// An unfinished game of at most `plies` random moves.
fn random_game(variant: Variant, plies: usize, chance: &mut SplitMix64) -> Position {
    let mut position = Position::start(variant);
    for _ in 0..plies {
        let blanks = blanks(position.board());
        let next = after(&position, &[blanks[chance.below(blanks.len())]]);
        if next.turn().is_some() {
            position = next;
        }
    }
    position
}

fn gomoku(squares: &str) -> Position {
    let cell = |square| Cell::parse(square, Variant::GOMOKU).unwrap();
    after(&Position::start(Variant::GOMOKU), &squares.split(' ').map(cell).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(crate::random::seeded(5, 60))]

    #[test]
    fn a_thought_is_legal_on_every_board(
        variant in variants(), fill in 0..100_usize, nodes in 0..300_u64, seed: u64,
    ) {
        let plies = variant.area() * fill * fill / 10_000;
        let position = random_game(variant, plies, &mut SplitMix64::new(seed));
        let thought = think_for(&position, nodes, &mut engine());
        prop_assert_eq!((thought.line[0], thought.moves[0].cell), (thought.cell, thought.cell));
        let listed: HashSet<Cell> = thought.moves.iter().map(|prospect| prospect.cell).collect();
        prop_assert_eq!(listed.len(), thought.moves.len());
        let end = after(&position, &thought.line);
        prop_assert!(!thought.forced_win || end.winner() == position.turn());

        let mover = position.turn().unwrap();
        let [wins, blocks] = [mover, mover.other()].map(|mark| fives(position.board(), mark));
        let urgent = if wins.is_empty() { &blocks } else { &wins };
        prop_assert!(urgent.is_empty() || urgent.contains(&thought.cell));
        prop_assert!(wins.is_empty() || thought.forced_win);
    }
}

#[test]
fn opens_in_the_centre() {
    for (variant, square) in [("gomoku", "h8"), ("3,3,3", "b2"), ("5,5,4", "c3"), ("25,3,9", "m2")]
    {
        let variant: Variant = variant.parse().unwrap();
        let thought = think_for(&Position::start(variant), 100, &mut engine());
        assert_eq!(thought.cell.square(variant).to_string(), square);
    }
}
