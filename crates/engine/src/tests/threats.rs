//! The names in `patterns/threats.txt`, against a naive scan of the same cells.

use board::{Cell, Position, Variant, WinRule};
use pattern::format::built_in;
use proptest::prelude::*;
use random::SplitMix64;

use super::{after, blanks, fives, gomoku, random_game, search_board::naive_threat};
use crate::search_board::{LineReader, SearchBoard, Threat};

fn named(position: &Position, name: &str) -> String {
    let threats = built_in::get("threats").unwrap();
    let fits = |&cell: &Cell| {
        threats.fitting(position, cell).next().is_some_and(|(_, rule)| *rule.name == *name)
    };
    let cells = blanks(position.board()).into_iter().filter(fits);
    cells.map(|cell| cell.square(position.variant()).to_string()).collect::<Vec<_>>().join(" ")
}

proptest! {
    #![proptest_config(random::seeded(5, 150))]

    #[test]
    fn each_name_is_true_and_no_threat_goes_unnamed(plies in 10..45_usize, exact: bool, seed: u64) {
        let variant = Variant::new(10, 8, 5, WinRule::exact_if(exact)).unwrap();
        let position = random_game(variant, plies, &mut SplitMix64::new(seed));
        let (board, me) = (position.board(), position.turn().unwrap());
        let lines = LineReader::new(variant);
        let (search_board, threats) = (SearchBoard::new(board, me, &lines), built_in::get("threats").unwrap());
        for cell in blanks(board) {
            let [mine, theirs] = [me, me.other()].map(|mark| naive_threat(board, cell, mark, true));
            let rule = threats.fitting(&position, cell).next().map(|(_, rule)| rule);
            let name = rule.map_or("", |rule| &rule.name);
            let is_true = match name {
                "five" => mine == Threat::Five,
                _ if mine == Threat::Five => false,
                "block-five" => theirs == Threat::Five,
                _ if theirs == Threat::Five => false,
                "open-four" | "double-four" => mine == Threat::OpenFour,
                "four-three" => mine >= Threat::FourThree,
                _ if mine >= Threat::FourThree => false,
                "block-open-four" => {
                    let stopped = SearchBoard::new(&board.with(cell, me), me, &lines);
                    search_board.points_making(me.other(), Threat::OpenFour).any(|point| {
                        !stopped.blanks().contains(point)
                            || stopped.completions(me.other(), point).len()
                                < search_board.completions(me.other(), point).len()
                    })
                }
                "double-three" => mine == Threat::DoubleThree,
                "four" => mine >= Threat::Four,
                _ if mine != Threat::Quiet => false,
                "block-double-four" => theirs == Threat::OpenFour,
                "block-four-three" => theirs == Threat::FourThree,
                "block-double-three" => theirs == Threat::DoubleThree,
                "block-four" => theirs >= Threat::Four,
                _ => true,
            };
            prop_assert!(is_true, "{name:?} for {me} at {cell} on {board}: {mine:?}, {theirs:?}");
        }
    }
}

#[test]
fn block_open_four_fits_just_the_cells_that_stop_the_three() {
    for (game, cells) in [
        ("a1 f8 a15 g8 o1 i8", "e8 h8 j8"),
        ("a1 f8 a15 g8 o1 h8", "e8 i8"),
        ("d8 f8 a15 g8 o1 h8", "e8 i8 j8"),
        ("a1 b8 a15 c8 o1 d8", "a8 e8 f8"),
        ("a1 a8 a15 b8 o1 c8", ""),
    ] {
        assert_eq!(named(&gomoku(game), "block-open-four"), cells, "{game}");
    }
}

#[test]
fn opens_in_the_middle_of_every_board() {
    for (width, height) in
        (5..=26).flat_map(|width| [3, 8, 15, width].map(|height| (width, height)))
    {
        let variant = Variant::new(width, height, 5, WinRule::Freestyle).unwrap();
        let decision =
            built_in::get("threats").unwrap().decide(&Position::start(variant), 1).unwrap();
        let (x, y) = variant.locate(decision.cell);
        assert!((2 * x + 1).abs_diff(width) <= 1 && (2 * y + 1).abs_diff(height) <= 1, "{variant}");
    }
}

#[test]
fn always_has_a_rule_and_never_misses_a_five() {
    let threats = built_in::get("threats").unwrap();
    for seed in 0..5 {
        let mut position =
            Position::start(Variant::new(9, 9, 5, WinRule::exact_if(seed % 2 == 0)).unwrap());
        while let Some(decision) = threats.decide(&position, seed) {
            let wins = fives(position.board(), position.turn().unwrap());
            assert!(decision.rule.is_some() && (wins.is_empty() || wins.contains(&decision.cell)));
            position = after(&position, &[decision.cell]);
        }
    }
}
