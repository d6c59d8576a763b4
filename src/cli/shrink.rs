//! `tictactell shrink`.

use pattern::{Rulebook, format::built_in};
use text::counted;
use workshop::{self, SearchEffort};

use super::{exit::Exit, rewrite::Rewrite};
use crate::judge::Diagnostic;

#[derive(clap::Args)]
pub struct Shrink {
    /// Where the search starts; the same seed and steps give the same list
    #[arg(long, default_value_t = SearchEffort::default().seed)]
    seed: u64,
    /// How many changes to try; the time grows in proportion
    #[arg(long, default_value_t = SearchEffort::default().steps)]
    steps: u64,
    #[command(flatten)]
    rewrite: Rewrite,
}

impl Shrink {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let effort = SearchEffort { seed: self.seed, steps: self.steps };
        self.rewrite.run(
            |given, progress| workshop::shrink(given, &built_in::tiny(), effort, progress),
            summary,
        )
    }
}

fn summary(given: &Rulebook, shrunk: &Rulebook) -> String {
    let found = counted(shrunk.rules().len(), "rule");
    format!("Found a list of {found} that never loses, starting from {}.", given.rules().len())
}
