use std::fmt::Display;

use game::{Refusal, Unauthorized};

use super::{Busy, StoredGame};
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no such game")]
    NoSuchGame,
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("the name is taken")]
    NameTaken,
    #[error("the player has too many challenges out")]
    TooManyChallenges,
    #[error(transparent)]
    Unauthorized(#[from] Unauthorized),
    #[error("the game is not the one that the caller expects")]
    Unexpected,
    /// With the game as it is.
    #[error("{0}")]
    Refused(Refusal, Box<StoredGame>),
    #[error(transparent)]
    Busy(#[from] Busy),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("a stored document cannot be read: {0}")]
    Unreadable(String),
}

impl Error {
    pub(super) fn unreadable(cause: impl Display) -> Self {
        Self::Unreadable(cause.to_string())
    }
}
