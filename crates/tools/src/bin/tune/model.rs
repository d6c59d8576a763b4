//! The network's layers in floating point, and the gradient of its loss.

use board::Variant;
use engine::{
    Weights,
    selfplay::{HIDDEN, LEAK, Layers, POOLED, PositionFeatures, leaky},
};

use crate::{
    algebra::{add, backpropagate_layer, dot, gated, layer, sigmoid},
    trunk::{Joined, Trunk},
};

/// How much the value counts against the choice of move.
const VALUE_WEIGHT: f32 = 4.0;
/// The greatest rise or fall that is learnt, in logits.
const MAX_SWING: f32 = 2.0;

type MoveErrors = [f32; Variant::GOMOKU.area()];

pub struct TrainingSample {
    pub position: PositionFeatures,
    /// The mover's expected share of the point.
    pub value: f32,
    /// The search's own score, as a logit.
    pub searched: f32,
    pub best: Option<u16>,
}

/// The cross-entropy of the value and of the move.
pub type CrossEntropy = [f32; 2];

struct Activations {
    pool: Joined,
    hidden: [f32; HIDDEN],
    deep: [f32; HIDDEN],
    outputs: [f32; 3],
    policy: Joined,
}

/// The gradient for one batch of samples.
pub struct GradientBatch<'a> {
    weights: &'a Weights,
    trunk: Trunk<'a>,
    gradient: Weights,
    /// By the side to move: the empty board, its sums, and their gradient.
    empty: [(&'a PositionFeatures, Joined, Joined); 2],
}

impl<'a> GradientBatch<'a> {
    pub fn new(weights: &'a Weights, empty_boards: &'a [PositionFeatures; 2]) -> Self {
        let (mut trunk, mut gradient) = (Trunk::new(weights), weights.clone());
        gradient.values_mut().fill(0.0);
        let empty = empty_boards.each_ref().map(|board| (board, trunk.forward(board), [0.0; _]));
        Self { weights, trunk, gradient, empty }
    }

    fn forward(&mut self, position: &PositionFeatures) -> Activations {
        let Layers { hidden, deep, outputs, policy } = &self.weights.side(position.side).layers;
        let mut pool = self.trunk.forward(position);
        add(&mut pool, &self.empty[position.side].1, -1.0);
        let hidden = layer(hidden, &pool).map(leaky);
        let deep = layer(deep, &hidden).map(leaky);
        let outputs = outputs.each_ref().map(|it| dot(&it[0], &hidden) + dot(&it[1], &deep));
        Activations { pool, hidden, deep, outputs, policy: layer(policy, &hidden) }
    }

    pub fn add_sample(&mut self, sample: &TrainingSample) -> CrossEntropy {
        let (position, side) = (&sample.position, sample.position.side);
        let Activations { pool, hidden, deep, outputs, policy } = self.forward(position);
        let value = sigmoid(outputs[0]).clamp(1e-6, 1.0 - 1e-6);
        let value_error = VALUE_WEIGHT * (value - sample.value);
        let (move_errors, policy_gradient, move_loss) = self.move_errors(sample, &policy);
        let swing = (sample.searched - outputs[0]).clamp(-MAX_SWING, MAX_SWING);
        let errors = [value_error, outputs[1] - swing.max(0.0), outputs[2] - (-swing).max(0.0)];

        let (layers, slopes) =
            (&self.weights.side(side).layers, &mut self.gradient.side_mut(side).layers);
        for ([by_hidden, by_deep], error) in slopes.outputs.iter_mut().zip(errors) {
            add(by_hidden, &hidden, error);
            add(by_deep, &deep, error);
        }
        let [by_hidden, by_deep] = &layers.outputs[0];
        let deep_gradient = gated(by_deep.map(|weight| weight * value_error), &deep, LEAK);
        let mut hidden_gradient =
            backpropagate_layer(&layers.deep, &mut slopes.deep, &hidden, &deep_gradient);
        let by_policy =
            backpropagate_layer(&layers.policy, &mut slopes.policy, &hidden, &policy_gradient);
        add(&mut hidden_gradient, &by_policy, 1.0);
        add(&mut hidden_gradient, by_hidden, value_error);
        let hidden_gradient = gated(hidden_gradient, &hidden, LEAK);
        let pool_gradient =
            backpropagate_layer(&layers.hidden, &mut slopes.hidden, &pool, &hidden_gradient);

        add(&mut self.empty[side].2, &pool_gradient, -1.0);
        self.trunk.backward(position, &pool_gradient, (&policy, &move_errors), &mut self.gradient);
        [-sample.value * value.ln() - (1.0 - sample.value) * (1.0 - value).ln(), move_loss]
    }

    /// For each cell, its predicted chance of being the best move less the truth; the gradient of
    /// `policy`; and the loss.
    fn move_errors(&self, sample: &TrainingSample, policy: &Joined) -> (MoveErrors, Joined, f32) {
        let (mut errors, mut gradient): (MoveErrors, _) = ([0.0; _], [0.0; POOLED]);
        let ranked = sample.position.blanks.iter().enumerate().filter(|(_, blank)| blank.is_ranked);
        let moves: Vec<_> =
            ranked.map(|(index, blank)| (blank.cell, self.trunk.at(index, blank))).collect();
        let Some((best, best_lanes)) = moves.iter().find(|(cell, _)| Some(*cell) == sample.best)
        else {
            return (errors, gradient, 0.0);
        };
        let best_logit = dot(best_lanes, policy);
        for (cell, lanes) in &moves {
            let odds = (dot(lanes, policy) - best_logit).clamp(-30.0, 30.0).exp();
            errors[usize::from(*cell)] = odds;
        }
        let total: f32 = errors.iter().sum();
        errors.iter_mut().for_each(|odds| *odds /= total);
        errors[usize::from(*best)] -= 1.0;
        moves
            .iter()
            .for_each(|(cell, lanes)| add(&mut gradient, lanes, errors[usize::from(*cell)]));
        (errors, gradient, total.ln())
    }

    pub fn gradient(mut self) -> Weights {
        for (board, _, gradient) in &self.empty {
            self.trunk.forward(board);
            self.trunk.backward(board, gradient, (&[0.0; _], &[0.0; _]), &mut self.gradient);
        }
        self.gradient
    }
}

#[cfg(test)]
mod tests {
    use engine::selfplay::Trainee;

    use super::*;
    use crate::train::empty_boards;

    /// Renju's, so that a mix-up of the sides would show.
    fn weights() -> Weights {
        let mut weights = Weights::shipped(Variant::RENJU);
        // On the engine's fixed-point grid, so that little but the formula can differ.
        weights.values_mut().iter_mut().for_each(|it| *it = (*it * 128.0).round() / 128.0);
        weights
    }

    /// The moves before each position of a quick game that the network would be asked about.
    fn positions(engine: &Trainee, seed: u64) -> Vec<(Vec<u16>, PositionFeatures)> {
        let cells: Vec<u16> = engine.game(100, seed).iter().map(|&(cell, _)| cell).collect();
        let positions = engine.features(&cells).into_iter().enumerate();
        positions.filter_map(|(ply, position)| Some((cells[..ply].to_vec(), position?))).collect()
    }

    #[test]
    fn the_trainer_and_the_engine_agree() {
        let weights = weights();
        let engine = Trainee::new(Variant::RENJU, &weights);
        let empty_boards = empty_boards(&engine);
        let mut batch = GradientBatch::new(&weights, &empty_boards);
        let positions: Vec<_> = (0..4).flat_map(|seed| positions(&engine, seed)).collect();
        assert!(positions.len() >= 50, "{}", positions.len());
        for (cells, position) in positions {
            let (trainer, (value, logits)) = (batch.forward(&position), engine.evaluate(&cells));
            assert!((trainer.outputs[0].clamp(-20.0, 20.0) - value).abs() < 0.02, "{value}");
            assert_eq!(position.blanks.len(), logits.len());
            for (index, (blank, engine)) in position.blanks.iter().zip(logits).enumerate() {
                let trainer = dot(&batch.trunk.at(index, blank), &trainer.policy);
                assert!((trainer - engine).abs() < 0.1, "{trainer} {engine}");
            }
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        const STEP: f32 = 2e-4;
        let weights = Weights::shipped(Variant::RENJU);
        let engine = Trainee::new(Variant::RENJU, &weights);
        let empty_boards = empty_boards(&engine);
        let sample = |(_, position): (_, PositionFeatures)| {
            let best = position.blanks.iter().find(|it| it.is_ranked).map(|it| it.cell);
            TrainingSample { position, value: 0.4, searched: 0.0, best }
        };
        let samples: Vec<_> = positions(&engine, 0).into_iter().take(4).map(sample).collect();
        let descend = |weights: &Weights| {
            let mut batch = GradientBatch::new(weights, &empty_boards);
            let losses = samples.iter().map(|sample| batch.add_sample(sample));
            let loss: f32 = losses.map(|[value, choice]| VALUE_WEIGHT * value + choice).sum();
            (loss, batch.gradient())
        };
        let (_, gradient) = descend(&weights);
        let steep = gradient.values().iter().enumerate().filter(|(_, slope)| slope.abs() > 1.0);
        let (mut tried, mut agreed) = (0, 0);
        for (index, &slope) in steep.step_by(8) {
            let [below, above] = [-STEP, STEP].map(|step| {
                let mut weights = weights.clone();
                weights.values_mut()[index] += step;
                descend(&weights).0
            });
            tried += 1;
            agreed += usize::from(((above - below) / (2.0 * STEP) / slope - 1.0).abs() < 0.1);
        }
        // A step may cross a corner, and the rise and the fall have a loss of their own.
        assert!(tried >= 30 && agreed * 100 >= tried * 85, "{agreed} of {tried}");
    }
}
