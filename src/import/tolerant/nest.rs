//! Follows brackets. One that closes either holds rules, or hands its cells to the one around it.

use super::{
    draft::Draft,
    lines,
    notation::Notation,
    record::Record,
    token::{Kind, Role, Source, Token, count_cells},
};

/// More cells than this are not one rule with a slip in it.
const ONE_RULE: usize = 13;
/// The most cells in a row with a slip in it.
pub const ONE_ROW: usize = 4;
/// Only so many tokens are handed up, which keeps deep nesting linear.
const HANDFUL: usize = 48;
const MAX_DEPTH: usize = 1024;
/// Calls that show or test what they are given, which is then no part of the list.
const SHOWS: [&str; 11] = [
    "print", "printf", "println", "fprintf", "pprint", "puts", "console", "Console", "expect",
    "input", "alert",
];
/// Calls that put a rule somewhere other than the end of the list.
const REORDERS: [&str; 4] = [".insert", ".unshift", ".prepend", ".appendleft"];

struct Bracket<'a> {
    opening: &'a str,
    /// The name that it follows, as in `append(`.
    callee: Option<&'a str>,
    first_token: usize,
    has_keys: bool,
    is_example: bool,
}

pub struct Nest<'a, 's> {
    /// Whether the present line is Python's `assert`, which has no brackets of its own.
    pub is_asserting: bool,
    source: &'s Source<'a>,
    notation: &'s Notation,
    tokens: Vec<Token<'a>>,
    brackets: Vec<Bracket<'a>>,
    drafts: Vec<Draft<'a>>,
    examples: Vec<&'a str>,
}

impl<'a, 's> Nest<'a, 's> {
    pub const fn new(source: &'s Source<'a>, notation: &'s Notation) -> Self {
        Self {
            is_asserting: false,
            source,
            notation,
            tokens: Vec::new(),
            brackets: Vec::new(),
            drafts: Vec::new(),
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
            token.kind == Kind::Text && !token.is_quoted && token.role != Role::Aside
        };
        self.inner().last().is_some_and(is_prose).then(|| self.tokens.last_mut())?
    }

    pub fn push(&mut self, token: Token<'a>) {
        // A longer run of these says no more, and a file may hold a million.
        let enough = match token.kind {
            Kind::Wall | Kind::Rule => 1,
            Kind::LineEnd => 2,
            Kind::Empty => 2 * ONE_RULE,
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
            None => self.push(Token { role: Role::Aside, ..Token::new(key, Kind::Text) }),
        }
    }

    pub fn refuse(&mut self, place: &'a str, detail: &str) {
        self.drafts.push(Draft::refused(place, detail));
    }

    pub fn open(&mut self, opening: &'a str) {
        let source = self.source;
        let touches = |token: &&Token| {
            token.kind == Kind::Text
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
            || (opening == "(" && callee.is_some_and(shows))
            || self.brackets.last().is_some_and(|outer| outer.is_example);
        let first_token = self.tokens.len();
        self.brackets.push(Bracket { opening, callee, first_token, has_keys: false, is_example });
    }

    pub fn close(&mut self, closing: &'a str) {
        let Some(bracket) = self.brackets.pop() else { return };
        let inner = &self.tokens[bracket.first_token..];
        if !bracket.is_example && is_part_of_a_rule(inner, &bracket) {
            return self.hand_up(&bracket, closing);
        }
        let whole = self.source.join(bracket.opening, closing);
        let (has_cells, has) =
            (count_cells(inner) > 0, |kind| inner.iter().any(|token| token.kind == kind));
        let drafts = self.drafts_in(inner, &bracket, whole);
        let is_misfit =
            (has(Kind::Number) || has(Kind::Misfit)) && (bracket.callee.is_none() || has_cells);
        let kind = match drafts.len() {
            _ if bracket.is_example || has(Kind::Rule) || has(Kind::Wall) => Kind::Wall,
            0 if is_misfit => Kind::Misfit,
            0 => Kind::Text,
            1 => Kind::Rule,
            _ => Kind::Wall,
        };
        let holds_rules = !drafts.is_empty() || has(Kind::Rule);
        // A comment above `append(` belongs to the one rule in it.
        let mut members =
            inner.iter().filter(|token| !matches!(token.kind, Kind::LineEnd | Kind::Empty));
        if let (Some(only), None, Some(last)) =
            (members.next(), members.next(), self.drafts.last_mut())
            && bracket.callee.is_some()
            && std::ptr::eq(only.text, last.extent)
        {
            last.extent = whole;
        }
        if bracket.is_example {
            self.examples
                .extend(drafts.iter().filter(|draft| draft.is_whole).map(|draft| draft.place));
        } else if let Some(callee) = bracket
            .callee
            .filter(|callee| holds_rules && REORDERS.iter().any(|name| callee.ends_with(name)))
        {
            self.refuse(callee, "This puts a rule before others, and order matters. Write the rule where it belongs in the list.");
        } else {
            self.drafts.extend(drafts);
        }
        self.tokens.truncate(bracket.first_token);
        let text = bracket.callee.map_or(whole, |callee| self.source.join(callee, whole));
        self.push(Token { role: Role::Aside, ..Token::new(text, kind) });
    }

    fn hand_up(&mut self, bracket: &Bracket<'a>, closing: &'a str) {
        let mut inner = self.tokens.split_off(bracket.first_token);
        inner.retain(|token| token.kind != Kind::LineEnd);
        let is_grid = count_cells(&inner) > ONE_ROW + 2;
        let edge = |text| is_grid.then(|| Token::new(text, Kind::Edge));
        self.tokens.extend(edge(bracket.opening).into_iter().chain(inner).chain(edge(closing)));
    }

    fn drafts_in(&self, inner: &[Token<'a>], bracket: &Bracket, whole: &'a str) -> Vec<Draft<'a>> {
        let has = |kind| inner.iter().any(|token| token.kind == kind);
        if count_cells(inner) <= ONE_RULE && !has(Kind::Rule) && !has(Kind::Wall) {
            let tokens: Vec<_> =
                inner.iter().copied().filter(|token| token.kind != Kind::LineEnd).collect();
            let record = Record::in_brackets(&tokens, whole, self.source);
            return Vec::from_iter(
                record.and_then(|record| Draft::new(record, false, self.notation)),
            );
        }
        let is_code = |token: &Token| {
            token.kind == Kind::Text && !token.is_quoted && token.role != Role::Aside
        };
        let is_list =
            has(Kind::Rule) && !(bracket.has_keys || has(Kind::Wall) || inner.iter().any(is_code));
        let mut drafts = lines::drafts(inner, is_list, self.source, self.notation);
        let misfits = inner.iter().filter(|token| is_list && token.kind == Kind::Misfit);
        drafts.extend(misfits.map(|misfit| {
            Draft::refused(
                misfit.text,
                "This stands in a list of rules, but is not nine cells and a move.",
            )
        }));
        drafts
    }

    /// The rules, and the examples. Brackets that never closed count for nothing.
    pub fn finish(mut self) -> (Vec<Draft<'a>>, Vec<&'a str>) {
        self.drafts.extend(lines::drafts(&self.tokens, false, self.source, self.notation));
        (self.drafts, self.examples)
    }
}

fn shows(callee: &str) -> bool {
    let name = callee.rsplit(char::is_whitespace).next().unwrap_or(callee);
    name.split(['.', '!']).any(|part| SHOWS.contains(&part) || part.starts_with("assert"))
}

/// Whether a bracket holds a lone value, a row, or a grid whose move must lie outside it.
fn is_part_of_a_rule(inner: &[Token], bracket: &Bracket) -> bool {
    if inner.len() > HANDFUL {
        return false;
    }
    let has = |kind| inner.iter().any(|token| token.kind == kind);
    if has(Kind::Rule) || has(Kind::Wall) || has(Kind::Misfit) {
        return false;
    }
    match count_cells(inner) {
        0 | 1 => {
            inner.len() == 1
                && bracket.callee.is_none()
                && (inner[0].is_cells() || has(Kind::Number))
        }
        2 => !has(Kind::Text) && !has(Kind::Number),
        3..=ONE_ROW => !has(Kind::Text),
        ..9 => !has(Kind::Number),
        9..=ONE_RULE => !has(Kind::Text) && !has(Kind::Number),
        _ => false,
    }
}
