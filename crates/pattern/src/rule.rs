use std::{borrow::Cow, fmt, sync::Arc};

use board::{Board, Cell, CellMask, Mark};

use super::{
    Grid, LineRule, PositionSet, Shape,
    line_matcher::{EveryPosition, LineMatcher, OneMove},
};

/// A pattern with the words that explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// One line of at most [`Rule::MAX_NAME`] characters.
    pub name: Arc<str>,
    /// One line of at most [`Rule::MAX_REASON`] characters, never empty. `{computer}` and
    /// `{opponent}` stand for the marks.
    pub reason: Arc<str>,
    /// Where the rule starts in its file, counted from 1.
    pub line: u32,
    /// Whether a repair inserted it.
    pub added: bool,
    pub pattern: Pattern,
}

impl Rule {
    pub const MAX_NAME: usize = 64;
    pub const MAX_REASON: usize = 500;

    /// The reason in a game where the rulebook plays `mover`.
    pub fn reason_for(&self, mover: Mark) -> Cow<'_, str> {
        let mut parts = self.reason.split('{');
        let mut reason = Cow::Borrowed(parts.next().unwrap_or_default());
        for part in parts {
            let (filler, rest) = match part.split_once('}') {
                Some(("computer", rest)) => (mover.letter(), rest),
                Some(("opponent", rest)) => (mover.other().letter(), rest),
                _ => ('{', part),
            };
            reason.to_mut().push(filler);
            reason.to_mut().push_str(rest);
        }
        reason
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Grid(Grid),
    /// A grid in all its rotations and reflections.
    Symmetric(Grid),
    Line(LineRule),
}

impl Pattern {
    /// The grid as it was written, unless this is a line rule.
    pub const fn grid(&self) -> Option<Grid> {
        match self {
            Self::Grid(grid) | Self::Symmetric(grid) => Some(*grid),
            Self::Line(_) => None,
        }
    }

    /// Every grid that this pattern stands for. A line rule has none.
    pub fn grids(&self) -> impl Iterator<Item = Grid> {
        let count = if matches!(self, Self::Symmetric(_)) { usize::MAX } else { 1 };
        self.grid().into_iter().flat_map(Grid::orientations).take(count)
    }

    pub fn specificity(&self) -> usize {
        match self {
            Self::Grid(grid) | Self::Symmetric(grid) => grid.specificity(),
            Self::Line(rule) => rule.specificity(),
        }
    }

    /// Cells that the pattern may play in tic-tac-toe, each with positions in which it does. A cell
    /// can come more than once.
    pub fn offers(&self) -> Vec<(Cell, PositionSet)> {
        match self {
            Self::Line(rule) => CellMask::ALL
                .cells()
                .map(|cell| (cell, EveryPosition(cell).matching(rule)))
                .collect(),
            _ => self.grids().map(|grid| (grid.cell(), grid.positions())).collect(),
        }
    }

    /// How the pattern lies on `board` when `mover` plays the blank `cell`, if it fits there.
    pub fn shape(&self, board: &Board, mover: Mark, cell: Cell) -> Option<Shape> {
        match self {
            Self::Line(rule) => OneMove { board, mover, cell }.shape(&rule.terms),
            _ if !board.variant().is_tictactoe() => None,
            _ => self
                .grids()
                .find(|grid| grid.cell() == cell && grid.matches(board, mover))
                .map(Grid::shape),
        }
    }
}

/// As a rulebook file writes it.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(grid) => grid.fmt(f),
            Self::Symmetric(grid) => write!(f, "{grid} symmetric"),
            Self::Line(rule) => rule.fmt(f),
        }
    }
}
