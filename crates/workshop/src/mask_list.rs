//! Plain rules in a form that is quick to edit and to match.

use std::array;

use board::{Cell, CellMask, TicTacToeIndex};
use pattern::{Grid, Need, Pattern, Rule};

/// What a cell can hold, in the order of [`Need`].
pub(super) const CONTENTS: [Need; 3] = [Need::Mine, Need::Theirs, Need::Blank];

/// A plain rule that the search may change, and its place among the fixed rules, which it may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MaskRule {
    /// Always a blank at `cell`.
    pub needs: [Need; 9],
    pub cell: Cell,
    /// How many fixed rules stand before it.
    pub slot: u16,
}

impl MaskRule {
    /// A move that points at a `.` plays just as one that points at a blank.
    pub fn new(grid: Grid, slot: u16) -> Self {
        Self { needs: grid.needs(), cell: grid.cell(), slot }.needing(grid.cell(), Need::Blank)
    }

    pub const fn needing(mut self, cell: Cell, need: Need) -> Self {
        self.needs[cell.index()] = need;
        self
    }

    /// The cells that may hold anything.
    pub fn open_cells(self) -> CellMask {
        CellMask::ALL.cells().filter(|cell| self.needs[cell.index()] == Need::Any).collect()
    }

    pub fn grid(self) -> Grid {
        Grid::new(self.needs, self.cell)
    }
}

/// What each cell holds.
pub(super) fn contents(position: TicTacToeIndex) -> [Need; 9] {
    let (mine, theirs) = (position.mine(), position.theirs());
    array::from_fn(|index| match Cell::from_index(index) {
        cell if mine.contains(cell) => Need::Mine,
        cell if theirs.contains(cell) => Need::Theirs,
        _ => Need::Blank,
    })
}

/// Rules in order, with slots that never fall.
#[derive(Clone, Debug, Default)]
pub(super) struct MaskList {
    rules: Vec<MaskRule>,
    /// By cell and by what it holds, a bit for each rule that accepts that.
    accepting: [[u64; 3]; 9],
}

impl MaskList {
    pub const CAPACITY: usize = u64::BITS as usize;

    pub fn rules(&self) -> &[MaskRule] {
        &self.rules
    }

    pub const fn len(&self) -> usize {
        self.rules.len()
    }

    /// Puts `rule` as near to `place` as its slot allows.
    pub fn insert(&mut self, place: usize, rule: MaskRule) {
        let earliest = self.rules.partition_point(|other| other.slot < rule.slot);
        let latest = self.rules.partition_point(|other| other.slot <= rule.slot);
        let place = place.clamp(earliest, latest);
        self.rules.insert(place, rule);
        let before = (1 << place) - 1;
        for (by_content, need) in self.accepting.iter_mut().zip(rule.needs) {
            for (bits, content) in by_content.iter_mut().zip(CONTENTS) {
                let accepts = u64::from(need == content) | u64::from(need == Need::Any);
                *bits = *bits & before | accepts << place | (*bits & !before) << 1;
            }
        }
    }

    pub fn remove(&mut self, place: usize) -> MaskRule {
        let before = (1 << place) - 1;
        for bits in self.accepting.as_flattened_mut() {
            *bits = *bits & before | *bits >> 1 & !before;
        }
        self.rules.remove(place)
    }

    pub fn replace(&mut self, place: usize, rule: MaskRule) {
        self.remove(place);
        self.insert(place, rule);
    }

    pub fn without(&self, place: usize) -> Self {
        let mut shorter = self.clone();
        shorter.remove(place);
        shorter
    }

    /// The whole list: the fixed rules, and each of these in its place as `worded` makes it.
    pub fn among(&self, fixed: &[Rule], worded: impl Fn(Pattern) -> Rule) -> Vec<Rule> {
        let mut rules = fixed.to_vec();
        for rule in self.rules.iter().rev() {
            rules.insert(rule.slot.into(), worded(Pattern::Grid(rule.grid())));
        }
        rules
    }

    /// Like `clone_from`, which a derived `Clone` would make allocate.
    pub fn copy_from(&mut self, other: &Self) {
        self.rules.clone_from(&other.rules);
        self.accepting = other.accepting;
    }

    pub fn match_table(&self) -> FirstMatchTable {
        let mut rows = [[0; 27]; 3];
        for (row, [a, b, c]) in rows.iter_mut().zip(self.accepting.as_chunks().0) {
            for (index, three) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let both = a[index / 3] & b[index % 3];
                *three = [both & c[0], both & c[1], both & c[2]];
            }
        }
        FirstMatchTable(rows)
    }
}

/// Takes as many as fit.
impl FromIterator<MaskRule> for MaskList {
    fn from_iter<I: IntoIterator<Item = MaskRule>>(rules: I) -> Self {
        let mut list = Self::default();
        for rule in rules.into_iter().take(Self::CAPACITY) {
            list.insert(list.len(), rule);
        }
        list
    }
}

/// A position as its three rows, each a number in base three.
#[derive(Clone, Copy)]
pub(super) struct RowCodes([u8; 3]);

impl RowCodes {
    pub fn of(position: TicTacToeIndex) -> Self {
        let digits = contents(position).map(|content| content as u8);
        Self(array::from_fn(|row| {
            9 * digits[3 * row] + 3 * digits[3 * row + 1] + digits[3 * row + 2]
        }))
    }
}

/// For each row and all that it can hold, a bit for each rule that accepts it.
pub(super) struct FirstMatchTable([[u64; 27]; 3]);

impl FirstMatchTable {
    /// The place of the first rule that matches, or [`MaskList::CAPACITY`].
    #[inline]
    pub fn first(&self, RowCodes([top, middle, bottom]): RowCodes) -> usize {
        let [a, b, c] = &self.0;
        (a[top as usize] & b[middle as usize] & c[bottom as usize]).trailing_zeros() as usize
    }
}
