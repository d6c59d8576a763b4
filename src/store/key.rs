use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub kind: Kind,
    /// Drawn at random or hashed, so that nobody can make two collide.
    pub id: Uuid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Game,
    Upload,
    /// The copy of a named rulebook that games began with.
    Rulebook,
    /// When the servers were up.
    Uptime,
    Player,
    /// The player who has a name.
    Name,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Game, Self::Upload, Self::Rulebook, Self::Uptime, Self::Player, Self::Name];

    /// As files hold it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Upload => "upload",
            Self::Rulebook => "rulebook",
            Self::Uptime => "uptime",
            Self::Player => "player",
            Self::Name => "name",
        }
    }

    pub const fn key(self, id: Uuid) -> Key {
        Key { kind: self, id }
    }
}
