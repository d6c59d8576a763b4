//! Writes `crates/engine/src/opening/book.txt`: Swap2 openings that self-play shows to be even.

use engine::{Weights, selfplay::Trainee};
use rayon::prelude::*;

const OPENINGS: usize = 12;
const GAMES: u32 = 100;
const NODES: u64 = 2000;
/// How many points from a half X's total may stray.
const TOLERANCE: f64 = 7.0;

fn main() {
    print!(
        "{}",
        ["gomoku", "15,15,5,exact", "renju"].into_par_iter().map(book).collect::<String>()
    );
}

fn book(variant: &str) -> String {
    let board = variant.parse().expect("these are variants");
    let engine = Trainee::new(board, &Weights::shipped(board));
    let even = |seed| {
        let (squares, scores) = engine.try_swap2_opening(NODES, seed)?;
        let add = |lead: f64, score| {
            Some(lead + score - 0.5).filter(|lead: &f64| lead.abs() <= TOLERANCE)
        };
        let lead = scores.take(GAMES as usize).try_fold(0.0, add)?;
        Some(format!("{variant} {squares} {:.1}%\n", 50.0 + 100.0 * lead / f64::from(GAMES)))
    };
    (0..).filter_map(even).take(OPENINGS).collect()
}
