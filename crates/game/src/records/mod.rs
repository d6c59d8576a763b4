//! Games as other programs write them: move strings, Piskvork files, SGF, PlayOK's text and
//! RenjuNet's database.

mod decode;
mod error;
mod move_string;
mod piskvork;
mod playok;
mod read;
mod renjunet;
mod result;
mod rule;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

use std::path::Path;

use board::{Cell, Mark, Variant};

pub use self::{
    decode::MAX_DATABASE_BYTES,
    error::{InvalidRecord, NeedsSgf, Remedy},
    move_string::{parse_moves, variant_of_moves},
    read::{ReadOptions, RuleSource},
    sgf::Annotation,
};
use super::{Details, Ending, Game, Setup, Timestamp};

/// A game's moves, and what a file says beside them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub variant: Variant,
    pub setup: Option<Setup>,
    pub moves: Vec<Cell>,
    /// How the game ended, unless the board shows it.
    pub ending: Option<Ending>,
    pub details: Details,
}

/// The forms that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    Moves,
    Piskvork,
    Sgf,
}

impl GameRecord {
    pub fn new(variant: Variant, moves: Vec<Cell>) -> Self {
        Self { variant, setup: None, moves, ending: None, details: Details::default() }
    }

    /// `began` dates a game that was played here.
    pub fn of(game: &Game, began: Option<Timestamp>) -> Self {
        let played_here = || Details {
            date: began.map(Timestamp::date),
            ..game.clock().map(|clock| clock.details(game)).unwrap_or_default()
        };
        let details = game.provenance().map_or_else(played_here, |from| from.details.clone());
        Self {
            variant: game.variant(),
            setup: game.setup().cloned(),
            moves: game.history().cells().collect(),
            ending: game.state().ending,
            details: Details { names: Mark::BOTH.map(|mark| game.name(mark).cloned()), ..details },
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

    /// The moves as a file lists them, with a foul at their end.
    fn written_moves(&self) -> impl Iterator<Item = Cell> {
        self.moves.iter().copied().chain(self.details.foul)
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
