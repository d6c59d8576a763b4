//! Cells laid out 32 to a row, so that a step along a line is one addition on every board.

use std::{
    array,
    ops::{BitAnd, BitOr, Sub},
};

use board::{Cell, Variant};

const ROW: usize = 32;
/// Two rows to a word.
const WORDS: usize = Variant::MAX_SIDE / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point(u16);

impl Point {
    /// The length of an array that any point can index with no bounds check.
    pub const SLOTS: usize = ROW * ROW;

    pub const fn new(cell: Cell, variant: Variant) -> Self {
        let (x, y) = variant.locate(cell);
        Self::from_slot(y * ROW + x)
    }

    pub const fn from_slot(slot: usize) -> Self {
        Self((slot % Self::SLOTS) as u16)
    }

    pub const fn slot(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    pub const fn cell(self, variant: Variant) -> Cell {
        Cell::from_index(self.slot() / ROW * variant.width() + self.slot() % ROW)
    }

    /// Which line of a direction holds this point, and its place along that line.
    pub const fn on_line(self, direction: usize) -> (usize, u32) {
        let (x, y) = (self.slot() % ROW, self.slot() / ROW);
        match direction {
            0 => (y, x as u32),
            1 => (x, y as u32),
            2 => (x + ROW - y, y as u32),
            _ => (x + y, y as u32),
        }
    }

    pub const fn step(self, direction: usize, steps: i32) -> Self {
        const STRIDES: [i32; 4] = [1, ROW as i32, ROW as i32 + 1, ROW as i32 - 1];
        Self((self.0 as i32 + STRIDES[direction] * steps) as u16)
    }

    /// The eight points `length` steps along a row or column and one to the side, as a knight moves
    /// with a length of 2. Some may lie off the board.
    pub fn leaps(self, length: usize) -> [Self; 8] {
        let [a, b, c, d] = [ROW + length, ROW - length, length * ROW + 1, length * ROW - 1];
        let back = |offset| Self::SLOTS - offset;
        [a, b, c, d, back(a), back(b), back(c), back(d)]
            .map(|offset| Self::from_slot(self.slot() + offset))
    }

    /// Whether `other` lies on a line through this point, at most `reach` steps away.
    pub fn is_in_line_with(self, other: Self, reach: usize) -> bool {
        let dx = (self.slot() % ROW).abs_diff(other.slot() % ROW);
        let dy = (self.slot() / ROW).abs_diff(other.slot() / ROW);
        (dx == 0 || dy == 0 || dx == dy) && dx.max(dy) <= reach
    }
}

/// A set of points, which iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u64; WORDS]);

impl PointSet {
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.slot() / 64] >> (point.slot() % 64) & 1 == 1
    }

    pub const fn set(&mut self, point: Point, is_member: bool) {
        let (word, bit) = (&mut self.0[point.slot() / 64], point.slot() % 64);
        *word = *word & !(1 << bit) | (is_member as u64) << bit;
    }

    pub fn iter(&self) -> impl Iterator<Item = Point> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let point = Point::from_slot(index * 64 + word.trailing_zeros() as usize);
            word &= word - 1;
            Some(point)
        })
    }

    /// Everything within two rows and two columns. Some of it may lie off the board.
    pub fn surroundings(&self) -> Self {
        let mut wide = [0; WORDS + 2];
        for (wide, word) in wide[1..].iter_mut().zip(self.0) {
            *wide = word | word << 1 | word << 2 | word >> 1 | word >> 2;
        }
        Self(array::from_fn(|index| {
            let (above, level, below) = (wide[index], wide[index + 1], wide[index + 2]);
            above | above >> ROW | level | level.rotate_left(ROW as u32) | below << ROW | below
        }))
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        points.into_iter().for_each(|point| set.set(point, true));
        set
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl BitOr for PointSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl Sub for PointSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}

/// The places of the ones in `word`, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}
