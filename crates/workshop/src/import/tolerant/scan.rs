//! Cuts a text into tokens, and sets its comments aside.

use std::mem;

use pattern::ReadAs;

use super::{
    brackets::BracketStack,
    comments,
    header::{self, TableHeader},
    layout::{self, is_line_rule, without_rulers},
};
use crate::import::{
    findings::Comment,
    keyboard::fold,
    rule::{
        alphabet::Alphabet,
        cause, key,
        parsed::ParsedRule,
        token::{Role, Token, TokenKind, count_cells, is_number},
        word::{self, STRING_PREFIXES, WordTokens},
    },
    source::SourceText,
};

/// Strings may hold lists of strings, but only so deep.
const MAX_DEPTH: usize = 4;
/// No regex of nine cells is longer, and no string that holds just one rule.
const SHORT: usize = 64;

/// All that matters in a file.
pub struct ScannedText<'a> {
    pub rules: Vec<ParsedRule<'a>>,
    pub comments: Vec<Comment<'a>>,
    /// Rules that the program only prints or tests.
    pub examples: Vec<&'a str>,
    /// The strings and regexes that stand in the code, with their quotes.
    pub strings: Vec<&'a str>,
}

pub struct Scanner<'a, 's> {
    source: &'s SourceText<'a>,
    alphabet: &'s Alphabet,
    stack: BracketStack<'a, 's>,
    /// `None` when the text is itself made of comments.
    comments: Option<Vec<Comment<'a>>>,
    strings: Vec<&'a str>,
    header: Option<TableHeader>,
    /// The role of the next value, from the key before it.
    key: Role,
    /// The role of every value in the present field of a table.
    column: Role,
    /// The last character that was not a space or part of a comment.
    previous: char,
    is_line_start: bool,
    /// Whether a field has begun and holds nothing so far.
    is_field_empty: bool,
    /// How many strings or fields the scan is inside.
    depth: usize,
}

impl<'a, 's> Scanner<'a, 's> {
    /// `text` is `source` or a slice of it. Without `has_comments`, a `#` only parts two rules.
    pub fn run(
        text: &'a str,
        has_comments: bool,
        source: &'s SourceText<'a>,
        alphabet: &'s Alphabet,
    ) -> ScannedText<'a> {
        let mut scanner = Self {
            source,
            alphabet,
            stack: BracketStack::new(source, alphabet),
            comments: has_comments.then(Vec::new),
            strings: Vec::new(),
            header: None,
            key: Role::Plain,
            column: Role::Plain,
            previous: '\n',
            is_line_start: true,
            is_field_empty: true,
            depth: 0,
        };
        let rest = scanner.line_start(text);
        scanner.scan(rest);
        let (mut rules, examples) = scanner.stack.finish();
        rules.sort_by_key(|rule| source.start(rule.extent));
        let comments = scanner.comments.unwrap_or_default();
        ScannedText { rules, comments, examples, strings: scanner.strings }
    }

    fn scan(&mut self, mut rest: &'a str) {
        while let Some(c) = rest.chars().next() {
            let (here, after) = rest.split_at(c.len_utf8());
            rest = match fold(c) {
                '\n' => self.line_end(here, after),
                '\t' => self.separator(here, after),
                c if c.is_whitespace() => after,
                c => self.comment(rest).unwrap_or_else(|| {
                    let after = self.code(c, here, rest);
                    self.is_line_start = false;
                    self.previous = c;
                    after
                }),
            };
        }
    }

    fn scan_inside(&mut self, inner: &'a str) {
        self.depth += 1;
        self.scan(inner);
        self.depth -= 1;
    }

    /// Takes what begins with `c`, which is `here` at the start of `rest`, and returns the remainder.
    fn code(&mut self, c: char, here: &'a str, rest: &'a str) -> &'a str {
        let after = &rest[here.len()..];
        if let Some(after) = self.long_string(rest).or_else(|| self.regex(rest)) {
            return after;
        }
        match c {
            '\'' | '"' => return self.string(c, here, after),
            '(' | '[' | '{' => {
                self.key = Role::Plain;
                self.stack.open(here);
            }
            ')' | ']' | '}' => self.stack.close(here),
            '\\' => return self.escape(after),
            '#' if self.comments.is_none() => self.stack.push(Token::new(here, TokenKind::Barrier)),
            '=' if after.starts_with('=') => self.stack.push(Token::new(here, TokenKind::Barrier)),
            ';' if matches!(self.previous, ')' | ']' | '}') => {
                self.stack.push(Token::new(here, TokenKind::Barrier));
            }
            '-' if after.starts_with('>') => return &after[1..],
            ',' | ';' | '|' if !self.alphabet.is_cell(c) => return self.separator(here, after),
            _ if c == '`' || self.alphabet.is_separator(c) => {}
            _ => return self.word(rest),
        }
        self.is_field_empty = false;
        after
    }

    fn line_end(&mut self, here: &'a str, after: &'a str) -> &'a str {
        self.stack.push(Token::new(here, TokenKind::LineEnd));
        (self.is_line_start, self.is_field_empty) = (true, !self.stack.is_inside());
        if !self.stack.is_inside() {
            self.key = Role::Plain;
        }
        self.line_start(after)
    }

    /// Takes the lines that only make sense whole.
    fn line_start(&mut self, rest: &'a str) -> &'a str {
        let rest = without_rulers(rest);
        let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
        let trimmed = line.trim();
        self.stack.is_asserting = trimmed.starts_with("assert ");

        if is_line_rule(trimmed) {
            let advice = "A `line` rule needs `format: 1` as the first line of the file.";
            self.stack.refuse(ParsedRule::refused(trimmed, advice));
            return after;
        }
        if self.stack.is_inside() || comments::opening(trimmed, self.alphabet).is_some() {
            return rest;
        }
        if let Some(row) = self.header.as_ref().and_then(|header| header.row(line)) {
            row.into_iter().for_each(|(field, role)| self.field(field, role));
            return after;
        }
        if let Some(header) = TableHeader::of(line) {
            self.header = Some(header);
        }
        self.spaced_field(rest)
    }

    /// Takes a line or field without quotes in which spaces can only be cells.
    fn spaced_field(&mut self, rest: &'a str) -> &'a str {
        let Some((tokens, after)) = layout::spaced_field(rest, self.alphabet) else { return rest };
        tokens.into_iter().for_each(|token| self.emit(token));
        self.is_line_start = false;
        after
    }

    fn field(&mut self, field: &'a str, role: Role) {
        let value = field.trim();
        self.column = role;
        self.is_line_start = false;
        match role {
            Role::Name | Role::Reason if value.is_empty() => {}
            Role::Name | Role::Reason => {
                self.emit(Token::new(header::unquoted(value), TokenKind::Text))
            }
            Role::Cell(_) | Role::Aside if value.is_empty() => {
                self.emit(Token::new(field, TokenKind::Empty));
            }
            _ => {
                let rest = self.spaced_field(field);
                self.scan_inside(rest);
            }
        }
        self.column = Role::Plain;
    }

    fn separator(&mut self, here: &'a str, after: &'a str) -> &'a str {
        if mem::replace(&mut self.is_field_empty, true) && !(here == "\t" && self.stack.is_inside())
        {
            self.stack.push(Token::new(&here[..0], TokenKind::Empty));
        }
        if self.stack.is_inside() || self.depth > 0 { after } else { self.spaced_field(after) }
    }

    /// `\n` in a string ends a line. Any other escape is passed over with its character.
    fn escape(&mut self, after: &'a str) -> &'a str {
        if after.starts_with('n') {
            self.stack.push(Token::new(&after[..1], TokenKind::LineEnd));
        }
        after.strip_prefix(['n', 't', 'r', '\\', '\'', '"', '\n']).unwrap_or(after)
    }

    fn comment(&mut self, rest: &'a str) -> Option<&'a str> {
        let comments = self.comments.as_mut()?;
        let (comment, after) =
            comments::take(rest, self.alphabet, self.is_line_start, self.previous)?;
        comments.push(comment);
        Some(after)
    }

    /// A string of several lines that is a value is read as if it were in brackets.
    fn long_string(&mut self, rest: &'a str) -> Option<&'a str> {
        let quotes = ["\"\"\"", "'''", "`"].into_iter().find(|quotes| rest.starts_with(quotes))?;
        let (opening, inside) = rest.split_at(quotes.len());
        let (inner, after) = inside.split_once(quotes).filter(|_| self.depth < MAX_DEPTH)?;
        let closing = &inside[inner.len()..][..quotes.len()];
        self.strings.push(self.source.join(opening, closing));
        self.bracketed(opening, inner, closing);
        Some(after)
    }

    fn bracketed(&mut self, opening: &'a str, inner: &'a str, closing: &'a str) {
        let level = self.stack.open_quote(opening);
        self.key = Role::Plain;
        self.scan_inside(inner);
        self.stack.close_quote(level, closing);
    }

    fn regex(&mut self, rest: &'a str) -> Option<&'a str> {
        let inside = rest.strip_prefix('/').filter(|_| !self.alphabet.is_cell('/'))?;
        let is_value = self.is_line_start || "([{,=:>".contains(self.previous);
        let end = inside.bytes().take(SHORT).position(|byte| matches!(byte, b'/' | b'\n'))?;
        let inner = &inside[..end];
        let is_regex = end >= 6 && (is_value || word::spaced(inner, self.alphabet).is_some());
        let after = inside[end..].strip_prefix('/').filter(|_| is_regex)?;
        let after = after.trim_start_matches(['i', 'g', 'm', 'u', 'y']);
        let has_syntax = inner.contains(|c| "{[(|+?*\\".contains(c) && !self.is_named_cell(c));
        if has_syntax && is_followed_by_move(after) {
            self.stack.refuse(ParsedRule::slip(inner, cause::REGEX));
            self.stack.push(Token::new(inner, TokenKind::Barrier));
        } else {
            self.quoted(&rest[..1], inner, &inside[end..=end], after);
        }
        Some(after)
    }

    fn is_named_cell(&self, c: char) -> bool {
        let ReadAs { computer, opponent, blank, any, .. } = self.alphabet.usual;
        [computer, opponent, blank, any].contains(&c.into())
    }

    fn string(&mut self, quote: char, opening: &'a str, inside: &'a str) -> &'a str {
        // A curly quote ends a straight one only after cells, where a word processor put it.
        let alphabet = self.alphabet;
        let is_cells = |text: &str| {
            (1..SHORT).contains(&text.len()) && text.chars().all(|c| alphabet.is_cell(c))
        };
        let is_in_word = |at: usize| inside[at..].chars().nth(1).is_some_and(char::is_alphabetic);
        let mut chars = inside.char_indices();
        while let Some((at, c)) = chars.next().filter(|&(_, c)| c != '\n') {
            let is_doubled = at > 0 && inside[at..].starts_with("\"\"");
            if c == '\\' || is_doubled {
                chars.next();
            } else if fold(c) == quote
                && (c == quote || opening.len() > 1 || is_cells(&inside[..at]) && !is_in_word(at))
            {
                let (closing, after) = inside[at..].split_at(c.len_utf8());
                self.quoted(opening, &inside[..at], closing, after);
                return after;
            }
        }
        inside
    }

    fn quoted(&mut self, opening: &'a str, inner: &'a str, closing: &'a str, after: &'a str) {
        let alphabet = self.alphabet;
        self.strings.push(self.source.join(opening, closing));
        let inner = word::without_anchors(inner, alphabet);
        let is_text = matches!(self.key, Role::Name | Role::Reason) || self.depth >= MAX_DEPTH;
        let tokens = if is_text && !inner.is_empty() {
            Some(WordTokens::from_elem(Token::new(inner, TokenKind::Text), 1))
        } else {
            word::string(inner, alphabet)
        };
        if tokens.is_none() && inner.len() > SHORT {
            return self.bracketed(opening, inner, closing);
        }
        if tokens.as_ref().is_some_and(|tokens| self.take_key(tokens, inner, after)) {
            return;
        }
        let cells = |tokens: &WordTokens| count_cells(tokens);
        let count = tokens
            .as_ref()
            .map_or_else(|| inner.matches(|c| c != ' ' && alphabet.is_cell(c)).count(), cells);
        let edge = |quote| (count > 6).then(|| Token::new(quote, TokenKind::Edge));
        edge(opening).into_iter().for_each(|edge| self.stack.push(edge));
        match tokens {
            Some(tokens) => {
                tokens.into_iter().for_each(|token| self.emit(Token { is_quoted: true, ..token }))
            }
            None => {
                (self.is_line_start, self.is_field_empty) = (false, false);
                self.scan_inside(inner);
            }
        }
        edge(closing).into_iter().for_each(|edge| self.stack.push(edge));
    }

    fn word(&mut self, rest: &'a str) -> &'a str {
        let (word, after) = word::split(rest, self.alphabet);
        if STRING_PREFIXES.contains(&word) && after.starts_with(['"', '\'']) {
            return after;
        }
        // The `1.` or `1)` of a numbered list.
        let is_numbering = match word.strip_suffix('.') {
            Some(number) => is_number(number) && !self.alphabet.has_digits && number != "00",
            None => after.starts_with(')') && !self.stack.is_inside() && is_number(word),
        };
        if self.is_line_start && is_numbering {
            return after;
        }
        let tokens = word::word(word, self.alphabet);
        if !self.take_key(&tokens, word, after) {
            tokens.into_iter().for_each(|token| self.emit(token));
        }
        after
    }

    /// Takes `text` as the key of the next value, if a `:` or `=` follows and it is not a grid.
    fn take_key(&mut self, tokens: &WordTokens, text: &'a str, after: &str) -> bool {
        let after = after.trim_start_matches([' ', '\t', '\u{a0}']);
        let is_assigned = after
            .starts_with(|c| matches!(fold(c), ':' | '=') && !self.alphabet.is_cell(c))
            && !after.starts_with("==");
        let is_name = |token: &Token| {
            token.kind == TokenKind::Text
                || (token.count < 3
                    && !token.may_be_number()
                    && !self.stack.ends_in_cells()
                    && (self.stack.is_inside() || after.starts_with('=')))
        };
        // As in `x1 = …`, and in `{1: 'X', 2: 'O'}`, where a number is the key of one cell.
        let is_numbered = || {
            let value = after.trim_start_matches([':', ' ']).as_bytes();
            (tokens.len() == 2 && count_cells(tokens) < 3)
                || (text.len() == 1
                    && matches!(
                        value,
                        [b'\'', _, b'\'', b',' | b'}' | b'\n', ..]
                            | [b'"', _, b'"', b',' | b'}' | b'\n', ..]
                    )
                    && self.stack.is_in_braces())
        };
        if !(is_assigned && (is_numbered() || tokens.iter().all(is_name))) {
            return false;
        }
        self.key = key::role(text);
        self.is_field_empty = false;
        self.stack.key(text);
        true
    }

    fn emit(&mut self, token: Token<'a>) {
        let key = mem::take(&mut self.key);
        let was_field_empty = mem::take(&mut self.is_field_empty);
        let role = if self.column == Role::Plain { key } else { self.column };
        let Some(token) = token.in_role(role) else { return };
        match self.stack.last_words() {
            Some(words)
                if token.kind == TokenKind::Text
                    && !token.is_quoted
                    && !was_field_empty
                    && token.role == Role::Plain =>
            {
                words.text = self.source.join(words.text, token.text);
            }
            _ => self.stack.push(token),
        }
    }
}

/// As after the regex in `/…/, 3`, `/…/ => 3` and `/…/ then 3`.
fn is_followed_by_move(after: &str) -> bool {
    let is_gap = |c| ", :=>".contains(c);
    let after = after.trim_start_matches(is_gap).trim_start_matches(char::is_alphabetic);
    after.trim_start_matches(is_gap).starts_with(|c: char| c.is_ascii_digit())
}
