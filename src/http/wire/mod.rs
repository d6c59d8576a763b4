//! The JSON that goes out.

mod analysis;
mod coach;
mod effect;
mod game;
mod online;
mod player;
mod record;
mod reply;
pub mod report;
mod status;
mod variant;

pub use analysis::AnalysisBody;
use board::{Board, Cell, Variant};
pub use coach::{PuzzlesBody, ReviewBody};
pub use game::{GameBody, MovesBody, PlainMove, PlayerName};
pub use online::{LobbyBody, OfferName, TimeControlBody};
pub use player::{PlayerGamesBody, ProfileBody, ProfilesBody, RegistrationBody};
pub use record::RecordFaultBody;
pub use variant::{ChoiceName, OpeningRule};

/// A letter for each cell, as a string for each row.
fn rows(variant: Variant, letter: impl Fn(Cell) -> char) -> Vec<String> {
    let mut letters = variant.cells().map(letter);
    (0..variant.height()).map(|_| letters.by_ref().take(variant.width()).collect()).collect()
}

fn board_rows(board: &Board) -> Vec<String> {
    rows(board.variant(), |cell| board.letter(cell))
}
