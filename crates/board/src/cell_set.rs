use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use super::{Cell, Direction, Variant};

/// Some cells of one board, as a word for each row with a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; Variant::MAX_SIDE]);

impl CellSet {
    pub fn whole(variant: Variant) -> Self {
        let mut set = Self::default();
        set.0[..variant.height()].fill((1 << variant.width()) - 1);
        set
    }

    /// Whether column `x` of row `y` is in the set. What lies off every board is not.
    pub(super) fn holds(&self, x: usize, y: usize) -> bool {
        x < Variant::MAX_SIDE && self.0.get(y).is_some_and(|row| row >> x & 1 == 1)
    }

    pub fn insert(&mut self, cell: Cell, variant: Variant) {
        let (x, y) = variant.locate(cell);
        self.0[y] |= 1 << x;
    }

    pub fn remove(&mut self, cell: Cell, variant: Variant) {
        let (x, y) = variant.locate(cell);
        self.0[y] &= !(1 << x);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The cells in ascending order.
    pub fn cells(self, variant: Variant) -> impl Iterator<Item = Cell> + Clone {
        let (mut rows, mut y) = (self.0, 0);
        std::iter::from_fn(move || {
            y += rows[y..variant.height()].iter().position(|&row| row != 0)?;
            let x = rows[y].trailing_zeros() as usize;
            rows[y] &= rows[y] - 1;
            Some(Cell::from_index(y * variant.width() + x))
        })
    }

    /// The places from which `steps` along `direction` lead into this set. Some may lie off the
    /// board, so intersect the result with cells that are on it.
    pub fn seen_from(&self, direction: Direction, steps: isize) -> Self {
        let (dx, dy) = (direction.dx * steps, direction.dy * steps);
        let mut seen = Self::default();
        if steps.unsigned_abs() < Variant::MAX_SIDE {
            let sources = &self.0[dy.max(0) as usize..];
            for (row, source) in seen.0[(-dy).max(0) as usize..].iter_mut().zip(sources) {
                *row = source >> dx.max(0) << (-dx).max(0);
            }
        }
        seen
    }

    /// The top left 3×3 corner, with a bit for each of its cells.
    pub(super) const fn corner(&self) -> u16 {
        (self.0[0] | self.0[1] << 3 | self.0[2] << 6) as u16
    }

    fn merge(&mut self, other: &Self, merge: impl Fn(u32, u32) -> u32) {
        for (row, other) in self.0.iter_mut().zip(other.0) {
            *row = merge(*row, other);
        }
    }
}

impl BitAndAssign<&Self> for CellSet {
    fn bitand_assign(&mut self, other: &Self) {
        self.merge(other, |a, b| a & b);
    }
}

impl BitOrAssign<&Self> for CellSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.merge(other, |a, b| a | b);
    }
}

impl SubAssign<&Self> for CellSet {
    fn sub_assign(&mut self, other: &Self) {
        self.merge(other, |a, b| a & !b);
    }
}
