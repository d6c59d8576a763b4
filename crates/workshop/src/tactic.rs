//! What a move does, in the words that players use.

use board::{Cell, CellMask, TicTacToeIndex};

const CENTRE: CellMask = CellMask::from_bits(0o020);
const CORNERS: CellMask = CellMask::from_bits(0o505);
const SIDES: CellMask = CellMask::from_bits(0o252);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    Win,
    Block,
    Fork,
    BlockFork,
    Threat,
    Spoil,
    Centre,
    OppositeCorner,
    Corner,
    Side,
    FreeCell,
}

impl Tactic {
    /// The most telling first. The last is true of every move.
    pub const ALL: [Self; 11] = [
        Self::Win,
        Self::Block,
        Self::Fork,
        Self::BlockFork,
        Self::Threat,
        Self::Centre,
        Self::OppositeCorner,
        Self::Spoil,
        Self::Corner,
        Self::Side,
        Self::FreeCell,
    ];

    /// Whether playing the blank `cell` does this.
    pub fn holds(self, position: TicTacToeIndex, cell: Cell) -> bool {
        let (mine, theirs) = (position.mine(), position.theirs());
        match self {
            Self::Win => open_lines(cell, mine, 2, theirs) > 0,
            Self::Block => open_lines(cell, theirs, 2, mine) > 0,
            Self::Fork => open_lines(cell, mine, 1, theirs) > 1,
            Self::BlockFork => open_lines(cell, theirs, 1, mine) > 1,
            Self::Threat => open_lines(cell, mine, 1, theirs) > 0,
            Self::Spoil => open_lines(cell, theirs, 1, mine) > 0,
            Self::Centre => CENTRE.contains(cell),
            Self::OppositeCorner => {
                CORNERS.contains(cell) && theirs.contains(Cell::from_index(8 - cell.index()))
            }
            Self::Corner => CORNERS.contains(cell),
            Self::Side => SIDES.contains(cell),
            Self::FreeCell => true,
        }
    }

    /// Whether it says no more than where the cell lies.
    pub const fn is_only_a_place(self) -> bool {
        matches!(
            self,
            Self::Centre | Self::OppositeCorner | Self::Corner | Self::Side | Self::FreeCell
        )
    }

    /// The moves that do this.
    pub fn cells(self, position: TicTacToeIndex) -> CellMask {
        position.blanks().cells().filter(|&cell| self.holds(position, cell)).collect()
    }

    /// A rule's name and the first sentence of its reason.
    pub const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Win => ("win", "Completes a line."),
            Self::Block => ("block", "Stops {opponent} from completing a line."),
            Self::Fork => ("fork", "Makes two threats at once."),
            Self::BlockFork => {
                ("block-fork", "Takes a cell where {opponent} could make two threats at once.")
            }
            Self::Threat => ("threat", "Makes two in a line whose third cell is free."),
            Self::Spoil => ("spoil", "Plays into a line that {opponent} has begun."),
            Self::Centre => ("centre", "Takes the centre, which lies on four lines."),
            Self::OppositeCorner => {
                ("opposite-corner", "Takes the corner opposite one that {opponent} holds.")
            }
            Self::Corner => ("corner", "Takes a corner, which lies on three lines."),
            Self::Side => ("side", "Takes a side."),
            Self::FreeCell => ("free-cell", "Takes a free cell that fits the pattern."),
        }
    }
}

/// How many lines through `cell` hold `count` of `side` and none of `other`.
fn open_lines(cell: Cell, side: CellMask, count: usize, other: CellMask) -> usize {
    let is_open = |&line: &CellMask| {
        line.contains(cell) && (line & other).is_empty() && (line & side).len() == count
    };
    CellMask::LINES.into_iter().filter(is_open).count()
}
