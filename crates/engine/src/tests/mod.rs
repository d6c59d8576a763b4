//! Checks the search against plain code that knows only the rules.

mod levels;
mod limits;
mod proofs;
mod search_board;
mod solver;
mod threat_solver;
mod threats;

use std::collections::HashSet;

use board::{Board, Cell, Mark, Outcome, Position, Variant, WinRule};
use proptest::prelude::*;
use random::SplitMix64;

use crate::{
    Engine,
    verifier::{after, fives, legal_moves, search_for, verify_win},
};

/// Any size, with short lines as likely as long ones.
fn variants() -> impl Strategy<Value = Variant> {
    (3..=26_usize, 3..=26_usize, prop_oneof![3..=7_usize, 3..=26_usize], 0..3_usize).prop_map(
        |(width, height, connect, rule)| {
            let connect = connect.min(width.max(height));
            let rule = [WinRule::Freestyle, WinRule::Exact, WinRule::Renju][rule];
            let variant = |connect, rule| Variant::new(width, height, connect, rule);
            let connect_for_rule = if rule == WinRule::Renju { 5 } else { connect };
            variant(connect_for_rule, rule).or(variant(connect, WinRule::Freestyle)).unwrap()
        },
    )
}

fn engine() -> Engine {
    Engine::new(256 << 10)
}

fn blanks(board: &Board) -> Vec<Cell> {
    board.blanks().cells(board.variant()).collect()
}

/// An unfinished game of at most `plies` random moves.
fn random_game(variant: Variant, plies: usize, rng: &mut SplitMix64) -> Position {
    let mut position = Position::start(variant);
    for _ in 0..plies {
        let moves = legal_moves(&position);
        let next = after(&position, &[moves[rng.below(moves.len())]]);
        if next.turn().is_some() {
            position = next;
        }
    }
    position
}

fn played(variant: &str, squares: &str) -> Position {
    let variant = variant.parse().unwrap();
    let cell = |square| Cell::parse(square, variant).unwrap();
    after(&Position::start(variant), &squares.split(' ').map(cell).collect::<Vec<_>>())
}

fn gomoku(squares: &str) -> Position {
    played("gomoku", squares)
}

proptest! {
    #![proptest_config(random::seeded(5, 60))]

    #[test]
    fn a_result_is_legal_on_every_board(
        variant in variants(), fill in 0..100_usize, nodes in 0..300_u64, seed: u64,
    ) {
        let plies = variant.area() * fill * fill / 10_000;
        let position = random_game(variant, plies, &mut SplitMix64::new(seed));
        let result = search_for(&position, nodes, &mut engine());
        prop_assert_eq!((result.line[0], result.moves[0].cell), (result.cell, result.cell));
        let listed: HashSet<Cell> = result.moves.iter().map(|move_value| move_value.cell).collect();
        prop_assert_eq!(listed.len(), result.moves.len());
        let end = after(&position, &result.line);
        prop_assert_eq!(result.forced_win, result.outcome() == Outcome::Win);
        match result.outcome() {
            Outcome::Win => prop_assert_eq!(end.winner(), position.turn()),
            Outcome::Loss => prop_assert_eq!(end.winner(), position.turn().map(Mark::other)),
            Outcome::Draw | Outcome::Unknown => {}
        }

        let mover = position.turn().unwrap();
        let [wins, blocks] = [mover, mover.other()].map(|mark| fives(position.board(), mark));
        let is_lost = blocks.iter().any(|block| !legal_moves(&position).contains(block));
        let urgent = if wins.is_empty() && !is_lost { &blocks } else { &wins };
        prop_assert!(urgent.is_empty() || urgent.contains(&result.cell));
        prop_assert!(wins.is_empty() || result.forced_win);
    }
}

#[test]
fn opens_in_the_centre() {
    for (variant, square) in [("gomoku", "h8"), ("3,3,3", "b2"), ("5,5,4", "c3"), ("25,3,9", "m2")]
    {
        let variant: Variant = variant.parse().unwrap();
        let result = search_for(&Position::start(variant), 100, &mut engine());
        assert_eq!(result.cell.square(variant).to_string(), square);
    }
}
