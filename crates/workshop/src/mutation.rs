//! The random changes that the search tries. The odds were tuned by how soon they shrink a list to
//! 20 rules.

use board::{Cell, CellMask, TicTacToeIndex};
use pattern::Need;
use random::SplitMix64;

use super::{
    flaw_finder::FlawFinder,
    mask_list::{CONTENTS, MaskList, MaskRule, contents},
};

pub(super) struct ListMutator<'a> {
    pub list: &'a mut MaskList,
    pub finder: &'a FlawFinder,
    pub random: &'a mut SplitMix64,
}

/// A position that the list gets wrong, and where a rule must stand to decide it.
struct Flaw {
    board: [Need; 9],
    safe: CellMask,
    last_place: usize,
    last_slot: u16,
}

impl ListMutator<'_> {
    /// Makes one change that leaves at most `room` rules. `flaws` must not be empty.
    pub fn change(mut self, flaws: &[TicTacToeIndex], room: usize) {
        let roll = self.random.below(100);
        if roll < 35 || self.list.len() == 0 {
            let position = flaws[self.random.below(flaws.len())];
            let flaw = self.flaw_at(position);
            let fixed = match roll {
                0..7 => self.narrow(&flaw),
                7..28 => self.widen(&flaw),
                _ => None,
            };
            fixed.or_else(|| self.add_rule(&flaw, room));
            return;
        }
        let place = self.random.below(self.list.len());
        let rule = self.list.remove(place);
        match roll {
            ..78 => self.change_need(place, rule),
            78..97 => self.reorder(rule),
            97.. => self.change_move(place, rule),
        }
    }

    fn flaw_at(&self, position: TicTacToeIndex) -> Flaw {
        let node = self.finder.node(position);
        let first = self.list.match_table().first(node.rows);
        let slot = self.list.rules().get(first).map_or(u16::MAX, |rule| rule.slot);
        Flaw {
            board: contents(position),
            safe: node.safe,
            last_place: first.min(self.list.len()),
            last_slot: slot.min(node.fixed_rule),
        }
    }

    /// Stops the rule that matches the flaw from matching it.
    fn narrow(&mut self, flaw: &Flaw) -> Option<()> {
        let rule = *self.list.rules().get(flaw.last_place)?;
        let cell = self.one_of(rule.open_cells())?;
        let other = (flaw.board[cell.index()] as usize + 1 + self.random.below(2)) % 3;
        self.list.replace(flaw.last_place, rule.needing(cell, CONTENTS[other]));
        Some(())
    }

    /// Lets a rule whose move is safe decide the flaw.
    fn widen(&mut self, flaw: &Flaw) -> Option<()> {
        let (count, rules) = (self.list.len(), self.list.rules());
        let start = self.random.below(count);
        let place =
            (start..count).chain(0..start).find(|&at| flaw.safe.contains(rules[at].cell))?;
        let mut rule = self.list.remove(place);
        for (need, content) in rule.needs.iter_mut().zip(flaw.board) {
            if *need != content {
                *need = Need::Any;
            }
        }
        if self.percent(50) {
            let index = self.random.below(9);
            rule.needs[index] = flaw.board[index];
        }
        rule.slot = rule.slot.min(flaw.last_slot);
        self.list.insert(place.min(flaw.last_place), rule);
        Some(())
    }

    /// Adds a rule of part of the flaw's board, in place of another if there is no room.
    fn add_rule(&mut self, flaw: &Flaw, room: usize) -> Option<()> {
        let cell = self.one_of(flaw.safe)?;
        let needs = flaw.board.map(|content| {
            let odds = match content {
                Need::Theirs => 65,
                Need::Mine => 25,
                Need::Blank | Need::Any => 12,
            };
            if self.percent(odds) { content } else { Need::Any }
        });
        let slot = self.at_or_before(flaw.last_slot.into()) as u16;
        let mut place = self.at_or_before(flaw.last_place);
        if self.list.len() >= room {
            let dropped = self.random.below(self.list.len());
            self.list.remove(dropped);
            place -= usize::from(dropped < place);
        }
        self.list.insert(place, MaskRule { needs, cell, slot }.needing(cell, Need::Blank));
        Some(())
    }

    fn change_need(&mut self, place: usize, rule: MaskRule) {
        let cell = self.other_than(rule.cell);
        let forget = !rule.open_cells().contains(cell) && self.percent(75);
        let need = if forget { Need::Any } else { CONTENTS[self.random.below(3)] };
        self.list.insert(place, rule.needing(cell, need));
    }

    fn reorder(&mut self, rule: MaskRule) {
        let place = self.random.below(self.list.len() + 1);
        let slot = match self.list.rules().get(place) {
            Some(next) => next.slot,
            None => self.random.below(usize::from(self.finder.fixed_rules) + 1) as u16,
        };
        self.list.insert(place, MaskRule { slot, ..rule });
    }

    fn change_move(&mut self, place: usize, mut rule: MaskRule) {
        let cell = self.other_than(rule.cell);
        rule.needs.swap(cell.index(), rule.cell.index());
        self.list.insert(place, MaskRule { cell, ..rule });
    }

    fn percent(&mut self, odds: usize) -> bool {
        self.random.below(100) < odds
    }

    fn at_or_before(&mut self, last: usize) -> usize {
        if self.percent(50) { last } else { self.random.below(last + 1) }
    }

    fn one_of(&mut self, cells: CellMask) -> Option<Cell> {
        cells.cells().nth(self.random.below(cells.len()))
    }

    fn other_than(&mut self, cell: Cell) -> Cell {
        Cell::from_index((cell.index() + 1 + self.random.below(8)) % 9)
    }
}
