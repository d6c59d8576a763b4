//! The solver, against plain minimax and against published results.

use std::collections::HashMap;

use board::{Cell, Outcome, Position, Variant, WinRule};
use proptest::prelude::*;
use random::SplitMix64;

use super::{after, blanks, engine, random_game, search_for};
use crate::SearchResult;

type MinimaxValue = (Outcome, u16);

fn rank(&(outcome, plies): &MinimaxValue) -> i32 {
    match outcome {
        Outcome::Win => 1000 - i32::from(plies),
        Outcome::Loss => i32::from(plies) - 1000,
        Outcome::Draw | Outcome::Unknown => 0,
    }
}

#[derive(Default)]
struct Minimax(HashMap<Position, MinimaxValue>);

impl Minimax {
    fn value(&mut self, position: &Position, cell: Cell) -> MinimaxValue {
        let next = after(position, &[cell]);
        if next.turn().is_none() {
            return (if next.winner().is_some() { Outcome::Win } else { Outcome::Draw }, 1);
        }
        if !self.0.contains_key(&next) {
            let replies = blanks(next.board()).into_iter().map(|reply| self.value(&next, reply));
            let best = replies.max_by_key(rank).unwrap();
            self.0.insert(next.clone(), best);
        }
        match self.0[&next] {
            (Outcome::Win, plies) => (Outcome::Loss, plies + 1),
            (Outcome::Loss, plies) => (Outcome::Win, plies + 1),
            (draw, plies) => (draw, plies + 1),
        }
    }

    fn confirm(&mut self, position: &Position, result: &SearchResult) {
        let board = position.board();
        let values: Vec<MinimaxValue> =
            result.moves.iter().map(|it| self.value(position, it.cell)).collect();
        let claims: Vec<MinimaxValue> =
            result.moves.iter().map(|it| (it.outcome, it.plies.unwrap())).collect();
        assert_eq!((claims, values.len()), (values.clone(), blanks(board).len()), "{board}");
        assert!(values.is_sorted_by_key(|value| -rank(value)), "{board}");
        assert_eq!(result.forced_win, values[0].0 == Outcome::Win, "{board}");
        assert_eq!(result.line.len(), usize::from(values[0].1), "{board}");
        assert_eq!(after(position, &result.line).turn(), None, "{board}");
    }
}

#[test]
fn every_move_of_tictactoe_is_exact_with_no_time_at_all() {
    let (mut minimax, start) = (Minimax::default(), Position::start(Variant::TICTACTOE));
    let engine = &mut engine();
    minimax.confirm(&start, &search_for(&start, 0, engine));
    let positions: Vec<Position> = minimax.0.keys().cloned().collect();
    assert_eq!(positions.len(), 4519);
    for position in &positions {
        minimax.confirm(position, &search_for(position, 0, engine));
    }
}

proptest! {
    #![proptest_config(random::seeded(5, 100))]

    #[test]
    fn endgames_agree_with_minimax(
        width in 4..=7_usize, height in 3..=4_usize, connect in 3..=4_usize, exact: bool, seed: u64,
    ) {
        let variant = Variant::new(width, height, connect, WinRule::exact_if(exact)).unwrap();
        let rng = &mut SplitMix64::new(seed);
        let position = (0..10_000)
            .map(|_| random_game(variant, variant.area() - 6, rng))
            .find(|game| game.ply() + 9 >= variant.area())
            .expect("some game is still open with at most nine blanks");
        Minimax::default().confirm(&position, &search_for(&position, u64::MAX, &mut engine()));
    }
}

#[test]
fn small_boards_have_their_known_results() {
    use Outcome::{Draw, Win};
    for (variant, outcome) in [
        ("4,3,3", Win),
        ("4,4,3", Win),
        ("4,4,4", Draw),
        ("5,4,4", Draw),
        ("6,5,4", Win),
        ("6,6,4", Win),
    ] {
        let result =
            search_for(&Position::start(variant.parse().unwrap()), u64::MAX, &mut engine());
        assert_eq!(result.moves[0].outcome, outcome, "{variant}");
    }
}
