use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::board::Mark;

/// The secrets that let players move, by mark. They are shown once and never stored.
pub struct Tokens(pub [Option<String>; 2]);

/// The SHA-256 of each mark's token, so that a copy of the store lets nobody move.
#[derive(Clone, Debug)]
pub struct Keys(pub [Option<[u8; 32]>; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unauthorized {
    #[error(
        "This game needs a player's token. Send the one from its creation as `Authorization: Bearer <token>`."
    )]
    Missing,
    #[error("That token is not one of this game's. Send the one from the answer that created it.")]
    Wrong,
}

impl Tokens {
    pub(super) fn issue(needs_one: impl Fn(Mark) -> bool) -> Self {
        Self(Mark::BOTH.map(|mark| needs_one(mark).then(|| Uuid::new_v4().simple().to_string())))
    }

    pub fn of(&self, mark: Mark) -> Option<&str> {
        self.0[mark as usize].as_deref()
    }

    pub(super) fn keys(&self) -> Keys {
        Keys(Mark::BOTH.map(|mark| self.of(mark).map(key)))
    }
}

impl Keys {
    pub(super) fn holder(&self, token: Option<&str>) -> Result<Mark, Unauthorized> {
        let key = Some(key(token.ok_or(Unauthorized::Missing)?));
        Mark::BOTH.into_iter().find(|&mark| self.0[mark as usize] == key).ok_or(Unauthorized::Wrong)
    }
}

fn key(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}
