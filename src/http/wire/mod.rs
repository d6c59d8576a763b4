//! The JSON that goes out. These types borrow from the game, so an answer allocates little.

mod analysis;
mod game;
mod reply;
pub mod report;

use std::fmt::Display;

pub use analysis::AnalysisBody;
pub use game::{GameBody, MovesBody, PlainMove, Player};
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use crate::board::{Board, Cell, CellSet, Variant};

type Cells = SmallVec<[Cell; 12]>;

fn listed(cells: CellSet, variant: Variant) -> Cells {
    cells.cells(variant).collect()
}

/// A letter for each cell, sent as a string for each row.
struct Rows {
    letters: SmallVec<[u8; 16]>,
    width: usize,
}

impl Rows {
    fn new(variant: Variant, letter: impl Fn(Cell) -> char) -> Self {
        Self {
            letters: variant.cells().map(|cell| letter(cell) as u8).collect(),
            width: variant.width(),
        }
    }

    fn of(board: &Board) -> Self {
        Self::new(board.variant(), |cell| board.letter(cell))
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.letters.chunks(self.width).map(|row| str::from_utf8(row).unwrap_or_default()),
        )
    }
}

fn as_list<S: Serializer>(cells: &Cells, serializer: S) -> Result<S::Ok, S::Error> {
    cells.as_slice().serialize(serializer)
}

fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
