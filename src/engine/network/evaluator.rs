//! Runs the network as a search moves about, updating only the cells that a move changes.

use super::{CELL_ONE, CellVector, HIDDEN, LANES, Network, POLICY_ONE, POOLING, WIDTH};
use crate::{
    board::Mark,
    engine::{
        score::{LOGIT_SCALE, Score},
        search_board::{LineChange, Point, SearchBoard},
    },
};

/// A cell after one of its lines has changed. What the pool gains by that is added to `gain`.
// Once inlined, this is compiled to vector instructions of half the width.
#[inline(never)]
fn changed(
    cell: &CellVector,
    before: [&CellVector; 2],
    after: [&CellVector; 2],
    gain: &mut CellVector,
) -> CellVector {
    let mut changed = CellVector::default();
    for lane in 0..WIDTH {
        let sum = |[x, o]: [&CellVector; 2]| x.0[lane].wrapping_add(o.0[lane]);
        let (old, new) =
            (cell.0[lane], cell.0[lane].wrapping_sub(sum(before)).wrapping_add(sum(after)));
        changed.0[lane] = new;
        gain.0[lane] = gain.0[lane].wrapping_add(new.max(0) - old.max(0));
    }
    changed
}

/// The layers put the mover's lanes first, and the cells put X's first.
#[inline]
fn swapped_for<T: Copy>(turn: Mark, lanes: [T; WIDTH]) -> [T; WIDTH] {
    let mut swapped = lanes;
    if turn == Mark::O {
        swapped[..LANES].copy_from_slice(&lanes[LANES..]);
        swapped[LANES..].copy_from_slice(&lanes[..LANES]);
    }
    swapped
}

#[inline(always)]
fn layer<const N: usize>(rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    let mut outputs = rows[inputs.len()];
    for (row, input) in rows.iter().zip(inputs) {
        for (output, weight) in outputs.iter_mut().zip(row) {
            *output += weight * input;
        }
    }
    outputs
}

/// The sum over all blank cells, less that sum on an empty board, so that any size will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct PooledSum([i32; WIDTH]);

impl PooledSum {
    fn add(&mut self, vector: &CellVector, scale: impl Fn(i16) -> i16) {
        self.0.iter_mut().zip(vector.0).for_each(|(sum, lane)| *sum += i32::from(scale(lane)));
    }
}

/// Follows a board, catching up only when asked, since most positions are never evaluated.
pub struct Evaluator<'a> {
    network: &'a Network,
    /// Every vector that a cell has had along the present line of play.
    vectors: Vec<CellVector>,
    /// Each cell's place in `vectors`.
    latest: Box<[u32; Point::SLOTS]>,
    /// For each vector added by a move, the cell and its place before.
    replaced: Vec<(Point, u32)>,
    pool: PooledSum,
    /// For each move followed, the pool and the length of `replaced` before it.
    followed: Vec<(PooledSum, usize)>,
}

/// The hidden layer for one position.
#[derive(Debug, PartialEq)]
pub struct HiddenLayer([f32; HIDDEN]);

/// The weights that rank the cells of one position.
pub struct PolicyWeights(CellVector);

impl<'a> Evaluator<'a> {
    /// `board` must have no moves to take back.
    pub fn new(network: &'a Network, board: &SearchBoard) -> Self {
        let (mut vectors, mut latest, mut pool) =
            (Vec::new(), Box::new([0; _]), PooledSum::default());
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
        Self { network, vectors, latest, replaced: Vec::new(), pool, followed: Vec::new() }
    }

    /// Call after each move that `board` takes back.
    pub fn undo(&mut self, board: &SearchBoard) {
        if let Some(&(pool, kept)) = self.followed.get(board.ply()) {
            self.vectors.truncate(self.vectors.len() + kept - self.replaced.len());
            for (point, place) in self.replaced.drain(kept..) {
                self.latest[point.slot()] = place;
            }
            self.followed.truncate(board.ply());
            self.pool = pool;
        }
    }

    fn cell(&self, point: Point) -> &CellVector {
        &self.vectors[self.latest[point.slot()] as usize]
    }

    fn catch_up(&mut self, board: &SearchBoard) {
        for ply in self.followed.len()..board.ply() {
            self.followed.push((self.pool, self.replaced.len()));
            let (played, changes) = board.played(ply);
            let mut gain = CellVector(self.cell(played).0.map(|lane| -lane.max(0)));
            let first = self.vectors.len();
            self.vectors.resize(first + changes.len(), CellVector::default());
            let (old, new) = self.vectors.split_at_mut(first);
            let (network, latest) = (self.network, &mut *self.latest);
            let replace = |((change, new), place): ((&LineChange, &mut CellVector), u32)| {
                let place = std::mem::replace(&mut latest[change.point.slot()], place);
                let (before, after) = (network.line(change.before), network.line(change.after));
                *new = changed(&old[place as usize], before, after, &mut gain);
                (change.point, place)
            };
            self.replaced.extend(changes.iter().zip(new).zip(first as u32..u32::MAX).map(replace));
            self.pool.add(&gain, |lane| lane);
        }
    }

    pub fn hidden_layer(&mut self, board: &SearchBoard) -> HiddenLayer {
        self.catch_up(board);
        let inputs = self.pool.0.map(|lane| lane as f32 * (POOLING / CELL_ONE));
        HiddenLayer(
            layer(&self.network.hidden, &swapped_for(board.turn(), inputs))
                .map(|unit| unit.max(0.0)),
        )
    }

    /// How good the position is for the side to move.
    pub fn value(&self, HiddenLayer(units): &HiddenLayer) -> Score {
        // Four running sums, because the compiler may not reorder one.
        let mut sums = [0.0; 4];
        for (index, (unit, weight)) in units.iter().zip(&self.network.value).enumerate() {
            sums[index % 4] += unit * weight;
        }
        ((sums.iter().sum::<f32>() * LOGIT_SCALE as f32) as Score)
            .clamp(-20 * LOGIT_SCALE, 20 * LOGIT_SCALE)
    }

    pub fn policy_weights(&self, HiddenLayer(units): &HiddenLayer, turn: Mark) -> PolicyWeights {
        let weights = layer(&self.network.policy, units);
        PolicyWeights(CellVector(
            swapped_for(turn, weights).map(|weight| (weight * POLICY_ONE) as i16),
        ))
    }

    /// The log of the odds that `point` is the best move, give or take a constant.
    #[inline]
    pub fn policy_logit(&self, PolicyWeights(weights): &PolicyWeights, point: Point) -> i32 {
        let lanes = self.cell(point).0.iter().zip(&weights.0);
        let products = lanes.map(|(&lane, &weight)| i32::from(lane.max(0)) * i32::from(weight));
        products.fold(0, i32::wrapping_add) / ((CELL_ONE * POLICY_ONE) as i32 / LOGIT_SCALE)
    }
}
