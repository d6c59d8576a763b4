//! Runs other people's programs, and asks them for moves. Nothing else in the product runs code.

mod adapter;
mod call;
mod called_bot;
mod child;
mod gomocup;
mod interrupt;
mod lines;
mod marks;
mod matcher;
mod pipes;
mod player;
mod progress;
mod sandbox;
mod source;

pub use adapter::{ADAPTERS, AdapterOptions, Language};
pub use call::{CallOptions, CallProgram, Choice, Invocation, ProgramNotation};
pub use called_bot::{CallTerms, CalledBot};
pub use gomocup::{EngineBot, EngineCommand, EngineTerms};
pub use interrupt::scratch_folder;
pub use lines::{LineProgram, board_text};
pub use marks::Marks;
pub use matcher::MatcherReport;
pub use player::{Bot, MOVE_TIME, NewGame, NoStart, Player, TimeLimit, Turn};
pub use sandbox::{Confinement, TOKEN_VARIABLE, run_stage};
