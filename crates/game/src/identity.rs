use uuid::Uuid;

use super::TokenHash;

/// A registered player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub Uuid);

/// What someone has shown of who they are. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub token: Option<TokenHash>,
    /// The player whose token that is.
    pub player: Option<PlayerId>,
}

impl Identity {
    pub fn of_token(token: &str) -> Self {
        Self { token: Some(TokenHash::of(token)), player: None }
    }

    pub const fn of_player(player: PlayerId) -> Self {
        Self { token: None, player: Some(player) }
    }
}
