use super::{
    Status,
    output::{Failure, counted},
    rewrite::Rewrite,
};
use crate::{
    pattern::Rulebook,
    workshop::{self, SearchEffort},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the search starts; the same seed and steps give the same list
    #[arg(long, default_value_t = SearchEffort::default().seed)]
    seed: u64,
    /// How many changes to try; the time grows in proportion
    #[arg(long, default_value_t = SearchEffort::default().steps)]
    steps: u64,
    #[command(flatten)]
    rewrite: Rewrite,
}

pub fn run(&Arguments { seed, steps, ref rewrite }: &Arguments) -> Result<Status, Failure> {
    rewrite.run(
        |given, progress| workshop::shrink(given, SearchEffort { seed, steps }, progress),
        summary,
    )
}

fn summary(given: &Rulebook, shrunk: &Rulebook) -> String {
    let found = counted(shrunk.rules().len(), "rule");
    format!("Found a list of {found} that never loses, starting from {}.", given.rules().len())
}
