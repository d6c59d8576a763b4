//! The names of searched moves, and the rulebooks that give them where `threats` will not do.
//!
//! The lines of a shape depend on how many in a row win, so they are written out for each length.

#[cfg(test)]
mod tests;

use std::iter;

use board::{Cell, CellMask, Mark, Position, Variant};
use pattern::{
    Rulebook,
    format::{self, built_in},
};

/// The most ways of laying out one quiet shape. Long lines have millions, and go without it.
const MAX_LAYOUTS: usize = 700;

const FORBIDDEN_BLOCK: &str = "forbidden-block";

/// The index of the first rule that is true of playing `cell`. A line rule cannot see fouls, so
/// under Renju the names that hang on them are settled here.
pub fn name_move(shapes: &Rulebook, position: &Position, cell: Cell) -> Option<u16> {
    let (variant, mover) = (position.variant(), position.turn()?);
    let mut fitting = shapes.fitting(position, cell);
    if variant.restricts(mover.other()) && leaves_a_forbidden_block(position, cell) {
        return fitting.find(|(_, rule)| &*rule.name == FORBIDDEN_BLOCK).map(|(index, _)| index);
    }
    let is_true = |name: &str| match name {
        FORBIDDEN_BLOCK => false,
        "double-three" | "double-four" => !variant.restricts(mover),
        "block-double-three" | "block-double-four" => !variant.restricts(mover.other()),
        _ => true,
    };
    fitting.find(|(_, rule)| is_true(&rule.name)).map(|(index, _)| index)
}

/// Whether O's move leaves it just one way to five, which X may not take.
fn leaves_a_forbidden_block(position: &Position, cell: Cell) -> bool {
    let board = position.board().with(cell, Mark::O);
    let [block] = board.winning_moves(Mark::O).collect::<Vec<_>>()[..] else { return false };
    let wins_already =
        [cell, block].iter().any(|&five| position.board().completes_line(five, Mark::O));
    !wins_already && board.foul(block).is_some() && board.winning_moves(Mark::X).next().is_none()
}

/// `threats`, and the one shape that Renju adds.
pub fn renju_rulebook() -> Rulebook {
    let text = format!(
        "{}\n[{FORBIDDEN_BLOCK}] Makes a four whose only block is forbidden to {{opponent}}.\nline four\n",
        built_in::THREATS
    );
    format::strict(&text).expect("the tests name a forbidden block")
}

pub fn rulebook(connect: usize) -> Rulebook {
    format::strict(&text(connect)).expect("the tests read the shapes for every length")
}

fn text(connect: usize) -> String {
    let (win, threat) = (term(layouts(connect - 1, 0)), term(layouts(connect - 2, 1)));
    let (their_win, their_threat) = (theirs(&win), theirs(&threat));
    let forks = forks_on_one_line(connect);
    let fork = line_rule(term(forks.iter().cloned()));
    let their_fork = theirs(&fork);
    let on_first_blank =
        |fork: &String| fork.replacen('_', "!", 1).replace('*', "_").replace('!', "*");
    let beside_their_fork = theirs(&line_rule(term(forks.iter().map(on_first_blank))));
    let beside_their_corner = if connect == 3 { spoiled_forks() } else { String::new() };
    let (middle, quiet) = (middle(), quiet_rules(connect));
    format!(
        "format: 1
boards: connect {connect}
let threat = {threat}
let their-threat = {their_threat}
let middle = {middle}

[win] Completes a line.
line {win}

[block] Stops {{opponent}} from completing a line.
line {their_win}

[fork] Makes two threats at once, and {{opponent}} can block only one.
line threat & threat
{fork}
[block-fork] Takes the cell where {{opponent}} would make two threats at once.
line their-threat & their-threat
{their_fork}
[block-fork] Closes one of the two lines of a fork that {{opponent}} could make.
{beside_their_fork}{beside_their_corner}
[threat] Threatens to complete a line, so {{opponent}} must block.
line threat

[centre] Takes the centre, which has the most room for lines.
line middle & middle & middle & middle

{quiet}[near] Stays close to the other marks.
line X* | O*
"
    )
}

/// Building and spoiling, the fullest lines first.
fn quiet_rules(connect: usize) -> String {
    let rules = |stones: usize| {
        let blanks = connect - 1 - stones;
        let choices =
            (0..stones).fold(1, |ways, chosen| ways * (connect - 1 - chosen) / (chosen + 1));
        if connect * choices > MAX_LAYOUTS {
            return String::new();
        }
        let lines = term(layouts(stones, blanks));
        let spoil = format!(
            "[spoil] Spoils a line in which {{opponent}} has {stones} of the {connect}.\nline {}\n\n",
            theirs(&lines)
        );
        if blanks == 1 {
            return spoil;
        }
        let held = stones + 1;
        format!(
            "[build] Makes {held} of the {connect} in a line that is still open.\nline {lines}\n\n{spoil}"
        )
    };
    (1..connect - 1).rev().map(rules).collect()
}

/// Every order of the move, so many stones and so many blanks.
fn layouts(stones: usize, blanks: usize) -> Vec<String> {
    fn extend(start: &str, left: [usize; 3], found: &mut Vec<String>) {
        if left == [0; 3] {
            found.push(start.into());
        }
        for (kind, letter) in "X*_".chars().enumerate().filter(|&(kind, _)| left[kind] > 0) {
            let mut left = left;
            left[kind] -= 1;
            extend(&format!("{start}{letter}"), left, found);
        }
    }
    let mut found = Vec::new();
    extend("", [stones, 1, blanks], &mut found);
    found
}

/// A run through the move with a blank at each end, either of which would complete a line.
fn forks_on_one_line(connect: usize) -> Vec<String> {
    let with_run = |run: usize| {
        let beyond = "X".repeat(connect - 1 - run);
        layouts(run - 1, 0).into_iter().map(move |run| format!("{beyond}_{run}_{beyond}"))
    };
    (1..connect).rev().flat_map(with_run).filter(|line| line.len() <= Variant::MAX_SIDE).collect()
}

/// In tic-tac-toe, the free cell on either line of the opponent's fork. The other line does not
/// pass through the move, so only a grid can show it.
fn spoiled_forks() -> String {
    let mut grids = String::new();
    for (closed, other) in CellMask::LINES.iter().flat_map(|&a| CellMask::LINES.map(|b| (a, b))) {
        if (closed & other).len() != 1 {
            continue;
        }
        let (ends, far_ends) = (closed & !other, other & !closed);
        for (chosen, far) in ends.cells().flat_map(|end| iter::repeat(end).zip(far_ends.cells())) {
            let stones = ends & !CellMask::only(chosen) | CellMask::only(far);
            for cell in CellMask::ALL.cells() {
                let blank_or_any = if (closed | other).contains(cell) { '_' } else { '.' };
                grids.push(if stones.contains(cell) { 'O' } else { blank_or_any });
                grids.extend((cell.index() % 3 == 2).then_some(' '));
            }
            grids += &format!("{chosen}\n");
        }
    }
    grids
}

/// The middle of a line that runs from edge to edge.
fn middle() -> String {
    let line =
        |length: usize| format!("={}*{}=", ".".repeat((length - 1) / 2), ".".repeat(length / 2));
    (Variant::MIN_SIDE..=Variant::MAX_SIDE).map(line).collect::<Vec<_>>().join(" | ")
}

/// The lines as alternatives, without mirror images, which are tried anyway. The brackets keep
/// them true where a longer line does not win.
fn term(lines: impl IntoIterator<Item = String>) -> String {
    let mut kept: Vec<String> = Vec::new();
    for line in lines {
        if !kept.contains(&line.chars().rev().collect()) {
            kept.push(line);
        }
    }
    kept.iter().map(|line| format!("({line})")).collect::<Vec<_>>().join(" | ")
}

/// Nothing, if the term has no alternatives.
fn line_rule(term: String) -> String {
    if term.is_empty() { term } else { format!("line {term}\n") }
}

/// The same shape, as the opponent would make it.
fn theirs(lines: &str) -> String {
    lines.replace('X', "O")
}
