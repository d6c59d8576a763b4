//! Finds rules where no bracket marks them out: one on a line, several on a line, or one drawn
//! across three, with the move perhaps on a line of its own.

use std::{mem, ops::Range};

use pattern::Need;

use crate::import::{
    rule::{
        alphabet::Alphabet,
        cell_counts::CellCounts,
        parsed::ParsedRule,
        raw::{self, RawRule},
        token::{ONE_ROW, Role, Token, TokenKind, count_cells},
    },
    source::SourceText,
};

/// `is_list` says that the tokens are the members of a list of rules, so that all should be rules.
pub fn rules<'a>(
    tokens: &[Token<'a>],
    is_list: bool,
    source: &SourceText<'a>,
    alphabet: &Alphabet,
) -> Vec<ParsedRule<'a>> {
    let mut lines = LineGrouper {
        source,
        alphabet,
        is_list,
        rows: Vec::new(),
        is_after_gap: false,
        last: None,
        number: None,
        has_lone_number: false,
        is_after_rule: false,
        rules: Vec::new(),
    };
    let ends_line = |token: &Token| {
        matches!(token.kind, TokenKind::LineEnd | TokenKind::Barrier | TokenKind::Rule)
    };
    for line in tokens.split_inclusive(ends_line) {
        match line {
            [end] if end.kind == TokenKind::LineEnd => lines.gap(),
            [line @ .., end] if ends_line(end) => {
                lines.line(line);
                if end.kind != TokenKind::LineEnd {
                    lines.interrupt();
                }
            }
            line => lines.line(line),
        }
    }
    lines.interrupt();
    lines.rules
}

struct LineGrouper<'a, 's> {
    source: &'s SourceText<'a>,
    alphabet: &'s Alphabet,
    is_list: bool,
    /// The rows of an unfinished grid, each with whether an empty line came before it.
    rows: Vec<(RawRule<'a>, bool)>,
    is_after_gap: bool,
    /// The last raw rule, which may yet get a move.
    last: Option<RawRule<'a>>,
    /// A number on its own, which goes with the last raw rule or the next.
    number: Option<Token<'a>>,
    /// Whether the last raw rule took such a number.
    has_lone_number: bool,
    is_after_rule: bool,
    rules: Vec<ParsedRule<'a>>,
}

impl<'a> LineGrouper<'a, '_> {
    fn line(&mut self, tokens: &[Token<'a>]) {
        if tokens.iter().all(|token| token.kind == TokenKind::Empty) {
            return self.gap();
        }
        if let Some(raw) = RawRule::by_keys(tokens, self.source) {
            self.end_rows();
            return self.whole(raw);
        }
        let mut runs = raw::runs(tokens);
        let count = |run: &Range<usize>| count_cells(&tokens[run.clone()]);
        let is_long = |run: &Range<usize>| count(run) > ONE_ROW || run.len() >= 9 && count(run) > 0;
        if runs.iter().any(is_long) {
            runs.retain(is_long);
        } else if let Some(number) = Self::lone_number(tokens) {
            self.end_rows();
            return self.number(number);
        } else {
            runs.truncate(1);
        }
        match runs.as_slice() {
            [] => self.interrupt(),
            [run] if is_long(run) || count(run) == 0 => {
                self.end_rows();
                self.whole(RawRule::around(tokens, run.clone(), self.source));
            }
            [run] => {
                // Words before a row are its rule's label, but inside a grid they are a typo.
                let is_inside_grid = !self.is_after_gap
                    && self.rows.first().is_some_and(|(row, _)| row.is_bare && row.count() == 3);
                let words = if count(run) < 3 { tokens } else { &tokens[..run.start] };
                let is_labelled =
                    !is_inside_grid && words.iter().any(|token| token.kind == TokenKind::Text);
                self.row(RawRule::around(tokens, run.clone(), self.source), is_labelled);
            }
            _ => {
                self.end_rows();
                let mut reached = 0;
                for run in runs {
                    self.numbers(&tokens[reached..run.start]);
                    reached = run.end;
                    self.whole(RawRule::around(&tokens[run.clone()], 0..run.len(), self.source));
                }
                self.numbers(&tokens[reached..]);
            }
        }
    }

    /// The number of a line such as `3`, `-> 3`, `move 3` or `- move: 3`.
    fn lone_number(tokens: &[Token<'a>]) -> Option<Token<'a>> {
        let is_said = |token: &&Token| token.kind != TokenKind::Empty && token.role != Role::Aside;
        let mut said = tokens.iter().filter(is_said);
        let (number, before) = (*said.next_back()?, said.next_back());
        let is_alone = match (number.role, before) {
            (Role::Move, _) => count_cells(tokens) < 2,
            (Role::Plain, None) => true,
            (Role::Plain, Some(words)) => raw::introduces_move(words),
            _ => false,
        };
        (is_alone && number.may_be_number() && number.text.chars().count() < 3)
            .then(|| number.as_number())
    }

    fn numbers(&mut self, tokens: &[Token<'a>]) {
        let is_move = |token: &&Token| {
            token.may_be_number() && matches!(token.role, Role::Plain | Role::Move)
        };
        tokens.iter().filter(is_move).for_each(|number| self.number(number.as_number()));
    }

    fn number(&mut self, number: Token<'a>) {
        self.give_number_to_last();
        self.number = Some(number);
    }

    fn row(&mut self, mut row: RawRule<'a>, is_labelled: bool) {
        let is_quoted = |row: &RawRule| row.cells.iter().any(|cell| cell.is_quoted);
        if is_labelled
            || self.rows.last().is_some_and(|(last, _)| is_quoted(last) != is_quoted(&row))
        {
            self.end_rows();
        }
        if is_labelled && row.count() != 3 {
            return self.whole(row);
        }
        if row.count() == 4
            && let Some(number) = row.cells.pop_if(|last| last.may_be_number() && last.count == 1)
        {
            row.after.push(number);
        }
        let is_after_gap = mem::take(&mut self.is_after_gap);
        // The rows of one grid are evenly spaced.
        match self.rows.as_slice() {
            [_, (_, false)] if is_after_gap => self.end_rows(),
            [_, (_, true)] if !is_after_gap => {
                let second = self.rows.pop();
                self.end_rows();
                self.interrupt();
                self.rows.extend(second);
            }
            _ => {}
        }
        self.rows.push((row, is_after_gap));
        if self.rows.len() == 3 {
            self.end_rows();
        }
    }

    fn end_rows(&mut self) {
        let mut rows = mem::take(&mut self.rows).into_iter().map(|(row, _)| row);
        if let Some(mut grid) = rows.next() {
            rows.for_each(|row| grid.add_row(row, self.source));
            self.whole(grid);
        }
    }

    fn whole(&mut self, mut raw: RawRule<'a>) {
        let wants_number = |raw: &RawRule| !raw.has_number() && raw.count() <= 9;
        if self.last.as_ref().is_some_and(wants_number) {
            self.give_number_to_last();
        }
        self.end_rule();
        if let Some(number) = self.number.take()
            && wants_number(&raw)
            && self.may_share(number.text, raw.place, &raw)
        {
            raw.widen(number.text, self.source);
            raw.before.push(number);
            self.has_lone_number = true;
        }
        self.last = Some(raw);
    }

    /// A raw rule that took a number from its other side gets this one too, and so two readings.
    fn give_number_to_last(&mut self) {
        let (Some(number), Some(last)) = (self.number.take(), &self.last) else { return };
        if (!last.has_number() || self.has_lone_number)
            && self.may_share(last.place, number.text, last)
            && let Some(last) = &mut self.last
        {
            last.widen(number.text, self.source);
            last.after.push(number);
            self.has_lone_number = true;
        }
    }

    /// A board and a number that a program assigns one after the other are not a rule.
    fn may_share(&self, first: &str, second: &str, raw: &RawRule) -> bool {
        !self.source.between(first, second).contains('=')
            || CellCounts::of(&raw.cells, self.alphabet).has(Need::Any)
    }

    fn end_rule(&mut self) {
        self.has_lone_number = false;
        if let Some(raw) = self.last.take() {
            let rule = ParsedRule::new(raw, self.is_list || self.is_after_rule, self.alphabet);
            self.is_after_rule = rule.is_some();
            self.rules.extend(rule);
        }
    }

    fn gap(&mut self) {
        self.is_after_gap = true;
        if self.rows.is_empty() {
            self.interrupt();
        }
    }

    fn interrupt(&mut self) {
        self.end_rows();
        self.give_number_to_last();
        self.end_rule();
        self.is_after_rule = false;
    }
}
