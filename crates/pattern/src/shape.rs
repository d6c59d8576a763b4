use board::Cell;
use smallvec::{SmallVec, smallvec};

use super::Need;

/// The cells that a rule relied on for one move, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape(SmallVec<[(Cell, Need); 9]>);

impl Shape {
    /// The move alone, which is always a blank.
    pub(super) fn at(cell: Cell) -> Self {
        Self(smallvec![(cell, Need::Blank)])
    }

    pub(super) fn extend(&mut self, needs: impl Iterator<Item = (Cell, Need)>) {
        for (cell, need) in needs.filter(|&(_, need)| need != Need::Any) {
            if let Err(place) = self.find(cell) {
                self.0.insert(place, (cell, need));
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.0.iter().map(|&(cell, _)| cell)
    }

    pub fn need(&self, cell: Cell) -> Need {
        self.find(cell).map_or(Need::Any, |place| self.0[place].1)
    }

    fn find(&self, cell: Cell) -> Result<usize, usize> {
        self.0.binary_search_by_key(&cell, |&(cell, _)| cell)
    }
}
