//! The evaluation: a small network that `examples/tune` trains by self-play.
//!
//! A blank cell adds up a vector for each of its lines as each side sees it, and drops what is
//! negative. The sum over all blank cells goes through one hidden layer. That gives the value of
//! the position, and the weights by which a cell's own vector says how promising a move there is.

use std::array;

use super::{
    field::{Change, Field},
    lines::Pattern,
    point::Point,
    score::Score,
};
use crate::board::Mark;

const LANES: usize = 16;
const WIDTH: usize = 2 * LANES;
const HIDDEN: usize = 32;
/// The fixed-point value of 1 in a cell's vector.
const CELL_ONE: f32 = 128.0;
/// The same in the weights that rank cells.
const TASTE_ONE: f32 = 256.0;
/// What the sum over all cells is multiplied by.
const POOLING: f32 = 1.0 / 16.0;
/// The score, or the promise, that multiplies the odds by e.
pub const NAT: i32 = 128;

/// Half of the lanes belong to X, and half to O.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Vector([i16; WIDTH]);

pub struct Network {
    /// By the side that sees a line, and its look. Padded to spare a bounds check.
    lines: Box<[[Vector; Pattern::LOOKS.next_power_of_two()]; 2]>,
    /// The last row of a layer is its bias.
    hidden: [[f32; HIDDEN]; WIDTH + 1],
    value: [f32; HIDDEN],
    taste: [[f32; WIDTH]; HIDDEN + 1],
}

impl Network {
    /// Untuned weights, which add up the worth of each side's lines and favour the mover's.
    pub fn counting() -> Self {
        let mut network = Self::from_bytes(&[]);
        for worth in 0..Pattern::LOOKS {
            network.lines[0][worth].0[0] = worth as i16;
            network.lines[1][worth].0[LANES] = worth as i16;
        }
        // One hidden unit carries a lead, and the other a deficit.
        for (unit, sign) in [1.0, -1.0].into_iter().enumerate() {
            network.hidden[0][unit] = 1.2 * sign;
            network.hidden[LANES][unit] = -sign;
            network.value[unit] = 12.0 * sign;
        }
        network.taste[HIDDEN][0] = 8.0;
        network.taste[HIDDEN][LANES] = 7.0;
        network
    }

    pub fn tuned() -> Self {
        Self::from_bytes(include_bytes!("weights.bin"))
    }

    /// Reads little-endian `f32`s in the order of the fields. Missing weights are zero.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut weights = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let mut next = || weights.next().unwrap_or_default();
        let mut lines = Box::new([[Vector::default(); _]; 2]);
        for look in 0..Pattern::LOOKS {
            lines[0][look] = Vector(array::from_fn(|_| (next() * CELL_ONE).round() as i16));
            lines[1][look] = lines[0][look];
            lines[1][look].0.rotate_left(LANES);
        }
        Self {
            lines,
            hidden: array::from_fn(|_| array::from_fn(|_| next())),
            value: array::from_fn(|_| next()),
            taste: array::from_fn(|_| array::from_fn(|_| next())),
        }
    }

    /// What one line adds to a cell, as each side sees it.
    #[inline]
    fn line(&self, patterns: [Pattern; 2]) -> [&Vector; 2] {
        let seen = |side: usize| &self.lines[side][patterns[side].look() % self.lines[side].len()];
        [seen(0), seen(1)]
    }

    fn cell(&self, field: &Field, point: Point) -> Vector {
        let mut cell = Vector::default();
        for line in field.patterns(point).iter().flat_map(|&patterns| self.line(patterns)) {
            cell.0.iter_mut().zip(line.0).for_each(|(sum, lane)| *sum = sum.wrapping_add(lane));
        }
        cell
    }
}

/// A cell after one of its lines has changed. What the pool gains by that is added to `gain`.
// Once inlined, this is compiled to vector instructions of half the width.
#[inline(never)]
fn changed(cell: &Vector, before: [&Vector; 2], after: [&Vector; 2], gain: &mut Vector) -> Vector {
    let mut changed = Vector::default();
    for lane in 0..WIDTH {
        let sum = |[x, o]: [&Vector; 2]| x.0[lane].wrapping_add(o.0[lane]);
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
struct Pool([i32; WIDTH]);

impl Pool {
    fn add(&mut self, vector: &Vector, scale: impl Fn(i16) -> i16) {
        self.0.iter_mut().zip(vector.0).for_each(|(sum, lane)| *sum += i32::from(scale(lane)));
    }
}

/// Follows a field, catching up only when asked, since most positions are never evaluated.
pub struct Evaluator<'a> {
    network: &'a Network,
    /// Every vector that a cell has had along the present line of play.
    vectors: Vec<Vector>,
    /// Each cell's place in `vectors`.
    latest: Box<[u32; Point::SLOTS]>,
    /// For each vector added by a move, the cell and its place before.
    replaced: Vec<(Point, u32)>,
    pool: Pool,
    /// For each move followed, the pool and the length of `replaced` before it.
    followed: Vec<(Pool, usize)>,
}

/// The hidden layer for one position.
#[derive(Debug, PartialEq)]
pub struct Impression([f32; HIDDEN]);

/// The weights that rank the cells of one position.
pub struct Taste(Vector);

impl<'a> Evaluator<'a> {
    /// `field` must have no moves to take back.
    pub fn new(network: &'a Network, field: &Field) -> Self {
        let (mut vectors, mut latest, mut pool) = (Vec::new(), Box::new([0; _]), Pool::default());
        for point in field.blanks().iter() {
            let cell = network.cell(field, point);
            pool.add(&cell, |lane| lane.max(0));
            latest[point.slot()] = vectors.len() as u32;
            vectors.push(cell);
        }
        let empty = field.cleared();
        for point in empty.blanks().iter() {
            pool.add(&network.cell(&empty, point), |lane| -lane.max(0));
        }
        Self { network, vectors, latest, replaced: Vec::new(), pool, followed: Vec::new() }
    }

    /// Call after each move that `field` takes back.
    pub fn retreat(&mut self, field: &Field) {
        if let Some(&(pool, kept)) = self.followed.get(field.ply()) {
            self.vectors.truncate(self.vectors.len() + kept - self.replaced.len());
            for (point, place) in self.replaced.drain(kept..) {
                self.latest[point.slot()] = place;
            }
            self.followed.truncate(field.ply());
            self.pool = pool;
        }
    }

    fn cell(&self, point: Point) -> &Vector {
        &self.vectors[self.latest[point.slot()] as usize]
    }

    fn catch_up(&mut self, field: &Field) {
        for ply in self.followed.len()..field.ply() {
            self.followed.push((self.pool, self.replaced.len()));
            let (played, changes) = field.played(ply);
            let mut gain = Vector(self.cell(played).0.map(|lane| -lane.max(0)));
            let first = self.vectors.len();
            self.vectors.resize(first + changes.len(), Vector::default());
            let (old, new) = self.vectors.split_at_mut(first);
            let (network, latest) = (self.network, &mut *self.latest);
            let replace = |((change, new), place): ((&Change, &mut Vector), u32)| {
                let place = std::mem::replace(&mut latest[change.point.slot()], place);
                let (before, after) = (network.line(change.before), network.line(change.after));
                *new = changed(&old[place as usize], before, after, &mut gain);
                (change.point, place)
            };
            self.replaced.extend(changes.iter().zip(new).zip(first as u32..u32::MAX).map(replace));
            self.pool.add(&gain, |lane| lane);
        }
    }

    pub fn impression(&mut self, field: &Field) -> Impression {
        self.catch_up(field);
        let inputs = self.pool.0.map(|lane| lane as f32 * (POOLING / CELL_ONE));
        Impression(
            layer(&self.network.hidden, &swapped_for(field.turn(), inputs))
                .map(|unit| unit.max(0.0)),
        )
    }

    /// How good the position is for the side to move.
    pub fn value(&self, Impression(units): &Impression) -> Score {
        // Four running sums, because the compiler may not reorder one.
        let mut sums = [0.0; 4];
        for (index, (unit, weight)) in units.iter().zip(&self.network.value).enumerate() {
            sums[index % 4] += unit * weight;
        }
        ((sums.iter().sum::<f32>() * NAT as f32) as Score).clamp(-20 * NAT, 20 * NAT)
    }

    pub fn taste(&self, Impression(units): &Impression, turn: Mark) -> Taste {
        let weights = layer(&self.network.taste, units);
        Taste(Vector(swapped_for(turn, weights).map(|weight| (weight * TASTE_ONE) as i16)))
    }

    /// The log of the odds that `point` is the best move, give or take a constant.
    #[inline]
    pub fn promise(&self, Taste(weights): &Taste, point: Point) -> i32 {
        let lanes = self.cell(point).0.iter().zip(&weights.0);
        let products = lanes.map(|(&lane, &weight)| i32::from(lane.max(0)) * i32::from(weight));
        products.fold(0, i32::wrapping_add) / ((CELL_ONE * TASTE_ONE) as i32 / NAT)
    }
}
