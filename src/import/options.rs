use super::tolerant::Notation;
use crate::{pattern::ReadAs, text::is_unsafe};

/// What the tolerant reader cannot deduce from a list.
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
        let ReadAs { computer, opponent, blank, any, .. } = Notation::new(self).usual;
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

/// Whether two characters differ at most in case.
pub(super) fn alike(a: char, b: char) -> bool {
    a == b || a.to_lowercase().eq(b.to_lowercase())
}
