//! Each name is checked against its plain meaning, by code that knows no patterns.

use std::collections::BTreeSet;

use board::{Board, Cell, Direction, Mark, Position, Variant};
use random::SplitMix64;

use super::rulebook;

fn blanks(board: &Board) -> impl Iterator<Item = Cell> {
    board.blanks().cells(board.variant())
}

/// The stretches through `cell` that `mark` could still fill to win.
fn open_lines(board: &Board, cell: Cell, mark: Mark) -> Vec<Vec<Cell>> {
    let (variant, length) = (board.variant(), board.variant().connect() as isize);
    let mut found = Vec::new();
    for (direction, start) in
        Direction::ALL.iter().flat_map(|&d| (1 - length..=0).map(move |s| (d, s)))
    {
        let at = |steps| variant.step(cell, direction, start + steps);
        let holds = |steps, mark| at(steps).is_some_and(|cell| board.get(cell) == Some(mark));
        let overruns = variant.is_exact_for(mark) && (holds(-1, mark) || holds(length, mark));
        if !overruns && !(0..length).any(|steps| holds(steps, mark.other())) {
            found.extend((0..length).map(at).collect::<Option<Vec<Cell>>>());
        }
    }
    found
}

/// The cells at which `mark` would threaten to win by playing `cell`.
fn threats(board: &Board, cell: Cell, mark: Mark) -> BTreeSet<Cell> {
    let after = board.with(cell, mark);
    let gap = |line: Vec<Cell>| {
        let gaps: Vec<Cell> = line.into_iter().filter(|&cell| after.get(cell).is_none()).collect();
        (gaps.len() == 1).then(|| gaps[0])
    };
    let gaps: BTreeSet<Cell> = open_lines(&after, cell, mark).into_iter().filter_map(gap).collect();
    assert!(gaps.iter().all(|&gap| after.completes_line(gap, mark)));
    gaps
}

/// The strongest name that the move must have, if it is one of the forcing ones.
fn forcing_name(board: &Board, cell: Cell, me: Mark) -> Option<&'static str> {
    let names = [
        ("win", board.completes_line(cell, me)),
        ("block", board.completes_line(cell, me.other())),
        ("fork", threats(board, cell, me).len() > 1),
        ("block-fork", threats(board, cell, me.other()).len() > 1),
        ("threat", !threats(board, cell, me).is_empty()),
    ];
    names.into_iter().find_map(|(name, is_true)| is_true.then_some(name))
}

fn is_true(name: &str, reason: &str, board: &Board, cell: Cell, me: Mark) -> bool {
    let variant = board.variant();
    let stated = reason.split(' ').find_map(|word| word.parse::<usize>().ok());
    let has_line = |board: &Board, mark| {
        let stones =
            |line: &Vec<Cell>| line.iter().filter(|&&cell| board.get(cell).is_some()).count();
        open_lines(board, cell, mark).iter().any(|line| Some(stones(line)) == stated)
    };
    let forcing = forcing_name(board, cell, me);
    let ((x, y), after) = (variant.locate(cell), board.with(cell, me));
    match name {
        _ if forcing == Some(name) => true,
        "block-fork" if matches!(forcing, None | Some("threat")) => blanks(&after).any(|fork| {
            let before = threats(board, fork, me.other());
            before.len() > 1 && before.contains(&cell)
        }),
        _ if forcing.is_some() => false,
        "build" => has_line(&after, me),
        "spoil" => has_line(board, me.other()),
        "centre" => {
            (2 * x + 1).abs_diff(variant.width()) <= 1
                && (2 * y + 1).abs_diff(variant.height()) <= 1
        }
        "near" => variant.cells().any(|other| {
            let (column, row) = variant.locate(other);
            board.get(other).is_some() && column.abs_diff(x) <= 1 && row.abs_diff(y) <= 1
        }),
        _ => false,
    }
}

#[test]
fn every_name_is_true_and_no_forcing_move_lacks_its_own() {
    let (mut random, mut seen) = (SplitMix64::new(7), BTreeSet::new());
    let variants = [
        "3,3,3",
        "4,3,3",
        "6,5,3",
        "7,4,3,exact",
        "4,4,4",
        "7,6,4",
        "9,5,4,exact",
        "9,7,6",
        "12,4,6,exact",
        "10,3,9",
        "16,3,14,exact",
    ];
    for variant in variants.map(|name| name.parse::<Variant>().unwrap()) {
        let shapes = rulebook(variant.connect());
        for _ in 0..(4000 / variant.area().pow(2)).max(3) {
            let mut position = Position::start(variant);
            while let Some(me) = position.turn() {
                let (board, free) =
                    (position.board(), blanks(position.board()).collect::<Vec<_>>());
                for &cell in &free {
                    let Some(rule) = super::name_move(&shapes, &position, cell) else {
                        assert_eq!(forcing_name(board, cell, me), None, "{cell} on {board}");
                        continue;
                    };
                    let rule = &shapes.rules()[usize::from(rule)];
                    let holds = is_true(&rule.name, &rule.reason, board, cell, me);
                    assert!(holds, "{}: {me} at {cell} on {board}, {variant}", rule.name);
                    seen.insert(rule.name.to_string());
                }
                // Each side leans to rows of its own, so that long lines arise too.
                let tries = [(); 3].map(|()| free[random.below(free.len())]);
                let own_row =
                    tries.into_iter().find(|&cell| variant.locate(cell).1 % 2 == me as usize);
                position.play(own_row.unwrap_or(tries[0])).unwrap();
            }
        }
    }
    let all = ["block", "block-fork", "build", "centre", "fork", "near", "spoil", "threat", "win"];
    assert_eq!(seen, all.map(String::from).into());
}

#[test]
fn the_rulebook_stays_small_at_every_length() {
    for connect in Variant::MIN_SIDE..=Variant::MAX_SIDE {
        let lines = rulebook(connect).line_count();
        assert!(lines < 3000, "{lines} lines for {connect} in a row");
    }
}
