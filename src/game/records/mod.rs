//! Games as other programs write them: move strings, Piskvork files and SGF.

#![allow(dead_code, unused_imports)]

mod error;
mod move_string;
mod piskvork;
mod rule;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

use std::{fmt, str::FromStr};

pub use error::InvalidRecord;
pub use sgf::Annotation;

use self::transcript::Transcript;
use crate::{
    board::{Cell, Mark, Variant},
    text::excerpt,
};

/// A game's moves, from the empty board with X first, and what a file says beside them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub variant: Variant,
    pub moves: Vec<Cell>,
    /// X's and O's. Only SGF holds them.
    pub names: [Option<String>; 2],
    /// Who gave up. Only SGF holds it.
    pub resigned: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    Moves,
    Piskvork,
    Sgf,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a form of record: use moves, psq or sgf")]
pub struct UnknownFormat(String);

/// Reads a move string, or a list of cell numbers, without asking whether it can be played.
pub fn parse_moves(text: &str, variant: Variant) -> Result<Vec<Cell>, InvalidRecord> {
    let moves = move_string::read_cells(text, variant).map_err(|error| error.place_in(text))?;
    Ok(moves.into_iter().map(|written| written.cell).collect())
}

impl GameRecord {
    pub fn new(variant: Variant, moves: Vec<Cell>) -> Self {
        Self { variant, moves, names: [None, None], resigned: None }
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

    pub fn write(&self, format: RecordFormat) -> String {
        match format {
            RecordFormat::Moves => move_string::write(self),
            RecordFormat::Piskvork => piskvork::write(self),
            RecordFormat::Sgf => sgf::write(self, &[]),
        }
    }

    /// SGF with an annotation for each move, in order.
    pub fn write_annotated(&self, annotations: &[Annotation]) -> String {
        sgf::write(self, annotations)
    }
}

impl RecordFormat {
    /// The usual ending of such a file's name.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Moves => "txt",
            Self::Piskvork => "psq",
            Self::Sgf => "sgf",
        }
    }
}

impl FromStr for RecordFormat {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_ascii_lowercase().as_str() {
            "moves" => Ok(Self::Moves),
            "psq" => Ok(Self::Piskvork),
            "sgf" => Ok(Self::Sgf),
            _ => Err(UnknownFormat(excerpt(name))),
        }
    }
}

impl fmt::Display for RecordFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Moves => "moves",
            Self::Piskvork => "psq",
            Self::Sgf => "sgf",
        })
    }
}
