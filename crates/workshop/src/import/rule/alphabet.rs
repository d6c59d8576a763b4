use pattern::{Need, ReadAs, Sign};

use super::token::is_number;
use crate::import::{keyboard::fold, options::Options};

/// What a character in a list stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Cell(Need),
    /// `*`: a blank that is also the move.
    Star,
}

/// The characters that stand for cells, once the options have had their say.
pub struct Alphabet {
    /// The sign to name for each kind of cell, until the file shows one of its own.
    pub usual: ReadAs,
    /// Whether the options say what a space is, which then holds for an empty field too.
    pub has_space_option: bool,
    /// Whether the options make a number a cell, so that a rule may be nothing but digits.
    pub has_digits: bool,
    /// Whether the move comes first, if the file says.
    pub is_move_first: Option<bool>,
    ascii: [Option<Symbol>; 128],
    others: Vec<(char, Symbol)>,
    /// The signs of several characters, each with a private character that stands in for it.
    words: Vec<(Sign, char)>,
}

impl Alphabet {
    pub fn new(options: &Options, is_move_first: Option<bool>) -> Self {
        let usual = options.signs();
        let signs =
            [Need::Mine, Need::Theirs, Need::Blank, Need::Any].map(|it| (usual.sign(it), it));
        let mut alphabet = Self {
            usual,
            has_space_option: options.names(' '),
            has_digits: signs.iter().any(|(sign, _)| is_number(sign)),
            is_move_first,
            ascii: [None; 128],
            others: Vec::new(),
            words: Vec::new(),
        };
        // The usual spellings come first, so that an option can take any of them over.
        alphabet.teach('*', Symbol::Star);
        for (sign, need) in signs {
            let spellings = match &*sign {
                "O" | "o" => "0",
                "_" => "- ",
                "-" if options.blank.is_none() => " ",
                "." => "?",
                _ => "",
            };
            spellings.chars().for_each(|other| alphabet.teach(other, Symbol::Cell(need)));
        }
        for ((sign, need), stand_in) in signs.into_iter().zip('\u{f0000}'..) {
            let c = sign.as_char().unwrap_or(stand_in);
            alphabet.words.extend((c == stand_in).then_some((sign, c)));
            let cases = c.to_lowercase().take(1).chain(c.to_uppercase().take(1));
            cases.chain([c]).for_each(|case| alphabet.teach(fold(case), Symbol::Cell(need)));
        }
        alphabet
    }

    /// The character that stands in for `text`, if that is a sign of several.
    pub fn word(&self, text: &str) -> Option<char> {
        self.words.iter().find(|(sign, _)| text.parse() == Ok(*sign)).map(|&(_, c)| c)
    }

    fn teach(&mut self, c: char, symbol: Symbol) {
        match self.ascii.get_mut(c as usize) {
            Some(slot) => *slot = Some(symbol),
            None => self.others.push((c, symbol)),
        }
    }

    pub fn symbol(&self, c: char) -> Option<Symbol> {
        let c = fold(c);
        let other = || self.others.iter().find(|(known, _)| *known == c).map(|&(_, symbol)| symbol);
        self.ascii.get(c as usize).copied().unwrap_or_else(other)
    }

    pub fn is_cell(&self, c: char) -> bool {
        self.symbol(c).is_some()
    }

    /// Whether `c` is punctuation that may part cells, rather than a cell.
    pub fn is_separator(&self, c: char) -> bool {
        matches!(fold(c), ',' | ';' | '|' | '/' | ':' | '=' | '>' | '+' | '→' | '⇒')
            && !self.is_cell(c)
    }
}
