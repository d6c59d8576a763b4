use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use super::write;
use crate::Rulebook;

/// The first 128 bits of the SHA-256 of everything that a rulebook's report shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RulebookId(u128);

impl RulebookId {
    pub fn of(rulebook: &Rulebook) -> Self {
        let lines: Vec<u32> = rulebook.rules().iter().map(|rule| rule.line).collect();
        let whole = serde_json::json!([write::text(rulebook), lines, rulebook.origin]);
        let digest = Sha256::digest(whole.to_string());
        Self(digest[..16].iter().fold(0, |id, &byte| id << 8 | u128::from(byte)))
    }
}

impl fmt::Display for RulebookId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for RulebookId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let is_id = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(text, 16).ok().filter(|_| is_id).map(Self).ok_or(())
    }
}
