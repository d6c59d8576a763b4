//! Cuts a text into tokens, and sets its comments aside.

use std::mem;

use super::{
    comments::{self, Comment},
    draft::Draft,
    header::{self, Header},
    nest::Nest,
    notation::{Notation, fold},
    token::{Kind, Role, Source, Token, count_cells, is_number},
    word::{self, STRING_PREFIXES, Tokens, is_line_rule, without_rulers},
};

/// Strings may hold lists of strings, but only so deep.
const MAX_DEPTH: usize = 4;
/// No regex of nine cells is longer, and no string that holds just one rule.
const SHORT: usize = 64;

/// All that matters in a file.
pub struct Found<'a> {
    pub drafts: Vec<Draft<'a>>,
    pub comments: Vec<Comment<'a>>,
    /// Rules that the program only prints or tests.
    pub examples: Vec<&'a str>,
}

pub struct Scanner<'a, 's> {
    source: &'s Source<'a>,
    notation: &'s Notation,
    nest: Nest<'a, 's>,
    /// `None` when the text is itself made of comments.
    comments: Option<Vec<Comment<'a>>>,
    header: Option<Header>,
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
    pub fn program(source: &'s Source<'a>, notation: &'s Notation) -> Found<'a> {
        Self::run(source, notation, Some(Vec::new()))
    }

    pub fn commentary(source: &'s Source<'a>, notation: &'s Notation) -> Found<'a> {
        Self::run(source, notation, None)
    }

    fn run(
        source: &'s Source<'a>,
        notation: &'s Notation,
        comments: Option<Vec<Comment<'a>>>,
    ) -> Found<'a> {
        let mut scanner = Self {
            source,
            notation,
            nest: Nest::new(source, notation),
            comments,
            header: None,
            key: Role::Plain,
            column: Role::Plain,
            previous: '\n',
            is_line_start: true,
            is_field_empty: true,
            depth: 0,
        };
        let rest = scanner.line_start(source.text);
        scanner.scan(rest);
        let (drafts, examples) = scanner.nest.finish();
        Found { drafts, comments: scanner.comments.unwrap_or_default(), examples }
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
                self.nest.open(here);
            }
            ')' | ']' | '}' => self.nest.close(here),
            '\\' => return self.escape(after),
            '#' if self.comments.is_none() => self.nest.push(Token::new(here, Kind::Wall)),
            '=' if after.starts_with('=') => self.nest.push(Token::new(here, Kind::Wall)),
            ';' if matches!(self.previous, ')' | ']' | '}') => {
                self.nest.push(Token::new(here, Kind::Wall));
            }
            '-' if after.starts_with('>') => return &after[1..],
            ',' | ';' | '|' if !self.notation.is_cell(c) => return self.separator(here, after),
            _ if c == '`' || self.notation.is_separator(c) => {}
            _ => return self.word(rest),
        }
        self.is_field_empty = false;
        after
    }

    fn line_end(&mut self, here: &'a str, after: &'a str) -> &'a str {
        self.nest.push(Token::new(here, Kind::LineEnd));
        (self.is_line_start, self.is_field_empty) = (true, !self.nest.is_inside());
        if !self.nest.is_inside() {
            self.key = Role::Plain;
        }
        self.line_start(after)
    }

    /// Takes the lines that only make sense whole.
    fn line_start(&mut self, rest: &'a str) -> &'a str {
        let rest = without_rulers(rest);
        let (line, after) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
        let trimmed = line.trim();
        self.nest.is_asserting = trimmed.starts_with("assert ");

        if is_line_rule(trimmed) {
            let advice = "A `line` rule needs `format: 1` as the first line of the file.";
            self.nest.refuse(trimmed, advice);
            return after;
        }
        if self.nest.is_inside() || comments::opening(trimmed, self.notation).is_some() {
            return rest;
        }
        if let Some(row) = self.header.as_ref().and_then(|header| header.row(line)) {
            row.into_iter().for_each(|(field, role)| self.field(field, role));
            return after;
        }
        if let Some(header) = Header::of(line) {
            self.header = Some(header);
        }
        self.spaced_field(rest)
    }

    /// Takes a line or field without quotes in which spaces can only be cells.
    fn spaced_field(&mut self, rest: &'a str) -> &'a str {
        let Some((tokens, after)) = word::spaced_field(rest, self.notation) else { return rest };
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
            Role::Name | Role::Reason => self.emit(Token::new(header::unquoted(value), Kind::Text)),
            Role::Cell(_) | Role::Aside if value.is_empty() => {
                self.emit(Token::new(field, Kind::Empty));
            }
            _ => {
                let rest = self.spaced_field(field);
                self.scan_inside(rest);
            }
        }
        self.column = Role::Plain;
    }

    fn separator(&mut self, here: &'a str, after: &'a str) -> &'a str {
        if mem::replace(&mut self.is_field_empty, true) && !(here == "\t" && self.nest.is_inside())
        {
            self.nest.push(Token::new(&here[..0], Kind::Empty));
        }
        if self.nest.is_inside() || self.depth > 0 { after } else { self.spaced_field(after) }
    }

    /// `\n` in a string ends a line. Any other escape is passed over with its character.
    fn escape(&mut self, after: &'a str) -> &'a str {
        if after.starts_with('n') {
            self.nest.push(Token::new(&after[..1], Kind::LineEnd));
        }
        after.strip_prefix(['n', 't', 'r', '\\', '\'', '"', '\n']).unwrap_or(after)
    }

    fn comment(&mut self, rest: &'a str) -> Option<&'a str> {
        let comments = self.comments.as_mut()?;
        let (comment, after) =
            comments::take(rest, self.notation, self.is_line_start, self.previous)?;
        comments.push(comment);
        Some(after)
    }

    /// A string of several lines that is a value is read as if it were in brackets.
    fn long_string(&mut self, rest: &'a str) -> Option<&'a str> {
        let quotes = ["\"\"\"", "'''", "`"].into_iter().find(|quotes| rest.starts_with(quotes))?;
        let (opening, inside) = rest.split_at(quotes.len());
        let (inner, after) = inside.split_once(quotes).filter(|_| self.depth < MAX_DEPTH)?;
        self.bracketed(opening, inner, &inside[inner.len()..][..quotes.len()]);
        Some(after)
    }

    fn bracketed(&mut self, opening: &'a str, inner: &'a str, closing: &'a str) {
        let level = self.nest.open_quote(opening);
        self.key = Role::Plain;
        self.scan_inside(inner);
        self.nest.close_quote(level, closing);
    }

    fn regex(&mut self, rest: &'a str) -> Option<&'a str> {
        let inside = rest.strip_prefix('/').filter(|_| !self.notation.is_cell('/'))?;
        let is_value = self.is_line_start || "([{,=:>".contains(self.previous);
        let end = inside.bytes().take(SHORT).position(|byte| matches!(byte, b'/' | b'\n'))?;
        let inner = &inside[..end];
        let is_regex = end >= 6 && (is_value || word::spaced(inner, self.notation).is_some());
        let after = inside[end..].strip_prefix('/').filter(|_| is_regex)?;
        let after = after.trim_start_matches(['i', 'g', 'm', 'u', 'y']);
        self.quoted(&rest[..1], inner, &inside[end..=end], after);
        Some(after)
    }

    fn string(&mut self, quote: char, opening: &'a str, inside: &'a str) -> &'a str {
        let mut chars = inside.char_indices();
        while let Some((at, c)) = chars.next().filter(|&(_, c)| c != '\n') {
            let is_doubled = at > 0 && inside[at..].starts_with("\"\"");
            if c == '\\' || is_doubled {
                chars.next();
            } else if fold(c) == quote {
                let (closing, after) = inside[at..].split_at(c.len_utf8());
                self.quoted(opening, &inside[..at], closing, after);
                return after;
            }
        }
        inside
    }

    fn quoted(&mut self, opening: &'a str, inner: &'a str, closing: &'a str, after: &'a str) {
        let notation = self.notation;
        let inner = word::without_anchors(inner, notation);
        let is_text = matches!(self.key, Role::Name | Role::Reason) || self.depth >= MAX_DEPTH;
        let tokens = if is_text && !inner.is_empty() {
            Some(Tokens::from_elem(Token::new(inner, Kind::Text), 1))
        } else {
            word::string(inner, notation)
        };
        if tokens.is_none() && inner.len() > SHORT {
            return self.bracketed(opening, inner, closing);
        }
        if tokens.as_ref().is_some_and(|tokens| self.take_key(tokens, inner, after)) {
            return;
        }
        let cells = |tokens: &Tokens| count_cells(tokens);
        let count = tokens
            .as_ref()
            .map_or_else(|| inner.matches(|c| c != ' ' && notation.is_cell(c)).count(), cells);
        let edge = |quote| (count > 6).then(|| Token::new(quote, Kind::Edge));
        edge(opening).into_iter().for_each(|edge| self.nest.push(edge));
        match tokens {
            Some(tokens) => {
                tokens.into_iter().for_each(|token| self.emit(Token { is_quoted: true, ..token }))
            }
            None => {
                (self.is_line_start, self.is_field_empty) = (false, false);
                self.scan_inside(inner);
            }
        }
        edge(closing).into_iter().for_each(|edge| self.nest.push(edge));
    }

    fn word(&mut self, rest: &'a str) -> &'a str {
        let (word, after) = word::split(rest, self.notation);
        if STRING_PREFIXES.contains(&word) && after.starts_with(['"', '\'']) {
            return after;
        }
        // The `1.` or `1)` of a numbered list.
        let is_numbering = match word.strip_suffix('.') {
            Some(number) => is_number(number) && !self.notation.has_digits && number != "00",
            None => after.starts_with(')') && !self.nest.is_inside() && is_number(word),
        };
        if self.is_line_start && is_numbering {
            return after;
        }
        let tokens = word::word(word, self.notation);
        if !self.take_key(&tokens, word, after) {
            tokens.into_iter().for_each(|token| self.emit(token));
        }
        after
    }

    /// Takes `text` as the key of the next value, if a `:` or `=` follows and it is not a grid.
    fn take_key(&mut self, tokens: &Tokens, text: &'a str, after: &str) -> bool {
        let after = after.trim_start_matches([' ', '\t', '\u{a0}']);
        let is_assigned = after
            .starts_with(|c| matches!(fold(c), ':' | '=') && !self.notation.is_cell(c))
            && !after.starts_with("==");
        let is_name = |token: &Token| {
            token.kind == Kind::Text
                || (token.count < 3
                    && !token.may_be_number()
                    && !self.nest.ends_in_cells()
                    && (self.nest.is_inside() || after.starts_with('=')))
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
                    && self.nest.is_in_braces())
        };
        if !(is_assigned && (is_numbered() || tokens.iter().all(is_name))) {
            return false;
        }
        self.key = header::role(text);
        self.is_field_empty = false;
        self.nest.key(text);
        true
    }

    fn emit(&mut self, mut token: Token<'a>) {
        let key = mem::take(&mut self.key);
        let was_field_empty = mem::take(&mut self.is_field_empty);
        token.role = if self.column == Role::Plain { key } else { self.column };
        match token.role {
            Role::Label if token.may_be_number() => return,
            Role::Move if token.may_be_number() => token = token.as_number(),
            Role::Name | Role::Reason if token.kind == Kind::Number => token.kind = Kind::Text,
            Role::Symmetric => (token.kind, token.count) = (Kind::Text, 0),
            _ => {}
        }
        match self.nest.last_words() {
            Some(words)
                if token.kind == Kind::Text
                    && !token.is_quoted
                    && !was_field_empty
                    && token.role == Role::Plain =>
            {
                words.text = self.source.join(words.text, token.text);
            }
            _ => self.nest.push(token),
        }
    }
}
