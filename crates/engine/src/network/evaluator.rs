//! Runs the network as a search moves about.
//!
//! Only what is inlined into `vectorised` is compiled for the wider vector instructions.

use super::{
    CELL_LANES, HIDDEN, LEAK, Layers, Network, POOLED, POOLING,
    cells::Cells,
    lanes::{Lanes, ONE},
    windows::Windows,
};
use crate::{
    score::{LOGIT_SCALE, Score},
    search_board::{Point, PointSet, SearchBoard},
};

/// The fixed-point value of 1 in the weights that rank moves.
const POLICY_ONE: f32 = 1024.0;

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

#[inline(always)]
pub fn leaky(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { unit * LEAK }
}

/// How good a position is for the side to move, and how far a search is likely to move that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Estimate {
    pub value: i16,
    pub rise: u8,
    pub fall: u8,
}

/// Follows a board, catching up only when asked, since most positions are never evaluated.
pub struct Evaluator<'a> {
    network: &'a Network,
    cells: Cells<'a>,
    windows: Windows<'a>,
    /// The hidden layer, and the key of the position that it is for.
    hidden: [f32; HIDDEN],
    key: Option<u64>,
}

impl<'a> Evaluator<'a> {
    /// `board` must have no moves to take back.
    pub fn new(network: &'a Network, board: &SearchBoard) -> Self {
        let empty = board.cleared();
        Self {
            network,
            cells: Cells::new(&network.cells, board, &empty),
            windows: Windows::new(&network.windows, board, &empty),
            hidden: [0.0; _],
            key: None,
        }
    }

    /// Call after each move that `board` takes back.
    pub fn undo(&mut self, board: &SearchBoard) {
        if self.cells.ply() > board.ply() {
            self.key = None;
            self.network.vectorised(
                #[inline(always)]
                || {
                    self.cells.undo();
                    self.windows.undo();
                },
            );
        }
    }

    fn layers(&self, board: &SearchBoard) -> &'a Layers {
        &self.network.layers[board.turn() as usize].0
    }

    fn catch_up(&mut self, board: &SearchBoard) {
        if self.key.replace(board.key()) == Some(board.key()) {
            return;
        }
        self.network.vectorised(
            #[inline(always)]
            || {
                for ply in self.cells.ply()..board.ply() {
                    self.cells.follow(board, ply);
                    self.windows.follow(board, ply);
                }
                let mut inputs = [0.0; POOLED];
                let (from_cells, from_windows) = inputs.split_at_mut(CELL_LANES);
                let scale = |(input, &sum): (&mut f32, &i32)| *input = sum as f32 * (POOLING / ONE);
                from_cells.iter_mut().zip(&self.cells.pool().0).for_each(scale);
                from_windows.iter_mut().zip(&self.windows.pool().0).for_each(scale);
                self.hidden = layer(&self.layers(board).hidden, &inputs);
                self.hidden.iter_mut().for_each(|unit| *unit = leaky(*unit));
            },
        );
    }

    pub fn estimate(&mut self, board: &SearchBoard) -> Estimate {
        self.catch_up(board);
        let (Layers { deep, outputs, .. }, hidden) = (self.layers(board), &self.hidden);
        let [value, rise, fall] = self.network.vectorised(
            #[inline(always)]
            || {
                let (deep, mut logits) = (layer(deep, hidden), [0.0; 3]);
                for (logit, [by_hidden, by_deep]) in logits.iter_mut().zip(outputs) {
                    // Eight running sums, because the compiler may not reorder one.
                    let mut sums = [0.0; 8];
                    for unit in 0..HIDDEN {
                        sums[unit % 8] +=
                            hidden[unit] * by_hidden[unit] + leaky(deep[unit]) * by_deep[unit];
                    }
                    *logit = sums.iter().sum::<f32>() * LOGIT_SCALE as f32;
                }
                logits
            },
        );
        let value = (value as Score).clamp(-20 * LOGIT_SCALE, 20 * LOGIT_SCALE) as i16;
        Estimate { value, rise: rise as u8, fall: fall as u8 }
    }

    /// Gives each of some points the log of the odds that it is the best move, plus a constant.
    #[inline]
    pub fn policy(
        &mut self,
        board: &SearchBoard,
        among: PointSet,
        mut rank: impl FnMut(Point, i32),
    ) {
        self.catch_up(board);
        self.network.vectorised(
            #[inline(always)]
            || {
                let weights = layer(&self.layers(board).policy, &self.hidden);
                let (weights, mut lanes) = (Lanes::rounded(&weights, POLICY_ONE), Lanes::ZERO);
                for point in among.iter() {
                    lanes.0[..CELL_LANES].copy_from_slice(&self.cells.at(point).0);
                    lanes.0[CELL_LANES..].copy_from_slice(&self.windows.at(point).0);
                    rank(point, lanes.dot(&weights) / ((ONE * POLICY_ONE) as i32 / LOGIT_SCALE));
                }
            },
        );
    }
}
