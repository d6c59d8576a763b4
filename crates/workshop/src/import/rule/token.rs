use std::iter;

use super::alphabet::Alphabet;
use crate::import::keyboard::fold;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    pub role: Role,
    pub is_quoted: bool,
    /// How many cells it spells.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Mostly cells. Digits that are cells come as this too, though they may turn out to be a move.
    Cells,
    /// Cells in quotes, among which spaces count.
    SpacedCells,
    /// A field with nothing in it.
    Empty,
    Number,
    Text,
    /// The quote or bracket at either end of a whole grid. A move may lie beyond it, but no cell.
    Edge,
    LineEnd,
    /// Something that no rule reaches across.
    Barrier,
    /// A bracket that held a rule.
    Rule,
    /// A bracket that held a number, but nothing like a rule.
    NonRule,
}

/// What a key or a column's heading says of a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    Move,
    Name,
    Reason,
    Symmetric,
    /// `c1` to `c9` and the like, with the digit.
    Cell(u8),
    /// `id`, `priority` and the like: a short number there is neither a move nor a cell.
    Label,
    /// A key that says nothing. A number there is the move only if nothing else can be.
    Unknown,
    /// Neither a move nor a reason.
    Aside,
}

impl<'a> Token<'a> {
    pub const fn new(text: &'a str, kind: TokenKind) -> Self {
        Self { text, kind, role: Role::Plain, is_quoted: false, count: 0 }
    }

    pub fn of_cells(text: &'a str, kind: TokenKind, alphabet: &Alphabet) -> Self {
        let token = Self::new(text, kind);
        Self { count: token.cells(alphabet).count() as u32, ..token }
    }

    pub const fn is_cells(&self) -> bool {
        matches!(self.kind, TokenKind::Cells | TokenKind::SpacedCells)
    }

    /// Whether it is short enough for a move or a row's number, and reads as one.
    pub fn may_be_number(&self) -> bool {
        self.kind == TokenKind::Number
            || (self.is_cells() && self.count <= 5 && is_number(self.text))
    }

    /// As the value under a key or a heading, unless that makes it no part of a rule.
    pub fn in_role(self, role: Role) -> Option<Self> {
        let token = Self { role, ..self };
        match role {
            Role::Label if self.may_be_number() => None,
            Role::Move if self.may_be_number() => Some(token.as_number()),
            Role::Name | Role::Reason if self.kind == TokenKind::Number => {
                Some(Self { kind: TokenKind::Text, ..token })
            }
            Role::Symmetric => Some(Self { kind: TokenKind::Text, count: 0, ..token }),
            _ => Some(token),
        }
    }

    pub const fn as_number(self) -> Self {
        Self { kind: TokenKind::Number, count: 0, ..self }
    }

    /// Each character that stands in the place of a cell, with its slice.
    pub fn cells(&self, alphabet: &Alphabet) -> impl Iterator<Item = (&'a str, char)> {
        let (text, is_spaced) = (self.text, self.kind == TokenKind::SpacedCells);
        let is_parted = text.chars().nth(1).is_some();
        let mut is_escape = false;
        let word = alphabet.word(text).map(|c| (text, c));
        let letters = if word.is_some() { &text[..0] } else { text }.char_indices();
        word.into_iter().chain(letters.flat_map(move |(at, c)| {
            let was_escape = std::mem::replace(&mut is_escape, text[at..].starts_with("\\n"));
            let times = match c {
                _ if is_escape || was_escape => 0,
                _ if fold(c) == ' ' => usize::from(is_spaced),
                _ if is_parted && alphabet.is_separator(c) => 0,
                '…' => 3,
                _ => 1,
            };
            iter::repeat_n((&text[at..at + c.len_utf8()], fold(c)), times)
        }))
    }
}

pub fn count_cells(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| token.count as usize).sum()
}

pub const fn is_digit(c: char) -> bool {
    fold(c).is_ascii_digit()
}

/// As in `3`, `-1`, `3.0` and a spreadsheet's `3E+00`.
pub fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(|c| fold(c) == '-').unwrap_or(text);
    let (unsigned, exponent) = unsigned.split_once("E+").unwrap_or((unsigned, "0"));
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    [whole, fraction, exponent].iter().all(|part| !part.is_empty() && part.chars().all(is_digit))
}

/// The value of a number, if it is whole and not negative.
pub fn value(number: &str) -> Option<u32> {
    let value = || number.chars().map(fold).collect::<String>().parse::<f64>().ok();
    let whole = |value: f64| Some(value as u32).filter(|&whole| f64::from(whole) == value);
    number.parse().ok().or_else(|| whole(value()?))
}

/// More cells than this are not one rule with a typo in it.
pub const ONE_RULE: usize = 13;
/// The most cells in a row with a typo in it.
pub const ONE_ROW: usize = 4;
