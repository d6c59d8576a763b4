//! The names in Valkey. Every key has one of two prefixes, which is all that an ACL need allow.

use crate::store::{Key, Kind};

/// Each message is a game's id, followed by its new document unless it was deleted; or the two ids
/// of a [`crate::store::Change::Tell`].
pub const CHANNEL: &str = "tictactell:changes";

/// Never left holding anything. The probe asks whether they could be written.
pub const PROBES: [&str; 2] = ["tictactell:game:probe", "tictactell:rulebook:probe"];

/// The uploads with their sizes, and the sum of those.
pub const LEDGER: [&str; 2] = ["tictactell:rulebook:ledger", "tictactell:rulebook:bytes"];

/// The size of all that never expires.
pub const KEPT_BYTES: &str = "tictactell:game:kept";

pub fn record(Key { kind, id }: Key) -> String {
    match kind {
        Kind::Game => format!("tictactell:game:{id}"),
        Kind::Upload | Kind::Rulebook => format!("tictactell:rulebook:{}", id.simple()),
        Kind::Uptime => "tictactell:game:uptime".into(),
        Kind::Player | Kind::Name => format!("tictactell:game:{}:{}", kind.name(), id.simple()),
    }
}

/// Such a record is the field `document` of a hash, and its changes are announced.
pub fn is_document(key: Key) -> bool {
    key.kind == Kind::Game
}

pub fn index(name: &str) -> String {
    format!("tictactell:game:index:{name}")
}
