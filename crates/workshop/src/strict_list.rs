//! A list as the simplest matcher plays it: the first rule whose cells match gives the move, free or
//! not, and there is no fallback.

use board::{Cell, CellMask, Mark, TicTacToeIndex};
use pattern::{PositionSet, Rulebook};

use super::{
    Fault, FaultKind, FaultyGame,
    fault::faulty_games,
    strategy::{Behaviour, Strategy},
};

pub struct StrictList {
    /// By position, the index and the move of the first rule to match.
    matches: Vec<Option<(u16, Cell)>>,
}

impl StrictList {
    /// The rules must be plain grids.
    pub fn new(rulebook: &Rulebook) -> Self {
        let mut matches = vec![None; TicTacToeIndex::COUNT];
        let mut unmatched = PositionSet::all().clone();
        for (index, rule) in (0..).zip(rulebook.rules()) {
            let Some(grid) = rule.pattern.grid() else { continue };
            let mut decided = unmatched.clone();
            for cell in CellMask::ALL.cells() {
                decided &= PositionSet::having(cell, grid.need(cell));
            }
            decided.iter().for_each(|at| matches[at.index()] = Some((index, grid.cell())));
            unmatched -= &decided;
        }
        Self { matches }
    }

    pub fn faults(&self, seats: &[Mark]) -> Vec<FaultyGame> {
        faulty_games(self, seats, |position| {
            let detail = match self.matches[position.index()] {
                Some((_, cell)) if position.blanks().contains(cell) => return None,
                Some((index, cell)) => {
                    format!("Rule {} matches first, but its cell {cell} is taken.", index + 1)
                }
                None => "No rule matches.".into(),
            };
            Some(Fault::new(FaultKind::IllegalMove, detail))
        })
    }
}

impl Strategy for StrictList {
    fn behaviour(&self, position: TicTacToeIndex) -> Behaviour {
        let (rule, cell) = self.matches[position.index()].unzip();
        let cells = cell.into_iter().collect::<CellMask>() & position.blanks();
        Behaviour { cells, rule, is_unmatched: rule.is_none(), can_fail: cells.is_empty() }
    }
}
