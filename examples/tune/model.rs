//! The network of `src/engine/network/` in floating point, with its gradient.

use std::array;

use tictactell::bench::gomoku::CellFeatures;

const FEATURES: usize = 496;
const LANES: usize = 16;
const WIDTH: usize = 2 * LANES;
const POOLING: f32 = 1.0 / 16.0;

/// Every layer is as wide as a cell's vector, so the weights are rows of one matrix. These are the
/// first rows of each part. The hidden layer and the policy end in a row for their bias.
const HIDDEN: usize = FEATURES;
const VALUE: usize = HIDDEN + WIDTH + 1;
const POLICY: usize = VALUE + 1;
pub const ROWS: usize = POLICY + WIDTH + 1;

/// How much the value counts against the choice of move.
const VALUE_WEIGHT: f32 = 4.0;

pub type WeightRow = [f32; WIDTH];

pub struct TrainingSample {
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

fn add(to: &mut WeightRow, row: &WeightRow, times: f32) {
    to.iter_mut().zip(row).for_each(|(to, from)| *to += times * from);
}

fn dot(a: &WeightRow, b: &WeightRow) -> f32 {
    let sums: [f32; 8] =
        array::from_fn(|n| (0..WIDTH / 8).map(|m| a[8 * m + n] * b[8 * m + n]).sum());
    sums.iter().sum()
}

/// The same lanes as the other side has them.
fn swapped(row: &WeightRow) -> WeightRow {
    let mut swapped = [0.0; WIDTH];
    swapped[..LANES].copy_from_slice(&row[LANES..]);
    swapped[LANES..].copy_from_slice(&row[..LANES]);
    swapped
}

/// Keeps the part of a gradient that passed through the rectifier.
fn gated(gradient: &WeightRow, output: &WeightRow) -> WeightRow {
    array::from_fn(|n| if output[n] > 0.0 { gradient[n] } else { 0.0 })
}

fn layer(rows: &[WeightRow], inputs: &WeightRow) -> WeightRow {
    let mut outputs = rows[WIDTH];
    rows.iter().zip(inputs).for_each(|(row, &input)| add(&mut outputs, row, input));
    outputs
}

struct Activations {
    cells: Vec<WeightRow>,
    pool: WeightRow,
    hidden: WeightRow,
    value_logit: f32,
    policy: WeightRow,
}

/// The gradient for one batch of samples.
pub struct GradientBatch<'a> {
    weights: &'a [WeightRow],
    gradient: Vec<WeightRow>,
    empty_board: &'a [CellFeatures],
    empty_pool: WeightRow,
    empty_gradient: WeightRow,
}

impl<'a> GradientBatch<'a> {
    pub fn new(weights: &'a [WeightRow], empty_board: &'a [CellFeatures]) -> Self {
        let (gradient, zero) = (vec![[0.0; WIDTH]; ROWS], [0.0; WIDTH]);
        let mut batch =
            Self { weights, gradient, empty_board, empty_pool: zero, empty_gradient: zero };
        for blank in empty_board {
            let cell = batch.cell(blank);
            add(&mut batch.empty_pool, &cell, POOLING);
        }
        batch
    }

    fn cell(&self, (_, _, features): &CellFeatures) -> WeightRow {
        let mut sides = [[0.0; WIDTH]; 2];
        for (side, features) in sides.iter_mut().zip(features.as_chunks::<4>().0) {
            features
                .iter()
                .for_each(|&feature| add(side, &self.weights[usize::from(feature)], 1.0));
        }
        let theirs = swapped(&sides[1]);
        array::from_fn(|n| (sides[0][n] + theirs[n]).max(0.0))
    }

    fn backpropagate_cell(&mut self, (_, _, features): &CellFeatures, gradient: &WeightRow) {
        for (side, features) in
            [*gradient, swapped(gradient)].iter().zip(features.as_chunks::<4>().0)
        {
            features
                .iter()
                .for_each(|&feature| add(&mut self.gradient[usize::from(feature)], side, 1.0));
        }
    }

    /// Returns the gradient of the layer's inputs.
    fn backpropagate_layer(
        &mut self,
        first_row: usize,
        inputs: &WeightRow,
        gradient: &WeightRow,
    ) -> WeightRow {
        for (row, &input) in self.gradient[first_row..].iter_mut().zip(inputs.iter().chain(&[1.0]))
        {
            add(row, gradient, input);
        }
        array::from_fn(|n| dot(&self.weights[first_row + n], gradient))
    }

    fn forward(&self, blanks: &[CellFeatures]) -> Activations {
        let cells: Vec<WeightRow> = blanks.iter().map(|blank| self.cell(blank)).collect();
        let mut pool = self.empty_pool.map(|lane| -lane);
        cells.iter().for_each(|cell| add(&mut pool, cell, POOLING));
        let hidden = layer(&self.weights[HIDDEN..], &pool).map(|unit| unit.max(0.0));
        let (value_logit, policy) =
            (dot(&self.weights[VALUE], &hidden), layer(&self.weights[POLICY..], &hidden));
        Activations { cells, pool, hidden, value_logit, policy }
    }

    pub fn add_sample(&mut self, sample: &TrainingSample) -> CrossEntropy {
        let Activations { cells, pool, hidden, value_logit, policy } = self.forward(&sample.blanks);
        let value = sigmoid(value_logit).clamp(1e-6, 1.0 - 1e-6);
        let (move_errors, move_loss) = move_errors(sample, &cells, &policy);

        let mut policy_gradient = [0.0; WIDTH];
        cells.iter().zip(&move_errors).for_each(|(cell, &by)| add(&mut policy_gradient, cell, by));
        let mut hidden_gradient = self.backpropagate_layer(POLICY, &hidden, &policy_gradient);
        let value_error = VALUE_WEIGHT * (value - sample.value);
        add(&mut self.gradient[VALUE], &hidden, value_error);
        add(&mut hidden_gradient, &self.weights[VALUE], value_error);
        let pool_gradient =
            self.backpropagate_layer(HIDDEN, &pool, &gated(&hidden_gradient, &hidden));
        add(&mut self.empty_gradient, &pool_gradient, -POOLING);
        for ((blank, cell), error) in sample.blanks.iter().zip(&cells).zip(move_errors) {
            let gradient = array::from_fn(|n| POOLING * pool_gradient[n] + error * policy[n]);
            self.backpropagate_cell(blank, &gated(&gradient, cell));
        }
        [-sample.value * value.ln() - (1.0 - sample.value) * (1.0 - value).ln(), move_loss]
    }

    pub fn gradient(mut self) -> Vec<WeightRow> {
        for blank in self.empty_board {
            self.backpropagate_cell(blank, &gated(&self.empty_gradient, &self.cell(blank)));
        }
        self.gradient
    }
}

/// For each cell, its predicted chance of being the best move less the truth; and the loss.
fn move_errors(
    sample: &TrainingSample,
    cells: &[WeightRow],
    policy: &WeightRow,
) -> (Vec<f32>, f32) {
    let is_best =
        |&(cell, is_candidate, _): &CellFeatures| is_candidate && Some(cell) == sample.best;
    let Some(best) = sample.blanks.iter().position(is_best) else {
        return (vec![0.0; cells.len()], 0.0);
    };
    let best_logit = dot(&cells[best], policy);
    let odds = |(blank, cell): (&CellFeatures, &WeightRow)| {
        if blank.1 { (dot(cell, policy) - best_logit).clamp(-30.0, 30.0).exp() } else { 0.0 }
    };
    let mut errors: Vec<f32> = sample.blanks.iter().zip(cells).map(odds).collect();
    let total: f32 = errors.iter().sum();
    errors.iter_mut().for_each(|odds| *odds /= total);
    errors[best] -= 1.0;
    (errors, total.ln())
}

#[cfg(test)]
mod tests {
    use tictactell::bench::gomoku::{Weights, evaluate, play_weights, views};

    use super::*;

    #[test]
    fn the_trainer_and_the_engine_agree() {
        // Weights on the engine's fixed-point grid, so that little but the formula can differ.
        let shipped = Weights::shipped();
        let weights = Weights::from_fn(|index| (shipped.values()[index] * 128.0).round() / 128.0);
        let (rows, rest) = weights.values().as_chunks();
        assert_eq!((rows.len(), rest.len()), (ROWS, 0));
        let empty_board = views(&[0]).remove(0);
        let (batch, mut compared) = (GradientBatch::new(rows, &empty_board), 0);
        for seed in 0..4 {
            let (game, _) = play_weights([&weights; 2], 100, 4, seed);
            let cells: Vec<u16> = game.iter().map(|&(cell, _)| cell).collect();
            for (ply, blanks) in
                views(&cells).iter().enumerate().filter(|(_, blanks)| !blanks.is_empty())
            {
                let (trainer, (value, logits)) =
                    (batch.forward(blanks), evaluate(&weights, &cells[..ply]));
                assert!(
                    (trainer.value_logit - value).abs() < 0.02,
                    "{} {value}",
                    trainer.value_logit
                );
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
