use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bytes::Bytes;
use game::{Game, Timestamp};
use uuid::Uuid;

use super::{PlayerList, lobby::Listing};
use crate::opponent::ComputerSettings;

/// A game, with all that is kept beside it.
#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: Uuid,
    pub game: Game,
    pub settings: ComputerSettings,
    /// `None` where an earlier release did not record it.
    pub created_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    pub expires_at: Timestamp,
    /// By mark, once a rated game has counted.
    pub rating_change: Option<[i32; 2]>,
    pub(super) listing: Option<Listing>,
    /// As the store holds it, once it does.
    pub(super) record: Option<Bytes>,
}

impl StoredGame {
    /// More than the version, which a store that has lost a move gives to a second game.
    pub fn fingerprint(&self) -> String {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.record);
        format!("{}-{hash:x}", self.game.version())
    }

    /// Whether it is in a player's lists. Its record then never expires by itself, since the two go
    /// together, and `deadlines` minds `expires_at`.
    pub(super) fn is_kept(&self) -> bool {
        !PlayerList::holding(&self.game).is_empty()
    }

    /// When the store is to drop it.
    pub(super) fn record_expiry(&self) -> Timestamp {
        if self.is_kept() { Timestamp::NEVER } else { self.expires_at }
    }

    /// One that has not been saved.
    pub(super) fn new(id: Uuid, game: Game, settings: ComputerSettings, now: Timestamp) -> Self {
        let (created_at, ended_at) = (Some(now), game.status().is_over().then_some(now));
        Self {
            id,
            game,
            settings,
            created_at,
            ended_at,
            expires_at: now,
            rating_change: None,
            listing: None,
            record: None,
        }
    }

    /// The same, once a change at `moment` has made `game` of it.
    pub(super) fn with(&self, game: Game, moment: Timestamp) -> Self {
        let ended_at = if self.game.status().is_over() { self.ended_at } else { Some(moment) };
        Self {
            ended_at: ended_at.filter(|_| game.status().is_over()),
            listing: self.listing.filter(|_| game.seats().free().is_some()),
            game,
            settings: self.settings.clone(),
            record: self.record.clone(),
            ..*self
        }
    }
}
