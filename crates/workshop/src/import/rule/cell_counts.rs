//! Tells what was meant as a rule from a board, a decoration or a scrap of code.

use pattern::Need;

use super::{
    alphabet::{Alphabet, Symbol},
    raw::RawRule,
    token::{Token, TokenKind, is_number},
};

/// What stands in the places of a raw rule's cells.
#[derive(Default)]
pub struct CellCounts {
    pub cells: usize,
    strays: usize,
    empties: usize,
    pub stars: usize,
    dashes: usize,
    digits: usize,
    /// By [`Need`].
    needs: [usize; 4],
}

impl CellCounts {
    pub fn of(tokens: &[Token], alphabet: &Alphabet) -> Self {
        let mut counts = Self::default();
        for token in tokens {
            match token.kind {
                TokenKind::Empty => counts.empties += 1,
                _ if !token.is_cells() => counts.strays += 1,
                _ => token.cells(alphabet).for_each(|(text, c)| counts.add(text, c, alphabet)),
            }
        }
        counts
    }

    fn add(&mut self, text: &str, c: char, alphabet: &Alphabet) {
        match alphabet.symbol(c) {
            None => return self.strays += 1,
            Some(Symbol::Star) => self.stars += 1,
            Some(Symbol::Cell(need)) => self.needs[need as usize] += 1,
        }
        self.cells += 1;
        self.dashes += usize::from(c == '-');
        self.digits += usize::from(is_number(text));
    }

    pub const fn has(&self, need: Need) -> bool {
        self.needs[need as usize] > 0
    }

    const fn count(&self, need: Need) -> usize {
        self.needs[need as usize]
    }

    /// Less is enough for a raw rule that stands `among_rules`.
    pub fn is_rule(
        &self,
        raw: &RawRule,
        has_move: bool,
        among_rules: bool,
        alphabet: &Alphabet,
    ) -> bool {
        let is_fragment = among_rules && self.cells >= 3 && !self.is_decoration();
        if self.is_arithmetic(raw)
            || self.is_numbers(alphabet)
            || (self.is_decoration() && self.stars > 1)
        {
            false
        } else if has_move {
            let is_sparse = self.cells + self.empties >= 9
                && self.strays == 0
                && (self.cells > 0 || among_rules);
            let is_short = raw.is_bare && self.cells >= 3 + self.strays && self.is_mixed();
            self.is_nine(raw) || self.is_near_nine() || is_sparse || is_short || is_fragment
        } else {
            let is_starred = self.stars == 1
                && self.cells == 9
                && raw.cells.iter().all(|token| token.count <= 3);
            let is_half = raw.is_bare && self.cells == 5 && self.strays == 0 && self.is_mixed();
            let is_pattern =
                (self.is_near_nine() || is_half) && self.is_more_than_dots() && !self.is_board();
            is_starred || is_pattern || (is_fragment && raw.is_bare)
        }
    }

    /// Nine places, whatever is in some of them.
    fn is_nine(&self, raw: &RawRule) -> bool {
        let typos = raw.cells.iter().filter(|token| !token.is_cells()).count();
        let is_telling = self.cells > 4 || (self.cells > 0 && raw.cells.len() == 9);
        self.cells + self.strays == 9 && typos <= 2 && is_telling
    }

    fn is_near_nine(&self) -> bool {
        // A lost quote turns every comma after it into a stray.
        let most_strays = if self.is_mixed() { self.cells } else { 2 };
        self.cells >= 6 && self.strays <= most_strays && !self.is_decoration()
    }

    /// Wildcards and something else, which little but a pattern has.
    fn is_mixed(&self) -> bool {
        (1..self.cells).contains(&self.count(Need::Any))
    }

    /// More than a dotted line.
    const fn is_more_than_dots(&self) -> bool {
        let wildcards = self.count(Need::Any);
        wildcards + self.dashes + self.stars < self.cells
            || self.stars == 1
            || (wildcards == 9 && self.cells == 9)
    }

    /// A position, or a table of winning lines such as `XXX......`.
    fn is_board(&self) -> bool {
        let [mine, theirs, blanks, wildcards] = self.needs;
        let is_winning_line = self.cells.is_multiple_of(9)
            && blanks == 0
            && mine.min(theirs) == 0
            && 2 * (mine + theirs) == wildcards;
        self.stars == 0 && (wildcards == 0 || is_winning_line)
    }

    const fn is_decoration(&self) -> bool {
        self.dashes + self.stars == self.cells
    }

    /// Zeros, or a short list of digits that happen to be cells.
    const fn is_numbers(&self, alphabet: &Alphabet) -> bool {
        self.digits > 0 && self.digits == self.cells && !(alphabet.has_digits && self.cells >= 7)
    }

    /// As in `x = x * x - o - 1`, and in `1 ? 2 : 1` where digits are cells.
    fn is_arithmetic(&self, raw: &RawRule) -> bool {
        let is_loose =
            !raw.is_bare && raw.cells.iter().all(|token| !token.is_quoted && token.count <= 1);
        let is_conditional =
            self.cells < 6 && raw.place.contains(" ? ") && raw.place.contains(" : ");
        is_conditional
            || is_loose
                && !self.has(Need::Any)
                && self.count(Need::Blank) == self.dashes
                && self.cells != 9
    }
}
