use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two sides. X moves first, unless a position is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Mark {
    X,
    O,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// Who makes move number `ply` of a game from the empty board, counting from 0.
    pub const fn at_ply(ply: usize) -> Self {
        Self::X.after_plies(ply)
    }

    /// Who is to move so many moves after it was this side's turn.
    pub const fn after_plies(self, plies: usize) -> Self {
        Self::BOTH[(self as usize + plies) % 2]
    }

    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'X' | 'x' => Some(Self::X),
            'O' | 'o' => Some(Self::O),
            _ => None,
        }
    }

    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub const fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
