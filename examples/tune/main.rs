//! Tunes `src/search/weights.bin` by self-play. docs/gomoku.md has the recipe.

mod model;
mod train;

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use clap::Parser;
use tictactell::bench::gomoku::self_play;

/// Each move, with the move that the search preferred and its score.
type Game = Vec<(u16, Option<(u16, i32)>)>;

/// One move in so many is a deliberate mistake.
const STRAY: usize = 12;

#[derive(Parser)]
enum Command {
    /// Write games of self-play to standard output, as a line of JSON each
    Play {
        weights: PathBuf,
        #[command(flatten)]
        games: Games,
    },
    /// Fit weights to games, starting at random if the file does not exist
    Train {
        weights: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(long, default_value_t = 4)]
        epochs: usize,
    },
    /// Play each opening with both colours, and print the score of the new weights
    Match {
        new: PathBuf,
        old: PathBuf,
        #[command(flatten)]
        games: Games,
    },
}

#[derive(clap::Args)]
struct Games {
    #[arg(long, default_value_t = 1000)]
    openings: u32,
    /// Positions searched for each move
    #[arg(long, default_value_t = 3000)]
    nodes: u32,
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

impl Games {
    fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.openings).map(|opening| u64::from(self.seed) << 32 | u64::from(opening))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path: &PathBuf| fs::read(path).map_err(|why| format!("{}: {why}", path.display()));
    match Command::parse() {
        Command::Play { weights, games } => {
            let weights = read(&weights)?;
            for seed in games.seeds() {
                let (game, _) = self_play([&weights; 2], games.nodes.into(), STRAY, seed);
                writeln!(io::stdout(), "{}", serde_json::to_string(&game)?)?;
            }
        }
        Command::Train { weights: path, games: files, epochs } => {
            let mut weights = train::random_weights();
            let saved = if path.exists() { read(&path)? } else { Vec::new() };
            for (weight, &bytes) in weights.as_flattened_mut().iter_mut().zip(saved.as_chunks().0) {
                *weight = f32::from_le_bytes(bytes);
            }
            let mut games: Vec<Game> = Vec::new();
            for file in &files {
                for game in serde_json::Deserializer::from_slice(&read(file)?).into_iter() {
                    games.push(game?);
                }
            }
            train::train(&mut weights, &mut games, epochs);
            let bytes = weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
            fs::write(path, bytes.collect::<Vec<u8>>())?;
        }
        Command::Match { new, old, games } => {
            let (new, old) = (read(&new)?, read(&old)?);
            let [mut wins, mut draws, mut losses] = [0; 3];
            for seed in games.seeds() {
                for (seat, players) in [[&new[..], &old], [&old, &new]].into_iter().enumerate() {
                    match self_play(players, games.nodes.into(), 0, seed).1 {
                        Some(winner) if winner == seat => wins += 1,
                        Some(_) => losses += 1,
                        None => draws += 1,
                    }
                }
            }
            writeln!(io::stdout(), "+{wins} ={draws} -{losses}")?;
        }
    }
    Ok(())
}
