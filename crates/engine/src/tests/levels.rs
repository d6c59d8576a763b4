//! What every level promises, whatever its strength.

use board::{Cell, Mark, Position, Variant};
use proptest::prelude::*;
use random::SplitMix64;

use super::{after, blanks, engine, fives, gomoku, legal_moves, random_game, search_for, variants};
use crate::{Engine, Level, Limits, SearchResult, StopSignal};

fn choose(engine: &mut Engine, position: &Position, level: u8, seed: u32) -> SearchResult {
    let limits = Limits { level: Level::new(level), seed, ..Limits::default() };
    engine.search(position, &limits, &StopSignal::default()).unwrap()
}

fn is_near_a_stone(position: &Position, cell: Cell) -> bool {
    let (variant, board) = (position.variant(), position.board());
    let (x, y) = variant.locate(cell);
    let mut stones = variant.cells().filter(|&cell| board.get(cell).is_some());
    stones.any(|stone| {
        let (stone_x, stone_y) = variant.locate(stone);
        x.abs_diff(stone_x).max(y.abs_diff(stone_y)) <= 2
    })
}

/// Whether some play by `rival` beats `level` from here.
fn can_lose(engine: &mut Engine, position: &Position, rival: Mark, level: u8, seed: u32) -> bool {
    let moves = match position.turn() {
        None => return position.winner() == Some(rival),
        Some(turn) if turn == rival => blanks(position.board()),
        Some(_) => vec![choose(engine, position, level, seed).cell],
    };
    moves.into_iter().any(|cell| can_lose(engine, &after(position, &[cell]), rival, level, seed))
}

proptest! {
    #![proptest_config(random::seeded(5, 200))]

    #[test]
    fn a_level_plays_near_takes_a_win_and_from_level_2_blocks_one(
        variant in variants(), fill in 1..100_usize, level in 1..=6_u8, seed: u32,
    ) {
        let plies = 1 + variant.area() * fill * fill / 15_000;
        let position = random_game(variant, plies, &mut SplitMix64::new(seed.into()));
        let result = choose(&mut engine(), &position, level, seed);
        prop_assert!(legal_moves(&position).contains(&result.cell));
        prop_assert!(result.forced_win || is_near_a_stone(&position, result.cell));
        prop_assert!(!result.forced_win || after(&position, &result.line).winner() == position.turn());
        let mover = position.turn().unwrap();
        let [wins, blocks] = [mover, mover.other()].map(|mark| fives(position.board(), mark));
        prop_assert!(wins.is_empty() || wins.contains(&result.cell));
        prop_assert!(level == 1 || !wins.is_empty() || !blocks.iter().all(|block| legal_moves(&position).contains(block))
            || blocks.is_empty() || blocks.contains(&result.cell));
    }
}

#[test]
fn a_level_depends_on_neither_earlier_searches_nor_the_stop_signal() {
    let (position, mut used, stop) = (gomoku("h8 i9 i7 g9 h9"), engine(), StopSignal::default());
    search_for(&position, 20_000, &mut used);
    used.set_threads(2);
    stop.stop();
    for level in Level::all() {
        let limits = Limits { level: Some(level), seed: 7, nodes: Some(1), ..Limits::default() };
        let result = used.search(&position, &limits, &stop);
        assert_eq!(result, Some(choose(&mut engine(), &position, level.get(), 7)));
    }
}

#[test]
fn in_tictactoe_level_1_can_nearly_always_be_beaten_and_level_8_never() {
    let (start, engine) = (Position::start(Variant::TICTACTOE), &mut engine());
    let beaten = (0..20).filter(|&seed| can_lose(engine, &start, Mark::X, 1, seed)).count();
    assert!(beaten >= 19, "{beaten}");
    for (rival, seed) in Mark::BOTH.into_iter().cycle().zip(0..6) {
        assert!(!can_lose(engine, &start, rival, 8, seed));
    }
}

#[test]
fn only_1_to_8_are_levels() {
    assert_eq!(" 8".parse().map(Level::get), Ok(8));
    for text in ["0", "9", "257", "-1", "1.5", "easy", ""] {
        assert!(text.parse::<Level>().is_err(), "{text}");
    }
}
