use pattern::ReadAs;
use text::is_unsafe;

use super::keyboard::{alike, fold};

/// What cannot be deduced from a list.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub computer: Option<char>,
    pub opponent: Option<char>,
    pub blank: Option<char>,
    pub any: Option<char>,
    /// The number of the top left cell.
    pub base: Option<u8>,
    /// Whether each rule also stands for its rotations and reflections.
    pub symmetric: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidOptions {
    #[error("`base` is {0}, but moves count from 0 or from 1.")]
    Base(u8),
    #[error(
        "`{option}` cannot be {found:?}: quotes, brackets, commas and control characters never stand for a cell."
    )]
    Character { option: &'static str, found: char },
    #[error("`{0}` and `{1}` are the same character. Give each its own.")]
    Same(&'static str, &'static str),
}

impl Options {
    pub fn check(&self) -> Result<(), InvalidOptions> {
        if let Some(base @ 2..) = self.base {
            return Err(InvalidOptions::Base(base));
        }
        let ReadAs { computer, opponent, blank, any, .. } = self.signs();
        let given =
            [("computer", computer), ("opponent", opponent), ("blank", blank), ("any", any)];
        for (index, &(option, found)) in given.iter().enumerate() {
            if is_unsafe(found) || "'\"`‘’“”()[]{},;\\".contains(found) {
                return Err(InvalidOptions::Character { option, found });
            }
            if let Some((earlier, _)) = given[..index].iter().find(|(_, c)| alike(*c, found)) {
                return Err(InvalidOptions::Same(earlier, option));
            }
        }
        Ok(())
    }

    /// The character for each kind of cell: the one given, or else the usual one that is left.
    pub(super) fn signs(&self) -> ReadAs {
        let is = |given: Option<char>, c| given.is_some_and(|given| alike(given, c));
        let is_swapped = is(self.computer, 'O')
            || is(self.opponent, 'X')
            || (is(self.computer, '0') && self.opponent.is_none());
        let (computer, opponent) = if is_swapped { ('O', 'X') } else { ('X', 'O') };
        let free = |usual, spare| if self.names(usual) { spare } else { usual };
        ReadAs {
            computer: self.computer.unwrap_or(computer),
            opponent: self.opponent.unwrap_or(opponent),
            blank: self.blank.unwrap_or(free('_', '-')),
            any: self.any.unwrap_or(free('.', '?')),
            base: 1,
        }
    }

    /// Whether some option gives `c` as a cell.
    pub(super) fn names(&self, c: char) -> bool {
        let given = [self.computer, self.opponent, self.blank, self.any];
        given.into_iter().flatten().any(|given| alike(fold(given), c))
    }

    /// The first option that departs from the notation of format 1.
    pub(super) fn first_unusual(&self) -> Option<&'static str> {
        let usual = ReadAs::default();
        let differs = |given: Option<char>, usual| given.is_some_and(|c| !alike(c, usual));
        [
            ("computer", differs(self.computer, usual.computer)),
            ("opponent", differs(self.opponent, usual.opponent)),
            ("blank", differs(self.blank, usual.blank)),
            ("any", differs(self.any, usual.any)),
            ("base", self.base == Some(0)),
            ("symmetric", self.symmetric),
        ]
        .into_iter()
        .find_map(|(option, is_unusual)| is_unusual.then_some(option))
    }
}
