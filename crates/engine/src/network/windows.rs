//! A vector for each window: five cells in a row. It adds up the lines that cross those cells, and so
//! sees threats that would work together, which no one cell does.

use std::ops::Range;

use board::{Cell, Direction, Mark, Variant};
use bytemuck::Zeroable;

use super::{
    LineTable, WINDOW, WINDOW_LANES, Weights,
    lanes::{Lanes, Pool},
};
use crate::search_board::{Point, SearchBoard};

type WindowVector = Lanes<WINDOW_LANES>;

/// How far from a cell its windows reach.
const REACH: usize = WINDOW - 1;

/// Every row, column and diagonal, as its direction's index and its cells in order.
pub fn lines(variant: Variant) -> impl Iterator<Item = (usize, impl Iterator<Item = Cell>)> {
    Direction::ALL.into_iter().enumerate().flat_map(move |(index, direction)| {
        let starts = variant.cells().filter(move |&it| variant.step(it, direction, -1).is_none());
        let next = move |&cell: &Cell| variant.step(cell, direction, 1);
        starts.map(move |start| (index, std::iter::successors(Some(start), next)))
    })
}

pub struct WindowWeights {
    /// What a cell's line adds to all of its windows, and what it adds besides to those along it.
    lines: LineTable<[WindowVector; 2]>,
    /// By side.
    stones: [WindowVector; 2],
}

impl WindowWeights {
    pub fn new(weights: &Weights) -> Self {
        let lines = LineTable::new(weights, |line, side| {
            [Lanes::new(&line.windows, side), Lanes::new(&line.along, side)]
        });
        Self { lines, stones: [0, 1].map(|side| Lanes::new(&weights.side(side).stone, side)) }
    }

    /// What a point adds to its windows in each direction.
    fn terms(&self, board: &SearchBoard, point: Point) -> [WindowVector; 4] {
        if let Some(mark) = board.stone(point) {
            return [self.stones[mark as usize]; 4];
        }
        let mut terms = [Lanes::ZERO; 4];
        for (direction, &patterns) in board.patterns(point).iter().enumerate() {
            for [all, along] in self.lines.get(patterns, direction) {
                terms = terms.map(|term| term.plus(all));
                terms[direction] = terms[direction].plus(along);
            }
        }
        terms
    }
}

/// The windows of one board, along the present line of play.
pub struct Windows<'a> {
    weights: &'a WindowWeights,
    /// What each cell adds to its windows along a line, line after line.
    terms: Vec<WindowVector>,
    /// Each window at the place of its last term, as [`Self::pool`] left it. Other places hold zeros.
    vectors: Vec<WindowVector>,
    /// Each point's place in `terms`, by direction.
    places: Box<[[u16; 4]; Point::SLOTS]>,
    /// The lines that have room for a window, and the sum of each when it was last needed.
    lines: Vec<(Range<usize>, WindowVector)>,
    /// The opposite of the sum over an empty board.
    offset: Pool<WINDOW_LANES>,
    /// The first `used` are what the moves followed have replaced, and the rest is room for more.
    replaced: Vec<([u16; 4], [WindowVector; 4])>,
    used: usize,
    /// What `used` was before each move followed.
    followed: Vec<usize>,
}

impl<'a> Windows<'a> {
    pub fn new(weights: &'a WindowWeights, board: &SearchBoard, empty: &SearchBoard) -> Self {
        let mut new = Self {
            weights,
            terms: Vec::new(),
            vectors: Vec::new(),
            places: bytemuck::zeroed_box(),
            lines: Vec::new(),
            offset: Pool::ZERO,
            replaced: Vec::new(),
            used: 0,
            followed: Vec::new(),
        };
        for (direction, cells) in lines(board.variant()) {
            let start = new.terms.len();
            for point in cells.map(|cell| Point::new(cell, board.variant())) {
                new.places[point.slot()][direction] = new.terms.len() as u16;
                new.terms.push(Lanes::ZERO);
            }
            if new.terms.len() - start >= WINDOW {
                new.lines.push((start..new.terms.len(), Lanes::ZERO));
            }
        }
        new.vectors = vec![Lanes::ZERO; new.terms.len() + REACH];
        new.read(empty);
        new.offset = new.pool().negated();
        new.read(board);
        new
    }

    fn read(&mut self, board: &SearchBoard) {
        for point in board.variant().cells().map(|cell| Point::new(cell, board.variant())) {
            write(&mut self.terms, self.places[point.slot()], &self.weights.terms(board, point));
        }
    }

    /// The sum of the windows that hold `point`.
    #[inline(always)]
    pub fn at(&self, point: Point) -> WindowVector {
        let mut sum = Lanes::ZERO;
        for place in self.places[point.slot()] {
            let windows = &self.vectors[usize::from(place)..usize::from(place) + WINDOW];
            sum = sum.saturating_plus(&windows.iter().fold(Lanes::ZERO, Lanes::plus));
        }
        sum
    }

    /// The sum over all windows, less that sum on an empty board. A move changes nearly every line,
    /// so this is not kept up to date.
    #[inline(always)]
    pub fn pool(&mut self) -> Pool<WINDOW_LANES> {
        // In one loop, the wider lanes of the pool would halve the vectors that do the sliding.
        for (line, sum) in &mut self.lines {
            *sum =
                slide(&self.terms[line.clone()], &mut self.vectors[line.start + REACH..line.end]);
        }
        let mut pool = self.offset;
        for (_, sum) in &self.lines {
            pool = pool.plus(sum);
        }
        pool
    }

    /// Takes in the board's move at `ply`.
    #[inline(always)]
    pub fn follow(&mut self, board: &SearchBoard, ply: usize) {
        let (weights, (played, changes)) = (self.weights, board.played(ply));
        let needed = self.used + 1 + changes.len();
        if self.replaced.len() < needed {
            self.replaced.resize(needed, Zeroable::zeroed());
        }
        self.followed.push(self.used);

        let stone = weights.stones[usize::from(board.stone(played) == Some(Mark::O))];
        let places = self.save(played);
        write(&mut self.terms, places, &[stone; 4]);
        for change in changes {
            let [x_before, o_before] = weights.lines.get(change.before, change.direction());
            let [x, o] = weights.lines.get(change.after, change.direction());
            let all = x[0].plus(&o[0]).minus(&x_before[0]).minus(&o_before[0]);
            let along = x[1].plus(&o[1]).minus(&x_before[1]).minus(&o_before[1]);
            let places = self.save(change.point);
            for place in places {
                self.add(place, &all);
            }
            self.add(places[change.direction()], &along);
        }
    }

    #[inline(always)]
    fn add(&mut self, place: u16, gain: &WindowVector) {
        let term = &mut self.terms[usize::from(place)];
        *term = term.plus(gain);
    }

    /// Keeps a point's terms for the undo, and gives their places.
    #[inline(always)]
    fn save(&mut self, point: Point) -> [u16; 4] {
        let (places, terms) = &mut self.replaced[self.used];
        *places = self.places[point.slot()];
        for (term, place) in terms.iter_mut().zip(*places) {
            *term = self.terms[usize::from(place)];
        }
        self.used += 1;
        *places
    }

    /// Takes back the last move followed.
    #[inline(always)]
    pub fn undo(&mut self) {
        let kept = self.followed.pop().unwrap_or_default();
        for (places, terms) in &self.replaced[kept..self.used] {
            write(&mut self.terms, *places, terms);
        }
        self.used = kept;
    }
}

#[inline(always)]
fn write(all: &mut [WindowVector], places: [u16; 4], terms: &[WindowVector; 4]) {
    for direction in 0..4 {
        all[usize::from(places[direction])] = terms[direction];
    }
}

/// Works out the windows along one line, and gives their sum.
#[inline(always)]
fn slide(terms: &[WindowVector], vectors: &mut [WindowVector]) -> WindowVector {
    let (first, rest) = terms.split_at(REACH);
    let (mut window, mut sum) = (first.iter().fold(Lanes::ZERO, Lanes::plus), Lanes::ZERO);
    for ((entering, leaving), vector) in rest.iter().zip(terms).zip(vectors) {
        window = window.plus(entering);
        *vector = window.rectified();
        sum = sum.saturating_plus(vector);
        window = window.minus(leaving);
    }
    sum
}
