use std::{
    array,
    ops::{BitAndAssign, BitOrAssign, SubAssign},
    sync::LazyLock,
};

use board::{Cell, CellMask, TicTacToeIndex};

use super::Need;

const WORDS: usize = TicTacToeIndex::COUNT.div_ceil(64);

/// Some of the unfinished positions of tic-tac-toe, so that a rule is tried on all of them at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PositionSet([u64; WORDS]);

/// By cell, then by [`Need`].
static HAVING: LazyLock<[[PositionSet; 4]; 9]> = LazyLock::new(|| {
    array::from_fn(|index| {
        let holding = |cells: fn(TicTacToeIndex) -> CellMask| {
            TicTacToeIndex::all()
                .filter(|&at| cells(at).contains(Cell::from_index(index)))
                .collect()
        };
        [
            holding(TicTacToeIndex::mine),
            holding(TicTacToeIndex::theirs),
            holding(TicTacToeIndex::blanks),
            TicTacToeIndex::all().collect(),
        ]
    })
});

impl PositionSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn all() -> &'static Self {
        Self::having(Cell::from_index(0), Need::Any)
    }

    /// Those in which `cell` meets `need`.
    pub fn having(cell: Cell, need: Need) -> &'static Self {
        &HAVING[cell.index()][need as usize]
    }

    pub const fn contains(&self, position: TicTacToeIndex) -> bool {
        self.0[position.index() / 64] >> (position.index() % 64) & 1 == 1
    }

    pub const fn insert(&mut self, position: TicTacToeIndex) {
        self.0[position.index() / 64] |= 1 << (position.index() % 64);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = TicTacToeIndex> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
                Some(TicTacToeIndex::from_index(64 * index + lowest))
            })
        })
    }

    fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        for (word, &other) in self.0.iter_mut().zip(&other.0) {
            *word = merge(*word, other);
        }
    }
}

impl Default for PositionSet {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<TicTacToeIndex> for PositionSet {
    fn from_iter<I: IntoIterator<Item = TicTacToeIndex>>(positions: I) -> Self {
        let mut set = Self::EMPTY;
        positions.into_iter().for_each(|position| set.insert(position));
        set
    }
}

impl BitAndAssign<&Self> for PositionSet {
    fn bitand_assign(&mut self, other: &Self) {
        self.merge(other, |a, b| a & b);
    }
}

impl BitOrAssign<&Self> for PositionSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.merge(other, |a, b| a | b);
    }
}

impl SubAssign<&Self> for PositionSet {
    fn sub_assign(&mut self, other: &Self) {
        self.merge(other, |a, b| a & !b);
    }
}
