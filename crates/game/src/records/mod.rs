//! Games as other programs write them: move strings, Piskvork files and SGF.

mod error;
mod move_string;
mod piskvork;
mod rule;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

use std::path::Path;

use board::{Cell, Mark, Variant};
pub use error::{InvalidRecord, NeedsSgf};
use serde::Deserialize;
pub use sgf::Annotation;

use self::transcript::Transcript;
use super::{Ending, Game, Setup};

/// A game's moves, and what a file says beside them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub variant: Variant,
    pub setup: Option<Setup>,
    pub moves: Vec<Cell>,
    /// X's and O's. Only SGF holds them.
    pub names: [Option<String>; 2],
    /// Who gave up. Only SGF holds it.
    pub resigned: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RecordFormat {
    Moves,
    #[serde(rename = "psq")]
    Piskvork,
    Sgf,
}

/// Reads a move string, or a list of cell numbers, without asking whether it can be played.
pub fn parse_moves(text: &str, variant: Variant) -> Result<Vec<Cell>, InvalidRecord> {
    let moves = move_string::read_cells(text, variant).map_err(|error| error.place_in(text))?;
    Ok(moves.into_iter().map(|written| written.cell).collect())
}

impl GameRecord {
    pub fn new(variant: Variant, moves: Vec<Cell>) -> Self {
        Self { variant, setup: None, moves, names: [None, None], resigned: None }
    }

    /// Reads one game in any of the forms, and checks that it can be played. Without `variant` it
    /// is the record's own, and else Gomoku.
    pub fn read(text: &str, variant: Option<Variant>) -> Result<Self, InvalidRecord> {
        let transcript = if text.trim().is_empty() {
            return Err(InvalidRecord::empty());
        } else if let Some(game) = sgf::find(text) {
            sgf::read(game, variant)
        } else if let Some(game) = piskvork::find(text) {
            piskvork::read(game, variant)
        } else {
            move_string::read(text, variant)
        };
        transcript.and_then(Transcript::replay).map_err(|error| error.place_in(text))
    }

    pub fn of(game: &Game) -> Self {
        let resigned = match game.state().ending {
            Some(Ending::Resigned { by }) => Some(by),
            _ => None,
        };
        let names =
            Mark::BOTH.map(|mark| game.seats().name(mark).map(|name| name.as_str().to_owned()));
        Self {
            names,
            resigned,
            setup: game.setup().cloned(),
            ..Self::new(game.variant(), game.history().cells().collect())
        }
    }

    /// What stood on the board before the first move.
    pub fn start(&self) -> Setup {
        self.setup.clone().unwrap_or_else(|| Setup::empty(self.variant))
    }

    pub fn write(&self, format: RecordFormat) -> Result<String, NeedsSgf> {
        match format {
            RecordFormat::Sgf => Ok(sgf::write(self, &[])),
            _ if self.setup.is_some() => Err(NeedsSgf),
            RecordFormat::Moves => Ok(move_string::write(self)),
            RecordFormat::Piskvork => Ok(piskvork::write(self)),
        }
    }

    /// SGF with an annotation for each move, in order.
    pub fn write_annotated(&self, annotations: &[Annotation]) -> String {
        sgf::write(self, annotations)
    }
}

impl RecordFormat {
    /// The form that a file's name calls for.
    pub fn of_file(path: &Path) -> Self {
        match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "sgf" => Self::Sgf,
            Some(ending) if ending == "psq" => Self::Piskvork,
            _ => Self::Moves,
        }
    }
}
