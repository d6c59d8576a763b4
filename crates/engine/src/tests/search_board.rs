//! The incremental tables, against a naive scan and against tables built afresh.

use board::{Board, Cell, Direction, Mark, Variant};
use proptest::prelude::*;
use random::SplitMix64;

use super::{blanks, variants};
use crate::{
    model::GameModel,
    network::{Evaluator, LEAPS},
    search_board::{LineReader, Point, SearchBoard, Threat},
};

/// Runs of stones, since scattered ones would seldom make a threat where lines are long.
fn streaky_board(variant: Variant, rng: &mut SplitMix64) -> Board {
    let mut board = Board::empty(variant);
    for _ in 0..rng.below(variant.area() / variant.connect() + 2) {
        let start = Cell::from_index(rng.below(variant.area()));
        let (direction, mark) = (Direction::ALL[rng.below(4)], Mark::BOTH[rng.below(2)]);
        for steps in -(variant.connect() as isize) / 2..=variant.connect() as isize / 2 {
            if let Some(cell) = variant.step(start, direction, steps) {
                board.set(cell, (rng.below(variant.connect()) > 1).then_some(mark));
            }
        }
    }
    board
}

/// The length of the run that `mark` would have through `cell`.
fn run(board: &Board, cell: Cell, direction: Direction, mark: Mark) -> usize {
    let holds = |steps| board.variant().step(cell, direction, steps).map(|to| board.get(to));
    let count = |sign: isize| (1..).take_while(|n| holds(sign * n) == Some(Some(mark))).count();
    count(1) + 1 + count(-1)
}

/// The blanks along one line from `cell` that would make a five which includes `cell`.
fn completions(board: &Board, cell: Cell, direction: Direction, mark: Mark) -> Vec<Cell> {
    let variant = board.variant();
    let first_other = |sign: isize| {
        let cells = (1..).map_while(|n| variant.step(cell, direction, sign * n));
        cells.into_iter().find(|&other| board.get(other) != Some(mark))
    };
    let completes = |&other: &Cell| {
        board.get(other).is_none() && variant.wins_with(run(board, other, direction, mark), mark)
    };
    [1, -1].into_iter().filter_map(first_other).filter(completes).collect()
}

/// A three is open if it can become two fours on one line, such as `X_XXX_X`, or if `plain`, only if
/// it can become an unbroken open four.
pub fn naive_threat(board: &Board, cell: Cell, mark: Mark, plain: bool) -> Threat {
    let (variant, played) = (board.variant(), board.with(cell, mark));
    let reach = variant.connect() as isize;
    // For each line: its completions now, and if it has none, the most after one more stone.
    let lines = Direction::ALL.map(|direction| {
        let count = |board: &Board| completions(board, cell, direction, mark).len();
        let count_after = |other| {
            let board = played.with(other, mark);
            let is_broken = run(&board, cell, direction, mark) + 1 < variant.connect();
            count(&board).min(if plain && is_broken { 1 } else { 2 })
        };
        let others = (-reach..reach).filter_map(|steps| variant.step(cell, direction, steps));
        let next = others.filter(|&other| played.get(other).is_none());
        match count(&played) {
            0 => (0, next.map(count_after).max().unwrap_or(0)),
            now => (now, 0),
        }
    });
    let threes = |completions| lines.iter().filter(|line| line.1 == completions).count();
    match (lines.iter().map(|line| line.0).sum(), threes(2), threes(1)) {
        _ if board.completes_line(cell, mark) => Threat::Five,
        (2_usize.., _, _) => Threat::OpenFour,
        (1, 1.., _) => Threat::FourThree,
        (1, _, 1..) => Threat::FourAndMore,
        (1, _, _) => Threat::Four,
        (_, 2.., _) => Threat::DoubleThree,
        _ => Threat::Quiet,
    }
}

proptest! {
    #![proptest_config(random::seeded(5, 60))]

    #[test]
    fn moves_and_undos_keep_the_tables_true(variant in variants(), seed: u64) {
        let rng = &mut SplitMix64::new(seed);
        let mut boards = vec![streaky_board(variant, rng)];
        let model = GameModel::of(variant);
        let mut search_board = SearchBoard::new(&boards[0], Mark::X, &model.reader);
        let mut evaluator = Evaluator::new(&model.network, &search_board);
        for _ in 0..30 {
            let board = &boards[boards.len() - 1];
            let blanks = blanks(board);
            if boards.len() > 1 && rng.below(3) == 0 {
                search_board.undo();
                evaluator.undo(&search_board);
                boards.pop();
            } else if let Some(&cell) = blanks.get(rng.below(blanks.len())) {
                boards.push(board.with(cell, search_board.turn()));
                search_board.play(Point::new(cell, variant));
            }
            if rng.below(2) == 0 {
                evaluator.estimate(&search_board);
            }
        }

        let board = &boards[boards.len() - 1];
        let fresh = SearchBoard::new(board, search_board.turn(), &model.reader);
        prop_assert_eq!((search_board.key(), search_board.blanks()), (fresh.key(), fresh.blanks()));
        let mut fresh_evaluator = Evaluator::new(&model.network, &fresh);
        let outputs = |evaluator: &mut Evaluator, board: &SearchBoard| {
            let mut logits = Vec::new();
            evaluator.policy(board, board.blanks(), |_, logit| logits.push(logit));
            (evaluator.estimate(board), logits)
        };
        prop_assert_eq!(outputs(&mut evaluator, &search_board), outputs(&mut fresh_evaluator, &fresh));
        for mark in Mark::BOTH {
            prop_assert_eq!(search_board.counts(mark), fresh.counts(mark));
            let mut fours = Vec::new();
            for cell in blanks(board) {
                let (point, threat) = (Point::new(cell, variant), naive_threat(board, cell, mark, false));
                prop_assert_eq!(search_board.patterns(point), fresh.patterns(point));
                prop_assert_eq!(search_board.threat(mark, point), threat, "{} at {} on {}", mark, cell, board);
                fours.extend((threat >= Threat::Four).then_some(point));
            }
            prop_assert_eq!(search_board.counts(mark).reaches(Threat::Four), !fours.is_empty());
            prop_assert_eq!(search_board.points_making(mark, Threat::Four).collect::<Vec<_>>(), fours);
        }
    }

    #[test]
    fn leaps_find_their_stones_and_never_wrap_round_an_edge(variant in variants(), seed: u64) {
        let board = streaky_board(variant, &mut SplitMix64::new(seed));
        let reader = LineReader::new(variant);
        let search_board = SearchBoard::new(&board, Mark::X, &reader);
        for (cell, length) in variant.cells().flat_map(|cell| LEAPS.map(|length| (cell, length))) {
            let is_a_leap_away = |&other: &Cell| {
                let ((x, y), (to_x, to_y)) = (variant.locate(cell), variant.locate(other));
                [(1, length), (length, 1)].contains(&(x.abs_diff(to_x), y.abs_diff(to_y)))
            };
            let naive = variant.cells().filter(is_a_leap_away).filter_map(|other| board.get(other));
            let found = search_board.stones_a_leap_from(Point::new(cell, variant), length);
            let (mut naive, mut found): (Vec<_>, Vec<_>) = (naive.collect(), found.collect());
            naive.sort_by_key(|&mark| mark as usize);
            found.sort_by_key(|&mark| mark as usize);
            prop_assert_eq!(found, naive, "{} on {}", cell, board);
        }
    }

    #[test]
    fn the_quick_foul_test_agrees_with_the_plain_one(seed: u64) {
        let (variant, rng) = ("11,11,5,renju".parse().unwrap(), &mut SplitMix64::new(seed));
        let (model, mut fouls) = (GameModel::of(variant), 0);
        for density in 20..45 {
            let mut board = Board::empty(variant);
            for cell in variant.cells() {
                let mark = if rng.below(8) == 0 { Mark::O } else { Mark::X };
                board.set(cell, (rng.below(100) < density).then_some(mark));
            }
            let search_board = SearchBoard::new(&board, Mark::X, &model.reader);
            for cell in blanks(&board) {
                let is_legal = search_board.is_legal(Point::new(cell, variant));
                prop_assert_eq!(is_legal, board.foul(cell).is_none(), "{} on {}", cell, board);
                fouls += usize::from(!is_legal);
            }
        }
        prop_assert!(fouls > 25);
    }

    #[test]
    fn near_means_within_two_cells_of_a_stone(variant in variants(), seed: u64) {
        let stone = Cell::from_index(SplitMix64::new(seed).below(variant.area()));
        let model = GameModel::of(variant);
        let search_board = SearchBoard::new(&Board::empty(variant).with(stone, Mark::X), Mark::O, &model.reader);
        let is_near = |&cell: &Cell| {
            let ((x, y), (stone_x, stone_y)) = (variant.locate(cell), variant.locate(stone));
            (1..=2).contains(&x.abs_diff(stone_x).max(y.abs_diff(stone_y)))
        };
        let near: Vec<Cell> = search_board.near().iter().map(|point| point.cell(variant)).collect();
        prop_assert_eq!(near, variant.cells().filter(is_near).collect::<Vec<_>>());
    }
}
