//! The names in Valkey. Every key has one of two prefixes, which is all that an ACL need allow.

use board::{Variant, WinRule};
use pattern::format::RulebookId;
use uuid::Uuid;

/// Each message is a game's id, followed by its new document unless it was deleted.
pub const CHANNEL: &str = "tictactell:changes";

/// Never written. The probe asks whether they could be.
pub const PROBES: [&str; 2] = ["tictactell:game:probe", "tictactell:rulebook:probe"];

pub fn game(id: Uuid) -> String {
    format!("tictactell:game:{id}")
}

pub fn rulebook(id: RulebookId) -> String {
    format!("tictactell:rulebook:{id}")
}

/// The listed games of one variant, or of all.
pub fn lobby(variant: Option<Variant>) -> String {
    let Some(variant) = variant else { return "tictactell:game:lobby".into() };
    let (width, height, connect) = (variant.width(), variant.height(), variant.connect());
    let rule = match variant.rule() {
        WinRule::Freestyle => "",
        WinRule::Exact => ",exact",
        WinRule::Renju => ",renju",
    };
    format!("tictactell:game:lobby:{width},{height},{connect}{rule}")
}
