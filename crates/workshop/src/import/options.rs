use pattern::{ReadAs, Sign};

use super::keyboard::fold;

/// What cannot be deduced from a list.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub computer: Option<Sign>,
    pub opponent: Option<Sign>,
    pub blank: Option<Sign>,
    pub any: Option<Sign>,
    /// The number of the top left cell.
    pub base: Option<u8>,
    /// Whether each rule also stands for its rotations and reflections.
    pub symmetric: bool,
    /// Whether the list is what is to be judged, whatever code stands around it.
    pub list_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidOptions {
    #[error("`base` is {0}, but moves count from 0 or from 1.")]
    Base(u8),
    #[error("`{0}` and `{1}` are the same mark. Give each its own.")]
    Same(&'static str, &'static str),
}

impl Options {
    pub fn check(&self) -> Result<(), InvalidOptions> {
        if let Some(base @ 2..) = self.base {
            return Err(InvalidOptions::Base(base));
        }
        let given = named(self.signs());
        for (index, (option, sign)) in given.iter().enumerate() {
            if let Some((earlier, _)) = given[..index].iter().find(|(_, it)| alike(it, sign)) {
                return Err(InvalidOptions::Same(earlier, option));
            }
        }
        Ok(())
    }

    /// These options, with what a file says of itself for those that are not given.
    pub(super) fn or(&self, ReadAs { computer, opponent, blank, any, base, .. }: ReadAs) -> Self {
        let marks = self.computer.or(self.opponent).is_none().then_some((computer, opponent));
        let merged = Self {
            computer: self.computer.or(marks.unzip().0),
            opponent: self.opponent.or(marks.unzip().1),
            blank: self.blank.or(Some(blank)),
            any: self.any.or(Some(any)),
            base: self.base.or(Some(base)),
            ..*self
        };
        if merged.check().is_ok() { merged } else { self.clone() }
    }

    /// The sign for each kind of cell: the one given, or else the usual one that is left.
    pub(super) fn signs(&self) -> ReadAs {
        let is = |given: Option<Sign>, sign| given.is_some_and(|given| alike(&given, sign));
        let is_swapped = is(self.computer, "O")
            || is(self.opponent, "X")
            || (is(self.computer, "0") && self.opponent.is_none());
        let (computer, opponent) = if is_swapped { ('O', 'X') } else { ('X', 'O') };
        let free = |usual, spare| Sign::from(if self.names(usual) { spare } else { usual });
        ReadAs {
            computer: self.computer.unwrap_or(computer.into()),
            opponent: self.opponent.unwrap_or(opponent.into()),
            blank: self.blank.unwrap_or(free('_', '-')),
            any: self.any.unwrap_or(free('.', '?')),
            ..ReadAs::default()
        }
    }

    /// Whether some option gives `c` as a cell.
    pub(super) fn names(&self, c: char) -> bool {
        let given = [self.computer, self.opponent, self.blank, self.any];
        given.iter().flatten().any(|given| given.as_char().map(fold) == Some(c))
    }

    /// The first option that departs from the notation of format 1.
    pub(super) fn first_unusual(&self) -> Option<&'static str> {
        let mut signs = named(self.signs()).into_iter().zip(named(ReadAs::default()));
        let sign = signs.find(|((_, given), (_, usual))| !alike(given, usual));
        (sign.map(|((option, _), _)| option))
            .or((self.base == Some(0)).then_some("base"))
            .or(self.symmetric.then_some("symmetric"))
    }
}

const fn named(ReadAs { computer, opponent, blank, any, .. }: ReadAs) -> [(&'static str, Sign); 4] {
    [("computer", computer), ("opponent", opponent), ("blank", blank), ("any", any)]
}

fn alike(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}
