use board::{CellMask, TicTacToeIndex};

use super::{PositionSet, Rule};

/// What a rulebook does in one position of tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates {
    /// The index of the first rule to match. `None` is the fallback.
    pub rule: Option<u16>,
    /// The cells among which the seed picks: all the blanks for the fallback.
    pub cells: CellMask,
}

/// The candidates in every position, by [`TicTacToeIndex::index`].
pub(super) fn compile(rules: &[Rule]) -> Box<[Candidates]> {
    let mut table: Box<[_]> =
        TicTacToeIndex::all().map(|at| Candidates { rule: None, cells: at.blanks() }).collect();
    let mut undecided = PositionSet::all().clone();
    for (index, rule) in (0..).zip(rules) {
        let mut decided = PositionSet::EMPTY;
        for (cell, mut positions) in rule.pattern.offers() {
            positions &= &undecided;
            for position in positions.iter() {
                let entry = &mut table[position.index()];
                let tied = entry.rule.map_or(CellMask::NONE, |_| entry.cells);
                *entry = Candidates { rule: Some(index), cells: tied | CellMask::only(cell) };
            }
            decided |= &positions;
        }
        undecided -= &decided;
        if undecided.is_empty() {
            break;
        }
    }
    table
}
