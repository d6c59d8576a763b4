//! Plain rules in a form that is quick to edit and to match.

use std::array;

use crate::{
    board::{Cell, CellMask, TicTacToeIndex},
    pattern::{Grid, Need, Pattern, Rule},
};

/// What a cell can hold, in the order of [`Need`].
pub(super) const CONTENTS: [Need; 3] = [Need::Mine, Need::Theirs, Need::Blank];

/// A plain rule that the search may change, and its place among the fixed rules, which it may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sketch {
    /// Always a blank at `cell`.
    pub needs: [Need; 9],
    pub cell: Cell,
    /// How many fixed rules stand before it.
    pub slot: u16,
}

impl Sketch {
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
pub(super) fn contents(situation: TicTacToeIndex) -> [Need; 9] {
    let (mine, theirs) = (situation.mine(), situation.theirs());
    array::from_fn(|index| match Cell::from_index(index) {
        cell if mine.contains(cell) => Need::Mine,
        cell if theirs.contains(cell) => Need::Theirs,
        _ => Need::Blank,
    })
}

/// Sketches in order, with slots that never fall.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    sketches: Vec<Sketch>,
    /// By cell and by what it holds, a bit for each sketch that accepts that.
    accepting: [[u64; 3]; 9],
}

impl Draft {
    pub const CAPACITY: usize = u64::BITS as usize;

    pub fn sketches(&self) -> &[Sketch] {
        &self.sketches
    }

    pub const fn len(&self) -> usize {
        self.sketches.len()
    }

    /// Puts `sketch` as near to `place` as its slot allows.
    pub fn insert(&mut self, place: usize, sketch: Sketch) {
        let earliest = self.sketches.partition_point(|other| other.slot < sketch.slot);
        let latest = self.sketches.partition_point(|other| other.slot <= sketch.slot);
        let place = place.clamp(earliest, latest);
        self.sketches.insert(place, sketch);
        let before = (1 << place) - 1;
        for (by_content, need) in self.accepting.iter_mut().zip(sketch.needs) {
            for (bits, content) in by_content.iter_mut().zip(CONTENTS) {
                let accepts = u64::from(need == content) | u64::from(need == Need::Any);
                *bits = *bits & before | accepts << place | (*bits & !before) << 1;
            }
        }
    }

    pub fn remove(&mut self, place: usize) -> Sketch {
        let before = (1 << place) - 1;
        for bits in self.accepting.as_flattened_mut() {
            *bits = *bits & before | *bits >> 1 & !before;
        }
        self.sketches.remove(place)
    }

    pub fn replace(&mut self, place: usize, sketch: Sketch) {
        self.remove(place);
        self.insert(place, sketch);
    }

    pub fn without(&self, place: usize) -> Self {
        let mut shorter = self.clone();
        shorter.remove(place);
        shorter
    }

    /// The whole list: the fixed rules, and each sketch in its place as `rule` words it.
    pub fn among(&self, fixed: &[Rule], rule: impl Fn(Pattern) -> Rule) -> Vec<Rule> {
        let mut rules = fixed.to_vec();
        for sketch in self.sketches.iter().rev() {
            rules.insert(sketch.slot.into(), rule(Pattern::Grid(sketch.grid())));
        }
        rules
    }

    /// Like `clone_from`, which a derived `Clone` would make allocate.
    pub fn copy_from(&mut self, other: &Self) {
        self.sketches.clone_from(&other.sketches);
        self.accepting = other.accepting;
    }

    pub fn matcher(&self) -> Matcher {
        let mut rows = [[0; 27]; 3];
        for (row, [a, b, c]) in rows.iter_mut().zip(self.accepting.as_chunks().0) {
            for (index, three) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let both = a[index / 3] & b[index % 3];
                *three = [both & c[0], both & c[1], both & c[2]];
            }
        }
        Matcher(rows)
    }
}

/// Takes as many as fit.
impl FromIterator<Sketch> for Draft {
    fn from_iter<I: IntoIterator<Item = Sketch>>(sketches: I) -> Self {
        let mut draft = Self::default();
        for sketch in sketches.into_iter().take(Self::CAPACITY) {
            draft.insert(draft.len(), sketch);
        }
        draft
    }
}

/// A position as its three rows, each a number in base three.
#[derive(Clone, Copy)]
pub(super) struct Rows([u8; 3]);

impl Rows {
    pub fn of(situation: TicTacToeIndex) -> Self {
        let digits = contents(situation).map(|content| content as u8);
        Self(array::from_fn(|row| {
            9 * digits[3 * row] + 3 * digits[3 * row + 1] + digits[3 * row + 2]
        }))
    }
}

/// For each row and all that it can hold, a bit for each sketch that accepts it.
pub(super) struct Matcher([[u64; 27]; 3]);

impl Matcher {
    /// The place of the first sketch that matches, or [`Draft::CAPACITY`].
    #[inline]
    pub fn first(&self, Rows([top, middle, bottom]): Rows) -> usize {
        let [a, b, c] = &self.0;
        (a[top as usize] & b[middle as usize] & c[bottom as usize]).trailing_zeros() as usize
    }
}
