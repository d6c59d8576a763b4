use super::{PositionSet, Rule};
use crate::board::{CellMask, TicTacToeIndex};

/// What a rulebook does in one position of tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The index of the first rule to match. `None` is the fallback.
    pub rule: Option<u16>,
    /// The cells among which the seed picks: all the blanks for the fallback.
    pub cells: CellMask,
}

/// The verdict for every position, by [`TicTacToeIndex::index`].
pub(super) fn compile(rules: &[Rule]) -> Box<[Verdict]> {
    let mut table: Box<[_]> =
        TicTacToeIndex::all().map(|s| Verdict { rule: None, cells: s.blanks() }).collect();
    let mut undecided = PositionSet::all().clone();
    for (index, rule) in (0..).zip(rules) {
        let mut decided = PositionSet::EMPTY;
        for (cell, mut positions) in rule.pattern.offers() {
            positions &= &undecided;
            for situation in positions.iter() {
                let verdict = &mut table[situation.index()];
                let tied = verdict.rule.map_or(CellMask::NONE, |_| verdict.cells);
                *verdict = Verdict { rule: Some(index), cells: tied | CellMask::only(cell) };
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
