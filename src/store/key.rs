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
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Game, Self::Upload, Self::Rulebook, Self::Uptime];

    /// As files hold it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Upload => "upload",
            Self::Rulebook => "rulebook",
            Self::Uptime => "uptime",
        }
    }

    pub const fn key(self, id: Uuid) -> Key {
        Key { kind: self, id }
    }
}
