//! The evaluation: a small network that the tool `tune` trains by self-play.
//!
//! A blank cell adds up a vector for each of its lines as each side sees it and one for each stone
//! a leap away, and drops what is negative. The sum over all blank cells goes through a hidden
//! layer. That gives the weights by which a cell's own vector says how promising a move there is
//! and, through one more layer, the value of the position.

mod evaluator;
mod weights;

pub use self::{
    evaluator::{Evaluator, HiddenLayer},
    weights::{InvalidWeights, Layers, Weights},
};
use super::search_board::{LinePattern, Point, SearchBoard};

pub const LANES: usize = 32;
pub const WIDTH: usize = 2 * LANES;
pub const HIDDEN: usize = 32;
/// What the sum over all cells is multiplied by.
pub const POOLING: f32 = 1.0 / 16.0;
/// The lengths of the leaps by which a cell sees the stones off its lines.
pub const LEAPS: [usize; 2] = [2, 3];
/// A line's pattern, along a row or column and along a diagonal.
const FEATURES: usize = 2 * LinePattern::FEATURES;
/// The fixed-point value of 1 in a cell's vector.
const CELL_ONE: f32 = 128.0;
/// The same in the weights that rank cells.
const POLICY_ONE: f32 = 256.0;

/// Half of the lanes belong to X, and half to O.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
struct CellVector([i16; WIDTH]);

impl CellVector {
    const ZERO: Self = Self([0; WIDTH]);
    /// For a stone or a point off the board: so negative that it never counts.
    const NOT_BLANK: Self = Self([i16::MIN / 2; WIDTH]);

    fn new(weights: &[f32; WIDTH], side: usize) -> Self {
        let mut lanes = weights.map(|weight| (weight * CELL_ONE).round() as i16);
        lanes.rotate_left(side * LANES);
        Self(lanes)
    }

    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, &lane)| *sum = sum.wrapping_add(lane));
        self
    }

    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, &lane)| *sum = sum.wrapping_sub(lane));
        self
    }

    #[inline(always)]
    fn rectified(mut self) -> Self {
        self.0.iter_mut().for_each(|lane| *lane = (*lane).max(0));
        self
    }
}

pub const fn feature(pattern: LinePattern, direction: usize) -> usize {
    2 * pattern.feature_index() + direction / 2
}

#[repr(align(64))]
struct AlignedLayers(Layers);

pub struct Network {
    /// By the side that sees a line, and its feature. Padded to spare a bounds check.
    lines: Box<[[CellVector; FEATURES.next_power_of_two()]; 2]>,
    /// By the side whose stone it is.
    leaps: [[CellVector; LEAPS.len()]; 2],
    /// By the side to move, with X's lanes first as the cells have them.
    layers: Box<[AlignedLayers; 2]>,
    /// The widest vector instructions that this processor has. All give the same results.
    instructions: pulp::Arch,
}

impl Network {
    /// Untuned weights, which add up the worth of each side's lines and favour the mover's.
    pub fn counting() -> Self {
        let mut weights = Weights::zeros();
        let side = weights.side_mut(0);
        for (feature, line) in side.lines.iter_mut().enumerate() {
            line[0] = (feature / 2) as f32 / CELL_ONE;
        }
        // One hidden unit carries a lead, and the other a deficit.
        for (unit, sign) in [1.0, -1.0].into_iter().enumerate() {
            side.layers.hidden[0][unit] = 1.2 * sign;
            side.layers.hidden[LANES][unit] = -sign;
            side.layers.value[0][unit] = 12.0 * sign;
        }
        side.layers.policy[HIDDEN][0] = 8.0;
        side.layers.policy[HIDDEN][LANES] = 7.0;
        Self::new(&weights)
    }

    pub fn new(weights: &Weights) -> Self {
        let mut lines: Box<[[CellVector; _]; 2]> = bytemuck::zeroed_box();
        for (side, vectors) in lines.iter_mut().enumerate() {
            for (vector, line) in vectors.iter_mut().zip(&weights.side(side).lines) {
                *vector = CellVector::new(line, side);
            }
        }
        let layers = [0, 1].map(|side| {
            let mut layers = weights.side(side).layers;
            layers.hidden[..WIDTH].rotate_left(side * LANES);
            layers.policy.iter_mut().for_each(|row| row.rotate_left(side * LANES));
            AlignedLayers(layers)
        });
        let leaps =
            [0, 1].map(|side| weights.side(side).leaps.map(|leap| CellVector::new(&leap, side)));
        Self { lines, leaps, layers: Box::new(layers), instructions: pulp::Arch::new() }
    }

    /// Without the bound, the closure would be called through a shim that is not inlined.
    #[inline(always)]
    fn vectorised<T>(&self, work: impl FnOnce() -> T) -> T {
        self.instructions.dispatch(work)
    }

    /// What one line adds to a cell, as each side sees it.
    #[inline(always)]
    fn line(&self, patterns: [LinePattern; 2], direction: usize) -> [&CellVector; 2] {
        let [x, o] = &*self.lines;
        [
            &x[feature(patterns[0], direction) % x.len()],
            &o[feature(patterns[1], direction) % o.len()],
        ]
    }

    fn cell(&self, board: &SearchBoard, point: Point) -> CellVector {
        let lines = board.patterns(point).iter().enumerate();
        let lines = lines.flat_map(|(direction, &patterns)| self.line(patterns, direction));
        let leaps = LEAPS.into_iter().enumerate().flat_map(|(leap, length)| {
            let stones = board.stones_a_leap_from(point, length);
            stones.map(move |mark| &self.leaps[mark as usize][leap])
        });
        lines.chain(leaps).fold(CellVector::ZERO, CellVector::plus)
    }
}
