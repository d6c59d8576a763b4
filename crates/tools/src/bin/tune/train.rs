//! Fits the weights to games of self-play.

use engine::{
    Weights,
    selfplay::{PositionFeatures, Trainee},
};
use random::SplitMix64;
use rayon::prelude::*;

use crate::{
    SelfPlayGame,
    algebra::{add, sigmoid},
    model::{CrossEntropy, GradientBatch, TrainingSample},
};

/// The score that multiplies the odds of winning by e.
const LOGIT_SCALE: f32 = 128.0;
const PROVED: i32 = 28_000;
/// How much of a position's value comes from the positions after it, rather than its own search.
const TD_LAMBDA: f32 = 0.7;
const GAMES_PER_SHUFFLE: usize = 1000;
const BATCH: usize = 1024;
const DECAY: f32 = 0.01;

fn shuffle<T>(items: &mut [T], rng: &mut SplitMix64) {
    for last in 1..items.len() {
        items.swap(last, rng.below(last + 1));
    }
}

pub fn random_weights() -> Weights {
    let (mut weights, mut rng) = (Weights::zeros(), SplitMix64::new(0));
    weights.values_mut().fill_with(|| rng.below(2001) as f32 / 1e4 - 0.1);
    weights
}

fn samples(trainee: &Trainee, game: &SelfPlayGame) -> Vec<TrainingSample> {
    let cells: Vec<u16> = game.iter().map(|&(cell, _)| cell).collect();
    let (mut samples, mut later) = (Vec::new(), None);
    for (&(played, searched), position) in game.iter().zip(trainee.features(&cells)).rev() {
        let Some((best, score)) = searched else { break };
        let searched = score as f32 / LOGIT_SCALE;
        let own = sigmoid(searched);
        // What followed says nothing of a position in which the best move was not played.
        let value = match later {
            Some(later) if played == best && score.abs() < PROVED => {
                own + TD_LAMBDA * (later - own)
            }
            _ => own,
        };
        later = Some(1.0 - value);
        let best = (score > -PROVED).then_some(best);
        samples.extend(position.map(|position| TrainingSample { position, value, searched, best }));
    }
    samples
}

/// For each side to move.
pub fn empty_boards(trainee: &Trainee) -> [PositionFeatures; 2] {
    [0, 1].map(|side| {
        let board = trainee.features(&[0]).remove(0).expect("an empty board has no threats");
        PositionFeatures { side, ..board }
    })
}

/// Adam, with weight decay.
struct Optimiser {
    /// For each weight, the running means of its slope and of that squared.
    moments: Vec<(f32, f32)>,
    steps: u32,
}

impl Optimiser {
    fn step(&mut self, weights: &mut Weights, slopes: &[f32], rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / 200.0).min(1.0);
        let state = weights.values_mut().iter_mut().zip(&mut self.moments);
        for ((weight, (mean, square)), slope) in state.zip(slopes) {
            // The tiny term keeps unused weights clear of slow subnormal numbers, and the other keeps
            // those of rare lines from leaping at each sample.
            *mean += 0.1 * (slope + 1e-12 - *mean);
            *square += 0.005 * (slope * slope + 0.3 - *square);
            *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
        }
    }
}

/// The slope for each weight, and the summed losses. The number of cores does not change them.
fn gradient(
    weights: &Weights,
    empty_boards: &[PositionFeatures; 2],
    samples: &[TrainingSample],
) -> (Vec<f32>, CrossEntropy) {
    let share = |samples: &[TrainingSample]| {
        let (mut batch, mut losses) = (GradientBatch::new(weights, empty_boards), [0.0; 2]);
        samples.iter().for_each(|sample| add(&mut losses, &batch.add_sample(sample), 1.0));
        (batch.gradient(), losses)
    };
    let (mut slopes, mut losses) = (vec![0.0; weights.values().len()], [0.0; 2]);
    for (gradient, loss) in samples.par_chunks(BATCH / 4).map(share).collect::<Vec<_>>() {
        slopes.iter_mut().zip(gradient.values()).for_each(|(sum, slope)| *sum += slope);
        add(&mut losses, &loss, 1.0);
    }
    (slopes, losses)
}

/// The rate falls evenly to nothing.
pub fn train(
    trainee: &Trainee,
    weights: &mut Weights,
    games: &mut [SelfPlayGame],
    epochs: usize,
    first_rate: f32,
) {
    let (empty_boards, mut rng) = (empty_boards(trainee), SplitMix64::new(0));
    let mut optimiser = Optimiser { moments: vec![(0.0, 0.0); weights.values().len()], steps: 0 };
    let all_games = epochs * games.len();
    let mut games_left = all_games;
    for epoch in 1..=epochs {
        shuffle(games, &mut rng);
        let (mut losses, mut count) = ([0.0_f64; 2], 0);
        for games in games.chunks(GAMES_PER_SHUFFLE) {
            let mut samples: Vec<_> =
                games.par_iter().flat_map_iter(|game| samples(trainee, game)).collect();
            shuffle(&mut samples, &mut rng);
            let rate = first_rate * games_left as f32 / all_games as f32;
            games_left -= games.len();
            count += samples.len();
            for samples in samples.chunks(BATCH) {
                let (slopes, loss) = gradient(weights, &empty_boards, samples);
                losses.iter_mut().zip(loss).for_each(|(sum, loss)| *sum += f64::from(loss));
                optimiser.step(weights, &slopes, rate);
            }
        }
        let [value, choice] = losses.map(|sum| sum / count as f64);
        eprintln!("epoch {epoch}: {count} positions, value loss {value:.4}, move loss {choice:.4}");
    }
}
