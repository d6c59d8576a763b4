use std::{fmt, str::FromStr};

use board::Board;
use sha2::{Digest, Sha256};

/// A hash of the puzzle's board, so that an id means the same position in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle's id is p and eight hexadecimal digits")]
pub struct InvalidPuzzleId;

impl PuzzleId {
    pub(super) fn of(board: &Board) -> Self {
        let hash = Sha256::digest(board.to_string());
        Self(u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
    }
}

/// The letter keeps an id from being taken for a number.
impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{:08x}", self.0)
    }
}

impl FromStr for PuzzleId {
    type Err = InvalidPuzzleId;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['p', 'P']).filter(|digits| digits.len() == 8);
        digits
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self)
            .ok_or(InvalidPuzzleId)
    }
}
