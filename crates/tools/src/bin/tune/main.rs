//! Tunes the weights in `crates/engine/src/network/` by self-play. docs/gomoku.md has the recipe.

mod algebra;
mod model;
mod train;
mod trunk;

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use board::Variant;
use clap::{Parser, Subcommand};
use contest::{Fixture, Openings, PairScores, Schedule, Sprt};
use engine::{
    Weights,
    selfplay::{SelfPlayMove, Trainee},
};
use random::SplitMix64;

/// Each move, with the move that the search preferred and its score.
type SelfPlayGame = Vec<SelfPlayMove>;

#[derive(Parser)]
struct TuneArguments {
    /// Play Renju, for which each side has weights of its own
    #[arg(long, global = true)]
    renju: bool,
    #[command(subcommand)]
    command: TuneCommand,
}

#[derive(Subcommand)]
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
        /// The first learning rate
        #[arg(long, default_value_t = 0.004)]
        rate: f32,
    },
    /// Play each opening with both colours, until it is clear whether the new weights are stronger
    Match {
        new: PathBuf,
        old: PathBuf,
        /// The two gains in Elo to tell apart
        #[arg(long, value_name = "LOW,HIGH", default_value = "0,20", allow_hyphen_values = true)]
        sprt: Sprt,
        #[command(flatten)]
        games: GameOptions,
    },
}

#[derive(clap::Args)]
struct GameOptions {
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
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
    let TuneArguments { renju, command } = TuneArguments::parse();
    let variant = if renju { Variant::RENJU } else { Variant::GOMOKU };
    let trainee = |weights: &Weights| Trainee::new(variant, weights);
    match command {
        TuneCommand::Play { weights, games } => {
            let player = trainee(&load(&weights)?);
            for seed in games.seeds() {
                let game = player.game(games.nodes.into(), seed);
                writeln!(io::stdout(), "{}", serde_json::to_string(&game)?)?;
            }
        }
        TuneCommand::Train { weights: path, games: files, epochs, rate } => {
            let mut weights = if path.exists() { load(&path)? } else { train::random_weights() };
            if renju {
                weights.separate_sides();
            }
            let mut games: Vec<SelfPlayGame> = Vec::new();
            for file in &files {
                for game in serde_json::Deserializer::from_slice(&read(file)?).into_iter() {
                    games.push(game?);
                }
            }
            train::train(&trainee(&weights), &mut weights, &mut games, epochs, rate);
            fs::write(path, weights.to_bytes())?;
        }
        TuneCommand::Match { new, old, sprt, games } => {
            let players = [trainee(&load(&new)?), trainee(&load(&old)?)];
            let scores = play_match(&players, variant, sprt, &games);
            let verdict = match sprt.verdict(scores) {
                Some(true) => "stronger",
                Some(false) => "no stronger",
                None => "undecided",
            };
            writeln!(io::stdout(), "{scores}: {verdict}")?;
        }
    }
    Ok(())
}

fn play_match(
    players: &[Trainee; 2],
    variant: Variant,
    sprt: Sprt,
    options: &GameOptions,
) -> PairScores {
    let (openings, mut scores) =
        (Openings::Even { seed: options.seed.into() }, PairScores::default());
    for (games, seed) in Schedule::duel(options.openings).pairs().zip(options.seeds()) {
        let opening = openings.get(games[0].round, games[0].draw, variant);
        let winner = |game: Fixture| {
            let (sides, nodes) = (game.players.map(|it| &players[it]), options.nodes.into());
            Trainee::duel(sides, &opening, nodes, &mut SplitMix64::new(seed))
        };
        scores.add(games.map(winner));
        if sprt.verdict(scores).is_some() {
            break;
        }
    }
    scores
}
