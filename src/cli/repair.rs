//! `tictactell repair`.

use pattern::{Rulebook, format::built_in};
use text::counted;

use super::{exit::Exit, rewrite::Rewrite};
use crate::judge::Diagnostic;

#[derive(clap::Args)]
pub struct Repair {
    #[command(flatten)]
    rewrite: Rewrite,
}

impl Repair {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        self.rewrite
            .run(|given, progress| workshop::repair(given, &built_in::tiny(), progress), summary)
    }
}

fn summary(given: &Rulebook, repaired: &Rulebook) -> String {
    match repaired.rules().len().saturating_sub(given.rules().len()) {
        0 => "It never loses as it is, so no rule was inserted.".into(),
        added => format!("Inserted {}, marked as new. It now never loses.", counted(added, "rule")),
    }
}
