//! One game's rules of play: its two seats, version, moves, clock and offers.
//!
//! A game is given each move and the time, and chooses neither.

mod clock;
mod history;
mod moves;
mod name;
mod offer;
mod online;
mod opening;
mod play;
pub mod records;
mod request;
mod seat;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod timestamp;

pub use clock::{Clock, ClockReading, TimeControl};
pub use history::History;
pub use moves::{Cause, Move, SearchSummary};
pub use name::Name;
pub use offer::{Offer, OfferKind, Offers};
pub use opening::{Opening, Percent, Swap2, Swap2Choice, Swap2Step};
pub use play::Game;
pub use request::{Action, ActionKind, Receipt, Refusal, Request};
pub use seat::{Player, Seat, SeatToken, TokenHash, Unauthorized};
pub use state::{GameState, Online};
pub use status::{Ending, GameStatus};
pub use timestamp::Timestamp;
