//! Tic-tac-toe in nine bits a side, for the tables that stand in front of the general rules.

use std::{
    ops::{BitAnd, BitOr, Not},
    sync::LazyLock,
};

use super::{Board, Cell, Mark};

/// Some of the nine cells of tic-tac-toe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellMask(u16);

impl CellMask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0o777);
    pub const LINES: [Self; 8] = [
        Self(0o007),
        Self(0o070),
        Self(0o700),
        Self(0o111),
        Self(0o222),
        Self(0o444),
        Self(0o421),
        Self(0o124),
    ];

    /// Bit 0 is cell 1.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    pub const fn only(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    /// Where `mark` stands on a 3×3 board.
    pub const fn of(board: &Board, mark: Mark) -> Self {
        Self(board.stones(mark).corner())
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.covers(Self::only(cell))
    }

    pub const fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells in ascending order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(Cell::from_index(lowest))
        })
    }

    pub fn has_line(self) -> bool {
        Self::LINES.iter().any(|&line| self.covers(line))
    }
}

impl BitAnd for CellMask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for CellMask {
    type Output = Self;

    fn not(self) -> Self {
        Self::from_bits(!self.0)
    }
}

impl FromIterator<Cell> for CellMask {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(Self::only).fold(Self::NONE, BitOr::bitor)
    }
}

/// One of the 4,520 unfinished positions, as the side to move sees it. They are numbered by how
/// many marks they hold, so every move leads to a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TicTacToeIndex(u16);

struct Catalogue {
    /// The mover's cells and the other side's.
    sides: Vec<(CellMask, CellMask)>,
    by_code: Vec<Option<TicTacToeIndex>>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let lineless: Vec<CellMask> =
        (0..=CellMask::ALL.0).map(CellMask).filter(|side| !side.has_line()).collect();
    let mut sides: Vec<_> = (lineless.iter())
        .flat_map(|&mine| lineless.iter().map(move |&theirs| (mine, theirs)))
        .filter(|&(mine, theirs)| (mine & theirs).is_empty() && (mine | theirs) != CellMask::ALL)
        .filter(|&(mine, theirs)| theirs.len() == mine.len() || theirs.len() == mine.len() + 1)
        .collect();
    sides.sort_by_key(|&(mine, theirs)| (mine | theirs).len());
    let mut by_code = vec![None; 3_usize.pow(9)];
    for (index, &(mine, theirs)) in sides.iter().enumerate() {
        by_code[code(mine, theirs)] = Some(TicTacToeIndex::from_index(index));
    }
    Catalogue { sides, by_code }
});

/// The board as a number in base three.
fn code(mine: CellMask, theirs: CellMask) -> usize {
    const TERNARY: [u16; 512] = {
        let mut table = [0; 512];
        let mut bits = 1;
        while bits < table.len() {
            table[bits] = 3 * table[bits >> 1] + (bits & 1) as u16;
            bits += 1;
        }
        table
    };
    usize::from(TERNARY[usize::from(mine.0)] + 2 * TERNARY[usize::from(theirs.0)])
}

impl TicTacToeIndex {
    pub const COUNT: usize = 4520;
    /// The empty board.
    pub const START: Self = Self(0);

    /// `None` if the game is over, or if it cannot be the turn of the side that holds `mine`.
    pub fn new(mine: CellMask, theirs: CellMask) -> Option<Self> {
        (mine & theirs).is_empty().then(|| CATALOGUE.by_code[code(mine, theirs)])?
    }

    pub(super) fn on(board: &Board, mover: Mark) -> Option<Self> {
        Self::new(CellMask::of(board, mover), CellMask::of(board, mover.other()))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..Self::COUNT).map(Self::from_index)
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn mine(self) -> CellMask {
        CATALOGUE.sides[self.index()].0
    }

    pub fn theirs(self) -> CellMask {
        CATALOGUE.sides[self.index()].1
    }

    pub fn blanks(self) -> CellMask {
        !(self.mine() | self.theirs())
    }

    /// Whether playing the blank `cell` completes a line.
    pub fn wins_at(self, cell: Cell) -> bool {
        (self.mine() | CellMask::only(cell)).has_line()
    }

    /// What the other side faces once the blank `cell` is played, unless that ends the game.
    pub fn after(self, cell: Cell) -> Option<Self> {
        Self::new(self.theirs(), self.mine() | CellMask::only(cell))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn play_reaches_every_position_in_ascending_order() {
        let mut reached = BTreeSet::from([TicTacToeIndex::START]);
        for position in TicTacToeIndex::all() {
            assert!(reached.contains(&position));
            reached.extend(position.blanks().cells().filter_map(|cell| position.after(cell)));
        }
        assert_eq!((reached.len(), CATALOGUE.sides.len()), (4520, 4520));
    }
}
