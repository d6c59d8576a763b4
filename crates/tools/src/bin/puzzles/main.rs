//! Adds puzzles to `puzzles/gomoku.txt` until it has enough of each kind. It removes none, since a
//! puzzle's id must always mean the same position.

mod finder;

use std::{
    collections::{HashMap, HashSet},
    error::Error,
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use clap::Parser;
use rayon::prelude::*;

use self::finder::{PuzzleLine, find};

const GAMES_AT_ONCE: usize = 64;

#[derive(Parser)]
struct Arguments {
    file: PathBuf,
    /// Puzzles for each length, by fours alone and again with threes
    #[arg(long, default_value_t = 32)]
    each: usize,
    /// The seed of the first game
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// The most games to play
    #[arg(long, default_value_t = 20_000)]
    games: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { file: path, each, seed, games } = Arguments::parse();
    let mut file = File::options().create(true).append(true).open(&path)?;
    let kind = |puzzle: &PuzzleLine| (puzzle.win_in(), puzzle.is_by_fours());
    // A win in two is an open four, so it has no threes.
    let kinds = (2..=7).flat_map(|win_in| [(win_in, true), (win_in, win_in == 2)]);
    let mut wanted: HashMap<_, _> = kinds.map(|kind| (kind, each)).collect();
    let mut seen = HashSet::new();
    let mut admit = |puzzle: &PuzzleLine, wanted: &mut HashMap<_, usize>| {
        let is_new = seen.insert(puzzle.canonical_form());
        let left = wanted.get_mut(&kind(puzzle)).filter(|left| is_new && **left > 0);
        left.map(|left| *left -= 1).is_some()
    };
    for line in fs::read_to_string(&path)?.lines().filter(|line| !line.starts_with('#')) {
        admit(&PuzzleLine::parse(line).ok_or(format!("not a puzzle: {line}"))?, &mut wanted);
    }

    let seeds: Vec<u32> = (seed..seed.saturating_add(games)).collect();
    for seeds in seeds.chunks(GAMES_AT_ONCE) {
        if wanted.values().all(|&left| left == 0) {
            return Ok(());
        }
        for puzzles in seeds.par_iter().map(|&seed| find(seed)).collect::<Vec<_>>() {
            // Two puzzles from one game would give each other away.
            if let Some(puzzle) = puzzles.iter().find(|puzzle| admit(puzzle, &mut wanted)) {
                writeln!(file, "{puzzle}")?;
            }
        }
    }
    match wanted.values().sum() {
        0 => Ok(()),
        missing @ 1_usize.. => Err(format!("{missing} are missing: try other seeds").into()),
    }
}
