//! Tunes `src/engine/weights.bin` by self-play. docs/gomoku.md has the recipe.

mod model;
mod train;

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use clap::Parser;
use tictactell::bench::gomoku::{SelfPlayMove, Weights, play_weights};

/// Each move, with the move that the search preferred and its score.
type SelfPlayGame = Vec<SelfPlayMove>;

/// One move in so many is a deliberate mistake.
const MISTAKE_PERIOD: usize = 12;

#[derive(Parser)]
enum TuneCommand {
    /// Write games of self-play to standard output, as a line of JSON each
    Play {
        weights: PathBuf,
        #[command(flatten)]
        games: GameOptions,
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
        games: GameOptions,
    },
}

#[derive(clap::Args)]
struct GameOptions {
    #[arg(long, default_value_t = 1000)]
    openings: u32,
    /// Positions searched for each move
    #[arg(long, default_value_t = 3000)]
    nodes: u32,
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

impl GameOptions {
    fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.openings).map(|opening| u64::from(self.seed) << 32 | u64::from(opening))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path: &PathBuf| fs::read(path).map_err(|why| format!("{}: {why}", path.display()));
    let load = |path: &PathBuf| {
        Weights::parse(&read(path)?).map_err(|why| format!("{}: {why}", path.display()))
    };
    match TuneCommand::parse() {
        TuneCommand::Play { weights, games } => {
            let weights = load(&weights)?;
            for seed in games.seeds() {
                let (game, _) =
                    play_weights([&weights; 2], games.nodes.into(), MISTAKE_PERIOD, seed);
                writeln!(io::stdout(), "{}", serde_json::to_string(&game)?)?;
            }
        }
        TuneCommand::Train { weights: path, games: files, epochs } => {
            let start = if path.exists() { load(&path)? } else { train::random_weights() };
            let mut rows = start.values().as_chunks().0.to_vec();
            let mut games: Vec<SelfPlayGame> = Vec::new();
            for file in &files {
                for game in serde_json::Deserializer::from_slice(&read(file)?).into_iter() {
                    games.push(game?);
                }
            }
            train::train(&mut rows, &mut games, epochs);
            fs::write(path, Weights::from_fn(|index| rows.as_flattened()[index]).to_bytes())?;
        }
        TuneCommand::Match { new, old, games } => {
            let (new, old) = (load(&new)?, load(&old)?);
            let [mut wins, mut draws, mut losses] = [0; 3];
            for seed in games.seeds() {
                for (seat, players) in [[&new, &old], [&old, &new]].into_iter().enumerate() {
                    match play_weights(players, games.nodes.into(), 0, seed).1 {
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
