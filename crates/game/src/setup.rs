//! A position that a game begins from, in place of the empty board.

use board::{Board, Cell, Mark, Position, Square, Variant};

/// Any numbers of stones, whether or not turns could have placed them, and the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    board: Box<Board>,
    turn: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidSetup {
    #[error("{0} is given twice")]
    Twice(Square),
    #[error("{0} is given to both X and O")]
    Shared(Square),
    #[error("both sides have a winning line, but the first one ends the game")]
    TwoWinners,
}

impl Setup {
    /// The empty board, with X to move.
    pub fn empty(variant: Variant) -> Self {
        Self { board: Board::empty(variant).into(), turn: Mark::X }
    }

    /// `stones` are X's and O's. Without `turn`, O is to move if it has fewer.
    pub fn new(
        variant: Variant,
        stones: [&[Cell]; 2],
        turn: Option<Mark>,
    ) -> Result<Self, InvalidSetup> {
        let mut board = Board::empty(variant);
        for (mark, cells) in Mark::BOTH.into_iter().zip(stones) {
            for &cell in cells {
                match board.get(cell) {
                    None => board.set(cell, Some(mark)),
                    Some(owner) if owner == mark => {
                        return Err(InvalidSetup::Twice(cell.square(variant)));
                    }
                    Some(_) => return Err(InvalidSetup::Shared(cell.square(variant))),
                }
            }
        }
        if Mark::BOTH.into_iter().all(|mark| !board.winning_cells(mark).is_empty()) {
            return Err(InvalidSetup::TwoWinners);
        }
        let behind = if stones[1].len() < stones[0].len() { Mark::O } else { Mark::X };
        Ok(Self { board: board.into(), turn: turn.unwrap_or(behind) })
    }

    pub const fn variant(&self) -> Variant {
        self.board.variant()
    }

    pub const fn turn(&self) -> Mark {
        self.turn
    }

    /// In ascending order.
    pub fn stones(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.board.stones(mark).cells(self.variant())
    }

    pub fn position(&self) -> Position {
        Position::set_up(Board::clone(&self.board), self.turn)
    }

    /// `None` for the empty board with X to move, which is how any game begins.
    pub fn unless_empty(self) -> Option<Self> {
        (self != Self::empty(self.variant())).then_some(self)
    }
}
