//! Measures each level against the one below it, and level 1 against two rulebooks.

mod pairing;

use std::error::Error;

use clap::Parser;
use rayon::prelude::*;

use self::pairing::Pairing;

#[derive(Parser)]
struct Arguments {
    /// Levels or built-in rulebooks
    #[arg(value_name = "FIRST:SECOND", default_values = [
        "1:random", "1:threats", "2:1", "3:2", "4:3", "5:4", "6:5", "7:6", "8:7",
    ])]
    pairs: Vec<String>,
    #[arg(long, default_value = "gomoku")]
    variant: String,
    /// Games for each pair, with the colours alternating
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..))]
    games: u32,
    /// Begin from even openings instead of the empty board
    #[arg(long)]
    openings: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { pairs, variant, games, openings } = Arguments::parse();
    for pair in &pairs {
        let names = pair.split_once(':').ok_or("write a pair as 3:2 or 1:threats")?;
        let pairing = Pairing::new(&variant, names.into(), openings)?;
        let results: Vec<_> = (0..games).into_par_iter().map(|game| pairing.play(game)).collect();

        let points = || results.iter().map(|result| result.points);
        let mean = points().sum::<f64>() / f64::from(games);
        let variance =
            points().map(|point| (point - mean).powi(2)).sum::<f64>() / f64::from(games - 1);
        let margin = 1.96 * (variance / f64::from(games)).sqrt();
        let mut times: Vec<_> = results.iter().flat_map(|result| &result.move_times).collect();
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!(
            "{pair}: {:.1}% ± {:.1}; a move takes {median:.1?}, and 99 in 100 at most {slow:.1?}",
            100.0 * mean,
            100.0 * margin
        );
    }
    Ok(())
}
