//! Matches line rules: at every cell of one board, at one cell of every tic-tac-toe position, or
//! at one cell of one board.

use std::{
    array,
    cell::OnceCell,
    ops::{BitAndAssign, BitOrAssign},
};

use board::{Board, Cell, CellSet, Direction, Mark, Variant};
use smallvec::SmallVec;

use super::{Line, LineRule, Need, PositionSet, Shape, Term, line::LineTest};

const WAYS: [isize; 2] = [1, -1];

/// Many places at which a line can be tried at once.
pub(super) trait LineMatcher {
    type Places: Clone
        + PartialEq
        + Default
        + for<'a> BitAndAssign<&'a Self::Places>
        + for<'a> BitOrAssign<&'a Self::Places>;

    /// The places at which the move itself is free.
    fn free(&self) -> &Self::Places;

    /// Keeps the places that pass `test` so many steps along a direction, and says if any remain.
    fn narrow(
        &self,
        places: &mut Self::Places,
        direction: usize,
        steps: isize,
        test: LineTest,
    ) -> bool;

    fn matching(&self, rule: &LineRule) -> Self::Places {
        let (nowhere, mut by_term) = (Self::Places::default(), Vec::new());
        for term in &rule.terms {
            let by_direction = array::from_fn(|direction| self.along(term, direction));
            if by_direction.iter().all(|places| *places == nowhere) {
                return nowhere;
            }
            by_term.push(by_direction);
        }
        on_different_lines(self.free(), &by_term, 0)
    }

    fn along(&self, term: &Term, direction: usize) -> Self::Places {
        let mut found = Self::Places::default();
        for line in term.lines() {
            for way in WAYS {
                let mut places = self.free().clone();
                if line
                    .tests(way)
                    .all(|(steps, test)| self.narrow(&mut places, direction, steps, test))
                {
                    found |= &places;
                }
            }
        }
        found
    }
}

/// Those of `places` at which each term holds along a direction of its own, none of them `used`.
fn on_different_lines<P>(places: &P, by_term: &[[P; 4]], used: u8) -> P
where
    P: Clone + Default + for<'a> BitAndAssign<&'a P> + for<'a> BitOrAssign<&'a P>,
{
    let Some((term, rest)) = by_term.split_first() else { return places.clone() };
    let mut found = P::default();
    for direction in (0..term.len()).filter(|direction| used >> direction & 1 == 0) {
        let mut narrowed = places.clone();
        narrowed &= &term[direction];
        found |= &on_different_lines(&narrowed, rest, used | 1 << direction);
    }
    found
}

/// Every cell of one board.
pub(super) struct WholeBoard {
    variant: Variant,
    mover: Mark,
    legal_moves: CellSet,
    /// By [`Need`].
    meeting: [CellSet; 4],
    /// The same as seen from a distance, worked out when first asked for.
    shifted: Vec<OnceCell<Box<[CellSet; 4]>>>,
}

impl WholeBoard {
    const REACH: usize = Variant::MAX_SIDE;
    const SPAN: usize = 2 * Self::REACH + 1;

    pub fn new(board: &Board, mover: Mark, legal_moves: CellSet) -> Self {
        let whole = CellSet::whole(board.variant());
        Self {
            variant: board.variant(),
            mover,
            legal_moves,
            meeting: [*board.stones(mover), *board.stones(mover.other()), board.blanks(), whole],
            shifted: vec![OnceCell::new(); Direction::ALL.len() * Self::SPAN],
        }
    }

    fn seen(&self, direction: usize, steps: isize, need: Need) -> &CellSet {
        let slot = &self.shifted[direction * Self::SPAN + Self::REACH.wrapping_add_signed(steps)];
        let shift = |set: &CellSet| set.seen_from(Direction::ALL[direction], steps);
        &slot.get_or_init(|| Box::new(self.meeting.each_ref().map(shift)))[need as usize]
    }
}

impl LineMatcher for WholeBoard {
    type Places = CellSet;

    fn free(&self) -> &CellSet {
        &self.legal_moves
    }

    fn narrow(&self, places: &mut CellSet, direction: usize, steps: isize, test: LineTest) -> bool {
        match test {
            LineTest::Cell(need) => *places &= self.seen(direction, steps, need),
            LineTest::Edge => *places -= self.seen(direction, steps, Need::Any),
            LineTest::NoOverrun(side) if can_overrun(self.variant, side, self.mover) => {
                *places -= self.seen(direction, steps, side)
            }
            LineTest::NoOverrun(_) => {}
        }
        !places.is_empty()
    }
}

/// One cell in every unfinished position of tic-tac-toe.
pub(super) struct EveryPosition(pub Cell);

impl LineMatcher for EveryPosition {
    type Places = PositionSet;

    fn free(&self) -> &PositionSet {
        PositionSet::having(self.0, Need::Blank)
    }

    fn narrow(
        &self,
        places: &mut PositionSet,
        direction: usize,
        steps: isize,
        test: LineTest,
    ) -> bool {
        match (test, Variant::TICTACTOE.step(self.0, Direction::ALL[direction], steps)) {
            (LineTest::Cell(need), Some(cell)) => {
                *places &= PositionSet::having(cell, need);
                true
            }
            (LineTest::Edge, None) | (LineTest::NoOverrun(_), _) => true,
            (LineTest::Cell(_), None) | (LineTest::Edge, Some(_)) => false,
        }
    }
}

/// One cell of one board, to learn what a rule relied on there.
pub(super) struct OneMove<'a> {
    pub board: &'a Board,
    pub mover: Mark,
    pub cell: Cell,
}

/// By direction, the first line of a term that fits and which way round, once it has been sought.
type Fits<'r> = [OnceCell<Option<(&'r Line, isize)>>; 4];

impl OneMove<'_> {
    /// Stored games are explained by the first fit in this order, so it must not change.
    pub fn shape(&self, terms: &[Term]) -> Option<Shape> {
        let terms: SmallVec<[_; 4]> = terms.iter().map(|term| (term, Fits::default())).collect();
        self.shape_avoiding(&terms, 0)
    }

    fn shape_avoiding<'r>(&self, terms: &[(&'r Term, Fits<'r>)], used: u8) -> Option<Shape> {
        let Some(((term, fits), rest)) = terms.split_first() else {
            return Some(Shape::at(self.cell));
        };
        let mut unused =
            Direction::ALL.into_iter().enumerate().filter(|(index, _)| used >> index & 1 == 0);
        unused.find_map(|(index, direction)| {
            let mut tries = term.lines().iter().flat_map(|line| WAYS.map(|way| (&**line, way)));
            let (line, way) = (*fits[index]
                .get_or_init(|| tries.find(|&(line, way)| self.fits(line, way, direction))))?;
            let mut shape = self.shape_avoiding(rest, used | 1 << index)?;
            shape.extend(line.tests(way).filter_map(|(steps, test)| match test {
                LineTest::Cell(need) => {
                    Some((self.board.variant().step(self.cell, direction, steps)?, need))
                }
                LineTest::Edge | LineTest::NoOverrun(_) => None,
            }));
            Some(shape)
        })
    }

    fn fits(&self, line: &Line, way: isize, direction: Direction) -> bool {
        let variant = self.board.variant();

        line.tests(way).all(|(steps, test)| {
            let place = variant.step(self.cell, direction, steps);
            let holds = |need: Need| {
                place.is_some_and(|cell| need.is_met_by(self.board.get(cell), self.mover))
            };
            match test {
                LineTest::Cell(need) => holds(need),
                LineTest::Edge => place.is_none(),
                LineTest::NoOverrun(side) => {
                    !(can_overrun(variant, side, self.mover) && holds(side))
                }
            }
        })
    }
}

/// Whether a line of one side's can be too long to win. In tic-tac-toe none can, whatever the rule.
fn can_overrun(variant: Variant, side: Need, mover: Mark) -> bool {
    let mark = if side == Need::Mine { mover } else { mover.other() };
    variant.is_exact_for(mark) && !variant.is_tictactoe()
}
