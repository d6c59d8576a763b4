use pattern::{Need, ReadAs};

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
    /// The character to name for each kind of cell, until the file shows one of its own.
    pub usual: ReadAs,
    /// Whether the options say what a space is, which then holds for an empty field too.
    pub has_space_option: bool,
    /// Whether the options make a digit a cell, so that a rule may be nothing but digits.
    pub has_digits: bool,
    ascii: [Option<Symbol>; 128],
    others: Vec<(char, Symbol)>,
}

impl Alphabet {
    pub fn new(options: &Options) -> Self {
        let usual = options.signs();
        let mut alphabet = Self {
            usual,
            has_space_option: options.names(' '),
            has_digits: ('0'..='9').any(|digit| options.names(digit)),
            ascii: [None; 128],
            others: Vec::new(),
        };
        // The usual spellings come first, so that an option can take any of them over.
        alphabet.teach('*', Symbol::Star);
        let named = [
            (usual.computer, Need::Mine),
            (usual.opponent, Need::Theirs),
            (usual.blank, Need::Blank),
            (usual.any, Need::Any),
        ];
        for (c, need) in named {
            let spellings = match c {
                'O' | 'o' => "0",
                '_' => "- ",
                '-' if options.blank.is_none() => " ",
                '.' => "?",
                _ => "",
            };
            spellings.chars().for_each(|other| alphabet.teach(other, Symbol::Cell(need)));
        }
        for (c, need) in named {
            let cases = c.to_lowercase().take(1).chain(c.to_uppercase().take(1));
            cases.chain([c]).for_each(|case| alphabet.teach(fold(case), Symbol::Cell(need)));
        }
        alphabet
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
