use std::str::FromStr;

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Name;

/// Who plays a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Human,
    Computer,
}

/// A person's hold on a mark.
#[derive(Clone, Debug, Hash)]
pub struct Seat {
    pub token_hash: TokenHash,
    pub name: Option<Name>,
}

/// The secret that lets a person play. It is shown once and never stored.
#[derive(Clone)]
pub struct SeatToken(String);

/// A token's SHA-256, so that a copy of the store lets nobody move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a token is 22 to 128 letters, digits, hyphens, dots, underscores or tildes")]
pub struct InvalidToken;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unauthorized {
    #[error(
        "This game needs a player's token. Send the one from creating or joining it as \
         `Authorization: Bearer <token>`."
    )]
    Missing,
    #[error("That token is not one of this game's. Send the one from creating or joining it.")]
    Wrong,
}

impl Seat {
    pub fn new(token: &SeatToken, name: Option<Name>) -> Self {
        Self { token_hash: TokenHash::of(token.as_str()), name }
    }
}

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
