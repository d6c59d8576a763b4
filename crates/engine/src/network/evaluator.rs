//! Runs the network as a search moves about, updating only the cells that a move changes.
//!
//! Only what is inlined into `vectorised` is compiled for the wider vector instructions.

use board::Mark;

use super::{CELL_ONE, CellVector, HIDDEN, LEAPS, Layers, Network, POLICY_ONE, POOLING, WIDTH};
use crate::{
    score::{LOGIT_SCALE, Score},
    search_board::{Point, PointSet, SearchBoard},
};

#[inline(always)]
fn plus<const N: usize>(mut sums: [f32; N], row: &[f32; N], times: f32) -> [f32; N] {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * times);
    sums
}

#[inline(always)]
fn layer<const N: usize>(rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    // Two running sums, so that an addition need not wait for the one before.
    let (mut even, mut odd) = (rows[inputs.len()], [0.0; N]);
    for (rows, inputs) in rows.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
        even = plus(even, &rows[0], inputs[0]);
        odd = plus(odd, &rows[1], inputs[1]);
    }
    plus(even, &odd, 1.0)
}

/// The sum over all blank cells, less that sum on an empty board, so that any size will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct PooledSum([i32; WIDTH]);

impl PooledSum {
    #[inline(always)]
    fn add(&mut self, vector: &CellVector, scale: impl Fn(i16) -> i16) {
        self.0.iter_mut().zip(&vector.0).for_each(|(sum, &lane)| *sum += i32::from(scale(lane)));
    }
}

/// Follows a board, catching up only when asked, since most positions are never evaluated.
pub struct Evaluator<'a> {
    network: &'a Network,
    /// The first `used` are the vectors that cells have had along the present line of play. The rest
    /// is room made in advance, since a loop that might allocate cannot keep its sums in registers.
    vectors: Vec<CellVector>,
    /// For each of those that a move made, its cell and the place of the one that it replaced.
    replaced: Vec<(Point, u32)>,
    used: usize,
    /// Each cell's place in `vectors`.
    latest: Box<[u32; Point::SLOTS]>,
    /// At the start, and after each move followed.
    pools: Vec<PooledSum>,
    /// What `used` was before each move followed.
    followed: Vec<usize>,
}

/// The hidden layer for one position.
#[derive(Debug, PartialEq)]
pub struct HiddenLayer {
    units: [f32; HIDDEN],
    turn: Mark,
}

impl<'a> Evaluator<'a> {
    /// `board` must have no moves to take back.
    pub fn new(network: &'a Network, board: &SearchBoard) -> Self {
        let (mut vectors, mut latest) = (vec![CellVector::NOT_BLANK], Box::new([0; _]));
        let mut pool = PooledSum([0; _]);
        for point in board.blanks().iter() {
            let cell = network.cell(board, point);
            pool.add(&cell, |lane| lane.max(0));
            latest[point.slot()] = vectors.len() as u32;
            vectors.push(cell);
        }
        let empty = board.cleared();
        for point in empty.blanks().iter() {
            pool.add(&network.cell(&empty, point), |lane| -lane.max(0));
        }
        Self {
            network,
            used: vectors.len(),
            vectors,
            replaced: Vec::new(),
            latest,
            pools: vec![pool],
            followed: Vec::new(),
        }
    }

    /// Call after each move that `board` takes back.
    pub fn undo(&mut self, board: &SearchBoard) {
        if let Some(&kept) = self.followed.get(board.ply()) {
            for &(point, place) in &self.replaced[kept..self.used] {
                self.latest[point.slot()] = place;
            }
            self.used = kept;
            self.followed.truncate(board.ply());
            self.pools.truncate(board.ply() + 1);
        }
    }

    #[inline(always)]
    fn cell(&self, point: Point) -> &CellVector {
        &self.vectors[self.latest[point.slot()] as usize]
    }

    #[inline(always)]
    fn layers(&self, turn: Mark) -> &'a Layers {
        &self.network.layers[turn as usize].0
    }

    /// Gives a cell a new vector. What the pool gains by that is added to `gain`.
    #[inline(always)]
    fn replace(&mut self, point: Point, vector: CellVector, gain: &mut CellVector) {
        *gain = gain.plus(&vector.rectified()).minus(&self.cell(point).rectified());
        self.vectors[self.used] = vector;
        self.replaced[self.used] = (point, self.latest[point.slot()]);
        self.latest[point.slot()] = self.used as u32;
        self.used += 1;
    }

    #[inline(always)]
    fn follow(&mut self, board: &SearchBoard, ply: usize) {
        let (network, (played, changes)) = (self.network, board.played(ply));
        let needed = self.used + 1 + changes.len() + 8 * LEAPS.len();
        if self.replaced.len() < needed {
            self.vectors.resize(needed, CellVector::ZERO);
            self.replaced.resize(needed, (played, 0));
        }
        self.followed.push(self.used);

        let mut gain = CellVector::ZERO;
        self.replace(played, CellVector::NOT_BLANK, &mut gain);
        for change in changes {
            let [x_before, o_before] = network.line(change.before, change.direction());
            let [x, o] = network.line(change.after, change.direction());
            let vector = self.cell(change.point).minus(x_before).minus(o_before).plus(x).plus(o);
            self.replace(change.point, vector, &mut gain);
        }
        let leaps = &network.leaps[usize::from(board.stone(played) == Some(Mark::O))];
        for (length, leap) in LEAPS.into_iter().zip(leaps) {
            for point in played.leaps(length) {
                self.replace(point, self.cell(point).plus(leap), &mut gain);
            }
        }
        let mut pool = self.pools[ply];
        pool.add(&gain, |lane| lane);
        self.pools.push(pool);
    }

    pub fn hidden_layer(&mut self, board: &SearchBoard) -> HiddenLayer {
        self.network.vectorised(
            #[inline(always)]
            || {
                for ply in self.followed.len()..board.ply() {
                    self.follow(board, ply);
                }
                let mut inputs = [0.0; WIDTH];
                for (input, &lane) in inputs.iter_mut().zip(&self.pools[board.ply()].0) {
                    *input = lane as f32 * (POOLING / CELL_ONE);
                }
                let mut units = layer(&self.layers(board.turn()).hidden, &inputs);
                units.iter_mut().for_each(|unit| *unit = unit.max(0.0));
                HiddenLayer { units, turn: board.turn() }
            },
        )
    }

    /// How good the position is for the side to move.
    pub fn value(&self, HiddenLayer { units, turn }: &HiddenLayer) -> Score {
        let Layers { deep, value, .. } = self.layers(*turn);
        let logit: f32 = self.network.vectorised(
            #[inline(always)]
            || {
                let mut terms = layer(deep, units);
                for (unit, term) in terms.iter_mut().enumerate() {
                    *term = units[unit] * value[0][unit] + term.max(0.0) * value[1][unit];
                }
                // Four running sums, because the compiler may not reorder one.
                let mut sums = [0.0; 4];
                terms.iter().enumerate().for_each(|(unit, term)| sums[unit % 4] += term);
                sums.iter().sum()
            },
        );
        ((logit * LOGIT_SCALE as f32) as Score).clamp(-20 * LOGIT_SCALE, 20 * LOGIT_SCALE)
    }

    /// Gives each of some points the log of the odds that it is the best move, plus a constant.
    #[inline]
    pub fn policy(&self, hidden: &HiddenLayer, among: PointSet, mut rank: impl FnMut(Point, i32)) {
        self.network.vectorised(
            #[inline(always)]
            || {
                let mut weights = CellVector::ZERO;
                let exact = layer(&self.layers(hidden.turn).policy, &hidden.units);
                for (weight, exact) in weights.0.iter_mut().zip(exact) {
                    *weight = fixed_point(exact * POLICY_ONE);
                }
                for point in among.iter() {
                    let lanes = self.cell(point).0.iter().zip(&weights.0);
                    let products =
                        lanes.map(|(&lane, &weight)| i32::from(lane.max(0)) * i32::from(weight));
                    let sum = products.fold(0, i32::wrapping_add);
                    rank(point, sum / ((CELL_ONE * POLICY_ONE) as i32 / LOGIT_SCALE));
                }
            },
        );
    }
}

/// Rounds by adding 1.5 × 2²³, which leaves the integer in the low bits. `as` is not vectorised.
#[inline(always)]
fn fixed_point(value: f32) -> i16 {
    (value.clamp(i16::MIN.into(), i16::MAX.into()) + 12_582_912.0).to_bits() as i16
}
