use board::Variant;
use uuid::Uuid;

use super::{Clock, Ending, History, Offers, Opening, Player, Receipt, Seat, Timestamp};

/// All that is kept of a game. Its board, status and legal moves are derived from this.
#[derive(Clone, Debug, Hash)]
pub struct GameState {
    pub variant: Variant,
    /// By mark.
    pub players: [Player; 2],
    pub history: History,
    pub opening: Opening,
    pub version: u32,
    /// How the game ended, unless the board shows it.
    pub ending: Option<Ending>,
    /// The last accepted request, if it carried a version and so may be repeated.
    pub receipt: Option<Receipt>,
    /// Boxed, so that a plain game against the computer stays small.
    pub online: Option<Box<Online>>,
}

/// What a game needs once its id is shared with other people.
#[derive(Clone, Debug, Default, Hash)]
pub struct Online {
    /// By mark. The computer takes no seat.
    pub seats: [Option<Seat>; 2],
    /// Whether the second person joins by themselves, and so may be a stranger.
    pub is_joinable: bool,
    /// When the game was put in the lobby.
    pub listed_at: Option<Timestamp>,
    pub clock: Option<Clock>,
    pub offers: Offers,
    /// The rematch that both sides agreed to.
    pub next_game: Option<Uuid>,
    /// How many of the latest versions changed no more than an offer or a name.
    pub offer_versions: u32,
    /// How many such versions the last accepted request had not seen.
    pub unseen_versions: u32,
}

impl GameState {
    /// What the state holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        let online = |online: &Online| {
            let names = online.seats.iter().flatten().filter_map(|seat| seat.name.as_ref());
            size_of::<Online>() + names.map(|name| name.as_str().len()).sum::<usize>()
        };
        self.history.heap_bytes() + self.online.as_deref().map_or(0, online)
    }
}
