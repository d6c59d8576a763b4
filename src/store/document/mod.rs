//! The stored form of games and rulebooks.
//!
//! Every later release must read these formats, so the types stand apart from those of the game.
//! `tests/fixtures/store/` holds a frozen example of each. A document is written in the oldest
//! format that holds all of it, so that older replicas can serve it during an upgrade.

mod game;
mod online;
mod rulebook;
#[cfg(test)]
mod tests;

pub use game::GameDocument;
pub use rulebook::RulebookDocument;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::StoreError;

const LATEST_FORMAT: u32 = 2;

/// The one field that every format has.
#[derive(Deserialize)]
struct FormatField {
    format: u32,
}

fn to_json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("a document has only strings for keys")
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, StoreError> {
    let FormatField { format } = serde_json::from_str(json).map_err(StoreError::unreadable)?;
    if format > LATEST_FORMAT {
        return Err(StoreError::unreadable(format_args!("format {format} needs a later release")));
    }
    serde_json::from_str(json).map_err(StoreError::unreadable)
}
