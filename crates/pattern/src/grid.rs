use std::fmt;

use board::{Board, Cell, CellMask, Mark, Symmetry, Variant};

use super::{PositionSet, Shape};

/// What a pattern asks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Mine,
    Theirs,
    Blank,
    Any,
}

impl Need {
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'X' => Some(Self::Mine),
            'O' => Some(Self::Theirs),
            '_' => Some(Self::Blank),
            '.' => Some(Self::Any),
            _ => None,
        }
    }

    /// As a rulebook writes it.
    pub const fn letter(self) -> char {
        self.letter_for(Mark::X)
    }

    /// As it looks in a game where the rulebook plays `mover`.
    pub const fn letter_for(self, mover: Mark) -> char {
        match self {
            Self::Mine => mover.letter(),
            Self::Theirs => mover.other().letter(),
            Self::Blank => '_',
            Self::Any => '.',
        }
    }

    pub fn is_met_by(self, content: Option<Mark>, mover: Mark) -> bool {
        match self {
            Self::Mine => content == Some(mover),
            Self::Theirs => content == Some(mover.other()),
            Self::Blank => content.is_none(),
            Self::Any => true,
        }
    }
}

/// Nine cells and a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    mine: CellMask,
    theirs: CellMask,
    blank: CellMask,
    cell: Cell,
}

impl Grid {
    /// `cell` must be one of the nine.
    pub fn new(needs: [Need; 9], cell: Cell) -> Self {
        let having =
            |need| CellMask::ALL.cells().filter(|cell| needs[cell.index()] == need).collect();
        Self {
            mine: having(Need::Mine),
            theirs: having(Need::Theirs),
            blank: having(Need::Blank),
            cell,
        }
    }

    /// The move.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    pub const fn need(self, cell: Cell) -> Need {
        if self.mine.contains(cell) {
            Need::Mine
        } else if self.theirs.contains(cell) {
            Need::Theirs
        } else if self.blank.contains(cell) {
            Need::Blank
        } else {
            Need::Any
        }
    }

    pub fn needs(self) -> [Need; 9] {
        std::array::from_fn(|index| self.need(Cell::from_index(index)))
    }

    /// How many cells are not `.`.
    pub fn specificity(self) -> usize {
        (self.mine | self.theirs | self.blank).len()
    }

    /// Compares cell for cell, and does not ask whether the move is free.
    pub fn matches(self, board: &Board, mover: Mark) -> bool {
        let (mine, theirs) = (CellMask::of(board, mover), CellMask::of(board, mover.other()));
        mine.covers(self.mine)
            && theirs.covers(self.theirs)
            && (!(mine | theirs)).covers(self.blank)
    }

    /// Where the cells match and the move is free.
    pub fn positions(self) -> PositionSet {
        let mut matching = PositionSet::having(self.cell, Need::Blank).clone();
        for cell in (self.mine | self.theirs | self.blank).cells() {
            matching &= PositionSet::having(cell, self.need(cell));
        }
        matching
    }

    /// The eight rotations and reflections, this one first. Some may be the same.
    pub fn orientations(self) -> impl Iterator<Item = Self> + Clone {
        Symmetry::ALL.into_iter().map(move |symmetry| self.turned(symmetry))
    }

    fn turned(self, symmetry: Symmetry) -> Self {
        let turn = |cell| symmetry.cell(cell, Variant::TICTACTOE).expect("the grid is square");
        let [mine, theirs, blank] =
            [self.mine, self.theirs, self.blank].map(|set| set.cells().map(turn).collect());
        Self { mine, theirs, blank, cell: turn(self.cell) }
    }

    pub(super) fn shape(self) -> Shape {
        let mut shape = Shape::at(self.cell);
        shape.extend(CellMask::ALL.cells().map(|cell| (cell, self.need(cell))));
        shape
    }
}

/// As in `XX_ ... ... 3`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = [b' '; 12];
        for (index, need) in self.needs().into_iter().enumerate() {
            rows[index + index / 3] = need.letter() as u8;
        }
        f.write_str(str::from_utf8(&rows).map_err(|_| fmt::Error)?)?;
        self.cell.fmt(f)
    }
}
