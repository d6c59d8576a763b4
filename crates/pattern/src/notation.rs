//! How a list writes its cells and moves.

use std::{fmt, ops::Deref, str::FromStr};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};
use text::{excerpt, is_unsafe};

use crate::Need;

/// The notation that a file was taken to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadAs {
    pub computer: Sign,
    pub opponent: Sign,
    pub blank: Sign,
    pub any: Sign,
    /// The number of the top left cell: 0 or 1.
    pub base: u8,
    #[serde(default, skip_serializing_if = "Style::is_usual")]
    pub style: Style,
}

impl ReadAs {
    pub const fn sign(&self, need: Need) -> Sign {
        match need {
            Need::Mine => self.computer,
            Need::Theirs => self.opponent,
            Need::Blank => self.blank,
            Need::Any => self.any,
        }
    }
}

impl Default for ReadAs {
    fn default() -> Self {
        let [computer, opponent, blank, any] = ['X', 'O', '_', '.'].map(Sign::from);
        Self { computer, opponent, blank, any, base: 1, style: Style::default() }
    }
}

/// What makes no difference to the rules, but does to a program that is given them back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Style {
    pub layout: Layout,
    pub is_lower_case: bool,
    /// Whether the mark `O` is written as the digit.
    pub has_zero_for_o: bool,
    /// Whether a sign such as `1` or `None` is a string.
    pub quotes_values: bool,
    /// Whether `''` stands for the sign that is a space.
    pub has_empty_strings: bool,
}

impl Style {
    fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

/// The shape of one rule in Python.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub cells: CellLayout,
    pub is_tuple: bool,
    pub is_move_first: bool,
    pub quotes_move: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CellLayout {
    /// Nine items beside the move.
    #[default]
    Flat,
    /// A list of nine.
    List,
    /// A list of three lists.
    Rows,
    /// A string of nine.
    Text,
    /// Three strings beside the move.
    RowTexts,
}

/// What stands for one kind of cell: a character, a number such as `-1`, or a word such as `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Sign(ArrayString<24>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} cannot stand for a cell. Give a number, a word of at most 24 bytes, or one character \
     that is no quote, bracket or comma."
)]
pub struct InvalidSign(String);

impl Sign {
    pub fn as_char(&self) -> Option<char> {
        self.parse().ok()
    }

    /// Whether Python can write it without quotes.
    pub fn is_value(&self) -> bool {
        let digits = self.strip_prefix('-').unwrap_or(self);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
        let is_number = whole.parse::<u64>().is_ok_and(|number| number.to_string() == whole)
            && fraction.parse::<u64>().is_ok();
        is_number || matches!(&**self, "None" | "True" | "False")
    }
}

impl FromStr for Sign {
    type Err = InvalidSign;

    /// The empty string is a space, and JSON's words are Python's.
    fn from_str(text: &str) -> Result<Self, InvalidSign> {
        let sign = match text {
            "" => " ",
            "null" => "None",
            "true" => "True",
            "false" => "False",
            _ => text,
        };
        let is_valid = match sign.parse() {
            Ok(c) => !is_unsafe(c) && !"'\"`‘’“”()[]{},;\\\u{fffd}".contains(c),
            Err(_) => sign.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)),
        };
        let sign = ArrayString::from(sign).ok().filter(|_| is_valid);
        sign.map(Self).ok_or_else(|| InvalidSign(excerpt(text)))
    }
}

impl TryFrom<String> for Sign {
    type Error = InvalidSign;

    fn try_from(text: String) -> Result<Self, InvalidSign> {
        text.parse()
    }
}

impl From<char> for Sign {
    fn from(c: char) -> Self {
        let mut text = ArrayString::new();
        text.push(c);
        Self(text)
    }
}

impl From<Sign> for String {
    fn from(sign: Sign) -> Self {
        sign.to_string()
    }
}

impl Deref for Sign {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
