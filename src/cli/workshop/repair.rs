use super::{
    Status,
    output::{Failure, counted},
    rewrite::Rewrite,
};
use crate::{pattern::Rulebook, workshop};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    rewrite: Rewrite,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.rewrite.run(workshop::repair, summary)
}

fn summary(given: &Rulebook, repaired: &Rulebook) -> String {
    match repaired.rules().len().saturating_sub(given.rules().len()) {
        0 => "It never loses as it is, so no rule was inserted.".into(),
        added => format!("Inserted {}, marked as new. It now never loses.", counted(added, "rule")),
    }
}
