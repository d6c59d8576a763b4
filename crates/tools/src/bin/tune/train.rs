//! Fits the weights to games of self-play.

use std::hash::{DefaultHasher, Hash, Hasher};

use engine::{Weights, selfplay::Trainee};

use crate::{
    SelfPlayGame,
    model::{GradientBatch, TrainingSample, sigmoid},
};

/// The score that multiplies the odds of winning by e.
const LOGIT_SCALE: f32 = 128.0;
const PROVED: i32 = 28_000;
/// How much of a position's value comes from the positions after it, rather than its own search.
const TD_LAMBDA: f32 = 0.7;
const GAMES_PER_SHUFFLE: usize = 400;
const BATCH: usize = 512;
const DECAY: f32 = 0.01;

fn hash(of: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish()
}

fn shuffle<T>(items: &mut [T], seed: usize) {
    for last in 1..items.len() {
        items.swap(last, hash((seed, last)) as usize % (last + 1));
    }
}

pub fn random_weights() -> Weights {
    let mut weights = Weights::zeros();
    for (index, weight) in weights.values_mut().iter_mut().enumerate() {
        *weight = (hash(index) % 2001) as f32 / 1e4 - 0.1;
    }
    weights
}

fn samples(trainee: &Trainee, game: &SelfPlayGame) -> Vec<TrainingSample> {
    let cells: Vec<u16> = game.iter().map(|&(cell, _)| cell).collect();
    let (mut samples, mut later) = (Vec::new(), None);
    for (ply, (&(played, searched), blanks)) in
        game.iter().zip(trainee.views(&cells)).enumerate().rev()
    {
        let Some((best, score)) = searched else { break };
        let own = sigmoid(score as f32 / LOGIT_SCALE);
        // What followed says nothing of a position in which the best move was not played.
        let value = match later {
            Some(later) if played == best && score.abs() < PROVED => {
                own + TD_LAMBDA * (later - own)
            }
            _ => own,
        };
        later = Some(1.0 - value);
        if !blanks.is_empty() {
            let best = (score > -PROVED).then_some(best);
            samples.push(TrainingSample { side: ply % 2, blanks, value, best });
        }
    }
    samples
}

/// Adam, with weight decay and a rate that falls to nothing.
pub fn train(
    trainee: &Trainee,
    weights: &mut Weights,
    games: &mut [SelfPlayGame],
    epochs: usize,
    first_rate: f32,
) {
    let empty_board = trainee.views(&[0]).remove(0);
    let mut moments = vec![(0.0_f32, 0.0_f32); weights.values().len()];
    let (mut steps, mut games_left) = (0, epochs * games.len());
    let all_games = games_left as f32;
    for epoch in 1..=epochs {
        shuffle(games, epoch);
        let (mut losses, mut count) = ([0.0_f64; 2], 0);
        for games in games.chunks(GAMES_PER_SHUFFLE) {
            let mut samples: Vec<TrainingSample> =
                games.iter().flat_map(|game| samples(trainee, game)).collect();
            shuffle(&mut samples, games_left);
            let rate = first_rate * games_left as f32 / all_games;
            games_left -= games.len();
            count += samples.len();
            for samples in samples.chunks(BATCH) {
                let mut batch = GradientBatch::new(weights, &empty_board);
                for loss in samples.iter().map(|sample| batch.add_sample(sample)) {
                    losses.iter_mut().zip(loss).for_each(|(sum, loss)| *sum += f64::from(loss));
                }
                let gradient = batch.gradient();
                steps += 1;
                let rate = rate * (steps as f32 / 100.0).min(1.0);
                let state = weights.values_mut().iter_mut().zip(&mut moments);
                for ((weight, (mean, square)), slope) in state.zip(gradient.values()) {
                    // The tiny terms keep unused weights clear of slow subnormal numbers.
                    *mean += 0.1 * (slope + 1e-12 - *mean);
                    *square += 0.005 * (slope * slope + 1e-6 - *square);
                    *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
                }
            }
        }
        let [value, choice] = losses.map(|sum| sum / count as f64);
        eprintln!("epoch {epoch}: {count} positions, value loss {value:.4}, move loss {choice:.4}");
    }
}
