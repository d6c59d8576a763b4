//! Works out what constants, names and their sums come to, and follows changes to lists.

use std::collections::HashMap;

use ruff_python_ast::{self as ast, Expr, Operator, visitor};
use ruff_text_size::Ranged;

use super::{Follower, played::Usage};
use crate::import::{
    findings::DoubtCause,
    values::{GroupKind, Node, Value},
};

impl<'a, 't> Follower<'a, '_, 't> {
    pub(super) fn evaluate(&mut self, code: &'t Expr) -> Node<'a> {
        let place = self.text(code);
        let node = |value| Node { place, value };
        match code {
            Expr::StringLiteral(literal) => {
                let text = self.values.source.text;
                let part = |part: &ast::StringLiteral| Node {
                    place: &text[part.range()],
                    value: Value::Text(&text[part.content_range()]),
                };
                match literal.value.iter().map(part).collect::<Vec<_>>() {
                    parts if parts.len() == 1 => parts[0],
                    parts => self.group(GroupKind::Text, parts, place),
                }
            }
            Expr::NumberLiteral(_) | Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) => {
                node(Value::Word(place))
            }
            Expr::UnaryOp(negated) if negated.operand.is_number_literal_expr() => {
                node(Value::Word(place))
            }
            // A name that the file does not define may be meant as a cell, as in `[X, X, _]`.
            Expr::Name(_) => self.lookup(place).unwrap_or(node(Value::Word(place))),
            Expr::Attribute(attribute) => {
                self.evaluate(&attribute.value);
                let known = self.scopes[0].get(self.text(&attribute.attr));
                known.copied().unwrap_or(node(Value::Unknown))
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                let items = self.items(elts);
                self.group(GroupKind::List, items, place)
            }
            Expr::Set(set) => {
                let items = self.items(&set.elts);
                let list = self.group(GroupKind::List, items, place);
                self.change(list, &[], place);
                list
            }
            Expr::Dict(dictionary) => self.dictionary(dictionary),
            Expr::BinOp(ast::ExprBinOp { left, op, right, .. }) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                self.combine(left, *op, right, place)
            }
            Expr::Call(call) => self.call(call),
            Expr::Subscript(subscript) => self.subscript(subscript),
            Expr::ListComp(ast::ExprListComp { generators, .. })
            | Expr::SetComp(ast::ExprSetComp { generators, .. })
            | Expr::DictComp(ast::ExprDictComp { generators, .. })
            | Expr::Generator(ast::ExprGenerator { generators, .. }) => {
                let lists: Vec<_> =
                    generators.iter().map(|generator| self.evaluate(&generator.iter)).collect();
                self.unfollowed(&lists, place)
            }
            Expr::If(ast::ExprIf { body, orelse, .. }) => {
                let either = [self.evaluate(body), self.evaluate(orelse)];
                self.unfollowed(&either, place)
            }
            _ => {
                let is_showing = matches!(code, Expr::FString(_));
                self.showing_if(is_showing, |follower| visitor::walk_expr(follower, code));
                node(Value::Unknown)
            }
        }
    }

    pub(super) fn group(
        &mut self,
        kind: GroupKind,
        items: Vec<Node<'a>>,
        place: &'a str,
    ) -> Node<'a> {
        Node { place, value: self.values.add(kind, items, self.block) }
    }

    pub(super) fn items(&mut self, codes: &'t [Expr]) -> Vec<Node<'a>> {
        let mut items = Vec::new();
        for code in codes {
            if let Expr::Starred(starred) = code {
                let spread = self.evaluate(&starred.value);
                items.extend(self.spread(spread));
            } else {
                items.push(self.evaluate(code));
            }
        }
        items
    }

    /// A list's items, with an unknown one for any change that was not followed. A string stands for
    /// its own characters.
    pub(super) fn spread(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let unknown = |place| Node { place, value: Value::Unknown };
        match self.values.group(node).filter(|group| group.kind == GroupKind::List) {
            Some(group) if self.values.spend(group.items.len()) => {
                group.items.iter().copied().chain(group.changed_at.map(unknown)).collect()
            }
            Some(_) => vec![unknown(node.place)],
            None => vec![node],
        }
    }

    /// A later entry takes the place of an earlier one with the same key.
    fn dictionary(&mut self, code: &'t ast::ExprDict) -> Node<'a> {
        let (mut items, mut places, mut is_merged) = (Vec::new(), HashMap::new(), false);
        for ast::DictItem { key, value } in &code.items {
            let (key, value) = (key.as_ref().map(|key| self.evaluate(key)), self.evaluate(value));
            is_merged |= key.is_none();
            let key = key.unwrap_or(Node { value: Value::Unknown, ..value });
            match *places.entry(key_text(key)).or_insert(items.len()) {
                at if at < items.len() => self.record_use(
                    std::mem::replace(&mut items[at + 1], value),
                    None,
                    Usage::Replaced,
                ),
                _ => items.extend([key, value]),
            }
        }
        let dictionary = self.group(GroupKind::Dictionary, items, self.text(code));
        if is_merged {
            self.change(dictionary, &[], dictionary.place);
        }
        dictionary
    }

    pub(super) fn combine(
        &mut self,
        left: Node<'a>,
        operator: Operator,
        right: Node<'a>,
        place: &'a str,
    ) -> Node<'a> {
        let kind = |node: Node| match node.value {
            Value::Text(_) => Some(GroupKind::Text),
            _ => self
                .values
                .group(node)
                .map(|group| group.kind)
                .filter(|&kind| kind != GroupKind::Dictionary),
        };
        let times = |node: Node| {
            if let Value::Word(digits) = node.value { digits.parse::<usize>().ok() } else { None }
        };
        let repeated = |node, times: usize| {
            let items = self.spread(node);
            self.values.spend(items.len().saturating_mul(times)).then(|| items.repeat(times))
        };
        let items = match (operator, times(left), times(right)) {
            (Operator::Add, None, None)
                if [left, right]
                    .iter()
                    .all(|&side| kind(side).is_some() || matches!(side.value, Value::Unknown)) =>
            {
                Some([self.spread(left), self.spread(right)].concat())
            }
            (Operator::Mult, None, Some(times)) => repeated(left, times),
            (Operator::Mult, Some(times), None) => repeated(right, times),
            _ => None,
        };
        match items.zip(kind(left).or(kind(right))) {
            Some((items, kind)) => self.group(kind, items, place),
            None => self.unfollowed(&[left, right], place),
        }
    }

    fn subscript(&mut self, code: &'t ast::ExprSubscript) -> Node<'a> {
        let (place, owner) = (self.text(code), self.evaluate(&code.value));
        match &*code.slice {
            Expr::Slice(ast::ExprSlice { lower: None, upper: None, step: None, .. })
                if self.values.group(owner).is_some() =>
            {
                self.group(GroupKind::List, self.spread(owner), place)
            }
            Expr::Slice(_) => self.unfollowed(&[owner], place),
            _ => {
                let index = self.evaluate(&code.slice);
                self.has_lost_comma |= code.slice.is_tuple_expr() && self.values.has_rules(index);
                self.record_use(owner, None, Usage::Used);
                // The first item stands for all, so that a change to any is seen.
                let first = self.values.group(owner).and_then(|group| group.items.first().copied());
                first
                    .filter(|&first| self.values.has_rules(first))
                    .unwrap_or(Node { place, value: Value::Unknown })
            }
        }
    }

    /// The result of code that makes something new of these values.
    pub(super) fn unfollowed(&mut self, inputs: &[Node<'a>], place: &'a str) -> Node<'a> {
        for &input in inputs {
            self.record_use(input, None, Usage::Used);
            if self.values.is_list_of_rules(input) {
                self.doubt(place, DoubtCause::NotFollowed);
            }
        }
        Node { place, value: Value::Unknown }
    }

    /// The items of a group that this very block made, and so can be seen to change.
    pub(super) fn own_items(&mut self, owner: Node, kind: GroupKind) -> Option<&mut Vec<Node<'a>>> {
        let Value::Group(index) = owner.value else { return None };
        let group = &mut self.values.groups[index];
        (group.block == self.block && group.kind == kind).then_some(&mut group.items)
    }

    pub(super) fn extend(&mut self, owner: Node<'a>, more: Node<'a>, place: &'a str) {
        let added = self.spread(more);
        match self.own_items(owner, GroupKind::List) {
            Some(items) => items.extend(added),
            None => self.change(owner, &[more], place),
        }
    }

    pub(super) fn set_item(
        &mut self,
        owner: Node<'a>,
        key: Node<'a>,
        value: Node<'a>,
        place: &'a str,
    ) {
        let is_known = !matches!(key.value, Value::Unknown);
        let is_affordable =
            self.values.spend(self.values.group(owner).map_or(0, |group| group.items.len() / 64));
        match self.own_items(owner, GroupKind::Dictionary).filter(|_| is_known && is_affordable) {
            Some(items) => {
                match items.iter().step_by(2).position(|&old| key_text(old) == key_text(key)) {
                    Some(entry) => items[2 * entry + 1] = value,
                    None => items.extend([key, value]),
                }
            }
            None => self.change(owner, &[value], place),
        }
    }

    /// Notes a change to `owner` that is not followed, and what it may add.
    pub(super) fn change(&mut self, owner: Node<'a>, added: &[Node<'a>], place: &'a str) {
        if let Value::Group(index) = owner.value {
            self.values.groups[index].changed_at.get_or_insert(place);
        }
        for &node in added.iter().filter(|&&node| self.values.has_rules(node)).collect::<Vec<_>>() {
            self.record_use(node, None, Usage::Used);
            self.doubt(place, DoubtCause::NotFollowed);
        }
    }
}

const fn key_text(key: Node<'_>) -> &str {
    match key.value {
        Value::Text(text) | Value::Word(text) => text,
        Value::Group(_) | Value::Unknown => key.place,
    }
}
