//! A vector for each blank cell, from its four lines and the stones just off them.

use board::Mark;

use super::{
    CELL_LANES, LEAPS, LineTable, Weights,
    lanes::{Lanes, Pool},
};
use crate::search_board::{Point, SearchBoard};

type CellVector = Lanes<CELL_LANES>;

/// For a stone or a point off the board: so negative that it never counts.
const NOT_BLANK: CellVector = Lanes([i16::MIN / 2; _]);

pub struct CellWeights {
    lines: LineTable<CellVector>,
    /// By the side whose stone it is.
    leaps: [[CellVector; LEAPS.len()]; 2],
}

impl CellWeights {
    pub fn new(weights: &Weights) -> Self {
        let leaps = |side| weights.side(side).leaps.map(|leap| Lanes::new(&leap, side));
        let lines = LineTable::new(weights, |line, side| Lanes::new(&line.cell, side));
        Self { lines, leaps: [0, 1].map(leaps) }
    }

    fn cell(&self, board: &SearchBoard, point: Point) -> CellVector {
        let lines = board.patterns(point).iter().enumerate();
        let lines = lines.flat_map(|(direction, &patterns)| self.lines.get(patterns, direction));
        let leaps = LEAPS.into_iter().enumerate().flat_map(|(leap, length)| {
            let stones = board.stones_a_leap_from(point, length);
            stones.map(move |mark| &self.leaps[mark as usize][leap])
        });
        lines.chain(leaps).fold(Lanes::ZERO, Lanes::plus)
    }
}

/// The cells of one board, along the present line of play.
pub struct Cells<'a> {
    weights: &'a CellWeights,
    /// The first `used` are the vectors that cells have had. The rest is room made in advance, since
    /// a loop that might allocate cannot keep its sums in registers.
    vectors: Vec<CellVector>,
    /// For each of those that a move made, its cell and the place of the one that it replaced.
    replaced: Vec<(Point, u32)>,
    used: usize,
    /// Each cell's place in `vectors`.
    latest: Box<[u32; Point::SLOTS]>,
    pool: Pool<CELL_LANES>,
    /// What `used` and `pool` were before each move followed.
    followed: Vec<(usize, Pool<CELL_LANES>)>,
}

impl<'a> Cells<'a> {
    pub fn new(weights: &'a CellWeights, board: &SearchBoard, empty: &SearchBoard) -> Self {
        let add = |pool: Pool<_>, point| pool.plus(&weights.cell(empty, point).rectified());
        let mut pool = empty.blanks().iter().fold(Pool::ZERO, add).negated();
        let (mut vectors, mut latest) = (vec![NOT_BLANK], Box::new([0; _]));
        for point in board.blanks().iter() {
            let cell = weights.cell(board, point);
            pool = pool.plus(&cell.rectified());
            latest[point.slot()] = vectors.len() as u32;
            vectors.push(cell);
        }
        let used = vectors.len();
        Self { weights, vectors, replaced: Vec::new(), used, latest, pool, followed: Vec::new() }
    }

    /// How many moves have been followed.
    pub const fn ply(&self) -> usize {
        self.followed.len()
    }

    #[inline(always)]
    pub fn at(&self, point: Point) -> CellVector {
        self.unrectified(point).rectified()
    }

    /// The sum over all cells, less that sum on an empty board.
    pub const fn pool(&self) -> &Pool<CELL_LANES> {
        &self.pool
    }

    #[inline(always)]
    fn unrectified(&self, point: Point) -> &CellVector {
        &self.vectors[self.latest[point.slot()] as usize]
    }

    /// Gives a cell a new vector. What the pool gains by that is added to `gain`.
    #[inline(always)]
    fn replace(&mut self, point: Point, vector: CellVector, gain: &mut CellVector) {
        *gain = gain.plus(&vector.rectified()).minus(&self.at(point));
        self.vectors[self.used] = vector;
        self.replaced[self.used] = (point, self.latest[point.slot()]);
        self.latest[point.slot()] = self.used as u32;
        self.used += 1;
    }

    /// Takes in the board's move at `ply`.
    #[inline(always)]
    pub fn follow(&mut self, board: &SearchBoard, ply: usize) {
        let (weights, (played, changes)) = (self.weights, board.played(ply));
        let needed = self.used + 1 + changes.len() + 8 * LEAPS.len();
        if self.replaced.len() < needed {
            self.vectors.resize(needed, Lanes::ZERO);
            self.replaced.resize(needed, (played, 0));
        }
        self.followed.push((self.used, self.pool));

        let mut gain = Lanes::ZERO;
        self.replace(played, NOT_BLANK, &mut gain);
        for change in changes {
            let [x_before, o_before] = weights.lines.get(change.before, change.direction());
            let [x, o] = weights.lines.get(change.after, change.direction());
            let others = self.unrectified(change.point).minus(x_before).minus(o_before);
            self.replace(change.point, others.plus(x).plus(o), &mut gain);
        }
        let leaps = &weights.leaps[usize::from(board.stone(played) == Some(Mark::O))];
        for (length, leap) in LEAPS.into_iter().zip(leaps) {
            for point in played.leaps(length) {
                self.replace(point, self.unrectified(point).plus(leap), &mut gain);
            }
        }
        self.pool = self.pool.plus(&gain);
    }

    /// Takes back the last move followed.
    #[inline(always)]
    pub fn undo(&mut self) {
        if let Some((kept, pool)) = self.followed.pop() {
            for &(point, place) in &self.replaced[kept..self.used] {
                self.latest[point.slot()] = place;
            }
            (self.used, self.pool) = (kept, pool);
        }
    }
}
