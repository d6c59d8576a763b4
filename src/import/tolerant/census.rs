//! Tells what was meant as a rule from a board, a decoration or a scrap of code.

use super::{
    notation::{Notation, Symbol},
    record::Record,
    token::{Kind, Token},
};
use crate::pattern::Need;

/// What stands in the places of a record's cells.
#[derive(Default)]
pub struct Census {
    pub cells: usize,
    strays: usize,
    empties: usize,
    pub stars: usize,
    dashes: usize,
    digits: usize,
    /// By [`Need`].
    needs: [usize; 4],
}

impl Census {
    pub fn of(tokens: &[Token], notation: &Notation) -> Self {
        let mut census = Self::default();
        for token in tokens {
            match token.kind {
                Kind::Empty => census.empties += 1,
                _ if !token.is_cells() => census.strays += 1,
                _ => token.cells(notation).for_each(|(_, c)| census.add(c, notation)),
            }
        }
        census
    }

    fn add(&mut self, c: char, notation: &Notation) {
        match notation.symbol(c) {
            None => return self.strays += 1,
            Some(Symbol::Star) => self.stars += 1,
            Some(Symbol::Cell(need)) => self.needs[need as usize] += 1,
        }
        self.cells += 1;
        self.dashes += usize::from(c == '-');
        self.digits += usize::from(c.is_ascii_digit());
    }

    pub const fn has(&self, need: Need) -> bool {
        self.needs[need as usize] > 0
    }

    const fn count(&self, need: Need) -> usize {
        self.needs[need as usize]
    }

    /// Less is enough for a record that stands `among_rules`.
    pub fn is_rule(
        &self,
        record: &Record,
        has_move: bool,
        among_rules: bool,
        notation: &Notation,
    ) -> bool {
        let is_fragment = among_rules && self.cells >= 3 && !self.is_decoration();
        if self.is_arithmetic(record)
            || self.is_numbers(notation)
            || (self.is_decoration() && self.stars > 1)
        {
            false
        } else if has_move {
            let is_sparse = self.cells + self.empties >= 9
                && self.strays == 0
                && (self.cells > 0 || among_rules);
            let is_short = record.is_bare && self.cells >= 3 + self.strays && self.is_mixed();
            self.is_nine(record) || self.is_near_nine() || is_sparse || is_short || is_fragment
        } else {
            let is_starred = self.stars == 1
                && self.cells == 9
                && record.cells.iter().all(|token| token.count <= 3);
            let is_half = record.is_bare && self.cells == 5 && self.strays == 0 && self.is_mixed();
            let is_pattern =
                (self.is_near_nine() || is_half) && self.has_substance() && !self.is_board();
            is_starred || is_pattern || (is_fragment && record.is_bare)
        }
    }

    /// Nine places, whatever is in some of them.
    fn is_nine(&self, record: &Record) -> bool {
        let slips = record.cells.iter().filter(|token| !token.is_cells()).count();
        let is_telling = self.cells > 4 || (self.cells > 0 && record.cells.len() == 9);
        self.cells + self.strays == 9 && slips <= 2 && is_telling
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
    const fn has_substance(&self) -> bool {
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
    const fn is_numbers(&self, notation: &Notation) -> bool {
        self.digits > 0 && self.digits == self.cells && !(notation.has_digits && self.cells >= 7)
    }

    /// As in `x = x * x - o - 1`.
    fn is_arithmetic(&self, record: &Record) -> bool {
        let is_loose = !record.is_bare
            && record.cells.iter().all(|token| !token.is_quoted && token.count <= 1);
        is_loose
            && !self.has(Need::Any)
            && self.count(Need::Blank) == self.dashes
            && self.cells != 9
    }
}
