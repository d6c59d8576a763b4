//! The evaluation: a small network that the tool `tune` trains by self-play.
//!
//! Each blank cell and each window of five cells adds up some vectors, and drops what is negative.
//! The sums over all cells and over all windows go through a hidden layer. That gives the weights by
//! which a cell and its windows say how promising a move there is and, through one more layer, the
//! value of the position.

mod cells;
mod evaluator;
mod lanes;
mod weights;
mod windows;

use bytemuck::Zeroable;

use self::{cells::CellWeights, weights::LineWeights, windows::WindowWeights};
pub use self::{
    evaluator::{Estimate, Evaluator, leaky},
    lanes::{seen_by, swapped},
    weights::{InvalidWeights, Layers, Weights},
    windows::lines,
};
use super::search_board::LinePattern;

pub const CELL_LANES: usize = 64;
pub const WINDOW_LANES: usize = 16;
pub const POOLED: usize = CELL_LANES + WINDOW_LANES;
pub const HIDDEN: usize = 32;
/// How many cells a window has.
pub const WINDOW: usize = 5;
/// What the sums over the board are multiplied by.
pub const POOLING: f32 = 1.0 / 16.0;
/// What the sum of a cell's windows is multiplied by.
pub const WINDOW_POLICY: f32 = 1.0 / 4.0;
/// How much of a negative hidden unit is kept. With none, half of them die in training.
pub const LEAK: f32 = 1.0 / 16.0;
/// The lengths of the leaps by which a cell sees the stones off its lines.
pub const LEAPS: [usize; 2] = [2, 3];
/// A line's pattern, along a row or column and along a diagonal.
const FEATURES: usize = 2 * LinePattern::FEATURES;

pub const fn feature(pattern: LinePattern, direction: usize) -> usize {
    2 * pattern.feature_index() + direction / 2
}

/// By the side that sees a line, and its feature. Padded to spare a bounds check.
struct LineTable<T>(Box<[[T; FEATURES.next_power_of_two()]; 2]>);

impl<T: Zeroable> LineTable<T> {
    fn new(weights: &Weights, entry: impl Fn(&LineWeights, usize) -> T) -> Self {
        let mut table = Self(bytemuck::zeroed_box());
        for (side, entries) in table.0.iter_mut().enumerate() {
            for (place, line) in entries.iter_mut().zip(&weights.side(side).lines) {
                *place = entry(line, side);
            }
        }
        table
    }

    /// For one line, as each side sees it.
    #[inline(always)]
    fn get(&self, patterns: [LinePattern; 2], direction: usize) -> [&T; 2] {
        let [x, o] = &*self.0;
        [
            &x[feature(patterns[0], direction) % x.len()],
            &o[feature(patterns[1], direction) % o.len()],
        ]
    }
}

#[repr(align(64))]
struct AlignedLayers(Layers);

pub struct Network {
    cells: CellWeights,
    windows: WindowWeights,
    /// By the side to move.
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
            line.cell[0] = (feature / 2) as f32 / lanes::ONE;
        }
        // One hidden unit carries a lead, and the other a deficit.
        for (unit, sign) in [1.0, -1.0].into_iter().enumerate() {
            side.layers.hidden[0][unit] = 1.2 * sign;
            side.layers.hidden[1][unit] = -sign;
            side.layers.outputs[0][0][unit] = 12.0 * sign / (1.0 + LEAK);
        }
        // The first deep unit is always 1, and carries a middling rise and fall.
        side.layers.deep[HIDDEN][0] = 1.0;
        for [_, by_deep] in &mut side.layers.outputs[1..] {
            by_deep[0] = 0.375;
        }
        side.layers.policy[HIDDEN][..2].copy_from_slice(&[8.0, 7.0]);
        Self::new(&weights)
    }

    pub fn new(weights: &Weights) -> Self {
        let layers = [0, 1].map(|side| {
            let mut layers = weights.side(side).layers;
            let rows: &mut [_; POOLED] = layers.hidden.first_chunk_mut().expect("a row for each");
            *rows = seen_by(rows, side);
            for row in &mut layers.policy {
                *row = seen_by(row, side);
                row[CELL_LANES..].iter_mut().for_each(|weight| *weight *= WINDOW_POLICY);
            }
            AlignedLayers(layers)
        });
        Self {
            cells: CellWeights::new(weights),
            windows: WindowWeights::new(weights),
            layers: Box::new(layers),
            instructions: pulp::Arch::new(),
        }
    }

    /// Without the bound, the closure would be called through a shim that is not inlined.
    #[inline(always)]
    fn vectorised<T>(&self, work: impl FnOnce() -> T) -> T {
        self.instructions.dispatch(work)
    }
}
