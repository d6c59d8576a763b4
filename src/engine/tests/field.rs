//! The incremental tables, against a naive scan and against tables built afresh.

use proptest::prelude::*;

use super::{blanks, variants, with};
use crate::{
    board::{Board, Cell, Direction, Mark, Variant},
    engine::{field::Field, model::Model, network::Evaluator, point::Point, threat::Threat},
    random::SplitMix64,
};

/// Runs of stones, since scattered ones would seldom make a threat where lines are long.
fn streaky_board(variant: Variant, chance: &mut SplitMix64) -> Board {
    let mut board = Board::empty(variant);
    for _ in 0..chance.below(variant.area() / variant.connect() + 2) {
        let start = Cell::from_index(chance.below(variant.area()));
        let (direction, mark) = (Direction::ALL[chance.below(4)], Mark::BOTH[chance.below(2)]);
        for steps in -(variant.connect() as isize) / 2..=variant.connect() as isize / 2 {
            if let Some(cell) = variant.step(start, direction, steps) {
                board.set(cell, (chance.below(variant.connect()) > 1).then_some(mark));
            }
        }
    }
    board
}

/// The length of the run that `mark` would have through `cell`.
fn run(board: &Board, cell: Cell, direction: Direction, mark: Mark) -> usize {
    let holds = |steps| board.variant().step(cell, direction, steps).map(|to| board.get(to));
    let count = |way: isize| (1..).take_while(|n| holds(way * n) == Some(Some(mark))).count();
    count(1) + 1 + count(-1)
}

/// The blanks along one line from `cell` that would make a five which includes `cell`.
fn completions(board: &Board, cell: Cell, direction: Direction, mark: Mark) -> Vec<Cell> {
    let variant = board.variant();
    let first_other = |way: isize| {
        let cells = (1..).map_while(|n| variant.step(cell, direction, way * n));
        cells.into_iter().find(|&other| board.get(other) != Some(mark))
    };
    let completes = |&other: &Cell| {
        board.get(other).is_none() && variant.wins_with(run(board, other, direction, mark))
    };
    [1, -1].into_iter().filter_map(first_other).filter(completes).collect()
}

/// A three is open if it can become two fours on one line, such as `X_XXX_X`, or if `plain`, only if
/// it can become an unbroken open four.
pub fn naive_threat(board: &Board, cell: Cell, mark: Mark, plain: bool) -> Threat {
    let (variant, played) = (board.variant(), with(board, cell, mark));
    let reach = variant.connect() as isize;
    // For each line: its completions now, and if it has none, the most after one more stone.
    let lines = Direction::ALL.map(|direction| {
        let count = |board: &Board| completions(board, cell, direction, mark).len();
        let count_after = |other| {
            let board = with(&played, other, mark);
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
    #![proptest_config(crate::random::seeded(5, 60))]

    #[test]
    fn moves_and_undos_keep_the_tables_true(variant in variants(), seed: u64) {
        let chance = &mut SplitMix64::new(seed);
        let mut boards = vec![streaky_board(variant, chance)];
        let model = Model::new(variant);
        let mut field = Field::new(&boards[0], Mark::X, &model.lines);
        let mut evaluator = Evaluator::new(&model.network, &field);
        for _ in 0..30 {
            let board = &boards[boards.len() - 1];
            let blanks = blanks(board);
            if boards.len() > 1 && chance.below(3) == 0 {
                field.undo();
                evaluator.retreat(&field);
                boards.pop();
            } else if let Some(&cell) = blanks.get(chance.below(blanks.len())) {
                boards.push(with(board, cell, field.turn()));
                field.play(Point::new(cell, variant));
            }
            if chance.below(2) == 0 {
                evaluator.impression(&field);
            }
        }

        let board = &boards[boards.len() - 1];
        let fresh = Field::new(board, field.turn(), &model.lines);
        prop_assert_eq!((field.key(), field.blanks()), (fresh.key(), fresh.blanks()));
        let mut fresh_evaluator = Evaluator::new(&model.network, &fresh);
        prop_assert_eq!(evaluator.impression(&field), fresh_evaluator.impression(&fresh));
        for mark in Mark::BOTH {
            prop_assert_eq!(field.tally(mark), fresh.tally(mark));
            let mut fours = Vec::new();
            for cell in blanks(board) {
                let (point, threat) = (Point::new(cell, variant), naive_threat(board, cell, mark, false));
                prop_assert_eq!(field.patterns(point), fresh.patterns(point));
                prop_assert_eq!(field.threat(mark, point), threat, "{} at {} on {}", mark, cell, board);
                fours.extend((threat >= Threat::Four).then_some(point));
            }
            prop_assert_eq!(field.tally(mark).reaches(Threat::Four), !fours.is_empty());
            prop_assert_eq!(field.offering(mark, Threat::Four).collect::<Vec<_>>(), fours);
        }
    }

    #[test]
    fn near_means_within_two_cells_of_a_stone(variant in variants(), seed: u64) {
        let stone = Cell::from_index(SplitMix64::new(seed).below(variant.area()));
        let model = Model::new(variant);
        let field = Field::new(&with(&Board::empty(variant), stone, Mark::X), Mark::O, &model.lines);
        let is_near = |&cell: &Cell| {
            let ((x, y), (stone_x, stone_y)) = (variant.locate(cell), variant.locate(stone));
            (1..=2).contains(&x.abs_diff(stone_x).max(y.abs_diff(stone_y)))
        };
        let near: Vec<Cell> = field.near().iter().map(|point| point.cell(variant)).collect();
        prop_assert_eq!(near, variant.cells().filter(is_near).collect::<Vec<_>>());
    }
}
