//! The network of `src/engine/network/` in floating point, with its gradient.

use std::array;

use engine::{
    Weights,
    selfplay::{CellFeatures, HIDDEN, LANES, Layers, POOLING, WIDTH},
};

/// How much the value counts against the choice of move.
const VALUE_WEIGHT: f32 = 4.0;

type Lanes = [f32; WIDTH];
type Units = [f32; HIDDEN];

pub struct TrainingSample {
    /// The side to move.
    pub side: usize,
    pub blanks: Vec<CellFeatures>,
    /// The mover's expected share of the point.
    pub value: f32,
    pub best: Option<u16>,
}

/// The cross-entropy of the value and of the move.
pub type CrossEntropy = [f32; 2];

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

fn add<const N: usize>(to: &mut [f32; N], row: &[f32; N], times: f32) {
    to.iter_mut().zip(row).for_each(|(to, from)| *to += times * from);
}

fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let sums: [f32; 16] =
        array::from_fn(|n| (0..N / 16).map(|m| a[16 * m + n] * b[16 * m + n]).sum());
    sums.iter().sum()
}

/// The same lanes as the other side has them.
fn swapped(row: &Lanes) -> Lanes {
    let mut swapped = [0.0; WIDTH];
    swapped[..LANES].copy_from_slice(&row[LANES..]);
    swapped[LANES..].copy_from_slice(&row[..LANES]);
    swapped
}

fn rectified<const N: usize>(row: [f32; N]) -> [f32; N] {
    row.map(|unit| unit.max(0.0))
}

/// Keeps the part of a gradient that passed through the rectifier.
fn gated<const N: usize>(gradient: &[f32; N], output: &[f32; N]) -> [f32; N] {
    array::from_fn(|n| if output[n] > 0.0 { gradient[n] } else { 0.0 })
}

fn layer<const N: usize>(rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    let mut outputs = rows[inputs.len()];
    rows.iter().zip(inputs).for_each(|(row, &input)| add(&mut outputs, row, input));
    outputs
}

/// Adds to the gradient of a layer's rows, and returns that of its inputs.
fn backpropagate_layer<const IN: usize, const OUT: usize>(
    rows: &[[f32; OUT]],
    row_gradients: &mut [[f32; OUT]],
    inputs: &[f32; IN],
    gradient: &[f32; OUT],
) -> [f32; IN] {
    for (row, &input) in row_gradients.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        add(row, gradient, input);
    }
    array::from_fn(|n| dot(&rows[n], gradient))
}

fn cell(weights: &Weights, side: usize, blank: &CellFeatures) -> Lanes {
    let mut sums = [[0.0; WIDTH]; 2];
    for (viewer, sum) in sums.iter_mut().enumerate() {
        let weights = weights.side(side + viewer);
        for feature in blank.lines[viewer] {
            add(sum, &weights.lines[usize::from(feature)], 1.0);
        }
        for (leap, stones) in weights.leaps.iter().zip(blank.leaps[viewer]) {
            add(sum, leap, stones.into());
        }
    }
    let theirs = swapped(&sums[1]);
    array::from_fn(|n| (sums[0][n] + theirs[n]).max(0.0))
}

struct Activations {
    cells: Vec<Lanes>,
    pool: Lanes,
    hidden: Units,
    deep: Units,
    value_logit: f32,
    policy: Lanes,
}

/// The gradient for one batch of samples.
pub struct GradientBatch<'a> {
    weights: &'a Weights,
    gradient: Weights,
    empty_board: &'a [CellFeatures],
    /// By the side to move.
    empty_pools: [Lanes; 2],
    empty_gradients: [Lanes; 2],
}

impl<'a> GradientBatch<'a> {
    pub fn new(weights: &'a Weights, empty_board: &'a [CellFeatures]) -> Self {
        let (mut gradient, mut empty_pools) = (weights.clone(), [[0.0; WIDTH]; 2]);
        gradient.values_mut().fill(0.0);
        for (side, pool) in empty_pools.iter_mut().enumerate() {
            empty_board.iter().for_each(|blank| add(pool, &cell(weights, side, blank), POOLING));
        }
        Self { weights, gradient, empty_board, empty_pools, empty_gradients: [[0.0; WIDTH]; 2] }
    }

    fn backpropagate_cell(&mut self, side: usize, blank: &CellFeatures, gradient: &Lanes) {
        for (viewer, gradient) in [*gradient, swapped(gradient)].iter().enumerate() {
            let slopes = self.gradient.side_mut(side + viewer);
            for feature in blank.lines[viewer] {
                add(&mut slopes.lines[usize::from(feature)], gradient, 1.0);
            }
            for (leap, stones) in slopes.leaps.iter_mut().zip(blank.leaps[viewer]) {
                add(leap, gradient, stones.into());
            }
        }
    }

    fn forward(&self, side: usize, blanks: &[CellFeatures]) -> Activations {
        let Layers { hidden, deep, value, policy } = &self.weights.side(side).layers;
        let cells: Vec<Lanes> =
            blanks.iter().map(|blank| cell(self.weights, side, blank)).collect();
        let mut pool = self.empty_pools[side].map(|lane| -lane);
        cells.iter().for_each(|cell| add(&mut pool, cell, POOLING));
        let hidden = rectified(layer(hidden, &pool));
        let deep = rectified(layer(deep, &hidden));
        let value_logit = dot(&value[0], &hidden) + dot(&value[1], &deep);
        Activations { cells, pool, hidden, deep, value_logit, policy: layer(policy, &hidden) }
    }

    pub fn add_sample(&mut self, sample: &TrainingSample) -> CrossEntropy {
        let Activations { cells, pool, hidden, deep, value_logit, policy } =
            self.forward(sample.side, &sample.blanks);
        let value = sigmoid(value_logit).clamp(1e-6, 1.0 - 1e-6);
        let value_error = VALUE_WEIGHT * (value - sample.value);
        let (move_errors, move_loss) = move_errors(sample, &cells, &policy);
        let mut policy_gradient = [0.0; WIDTH];
        cells.iter().zip(&move_errors).for_each(|(cell, &by)| add(&mut policy_gradient, cell, by));

        let layers = &self.weights.side(sample.side).layers;
        let slopes = &mut self.gradient.side_mut(sample.side).layers;
        add(&mut slopes.value[0], &hidden, value_error);
        add(&mut slopes.value[1], &deep, value_error);
        let deep_gradient = gated(&layers.value[1].map(|weight| weight * value_error), &deep);
        let mut hidden_gradient =
            backpropagate_layer(&layers.deep, &mut slopes.deep, &hidden, &deep_gradient);
        let by_policy =
            backpropagate_layer(&layers.policy, &mut slopes.policy, &hidden, &policy_gradient);
        add(&mut hidden_gradient, &by_policy, 1.0);
        add(&mut hidden_gradient, &layers.value[0], value_error);
        let hidden_gradient = gated(&hidden_gradient, &hidden);
        let pool_gradient =
            backpropagate_layer(&layers.hidden, &mut slopes.hidden, &pool, &hidden_gradient);

        add(&mut self.empty_gradients[sample.side], &pool_gradient, -POOLING);
        for ((blank, cell), error) in sample.blanks.iter().zip(&cells).zip(move_errors) {
            let gradient = array::from_fn(|n| POOLING * pool_gradient[n] + error * policy[n]);
            self.backpropagate_cell(sample.side, blank, &gated(&gradient, cell));
        }
        [-sample.value * value.ln() - (1.0 - sample.value) * (1.0 - value).ln(), move_loss]
    }

    pub fn gradient(mut self) -> Weights {
        for (side, gradient) in self.empty_gradients.into_iter().enumerate() {
            for blank in self.empty_board {
                self.backpropagate_cell(
                    side,
                    blank,
                    &gated(&gradient, &cell(self.weights, side, blank)),
                );
            }
        }
        self.gradient
    }
}

/// For each cell, its predicted chance of being the best move less the truth; and the loss.
fn move_errors(sample: &TrainingSample, cells: &[Lanes], policy: &Lanes) -> (Vec<f32>, f32) {
    let is_best = |blank: &CellFeatures| blank.is_ranked && Some(blank.cell) == sample.best;
    let Some(best) = sample.blanks.iter().position(is_best) else {
        return (vec![0.0; cells.len()], 0.0);
    };
    let best_logit = dot(&cells[best], policy);
    let odds = |(blank, cell): (&CellFeatures, &Lanes)| {
        if blank.is_ranked {
            (dot(cell, policy) - best_logit).clamp(-30.0, 30.0).exp()
        } else {
            0.0
        }
    };
    let mut errors: Vec<f32> = sample.blanks.iter().zip(cells).map(odds).collect();
    let total: f32 = errors.iter().sum();
    errors.iter_mut().for_each(|odds| *odds /= total);
    errors[best] -= 1.0;
    (errors, total.ln())
}

#[cfg(test)]
mod tests {
    use engine::selfplay::Trainee;

    use super::*;

    #[test]
    fn the_trainer_and_the_engine_agree() {
        // Renju's, so that a mix-up of the sides would show.
        let mut weights =
            Weights::parse(include_bytes!("../../../../engine/src/network/renju.bin")).unwrap();
        // On the engine's fixed-point grid, so that little but the formula can differ.
        weights
            .values_mut()
            .iter_mut()
            .for_each(|weight| *weight = (*weight * 128.0).round() / 128.0);
        let engine = Trainee::renju(&weights);
        let empty_board = engine.views(&[0]).remove(0);
        let (batch, mut compared) = (GradientBatch::new(&weights, &empty_board), 0);
        for seed in 0..4 {
            let (game, _) = engine.game([&engine; 2], 100, 4, seed);
            let cells: Vec<u16> = game.iter().map(|&(cell, _)| cell).collect();
            let views = engine.views(&cells);
            for (ply, blanks) in views.iter().enumerate().filter(|(_, blanks)| !blanks.is_empty()) {
                let trainer = batch.forward(ply % 2, blanks);
                let (value, logits) = engine.evaluate(&cells[..ply]);
                assert!((trainer.value_logit.clamp(-20.0, 20.0) - value).abs() < 0.02, "{value}");
                assert_eq!(trainer.cells.len(), logits.len());
                for (cell, engine) in trainer.cells.iter().zip(logits) {
                    let trainer = dot(cell, &trainer.policy);
                    assert!((trainer - engine).abs() < 0.1, "{trainer} {engine}");
                }
                compared += 1;
            }
        }
        assert!(compared >= 50, "{compared}");
    }
}
