use std::sync::Arc;

use board::{Cell, IllegalMove, Position, Variant};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::{Cause, Move, SearchSummary};

/// The moves of a game, packed so that a whole game of tic-tac-toe needs no allocation.
#[derive(Clone, Debug, Default, Hash)]
pub struct History {
    moves: SmallVec<[PackedMove; 9]>,
    /// With the ply that each belongs to, ascending.
    summaries: ThinVec<(usize, Arc<SearchSummary>)>,
}

/// Ten bits of cell, and fourteen that hold a rule or one of two marks.
#[derive(Clone, Copy, Debug, Hash)]
struct PackedMove([u8; 3]);

impl PackedMove {
    const CELL_BITS: u32 = 10;
    const GIVEN: u16 = (1 << 14) - 1;
    const NO_RULE: u16 = Self::GIVEN - 1;

    fn new(cell: Cell, tag: u16) -> Self {
        const { assert!(Variant::MAX_SIDE.pow(2) <= 1 << Self::CELL_BITS) };
        let [bytes @ .., _] =
            (u32::from(tag) << Self::CELL_BITS | cell.index() as u32).to_le_bytes();
        Self(bytes)
    }

    fn unpack(self) -> (Cell, u16) {
        let [low, middle, high] = self.0;
        let bits = u32::from_le_bytes([low, middle, high, 0]);
        (Cell::from_index(bits as usize % (1 << Self::CELL_BITS)), (bits >> Self::CELL_BITS) as u16)
    }
}

impl History {
    /// How many rules a move can tell apart.
    pub const MAX_RULES: usize = PackedMove::NO_RULE as usize;

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.moves.iter().map(|packed| packed.unpack().0)
    }

    pub fn get(&self, ply: usize) -> Option<Move> {
        let (cell, tag) = self.moves.get(ply)?.unpack();
        let rule = (tag < PackedMove::NO_RULE).then_some(tag);
        let cause = match self.summaries.binary_search_by_key(&ply, |&(ply, _)| ply) {
            Ok(index) => {
                Cause::Search { shape: rule, summary: Arc::clone(&self.summaries[index].1) }
            }
            Err(_) if tag == PackedMove::GIVEN => Cause::Given,
            Err(_) => rule.map_or(Cause::Fallback, Cause::Rule),
        };
        Some(Move { cell, cause })
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        (0..).map_while(|ply| self.get(ply))
    }

    pub fn push(&mut self, Move { cell, cause }: Move) {
        let tag = if cause == Cause::Given {
            PackedMove::GIVEN
        } else {
            cause.rule().unwrap_or(PackedMove::NO_RULE)
        };
        if let Cause::Search { summary, .. } = cause {
            self.summaries.push((self.len(), summary));
        }
        self.moves.push(PackedMove::new(cell, tag));
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.moves.truncate(len);
        self.summaries.retain(|&(ply, _)| ply < len);
    }

    pub(super) fn replay(&self, variant: Variant) -> Result<Position, IllegalMove> {
        let mut position = Position::start(variant);
        self.cells().try_for_each(|cell| position.play(cell))?;
        Ok(position)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let spilled = if self.moves.spilled() { size_of_val(&*self.moves) } else { 0 };
        let summary = |entry: &(usize, Arc<SearchSummary>)| {
            size_of_val(entry)
                + 2 * size_of::<usize>()
                + size_of::<SearchSummary>()
                + size_of_val(&*entry.1.line)
        };
        spilled + self.summaries.iter().map(summary).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_move_comes_back_as_it_went_in() {
        let summary =
            Arc::new(SearchSummary { depth: 3, nodes: 40, forced_win: false, line: [].into() });
        let search = |shape| Cause::Search { shape, summary: Arc::clone(&summary) };
        let causes = [
            Cause::Given,
            Cause::Rule(0),
            search(None),
            Cause::Rule(9999),
            Cause::Fallback,
            search(Some(7)),
        ];
        let moves: Vec<_> = causes.map(|cause| Move { cell: Cell::from_index(675), cause }).into();
        let mut history = History::default();
        moves.iter().for_each(|played| history.push(played.clone()));
        assert_eq!(history.iter().collect::<Vec<_>>(), moves);

        history.truncate(2);
        history.push(moves[0].clone());
        assert_eq!(history.get(2).as_ref(), Some(&moves[0]));
    }
}
