//! A teacher's own rulebooks, for `serve` and `play`.

use std::path::PathBuf;

use clap::Args;

use crate::opponent::{InvalidFolder, Roster};

#[derive(Args)]
pub struct Patterns {
    /// A folder of rulebooks, each an opponent named after its file
    #[arg(long, env = "TICTACTELL_PATTERNS", value_name = "DIR")]
    patterns: Option<PathBuf>,
}

impl Patterns {
    pub fn roster(&self) -> Result<Roster, InvalidFolder> {
        match &self.patterns {
            Some(folder) => Roster::built_in().with_folder(folder),
            None => Ok(Roster::built_in()),
        }
    }
}
