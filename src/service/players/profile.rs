use std::collections::BTreeMap;

use bytes::Bytes;
use game::{Identity, Name, PlayerId, SeatToken, Timestamp, TokenHash};
use uuid::fmt::Simple;

use super::Rating;
use crate::{
    service::document::PlayerDocument,
    store::{Change, Kind, Record},
};

/// A registered player.
#[derive(Clone, Debug)]
pub struct Profile {
    pub id: PlayerId,
    pub name: Name,
    pub is_bot: bool,
    pub created_at: Timestamp,
    /// By the variant's name, for those that they have played rated.
    pub ratings: BTreeMap<String, Rating>,
    pub(in crate::service) token_hash: TokenHash,
    /// Each challenge changes the record, so that racing ones cannot pass the limit together.
    pub(in crate::service) challenges_made: u64,
    /// As the store holds it, once it does.
    pub(in crate::service) record: Option<Bytes>,
}

/// A prefix, the player's id and a secret. It is shown once and never stored.
pub struct PlayerToken(String);

impl Profile {
    pub(super) fn new(token: &PlayerToken, name: Name, is_bot: bool, now: Timestamp) -> Self {
        Self {
            id: PlayerToken::owner(token.as_str()).expect("a token holds its owner's id"),
            name,
            is_bot,
            created_at: now,
            ratings: BTreeMap::new(),
            token_hash: TokenHash::of(token.as_str()),
            challenges_made: 0,
            record: None,
        }
    }

    pub const fn identity(&self) -> Identity {
        Identity { token: Some(self.token_hash), player: Some(self.id) }
    }

    /// Puts this in the place of the record that it was read from.
    pub(super) fn writing(&self) -> Change {
        let value = PlayerDocument::write(self);
        let record = Some(Record { value, expires_at: Timestamp::NEVER, is_active: true });
        Change::Write { key: Kind::Player.key(self.id.0), expected: self.record.clone(), record }
    }

    /// Makes their streams check that their token still works.
    pub(super) const fn waking(&self) -> Change {
        Change::Tell { watchers_of: self.id.0, about: self.id.0 }
    }
}

impl PlayerToken {
    const PREFIX: &str = "player_";

    pub(super) fn new(owner: PlayerId, secret: &SeatToken) -> Self {
        Self(format!("{}{}{}", Self::PREFIX, owner.0.simple(), secret.as_str()))
    }

    /// Whose token this claims to be, if it has the form of a player's.
    pub fn owner(token: &str) -> Option<PlayerId> {
        token.strip_prefix(Self::PREFIX)?.get(..Simple::LENGTH)?.parse().ok().map(PlayerId)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
