//! What a game with seats or a clock adds to its document. Pairs are by mark.

use std::time::Duration;

use board::Mark;
use game::{
    Challenged, Clock, GameState, Name, Offer, OfferKind, Offers, PlayerId, Seat, Seats,
    TimeControl, Timestamp, TokenHash,
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{game::cells, player};
use crate::service::{Error, Result, StoredGame, lobby::Listing};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PeopleDocument {
    names: [Option<String>; 2],
    joinable: bool,
    listed_at_ms: Option<u64>,
    clock: Option<ClockDocument>,
    offer: Option<(Mark, OfferDocument)>,
    declined: [bool; 2],
    next_game: Option<Uuid>,
    offer_versions: u32,
    unseen_versions: u32,

    // Format 3 adds these.
    listed_by: u32,
    offer_lapses_at_ms: Option<u64>,
    has_moved: Option<[bool; 2]>,
    has_left: [bool; 2],
    have_swapped: bool,
    start: Vec<u16>,
    players: [Option<Uuid>; 2],
    /// A player's id and name.
    challenged: Option<(Uuid, String)>,
    rated: bool,
    pub rating_change: Option<[i32; 2]>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ClockDocument {
    initial_ms: u64,
    increment_ms: u64,
    first_move_ms: u64,
    left_ms: [u64; 2],
    /// Only in format 2, where the clocks start once both have.
    has_moved: Option<[bool; 2]>,
    turn_began_ms: u64,

    // Format 3 adds these.
    has_started: bool,
    taken_ms: u64,
    earlier_ms: Vec<[u64; 2]>,
}

#[derive(Serialize, Deserialize)]
struct OfferDocument(#[serde(with = "OfferName")] OfferKind);

#[derive(Serialize, Deserialize)]
#[serde(remote = "OfferKind", rename_all = "snake_case")]
enum OfferName {
    Draw,
    Takeback,
    Rematch,
}

impl PeopleDocument {
    pub fn of(stored: &StoredGame) -> Self {
        let (state, listing) = (stored.game.state(), stored.listing);
        let (seats, Offers { open, lapses_at, declined, next_game }) = (&state.seats, state.offers);
        let each = |has: fn(&Seat) -> bool| {
            seats.taken.each_ref().map(|seat| seat.as_ref().is_some_and(has))
        };
        Self {
            names: Mark::BOTH.map(|mark| Some(seats.name(mark)?.as_str().into())),
            joinable: !seats.is_hosted,
            listed_at_ms: listing.map(|listing| listing.at.0),
            clock: state.clock.as_ref().map(ClockDocument::of),
            offer: open.map(|Offer { kind, by }| (by, OfferDocument(kind))),
            declined,
            next_game,
            offer_versions: state.versions.asides,
            unseen_versions: state.versions.unseen,
            listed_by: listing.map_or(0, |listing| listing.by),
            offer_lapses_at_ms: lapses_at.map(|moment| moment.0),
            has_moved: Some(each(|seat| seat.has_moved)),
            has_left: each(|seat| seat.has_left),
            have_swapped: seats.have_swapped,
            start: state.start.iter().map(|cell| cell.number()).collect(),
            players: Mark::BOTH.map(|mark| Some(seats.player(mark)?.0)),
            challenged: seats.challenged.as_ref().map(|it| (it.player.0, it.name.as_str().into())),
            rated: state.is_rated,
            rating_change: stored.rating_change,
        }
    }

    /// Completes `state`, and gives the game's place in the lobby.
    pub fn open(
        self,
        token_hashes: [Option<[u8; 32]>; 2],
        state: &mut GameState,
    ) -> Result<Option<Listing>> {
        let has_moved = self.has_moved.or_else(|| self.clock.as_ref()?.has_moved);
        let has_moved = has_moved.unwrap_or([1, 2].map(|plies| state.history.len() >= plies));
        let [x, o] = [0, 1].map(|side| -> Result<_> {
            let name = Name::new(self.names[side].as_deref().unwrap_or_default())
                .map_err(Error::unreadable)?;
            let (has_moved, has_left) = (has_moved[side], self.has_left[side]);
            Ok(token_hashes[side].map(|hash| Seat {
                token_hash: TokenHash(hash),
                name,
                player: self.players[side].map(PlayerId),
                has_moved,
                has_left,
            }))
        });
        let is_hosted = !self.joinable && token_hashes.iter().all(Option::is_some);
        let challenged = self.challenged.map(|(id, name)| -> Result<_> {
            Ok(Challenged { player: PlayerId(id), name: player::name(&name)? })
        });
        state.seats = Seats {
            players: state.seats.players,
            taken: [x?, o?],
            is_hosted,
            have_swapped: self.have_swapped,
            challenged: challenged.transpose()?,
        };
        state.is_rated = self.rated;
        state.start = cells(&self.start, state.variant)?;
        state.clock = self.clock.map(ClockDocument::open).transpose()?;
        state.offers = Offers {
            open: self.offer.map(|(by, OfferDocument(kind))| Offer { kind, by }),
            lapses_at: self.offer_lapses_at_ms.map(Timestamp),
            declined: self.declined,
            next_game: self.next_game,
        };
        (state.versions.asides, state.versions.unseen) =
            (self.offer_versions, self.unseen_versions);
        Ok(self.listed_at_ms.map(|at| Listing { at: Timestamp(at), by: self.listed_by }))
    }
}

impl ClockDocument {
    fn of(clock: &Clock) -> Self {
        let millis = |time: Duration| time.as_millis() as u64;
        Self {
            initial_ms: millis(clock.control.initial()),
            increment_ms: millis(clock.control.increment()),
            first_move_ms: millis(clock.first_move_time),
            left_ms: clock.left.map(millis),
            has_moved: None,
            turn_began_ms: clock.counted_at.0,
            has_started: clock.has_started,
            taken_ms: millis(clock.taken),
            earlier_ms: clock.earlier.iter().map(|left| left.map(millis)).collect(),
        }
    }

    fn open(self) -> Result<Clock> {
        let control = TimeControl::from_millis(self.initial_ms, self.increment_ms);
        Ok(Clock {
            control: control.map_err(Error::unreadable)?,
            first_move_time: Duration::from_millis(self.first_move_ms),
            has_started: self.has_started || self.has_moved == Some([true; 2]),
            left: self.left_ms.map(Duration::from_millis),
            earlier: self.earlier_ms.iter().map(|left| left.map(Duration::from_millis)).collect(),
            taken: Duration::from_millis(self.taken_ms),
            counted_at: Timestamp(self.turn_began_ms),
        })
    }
}
