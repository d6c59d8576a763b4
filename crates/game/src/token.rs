use std::str::FromStr;

use sha2::{Digest, Sha256};
use uuid::Uuid;

/// The secret that lets a person play. It is shown once and never stored.
#[derive(Clone)]
pub struct SeatToken(String);

/// A token's SHA-256, so that a copy of the store lets nobody move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a token is 22 to 128 letters, digits, hyphens, dots, underscores or tildes")]
pub struct InvalidToken;

impl SeatToken {
    pub fn random() -> Self {
        Self(Uuid::new_v4().simple().to_string())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for SeatToken {
    type Err = InvalidToken;

    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        let is_url_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
        let is_token = (22..=128).contains(&text.len()) && text.bytes().all(is_url_safe);
        is_token.then(|| Self(text.to_owned())).ok_or(InvalidToken)
    }
}

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}
