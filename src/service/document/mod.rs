//! The stored form of games, rulebooks and players.
//!
//! Every later release must read these formats, so the types stand apart from those of the game.
//! Each format only adds fields, and `tests/fixtures/store/` holds a frozen example of each.

mod game;
mod origin;
mod people;
mod player;
mod rulebook;
#[cfg(test)]
mod tests;

use bytes::Bytes;
pub use game::{GameDocument, WantedRulebook};
pub use player::PlayerDocument;
pub use rulebook::RulebookDocument;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Error, Result};

const FORMAT: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Json,
    /// A fifth of the size, but it has no names, so only the process that wrote it can read it.
    Compact,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct FormatField {
    format: u32,
}

impl Encoding {
    fn encode(self, document: &impl Serialize) -> Bytes {
        let encoded = match self {
            Self::Json => serde_json::to_vec(document).ok(),
            Self::Compact => postcard::to_extend(document, Vec::with_capacity(128)).ok(),
        };
        encoded.expect("a document holds only plain values").into()
    }

    fn decode<T: DeserializeOwned>(self, record: &[u8]) -> Result<T> {
        if let Self::Compact = self {
            return postcard::from_bytes(record).map_err(Error::unreadable);
        }
        match serde_json::from_slice(record).map_err(Error::unreadable)? {
            FormatField { format: ..=FORMAT } => {
                serde_json::from_slice(record).map_err(Error::unreadable)
            }
            FormatField { format } => {
                Err(Error::unreadable(format_args!("format {format} needs a later release")))
            }
        }
    }
}
