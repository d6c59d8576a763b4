//! Follows brackets. One that closes either holds rules, or hands its cells to the one around it.

use super::lines;
use crate::import::{
    naming,
    rule::{
        alphabet::Alphabet,
        parsed::ParsedRule,
        raw::RawRule,
        token::{ONE_ROW, ONE_RULE, Role, Token, TokenKind, count_cells},
    },
    source::SourceText,
};

/// Only so many tokens pass to the bracket around them, which keeps deep nesting linear.
const MAX_PART_TOKENS: usize = 48;
const MAX_DEPTH: usize = 1024;

struct Bracket<'a> {
    opening: &'a str,
    /// The name that it follows, as in `append(`.
    callee: Option<&'a str>,
    first_token: usize,
    has_keys: bool,
    is_example: bool,
}

pub struct BracketStack<'a, 's> {
    /// Whether the present line is Python's `assert`, which has no brackets of its own.
    pub is_asserting: bool,
    source: &'s SourceText<'a>,
    alphabet: &'s Alphabet,
    tokens: Vec<Token<'a>>,
    brackets: Vec<Bracket<'a>>,
    rules: Vec<ParsedRule<'a>>,
    examples: Vec<&'a str>,
}

impl<'a, 's> BracketStack<'a, 's> {
    pub const fn new(source: &'s SourceText<'a>, alphabet: &'s Alphabet) -> Self {
        Self {
            is_asserting: false,
            source,
            alphabet,
            tokens: Vec::new(),
            brackets: Vec::new(),
            rules: Vec::new(),
            examples: Vec::new(),
        }
    }

    pub const fn is_inside(&self) -> bool {
        !self.brackets.is_empty()
    }

    pub fn is_in_braces(&self) -> bool {
        self.brackets.last().is_some_and(|bracket| bracket.opening == "{")
    }

    /// The tokens of the innermost bracket.
    fn inner(&self) -> &[Token<'a>] {
        &self.tokens[self.brackets.last().map_or(0, |bracket| bracket.first_token)..]
    }

    pub fn ends_in_cells(&self) -> bool {
        self.inner().last().is_some_and(|token| token.is_cells() && token.role == Role::Plain)
    }

    /// The last token, if it is prose that the next word may continue.
    pub fn last_words(&mut self) -> Option<&mut Token<'a>> {
        let is_prose = |token: &Token| {
            token.kind == TokenKind::Text && !token.is_quoted && token.role != Role::Aside
        };
        self.inner().last().is_some_and(is_prose).then(|| self.tokens.last_mut())?
    }

    pub fn push(&mut self, token: Token<'a>) {
        // A longer run of these says no more, and a file may hold a million.
        let enough = match token.kind {
            TokenKind::Barrier | TokenKind::Rule => 1,
            TokenKind::LineEnd => 2,
            TokenKind::Empty => 2 * ONE_RULE,
            _ => return self.tokens.push(token),
        };
        let alike = self.inner().iter().rev().take_while(|other| other.kind == token.kind);
        if alike.count() < enough {
            self.tokens.push(token);
        }
    }

    /// In brackets a key parts nothing. Outside, it shows that the line is more than a rule.
    pub fn key(&mut self, key: &'a str) {
        match self.brackets.last_mut() {
            Some(bracket) => bracket.has_keys = true,
            None => self.push(Token { role: Role::Aside, ..Token::new(key, TokenKind::Text) }),
        }
    }

    pub fn refuse(&mut self, refused: ParsedRule<'a>) {
        self.rules.push(refused);
    }

    pub fn open(&mut self, opening: &'a str) {
        let source = self.source;
        let touches = |token: &&Token| {
            token.kind == TokenKind::Text
                && !token.is_quoted
                && source.end(token.text) == source.start(opening)
        };
        let callee = self.inner().last().filter(touches).map(|token| token.text);
        if callee.is_some() {
            self.tokens.pop();
        }
        self.enter(opening, callee);
    }

    /// Returns what [`Self::close_quote`] needs.
    pub fn open_quote(&mut self, opening: &'a str) -> usize {
        self.enter(opening, None);
        self.brackets.len()
    }

    /// Brackets left open inside a string end with it.
    pub fn close_quote(&mut self, level: usize, closing: &'a str) {
        self.brackets.truncate(level);
        if self.brackets.len() == level {
            self.close(closing);
        }
    }

    fn enter(&mut self, opening: &'a str, callee: Option<&'a str>) {
        // The outermost are given up, as if they never closed.
        if self.brackets.len() == MAX_DEPTH {
            self.brackets.drain(..MAX_DEPTH / 2);
        }
        let is_example = self.is_asserting
            || (opening == "(" && callee.is_some_and(naming::shows))
            || self.brackets.last().is_some_and(|outer| outer.is_example);
        let first_token = self.tokens.len();
        self.brackets.push(Bracket { opening, callee, first_token, has_keys: false, is_example });
    }

    pub fn close(&mut self, closing: &'a str) {
        let Some(bracket) = self.brackets.pop() else { return };
        let inner = &self.tokens[bracket.first_token..];
        if !bracket.is_example && is_part_of_a_rule(inner, &bracket) {
            return self.merge_into_outer(&bracket, closing);
        }
        let whole = self.source.join(bracket.opening, closing);
        let (has_cells, has) =
            (count_cells(inner) > 0, |kind| inner.iter().any(|token| token.kind == kind));
        let rules = self.rules_in(inner, &bracket, whole);
        let is_non_rule = (has(TokenKind::Number) || has(TokenKind::NonRule))
            && (bracket.callee.is_none() || has_cells);
        let kind = match rules.len() {
            _ if bracket.is_example || has(TokenKind::Rule) || has(TokenKind::Barrier) => {
                TokenKind::Barrier
            }
            0 if is_non_rule => TokenKind::NonRule,
            0 => TokenKind::Text,
            1 => TokenKind::Rule,
            _ => TokenKind::Barrier,
        };

        // A comment above `append(` belongs to the one rule in it.
        let mut members = inner
            .iter()
            .filter(|token| !matches!(token.kind, TokenKind::LineEnd | TokenKind::Empty));
        if let (Some(only), None, Some(last)) =
            (members.next(), members.next(), self.rules.last_mut())
            && bracket.callee.is_some()
            && std::ptr::eq(only.text, last.extent)
        {
            last.extent = whole;
        }
        if bracket.is_example {
            self.examples.extend(rules.iter().filter(|rule| rule.is_whole).map(|rule| rule.place));
        } else {
            self.rules.extend(rules);
        }
        self.tokens.truncate(bracket.first_token);
        let text = bracket.callee.map_or(whole, |callee| self.source.join(callee, whole));
        self.push(Token { role: Role::Aside, ..Token::new(text, kind) });
    }

    fn merge_into_outer(&mut self, bracket: &Bracket<'a>, closing: &'a str) {
        let mut inner = self.tokens.split_off(bracket.first_token);
        inner.retain(|token| token.kind != TokenKind::LineEnd);
        let is_grid = count_cells(&inner) > ONE_ROW + 2;
        let edge = |text| is_grid.then(|| Token::new(text, TokenKind::Edge));
        self.tokens.extend(edge(bracket.opening).into_iter().chain(inner).chain(edge(closing)));
    }

    fn rules_in(
        &self,
        inner: &[Token<'a>],
        bracket: &Bracket,
        whole: &'a str,
    ) -> Vec<ParsedRule<'a>> {
        let has = |kind| inner.iter().any(|token| token.kind == kind);
        if count_cells(inner) <= ONE_RULE && !has(TokenKind::Rule) && !has(TokenKind::Barrier) {
            let tokens: Vec<_> =
                inner.iter().copied().filter(|token| token.kind != TokenKind::LineEnd).collect();
            let raw = RawRule::in_brackets(&tokens, whole, self.source);
            return Vec::from_iter(raw.and_then(|raw| ParsedRule::new(raw, false, self.alphabet)));
        }
        let is_code = |token: &Token| {
            token.kind == TokenKind::Text && !token.is_quoted && token.role != Role::Aside
        };
        let is_list = has(TokenKind::Rule)
            && !(bracket.has_keys || has(TokenKind::Barrier) || inner.iter().any(is_code));
        let mut rules = lines::rules(inner, is_list, self.source, self.alphabet);
        let non_rules = inner.iter().filter(|token| is_list && token.kind == TokenKind::NonRule);
        rules.extend(non_rules.map(|token| ParsedRule::non_rule(token.text, self.alphabet)));
        rules
    }

    /// The rules, and the examples. Brackets that never closed count for nothing.
    pub fn finish(mut self) -> (Vec<ParsedRule<'a>>, Vec<&'a str>) {
        self.rules.extend(lines::rules(&self.tokens, false, self.source, self.alphabet));
        (self.rules, self.examples)
    }
}

/// Whether a bracket holds a lone value, a row, or a grid whose move must lie outside it.
fn is_part_of_a_rule(inner: &[Token], bracket: &Bracket) -> bool {
    if inner.len() > MAX_PART_TOKENS {
        return false;
    }
    let has = |kind| inner.iter().any(|token| token.kind == kind);
    if has(TokenKind::Rule) || has(TokenKind::Barrier) || has(TokenKind::NonRule) {
        return false;
    }
    match count_cells(inner) {
        0 | 1 => {
            inner.len() == 1
                && bracket.callee.is_none()
                && (inner[0].is_cells() || has(TokenKind::Number))
        }
        2 => !has(TokenKind::Text) && !has(TokenKind::Number),
        3..=ONE_ROW => !has(TokenKind::Text),
        ..9 => !has(TokenKind::Number),
        9..=ONE_RULE => !has(TokenKind::Text) && !has(TokenKind::Number),
        _ => false,
    }
}
