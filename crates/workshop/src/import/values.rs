//! The data in a Python or JSON file, and the rules that it holds.

use std::{cell::Cell, collections::HashMap};

use pattern::{CellLayout, Layout};

use super::{
    findings::{DoubtAt, DoubtCause},
    rule::{
        alphabet::Alphabet,
        key,
        parsed::ParsedRule,
        raw::RawRule,
        token::{ONE_ROW, ONE_RULE, Role, Token, TokenKind, count_cells},
        word,
    },
    source::SourceText,
    tolerant,
};

/// No rule or list of rules nests deeper.
const MAX_DEPTH: usize = 12;
const MAX_RULE_TOKENS: usize = 48;
/// Ample for the most rules that a file may hold, and it bounds the work that any code can ask for.
const MAX_STEPS: usize = 3_000_000;

/// A value, and where it is written.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub place: &'a str,
    pub value: Value<'a>,
}

impl<'a> Node<'a> {
    pub const fn unknown(place: &'a str) -> Self {
        Self { place, value: Value::Unknown }
    }

    pub const fn is_data(self) -> bool {
        matches!(self.value, Value::Text(_) | Value::Group(_))
    }

    const fn key(self) -> &'a str {
        if let Value::Text(text) | Value::Word(text) = self.value { text } else { self.place }
    }

    pub fn count(self) -> Option<usize> {
        if let Value::Word(digits) = self.value { digits.parse().ok() } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value<'a> {
    /// What stands between a string's quotes.
    Text(&'a str),
    /// A number, or a word such as `None`.
    Word(&'a str),
    /// An index into [`Values`].
    Group(usize),
    /// The result of code that is not followed.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GroupKind {
    List,
    /// A string that is put together from its items.
    Text,
    /// Keys and values by turns.
    Dictionary,
}

pub struct Group<'a> {
    pub kind: GroupKind,
    pub items: Vec<Node<'a>>,
    /// The code that changes it in a way that is not followed.
    pub changed_at: Option<&'a str>,
    /// The block of code that made it.
    pub block: usize,
}

/// Every group, in one place, so that two names can share one and none can own itself.
pub struct Values<'a, 's> {
    pub source: &'s SourceText<'a>,
    pub alphabet: &'s Alphabet,
    pub groups: Vec<Group<'a>>,
    steps: Cell<usize>,
}

/// The rules in a value, in order.
#[derive(Default)]
pub struct Contents<'a> {
    pub rules: Vec<ParsedRule<'a>>,
    pub doubts: Vec<DoubtAt<'a>>,
}

impl<'a, 's> Values<'a, 's> {
    pub const fn new(source: &'s SourceText<'a>, alphabet: &'s Alphabet) -> Self {
        Self { source, alphabet, groups: Vec::new(), steps: Cell::new(0) }
    }

    /// Counts work, and says whether there was room for it.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.steps.get() <= MAX_STEPS
    }

    pub fn add(&mut self, kind: GroupKind, items: Vec<Node<'a>>, block: usize) -> Value<'a> {
        self.groups.push(Group { kind, items, changed_at: None, block });
        Value::Group(self.groups.len() - 1)
    }

    pub fn group(&self, node: Node) -> Option<&Group<'a>> {
        let Value::Group(index) = node.value else { return None };
        self.groups.get(index)
    }

    pub fn is(&self, node: Node, kind: GroupKind) -> bool {
        self.group(node).is_some_and(|group| group.kind == kind)
    }

    /// Whether it is a whole rule, or holds one.
    pub fn has_rules(&self, node: Node<'a>) -> bool {
        self.holds_rules(node, 0)
    }

    /// Whether it holds rules, and is not just one.
    pub fn is_list_of_rules(&self, node: Node<'a>) -> bool {
        self.members(node).any(|member| self.holds_rules(member, 1))
            || self.has_rules(node) && self.rule(node, false).is_none()
    }

    pub fn contents(&self, node: Node<'a>) -> Contents<'a> {
        let mut contents = Contents::default();
        self.gather(node, false, 0, &mut contents);
        contents
    }

    fn holds_rules(&self, node: Node<'a>, depth: usize) -> bool {
        depth < MAX_DEPTH
            && self.spend(1)
            && (self.members(node).any(|member| self.holds_rules(member, depth + 1))
                || self.own_rules(node, false).iter().any(|rule| rule.is_whole))
    }

    /// A list's items, or a dictionary's values.
    fn members(&self, node: Node) -> impl Iterator<Item = Node<'a>> {
        let (items, step) = match self.group(node) {
            Some(Group { kind: GroupKind::List, items, .. }) => (&items[..], 1),
            Some(Group { kind: GroupKind::Dictionary, items, .. }) => (&items[..], 2),
            _ => (&[][..], 1),
        };
        items.iter().copied().skip(step - 1).step_by(step)
    }

    fn gather(&self, node: Node<'a>, among_rules: bool, depth: usize, found: &mut Contents<'a>) {
        if depth >= MAX_DEPTH || !self.spend(1) {
            return;
        }
        let doubt = |place, cause| DoubtAt { place, cause };
        let is_list = self.is(node, GroupKind::List);
        let has_rules = self.members(node).any(|member| self.holds_rules(member, depth + 1));
        let own = if has_rules { Vec::new() } else { self.own_rules(node, among_rules) };
        if has_rules || own.is_empty() && !among_rules {
            // A title or a version may stand beside a list of rules, but not beside a rule.
            let lists = self
                .members(node)
                .filter(|&member| has_rules && self.is_list_of_rules(member))
                .count();
            if lists > 1 && !is_list {
                found.doubts.push(doubt(node.place, DoubtCause::SeveralLists));
            }
            for member in self.members(node) {
                self.gather(member, has_rules && is_list && lists == 0, depth + 1, found);
            }
        } else if own.is_empty() && self.has_unknown(node, depth) {
            found.doubts.push(doubt(node.place, DoubtCause::NotFollowed));
        } else if own.is_empty() && self.group(node).is_some_and(|group| !group.items.is_empty()) {
            found.rules.push(ParsedRule::non_rule(node.place, self.alphabet));
        }
        let changed_at = self.changed_at(node, if has_rules { MAX_DEPTH - 1 } else { depth });
        if has_rules || !own.is_empty() {
            found.doubts.extend(changed_at.map(|place| doubt(place, DoubtCause::NotFollowed)));
        }
        found.rules.extend(own);
    }

    fn changed_at(&self, node: Node, depth: usize) -> Option<&'a str> {
        let group = self.group(node).filter(|_| depth < MAX_DEPTH && self.spend(1))?;
        group
            .changed_at
            .or_else(|| group.items.iter().find_map(|&item| self.changed_at(item, depth + 1)))
    }

    fn has_unknown(&self, node: Node, depth: usize) -> bool {
        let is_name =
            matches!(node.value, Value::Word(word) if word.starts_with(char::is_alphabetic));
        let mut items = self.group(node).into_iter().flat_map(|group| &group.items);
        matches!(node.value, Value::Unknown)
            || is_name && node.place.len() > 1
            || depth < MAX_DEPTH
                && self.spend(1)
                && items.any(|&item| self.has_unknown(item, depth + 1))
    }

    /// The rules that `node` is itself: one, the lines of a long string, or a dictionary's entries.
    fn own_rules(&self, node: Node<'a>, among_rules: bool) -> Vec<ParsedRule<'a>> {
        if let Value::Text(text) = node.value
            && (text.contains('\n') || word::string(text, self.alphabet).is_none())
        {
            let is_affordable = self.spend(text.len() / 8);
            let text = if is_affordable { text } else { &text[..0] };
            return tolerant::rules_in_string(text, self.source, self.alphabet);
        }
        match (self.rule(node, among_rules), self.group(node)) {
            (Some(rule), _) => vec![rule],
            (None, Some(Group { kind: GroupKind::Dictionary, items, .. })) => {
                let entry = |entry: &[Node<'a>; 2]| {
                    let mut tokens = Vec::new();
                    self.entry_tokens(entry, 0, &mut tokens)?;
                    self.parse(&tokens, self.source.join(entry[0].place, entry[1].place), false)
                };
                // A later entry takes the place of an earlier one with the same key.
                let entries = items.as_chunks().0;
                let mut last: HashMap<_, _> = entries.iter().map(|it| (it[0].key(), it)).collect();
                entries.iter().filter_map(|it| last.remove(it[0].key())).filter_map(entry).collect()
            }
            (None, _) => Vec::new(),
        }
    }

    fn rule(&self, node: Node<'a>, among_rules: bool) -> Option<ParsedRule<'a>> {
        let mut tokens = Vec::new();
        self.tokens(node, Role::Plain, 0, &mut tokens)?;
        let rule = self.parse(&tokens, node.place, among_rules)?;
        let Some(Group { kind: GroupKind::List, items, .. }) = self.group(node) else {
            return Some(rule);
        };
        // Python joins two strings that have no comma between them, and the list is then one short.
        Some(match items.iter().find(|&&item| items.len() > 6 && self.is(item, GroupKind::Text)) {
            Some(joined) => {
                let detail = "These strings make one cell of the list. Put a comma between them.";
                ParsedRule::slip(joined.place, detail)
            }
            None => ParsedRule { layout: self.layout(node.place, items), ..rule },
        })
    }

    fn layout(&self, place: &str, items: &[Node]) -> Layout {
        let grid = items.iter().find(|item| item.is_data() && item.place.len() > 3);
        let cells = match grid.map(|&grid| self.group(grid).filter(|it| it.kind == GroupKind::List))
        {
            _ if items.len() > 9 || !place.starts_with(['[', '(']) => CellLayout::Flat,
            Some(Some(grid)) if grid.items.len() == 3 => CellLayout::Rows,
            Some(Some(_)) => CellLayout::List,
            _ if items.len() > 3 => CellLayout::RowTexts,
            _ => CellLayout::Text,
        };
        Layout { cells, is_tuple: place.starts_with('('), ..Layout::default() }
    }

    fn parse(
        &self,
        tokens: &[Token<'a>],
        place: &'a str,
        among_rules: bool,
    ) -> Option<ParsedRule<'a>> {
        let mut raw = RawRule::in_brackets(tokens, place, self.source)?;
        // Its cells may be constants that are written elsewhere.
        if !self.source.contains(place, raw.place) {
            raw.place = place;
        }
        ParsedRule::new(raw, among_rules, self.alphabet)
    }

    /// `None` if it is too large for one rule, or is not wholly known.
    fn tokens(
        &self,
        node: Node<'a>,
        role: Role,
        depth: usize,
        tokens: &mut Vec<Token<'a>>,
    ) -> Option<()> {
        let first = tokens.len();
        match (node.value, self.group(node)) {
            (Value::Text(text), _) if matches!(role, Role::Name | Role::Reason) => {
                tokens.push(Token { is_quoted: true, ..Token::new(text, TokenKind::Text) });
            }
            (Value::Text(text), _) => tokens.extend(word::quoted(text, self.alphabet)),
            (Value::Word(text), _) => tokens.extend(word::word(text, self.alphabet)),
            (_, Some(Group { kind: GroupKind::Dictionary, items, .. })) if depth < MAX_DEPTH => {
                items
                    .as_chunks()
                    .0
                    .iter()
                    .try_for_each(|entry| self.entry_tokens(entry, depth + 1, tokens))?;
            }
            (_, Some(Group { items, .. })) if depth < MAX_DEPTH => {
                items
                    .iter()
                    .try_for_each(|&item| self.tokens(item, Role::Plain, depth + 1, tokens))?;
            }
            _ => return None,
        }
        if let [token] = tokens[first..]
            && self.group(node).is_none()
        {
            tokens.pop();
            tokens.extend(token.in_role(role));
        }
        if depth > 0 && count_cells(&tokens[first..]) > ONE_ROW + 2 {
            let edge = Token::new(&node.place[..0], TokenKind::Edge);
            tokens.insert(first, edge);
            tokens.push(edge);
        }
        let is_small = tokens.len() <= MAX_RULE_TOKENS && count_cells(tokens) <= ONE_RULE;
        (is_small && self.spend(1)).then_some(())
    }

    /// A key is the grid or the move if the value is the other, and else it says what the value is.
    fn entry_tokens(
        &self,
        &[key, value]: &[Node<'a>; 2],
        depth: usize,
        tokens: &mut Vec<Token<'a>>,
    ) -> Option<()> {
        let cells = |node| {
            let mut tokens = Vec::new();
            self.tokens(node, Role::Plain, depth, &mut tokens).map(|()| count_cells(&tokens))
        };
        let role = match key.value {
            Value::Text(name) | Value::Word(name) if cells(key)? <= ONE_ROW => key::role(name),
            _ => Role::Plain,
        };
        let is_move =
            matches!(role, Role::Cell(_)) && key.place.len() <= 3 && cells(value)? > ONE_ROW;
        if role == Role::Plain || is_move {
            self.tokens(key, Role::Plain, depth + 1, tokens)?;
            return self.tokens(value, Role::Plain, depth + 1, tokens);
        }
        self.tokens(value, role, depth + 1, tokens)
    }
}
