//! One game: its players, its moves, and the computer that replies.

mod analysis;
mod computer;
pub mod drawing;
mod explanation;
mod history;
mod keys;
mod play;
mod record;
mod roster;
#[cfg(test)]
mod tests;

pub use analysis::Analysis;
pub use computer::{Cause, Computer, Finding, Method, Move};
pub use explanation::{Explanation, Match};
pub use history::History;
pub use keys::{Keys, Tokens, Unauthorized};
pub use play::{Action, Game, Refusal, Request, Standing};
pub use record::{Change, Receipt, Record, Settings};
pub use roster::{Entry, InvalidFolder, Roster};
