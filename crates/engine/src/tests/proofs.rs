//! What the search claims to have proved, against the verifier.

use board::{Cell, Mark, Outcome, Position, Variant};
use random::SplitMix64;

use super::{after, engine, gomoku, random_game, search_for, verify_win};
use crate::SearchResult;

const NODES: u64 = 3000;

fn assess(position: &Position, excluded: &[Cell]) -> Option<SearchResult> {
    engine().assess(position, NODES, excluded)
}

fn cell(square: &str) -> Cell {
    Cell::parse(square, Variant::GOMOKU).unwrap()
}

#[test]
fn the_first_claim_of_a_game_holds_against_every_defence() {
    let mut claims = 0;
    let variants = ["9,9,5", "9,9,5,exact", "8,7,4", "7,8,4,exact", "12,4,4", "13,3,3,exact"];
    for (seed, variant) in variants.iter().cycle().take(18).enumerate() {
        let mut position =
            random_game(variant.parse().unwrap(), 6, &mut SplitMix64::new(seed as u64));
        let engine = &mut engine();
        while let Some(turn) = position.turn() {
            // One side is short of time, so that there is something to win.
            let nodes = if turn == Mark::BOTH[seed / 6 % 2] { NODES } else { 1 };
            let result = search_for(&position, nodes, engine);
            if matches!(result.outcome(), Outcome::Win | Outcome::Loss) {
                let winner = if result.forced_win { turn } else { turn.other() };
                assert!(verify_win(&position, winner), "{variant}: {}", position.board());
                claims += 1;
                break;
            }
            position.play(result.cell).unwrap();
        }
    }
    assert!(claims >= 9, "{claims} claims");
}

#[test]
fn claims_hold_under_renju_for_both_sides() {
    let mut claims = [0; 2];
    for seed in 0..24 {
        let (engine, stronger) = (&mut engine(), Mark::at_ply(seed));
        let mut position =
            random_game("10,10,5,renju".parse().unwrap(), 8, &mut SplitMix64::new(seed as u64));
        while let Some(turn) = position.turn() {
            let result = search_for(&position, if turn == stronger { NODES } else { 1 }, engine);
            if result.forced_win {
                assert!(verify_win(&position, turn), "{turn} on {}", position.board());
                claims[turn as usize] += 1;
                break;
            }
            position.play(result.cell).unwrap();
        }
    }
    assert!(claims[0] >= 3 && claims[1] >= 3, "{claims:?}");
}

#[test]
fn o_wins_by_a_four_whose_block_is_forbidden() {
    let position = super::played("renju", "f8 j10 g8 k11 h6 l12 h7 a1 m13");
    let result = search_for(&position, NODES, &mut engine());
    assert_eq!((result.cell, result.line.len()), (cell("i9"), 3));
    assert!(result.forced_win && verify_win(&position, Mark::O));
}

#[test]
fn a_win_by_threes_holds_on_the_full_board() {
    // O has fours to delay with, in the corner.
    assert!(verify_win(&gomoku("h8 a1 i8 a2 j9 a3 j10 a15"), Mark::X));
}

#[test]
fn the_verifier_rejects_what_is_no_win() {
    // O is to move, and has an open four to make.
    assert!(!verify_win(&gomoku("h8 c3 i8 c4 j8 c5 a15"), Mark::X));
}

#[test]
fn a_four_three_is_no_win_if_its_block_makes_a_four() {
    // After h8, the block on i8 gives O four in the i column, with both ends open.
    let position = gomoku("e8 d8 f8 i9 g8 i10 h6 i11 h7 a1");
    assert_ne!(search_for(&position, NODES, &mut engine()).cell, cell("h8"));
}

#[test]
fn a_loss_behind_a_forced_block_is_proved_and_spelled_out() {
    let position = gomoku("e8 d8 f8 a1 g8 a15 h6 o1 h7 o15 h8");
    let result = assess(&position, &[]).unwrap();
    assert_eq!((result.outcome(), result.expected_score), (Outcome::Loss, 0.0));
    assert_eq!((result.line.len(), after(&position, &result.line).winner()), (4, Some(Mark::X)));
}

#[test]
fn excluded_moves_are_not_tried() {
    let three = gomoku("h8 a1 i8 a15 j8");
    assert_eq!(assess(&three, &[cell("g8")]).unwrap().cell, cell("k8"));
    assert_eq!(assess(&three, &[cell("g8"), cell("k8")]).unwrap().outcome(), Outcome::Loss);
    let four = gomoku("h8 g8 i8 a15 j8 o1 k8");
    assert_eq!(assess(&four, &[cell("l8")]).unwrap().outcome(), Outcome::Loss);

    let corner = after(&Position::start(Variant::TICTACTOE), &[Cell::from_index(0)]);
    let outcome = |excluded: &[Cell]| assess(&corner, excluded).map(|result| result.outcome());
    assert_eq!(outcome(&[]), Some(Outcome::Draw));
    assert_eq!(outcome(&[Cell::from_index(4)]), Some(Outcome::Loss));
    assert_eq!(outcome(&Variant::TICTACTOE.cells().collect::<Vec<_>>()), None);
}

#[test]
fn the_expected_score_follows_the_advantage() {
    let score = |game| assess(&gomoku(game), &[]).unwrap().expected_score;
    let (ahead, behind) = (score("h8 a1"), score("h8 a1 i9"));
    assert!(ahead > 0.7 && behind < 0.3, "{ahead}, {behind}");
}
