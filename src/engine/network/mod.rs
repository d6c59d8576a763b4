//! The evaluation: a small network that `examples/tune` trains by self-play.
//!
//! A blank cell adds up a vector for each of its lines as each side sees it, and drops what is
//! negative. The sum over all blank cells goes through one hidden layer. That gives the value of
//! the position, and the weights by which a cell's own vector says how promising a move there is.

mod evaluator;
mod weights;

use std::array;

pub use self::{
    evaluator::{Evaluator, HiddenLayer},
    weights::{InvalidWeights, Weights},
};
use super::search_board::{LinePattern, Point, SearchBoard};

const LANES: usize = 16;
const WIDTH: usize = 2 * LANES;
const HIDDEN: usize = 32;
/// The fixed-point value of 1 in a cell's vector.
const CELL_ONE: f32 = 128.0;
/// The same in the weights that rank cells.
const POLICY_ONE: f32 = 256.0;
/// What the sum over all cells is multiplied by.
const POOLING: f32 = 1.0 / 16.0;

/// Half of the lanes belong to X, and half to O.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct CellVector([i16; WIDTH]);

pub struct Network {
    /// By the side that sees a line, and its feature. Padded to spare a bounds check.
    lines: Box<[[CellVector; LinePattern::FEATURES.next_power_of_two()]; 2]>,
    /// The last row of a layer is its bias.
    hidden: [[f32; HIDDEN]; WIDTH + 1],
    value: [f32; HIDDEN],
    policy: [[f32; WIDTH]; HIDDEN + 1],
}

impl Network {
    /// Untuned weights, which add up the worth of each side's lines and favour the mover's.
    pub fn counting() -> Self {
        let mut network = Self::new(&Weights::from_fn(|_| 0.0));
        for worth in 0..LinePattern::FEATURES {
            network.lines[0][worth].0[0] = worth as i16;
            network.lines[1][worth].0[LANES] = worth as i16;
        }
        // One hidden unit carries a lead, and the other a deficit.
        for (unit, sign) in [1.0, -1.0].into_iter().enumerate() {
            network.hidden[0][unit] = 1.2 * sign;
            network.hidden[LANES][unit] = -sign;
            network.value[unit] = 12.0 * sign;
        }
        network.policy[HIDDEN][0] = 8.0;
        network.policy[HIDDEN][LANES] = 7.0;
        network
    }

    pub fn new(weights: &Weights) -> Self {
        let mut values = weights.values().iter().copied();
        let mut next = || values.next().expect("there are as many weights as the layers hold");
        let mut lines = Box::new([[CellVector::default(); _]; 2]);
        for feature_index in 0..LinePattern::FEATURES {
            lines[0][feature_index] =
                CellVector(array::from_fn(|_| (next() * CELL_ONE).round() as i16));
            lines[1][feature_index] = lines[0][feature_index];
            lines[1][feature_index].0.rotate_left(LANES);
        }
        Self {
            lines,
            hidden: array::from_fn(|_| array::from_fn(|_| next())),
            value: array::from_fn(|_| next()),
            policy: array::from_fn(|_| array::from_fn(|_| next())),
        }
    }

    /// What one line adds to a cell, as each side sees it.
    #[inline]
    fn line(&self, patterns: [LinePattern; 2]) -> [&CellVector; 2] {
        let seen = |side: usize| {
            &self.lines[side][patterns[side].feature_index() % self.lines[side].len()]
        };
        [seen(0), seen(1)]
    }

    fn cell(&self, board: &SearchBoard, point: Point) -> CellVector {
        let mut cell = CellVector::default();
        for line in board.patterns(point).iter().flat_map(|&patterns| self.line(patterns)) {
            cell.0.iter_mut().zip(line.0).for_each(|(sum, lane)| *sum = sum.wrapping_add(lane));
        }
        cell
    }
}
