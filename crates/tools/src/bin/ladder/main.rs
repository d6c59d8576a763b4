//! Measures each level against the one below it, and level 1 against the rulebooks.

mod contestant;

use std::{
    error::Error,
    time::{Duration, Instant},
};

use board::{Mark, Position, Variant};
use clap::Parser;
use contest::{Fixture, Openings, PairScores, Schedule};
use engine::Engine;
use rayon::prelude::*;

use self::contestant::Contestant;

#[derive(Parser)]
struct Arguments {
    /// Levels or built-in rulebooks
    #[arg(value_name = "FIRST:SECOND", default_values = [
        "novice:random", "1:random", "1:novice", "1:threats",
        "2:1", "3:2", "4:3", "5:4", "6:5", "7:6", "8:7",
    ])]
    pairs: Vec<String>,
    #[arg(long, default_value = "gomoku")]
    variant: Variant,
    /// Games for each pair, with the colours alternating
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// Begin from even openings instead of the empty board
    #[arg(long)]
    openings: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { pairs, variant, games, openings } = Arguments::parse();
    let openings = if openings { Openings::Even { seed: 0 } } else { Openings::None };
    let rounds: Vec<_> = Schedule::duel(games.div_ceil(2)).pairs().collect();
    for pair in &pairs {
        let (first, second) = pair.split_once(':').ok_or("write a pair as 3:2 or 1:threats")?;
        let contestants = [Contestant::named(first, variant)?, Contestant::named(second, variant)?];
        let play_round = |games: &[Fixture; 2]| {
            let start = Position::start(variant).after(&openings.get(
                games[0].round,
                games[0].draw,
                variant,
            ));
            let start = start.expect("openings are legal");
            games.map(|game| play(&contestants, game, start.clone()))
        };
        let (mut scores, mut times) = (PairScores::default(), Vec::new());
        for results in rounds.par_iter().map(play_round).collect::<Vec<_>>() {
            scores.add(results.each_ref().map(|(winner, _)| *winner));
            times.extend(results.into_iter().flat_map(|(_, times)| times));
        }
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!("{pair}: {scores}; a move takes {median:.1?}, and 99 in 100 at most {slow:.1?}");
    }
    Ok(())
}

/// The winner, and how long each of the first contestant's moves took.
fn play(
    contestants: &[Contestant; 2],
    game: Fixture,
    mut position: Position,
) -> (Option<Mark>, Vec<Duration>) {
    let (mut engine, mut times) = (Engine::default(), Vec::new());
    while let Some(turn) = position.turn() {
        let (contestant, started) = (&contestants[game.players[turn as usize]], Instant::now());
        let cell = contestant.choose(&position, game.index as u32, &mut engine);
        times.extend((turn == game.first).then(|| started.elapsed()));
        position.play(cell.expect("an unfinished game has a move")).expect("moves are legal");
    }
    (position.winner(), times)
}
