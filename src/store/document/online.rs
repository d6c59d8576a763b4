//! What format 2 holds of a game between people. Pairs are by mark.

use std::time::Duration;

use board::Mark;
use game::{
    Clock, Name, Offer, OfferKind, Offers, Online, Seat, TimeControl, Timestamp, TokenHash,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::store::StoreError;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnlineDocument {
    names: [Option<String>; 2],
    joinable: bool,
    listed_at_ms: Option<u64>,
    clock: Option<ClockDocument>,
    offer: Option<(Mark, OfferDocument)>,
    declined: [bool; 2],
    next_game: Option<Uuid>,
    offer_versions: u32,
    unseen_versions: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockDocument {
    initial_ms: u64,
    increment_ms: u64,
    first_move_ms: u64,
    left_ms: [u64; 2],
    has_moved: [bool; 2],
    turn_began_ms: u64,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct OfferDocument(#[serde(with = "StoredOfferKind")] OfferKind);

#[derive(Serialize, Deserialize)]
#[serde(remote = "OfferKind", rename_all = "snake_case")]
enum StoredOfferKind {
    Draw,
    Takeback,
    Rematch,
}

impl OnlineDocument {
    /// `None` if there are only tokens, which format 1 holds.
    pub fn of(online: &Online) -> Option<Self> {
        let Online {
            ref seats,
            is_joinable,
            listed_at,
            clock,
            offers: Offers { open, declined },
            next_game,
            offer_versions,
            unseen_versions,
        } = *online;
        let document = Self {
            names: seats.each_ref().map(|seat| Some(seat.as_ref()?.name.as_ref()?.as_str().into())),
            joinable: is_joinable,
            listed_at_ms: listed_at.map(|time| time.0),
            clock: clock.map(ClockDocument::of),
            offer: open.map(|Offer { kind, by }| (by, OfferDocument(kind))),
            declined,
            next_game,
            offer_versions,
            unseen_versions,
        };
        (document != Self::default()).then_some(document)
    }

    pub fn open(self, token_hashes: [Option<[u8; 32]>; 2]) -> Result<Online, StoreError> {
        let [x, o] = [0, 1].map(|index| {
            let name = Name::new(self.names[index].as_deref().unwrap_or_default());
            let name = name.map_err(StoreError::unreadable);
            name.map(|name| {
                token_hashes[index].map(|hash| Seat { token_hash: TokenHash(hash), name })
            })
        });
        let open = self.offer.map(|(by, OfferDocument(kind))| Offer { kind, by });
        Ok(Online {
            seats: [x?, o?],
            is_joinable: self.joinable,
            listed_at: self.listed_at_ms.map(Timestamp),
            clock: self.clock.map(ClockDocument::open).transpose()?,
            offers: Offers { open, declined: self.declined },
            next_game: self.next_game,
            offer_versions: self.offer_versions,
            unseen_versions: self.unseen_versions,
        })
    }
}

impl ClockDocument {
    fn of(Clock { control, first_move_time, left, has_moved, turn_began }: Clock) -> Self {
        let millis = |time: Duration| time.as_millis() as u64;
        Self {
            initial_ms: millis(control.initial()),
            increment_ms: millis(control.increment()),
            first_move_ms: millis(first_move_time),
            left_ms: left.map(millis),
            has_moved,
            turn_began_ms: turn_began.0,
        }
    }

    fn open(self) -> Result<Clock, StoreError> {
        let control = TimeControl::from_millis(self.initial_ms, self.increment_ms);
        Ok(Clock {
            control: control.map_err(StoreError::unreadable)?,
            first_move_time: Duration::from_millis(self.first_move_ms),
            left: self.left_ms.map(Duration::from_millis),
            has_moved: self.has_moved,
            turn_began: Timestamp(self.turn_began_ms),
        })
    }
}
