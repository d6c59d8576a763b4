//! One game: its players, its moves, and the computer that replies.

mod history;
mod keys;
mod moves;
mod play;
mod record;
pub mod records;

use crate::opponent::{Computer, Explanation};
pub use history::History;
pub use keys::{Keys, Tokens, Unauthorized};
pub use moves::{Cause, Move, SearchSummary};
pub use play::{Action, Game, Refusal, Request, Standing};
pub use record::{Change, Receipt, Record, Settings};
