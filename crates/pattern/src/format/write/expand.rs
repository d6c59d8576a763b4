//! The plain nine-cell rules that a pattern stands for in tic-tac-toe.

use std::collections::BTreeSet;

use board::{Cell, CellMask, Direction, Variant};

use crate::{Grid, Line, LineRule, LineTest, Need, Pattern, Term};

/// Together they offer the same cells as `pattern`, in every position. None comes twice.
pub fn grids(pattern: &Pattern) -> Vec<Grid> {
    if let Pattern::Line(rule) = pattern {
        return CellMask::ALL.cells().flat_map(|cell| at_cell(rule, cell)).collect();
    }
    let mut seen = BTreeSet::new();
    pattern.grids().filter(|&grid| seen.insert(grid)).collect()
}

fn at_cell(rule: &LineRule, cell: Cell) -> BTreeSet<Grid> {
    // Each grid goes with a bit for each direction that its terms have used.
    let mut partial = BTreeSet::from([(0_u8, Grid::new(only_the_move(cell), cell))]);
    for term in &rule.terms {
        let mut longer = BTreeSet::new();
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let (bit, placements) = (1 << index, placements(term, cell, direction));
            for &(used, grid) in partial.iter().filter(|(used, _)| used & bit == 0) {
                longer.extend(
                    placements.iter().map(|&placement| (used | bit, overlay(grid, placement))),
                );
            }
        }
        partial = longer;
    }
    partial.into_iter().map(|(_, grid)| grid).collect()
}

/// The ways in which `term` lies on the board along one direction.
fn placements(term: &Term, cell: Cell, direction: Direction) -> BTreeSet<Grid> {
    let lay = |line: &Line, way| {
        let mut needs = only_the_move(cell);
        for (steps, test) in line.tests(way) {
            match (test, Variant::TICTACTOE.step(cell, direction, steps)) {
                (LineTest::Cell(need), Some(place)) => needs[place.index()] = need,
                (LineTest::Edge, None) | (LineTest::NoOverrun(_), _) => {}
                (LineTest::Cell(_), None) | (LineTest::Edge, Some(_)) => return None,
            }
        }
        Some(Grid::new(needs, cell))
    };
    term.lines().iter().flat_map(|line| [lay(line, 1), lay(line, -1)]).flatten().collect()
}

fn only_the_move(cell: Cell) -> [Need; 9] {
    std::array::from_fn(|index| if index == cell.index() { Need::Blank } else { Need::Any })
}

/// Different lines through a move share no other cell, so the two cannot disagree.
fn overlay(under: Grid, over: Grid) -> Grid {
    let mut needs = under.needs();
    for (need, other) in needs.iter_mut().zip(over.needs()) {
        if other != Need::Any {
            *need = other;
        }
    }
    Grid::new(needs, under.cell())
}
