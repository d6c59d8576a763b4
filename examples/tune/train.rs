//! Fits the weights to games of self-play.

use std::hash::{DefaultHasher, Hash, Hasher};

use tictactell::bench::gomoku::views;

use crate::{
    Game,
    model::{Batch, Lesson, ROWS, Row, sigmoid},
};

/// The score that multiplies the odds of winning by e.
const NAT: f32 = 128.0;
const PROVED: i32 = 28_000;
/// How much of a position's value comes from the positions after it, rather than its own search.
const HINDSIGHT: f32 = 0.7;
const GAMES_PER_SHUFFLE: usize = 400;
const BATCH: usize = 256;
const RATE: f32 = 0.006;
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

pub fn random_weights() -> Vec<Row> {
    let weight = |row, lane| (hash((row, lane)) % 2001) as f32 / 1e4 - 0.1;
    (0..ROWS).map(|row| std::array::from_fn(|lane| weight(row, lane))).collect()
}

fn lessons(game: &Game) -> Vec<Lesson> {
    let cells: Vec<u16> = game.iter().map(|&(cell, _)| cell).collect();
    let (mut lessons, mut later) = (Vec::new(), None);
    for (&(played, searched), blanks) in game.iter().zip(views(&cells)).rev() {
        let Some((best, score)) = searched else { break };
        let own = sigmoid(score as f32 / NAT);
        // What followed says nothing of a position in which the best move was not played.
        let value = match later {
            Some(later) if played == best && score.abs() < PROVED => {
                own + HINDSIGHT * (later - own)
            }
            _ => own,
        };
        later = Some(1.0 - value);
        if !blanks.is_empty() {
            lessons.push(Lesson { blanks, value, best: (score > -PROVED).then_some(best) });
        }
    }
    lessons
}

/// Adam, with weight decay and a rate that falls to nothing.
pub fn train(weights: &mut [Row], games: &mut [Game], epochs: usize) {
    let empty_board = views(&[0]).remove(0);
    let mut moments = vec![(0.0_f32, 0.0_f32); weights.as_flattened().len()];
    let (mut steps, mut games_left) = (0, epochs * games.len());
    let all_games = games_left as f32;
    for epoch in 1..=epochs {
        shuffle(games, epoch);
        let (mut losses, mut count) = ([0.0_f64; 2], 0);
        for games in games.chunks(GAMES_PER_SHUFFLE) {
            let mut lessons: Vec<Lesson> = games.iter().flat_map(lessons).collect();
            shuffle(&mut lessons, games_left);
            let rate = RATE * games_left as f32 / all_games;
            games_left -= games.len();
            count += lessons.len();
            for lessons in lessons.chunks(BATCH) {
                let mut batch = Batch::new(weights, &empty_board);
                for loss in lessons.iter().map(|lesson| batch.learn(lesson)) {
                    losses.iter_mut().zip(loss).for_each(|(sum, loss)| *sum += f64::from(loss));
                }
                let gradient = batch.gradient();
                steps += 1;
                let rate = rate * (steps as f32 / 100.0).min(1.0);
                let state = weights.as_flattened_mut().iter_mut().zip(&mut moments);
                for ((weight, (mean, square)), slope) in state.zip(gradient.as_flattened()) {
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
