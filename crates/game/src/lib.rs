//! One game's rules of play: its seats, opening, moves, clock and offers, and its records.
//!
//! A game is given each move and the time, and chooses neither.

mod changes;
mod clock;
mod game;
mod history;
mod identity;
mod membership;
mod name;
mod offers;
mod opening;
mod provenance;
pub mod records;
mod request;
mod seats;
mod setup;
mod status;
#[cfg(test)]
mod tests;
mod timestamp;
mod token;
mod versions;

pub use self::{
    clock::{Clock, ClockReading, InvalidTimeControl, TimeControl},
    game::{Game, GameState, IllegalMoves},
    history::{Cause, History, Move, SearchSummary},
    identity::{Identity, PlayerId},
    name::{InvalidName, Name},
    offers::{Offer, OfferKind, Offers},
    opening::{Opening, Percent, Swap2, Swap2Choice, Swap2Step},
    provenance::{Details, MoveTime, Provenance},
    request::{Action, ActionKind, Receipt, Refusal, Request},
    seats::{Challenged, Player, Seat, Seats, Unauthorized},
    setup::{InvalidSetup, Setup},
    status::{Ending, GameStatus},
    timestamp::Timestamp,
    token::{InvalidToken, SeatToken, TokenHash},
    versions::Versions,
};
