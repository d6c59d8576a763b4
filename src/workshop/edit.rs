//! The random changes that the search tries. The odds were tuned by how soon they shrink a list to
//! 20 rules.

use super::{
    draft::{CONTENTS, Draft, Sketch, contents},
    judge::Judge,
};
use crate::{
    board::{Cell, CellMask, TicTacToeIndex},
    pattern::Need,
    random::SplitMix64,
};

pub(super) struct Editor<'a> {
    pub draft: &'a mut Draft,
    pub judge: &'a Judge,
    pub chance: &'a mut SplitMix64,
}

/// A position that the draft gets wrong, and where a sketch must stand to decide it.
struct Fault {
    board: [Need; 9],
    safe: CellMask,
    last_place: usize,
    last_slot: u16,
}

impl Editor<'_> {
    /// Makes one change that leaves at most `room` sketches. `faults` must not be empty.
    pub fn change(mut self, faults: &[TicTacToeIndex], room: usize) {
        let roll = self.chance.below(100);
        if roll < 35 || self.draft.len() == 0 {
            let situation = faults[self.chance.below(faults.len())];
            let fault = self.study(situation);
            let mended = match roll {
                0..7 => self.narrow(&fault),
                7..28 => self.widen(&fault),
                _ => None,
            };
            mended.or_else(|| self.invent(&fault, room));
            return;
        }
        let place = self.chance.below(self.draft.len());
        let sketch = self.draft.remove(place);
        match roll {
            ..78 => self.change_need(place, sketch),
            78..97 => self.reorder(sketch),
            97.. => self.change_move(place, sketch),
        }
    }

    fn study(&self, situation: TicTacToeIndex) -> Fault {
        let node = self.judge.node(situation);
        let first = self.draft.matcher().first(node.rows);
        let slot = self.draft.sketches().get(first).map_or(u16::MAX, |sketch| sketch.slot);
        Fault {
            board: contents(situation),
            safe: node.safe,
            last_place: first.min(self.draft.len()),
            last_slot: slot.min(node.fixed_rule),
        }
    }

    /// Stops the sketch that matches the fault from matching it.
    fn narrow(&mut self, fault: &Fault) -> Option<()> {
        let sketch = *self.draft.sketches().get(fault.last_place)?;
        let cell = self.one_of(sketch.open_cells())?;
        let other = (fault.board[cell.index()] as usize + 1 + self.chance.below(2)) % 3;
        self.draft.replace(fault.last_place, sketch.needing(cell, CONTENTS[other]));
        Some(())
    }

    /// Lets a sketch whose move is safe decide the fault.
    fn widen(&mut self, fault: &Fault) -> Option<()> {
        let (count, sketches) = (self.draft.len(), self.draft.sketches());
        let start = self.chance.below(count);
        let place =
            (start..count).chain(0..start).find(|&at| fault.safe.contains(sketches[at].cell))?;
        let mut sketch = self.draft.remove(place);
        for (need, content) in sketch.needs.iter_mut().zip(fault.board) {
            if *need != content {
                *need = Need::Any;
            }
        }
        if self.percent(50) {
            let index = self.chance.below(9);
            sketch.needs[index] = fault.board[index];
        }
        sketch.slot = sketch.slot.min(fault.last_slot);
        self.draft.insert(place.min(fault.last_place), sketch);
        Some(())
    }

    /// Adds a sketch of part of the fault's board, in place of another if there is no room.
    fn invent(&mut self, fault: &Fault, room: usize) -> Option<()> {
        let cell = self.one_of(fault.safe)?;
        let needs = fault.board.map(|content| {
            let odds = match content {
                Need::Theirs => 65,
                Need::Mine => 25,
                Need::Blank | Need::Any => 12,
            };
            if self.percent(odds) { content } else { Need::Any }
        });
        let slot = self.at_or_before(fault.last_slot.into()) as u16;
        let mut place = self.at_or_before(fault.last_place);
        if self.draft.len() >= room {
            let dropped = self.chance.below(self.draft.len());
            self.draft.remove(dropped);
            place -= usize::from(dropped < place);
        }
        self.draft.insert(place, Sketch { needs, cell, slot }.needing(cell, Need::Blank));
        Some(())
    }

    fn change_need(&mut self, place: usize, sketch: Sketch) {
        let cell = self.other_than(sketch.cell);
        let forget = !sketch.open_cells().contains(cell) && self.percent(75);
        let need = if forget { Need::Any } else { CONTENTS[self.chance.below(3)] };
        self.draft.insert(place, sketch.needing(cell, need));
    }

    fn reorder(&mut self, sketch: Sketch) {
        let place = self.chance.below(self.draft.len() + 1);
        let slot = match self.draft.sketches().get(place) {
            Some(next) => next.slot,
            None => self.chance.below(usize::from(self.judge.fixed_rules) + 1) as u16,
        };
        self.draft.insert(place, Sketch { slot, ..sketch });
    }

    fn change_move(&mut self, place: usize, mut sketch: Sketch) {
        let cell = self.other_than(sketch.cell);
        sketch.needs.swap(cell.index(), sketch.cell.index());
        self.draft.insert(place, Sketch { cell, ..sketch });
    }

    fn percent(&mut self, odds: usize) -> bool {
        self.chance.below(100) < odds
    }

    fn at_or_before(&mut self, last: usize) -> usize {
        if self.percent(50) { last } else { self.chance.below(last + 1) }
    }

    fn one_of(&mut self, cells: CellMask) -> Option<Cell> {
        cells.cells().nth(self.chance.below(cells.len()))
    }

    fn other_than(&mut self, cell: Cell) -> Cell {
        Cell::from_index((cell.index() + 1 + self.chance.below(8)) % 9)
    }
}
