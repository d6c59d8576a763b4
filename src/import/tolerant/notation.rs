use crate::{
    import::{Options, options::alike},
    pattern::{Need, ReadAs},
};

/// What a character in a list stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Cell(Need),
    /// `*`: a blank that is also the move.
    Star,
}

/// The characters that stand for cells, once the options have had their say.
pub struct Notation {
    /// The character to name for each kind of cell, until the file shows one of its own.
    pub usual: ReadAs,
    /// Whether the options say what a space is, which then holds for an empty field too.
    pub has_space_option: bool,
    /// Whether the options make a digit a cell, so that a rule may be nothing but digits.
    pub has_digits: bool,
    ascii: [Option<Symbol>; 128],
    others: Vec<(char, Symbol)>,
}

impl Notation {
    pub fn new(options: &Options) -> Self {
        let given = [options.computer, options.opponent, options.blank, options.any];
        let is_given = |c: char| given.iter().flatten().any(|&other| alike(fold(other), c));
        let is = |given: Option<char>, c| given.is_some_and(|given| alike(given, c));
        let is_swapped = is(options.computer, 'O')
            || is(options.opponent, 'X')
            || (is(options.computer, '0') && options.opponent.is_none());
        let (computer, opponent) = if is_swapped { ('O', 'X') } else { ('X', 'O') };
        let free = |usual, spare| if is_given(usual) { spare } else { usual };
        let usual = ReadAs {
            computer: options.computer.unwrap_or(computer),
            opponent: options.opponent.unwrap_or(opponent),
            blank: options.blank.unwrap_or(free('_', '-')),
            any: options.any.unwrap_or(free('.', '?')),
            base: 1,
        };
        let mut notation = Self {
            usual,
            has_space_option: is_given(' '),
            has_digits: ('0'..='9').any(is_given),
            ascii: [None; 128],
            others: Vec::new(),
        };
        // The usual spellings come first, so that an option can take any of them over.
        notation.teach('*', Symbol::Star);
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
            spellings.chars().for_each(|other| notation.teach(other, Symbol::Cell(need)));
        }
        for (c, need) in named {
            let cases = c.to_lowercase().take(1).chain(c.to_uppercase().take(1));
            cases.chain([c]).for_each(|case| notation.teach(fold(case), Symbol::Cell(need)));
        }
        notation
    }

    fn teach(&mut self, c: char, symbol: Symbol) {
        match self.ascii.get_mut(c as usize) {
            Some(slot) => *slot = Some(symbol),
            None => self.others.push((c, symbol)),
        }
    }

    pub(super) fn symbol(&self, c: char) -> Option<Symbol> {
        let c = fold(c);
        let other = || self.others.iter().find(|(known, _)| *known == c).map(|&(_, symbol)| symbol);
        self.ascii.get(c as usize).copied().unwrap_or_else(other)
    }

    pub(super) fn is_cell(&self, c: char) -> bool {
        self.symbol(c).is_some()
    }

    /// Whether `c` is punctuation that may part cells, rather than a cell.
    pub(super) fn is_separator(&self, c: char) -> bool {
        matches!(fold(c), ',' | ';' | '|' | '/' | ':' | '=' | '>' | '+' | '→' | '⇒')
            && !self.is_cell(c)
    }
}

/// The keyboard character that a word processor or an input method turned into `c`.
pub const fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '‘' | '’' | '‚' | '′' | '´' => '\'',
        '“' | '”' | '„' | '″' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => ' ',
        // Three dots in one character, which `Token::cells` counts three times.
        '…' => '.',
        '×' => 'X',
        '！'..='～' => (c as u32 - '！' as u32 + '!' as u32) as u8 as char,
        _ => c,
    }
}
