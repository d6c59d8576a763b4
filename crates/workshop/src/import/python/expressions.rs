//! Works out what constants, names, their sums and a list's own methods come to.

use ruff_python_ast::{
    self as ast, Expr, Operator,
    visitor::{self, Visitor},
};
use ruff_text_size::Ranged;

use super::{Evaluator, lists::Standing};
use crate::import::{
    naming::{self, is_among},
    rule::{cause::LOST_COMMA, parsed::ParsedRule},
    values::{GroupKind, Node, Value},
};

/// Their result has the same rules as their argument or their object, in the same order.
const COPIES: &str = "list tuple copy deepcopy split splitlines";
const VIEWS: &str =
    "iter enumerate array compile dedent OrderedDict strip upper lower items keys values";
const CHANGES_IN_PLACE: &str =
    "append extend insert sort reverse pop remove clear update add shuffle";

impl<'a, 't> Evaluator<'a, '_, 't> {
    pub(super) fn evaluate(&mut self, code: &'t Expr) -> Node<'a> {
        let (place, text) = (self.text(code), self.values.source.text);
        let word = Node { place, value: Value::Word(place) };
        match code {
            Expr::StringLiteral(literal) => {
                let part = |part: &ast::StringLiteral| Node {
                    place: &text[part.range()],
                    value: Value::Text(&text[part.content_range()]),
                };
                match literal.value.iter().map(part).collect::<Vec<_>>() {
                    parts if parts.len() == 1 => parts[0],
                    parts
                        if parts
                            .iter()
                            .all(|&it| !it.place.contains("\\n") && self.values.has_rules(it)) =>
                    {
                        self.findings.rules.push(ParsedRule::slip(parts[0].place, LOST_COMMA));
                        parts[0]
                    }
                    parts => self.group(GroupKind::Text, parts, place),
                }
            }
            Expr::NumberLiteral(_) | Expr::BooleanLiteral(_) | Expr::NoneLiteral(_) => word,
            Expr::UnaryOp(negated) if negated.operand.is_number_literal_expr() => word,
            // A name that the file does not define may be meant as a cell, as in `[X, X, _]`.
            Expr::Name(_) => self.lookup(place).unwrap_or(word),
            Expr::Attribute(attribute) => {
                self.visit_expr(&attribute.value);
                self.scopes[0]
                    .get(self.text(&attribute.attr))
                    .copied()
                    .unwrap_or(Node::unknown(place))
            }
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => {
                let items = self.items(elts);
                let list = self.group(GroupKind::List, items, place);
                // A set has no order.
                code.is_set_expr().then(|| self.change(list, &[], place));
                list
            }
            Expr::Dict(ast::ExprDict { items, .. }) => {
                let pairs = items.iter().filter_map(|item| Some([item.key.as_ref()?, &item.value]));
                let pairs = pairs.flatten().map(|code| self.evaluate(code)).collect();
                let dictionary = self.group(GroupKind::Dictionary, pairs, place);
                for merged in items.iter().filter(|item| item.key.is_none()) {
                    let merged = self.evaluate(&merged.value);
                    self.change(dictionary, &[merged], place);
                }
                dictionary
            }
            Expr::BinOp(ast::ExprBinOp { left, op, right, .. }) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                self.combine(left, *op, right, place)
            }
            Expr::Call(call) => self.call(call),
            Expr::Subscript(ast::ExprSubscript { value, slice, .. }) => {
                let (owner, index) = (self.evaluate(value), self.evaluate(slice));
                self.has_lost_comma |= slice.is_tuple_expr() && self.values.has_rules(index);
                match index.place {
                    ":" => self.group(GroupKind::List, self.spread(owner), place),
                    _ if slice.is_slice_expr() => self.unfollowed(&[owner], place),
                    _ => self.any_item(owner),
                }
            }
            _ => {
                let (first, is_showing) = (self.sightings.len(), code.is_f_string_expr());
                self.in_block(code, is_showing, |this| visitor::walk_expr(this, code));
                let mut inputs = self.sightings[first..].iter().filter(|_| !is_showing);
                if self.block == 0 && inputs.any(|it| self.values.is_list_of_rules(it.node)) {
                    self.doubt(place);
                }
                Node::unknown(place)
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

    fn items(&mut self, codes: &'t [Expr]) -> Vec<Node<'a>> {
        let item = |code: &'t Expr| {
            let node = self.evaluate(code.as_starred_expr().map_or(code, |starred| &starred.value));
            if code.is_starred_expr() { self.spread(node) } else { vec![node] }
        };
        codes.iter().flat_map(item).collect()
    }

    /// A list's items, with an unknown one for any change that was not followed. A string stands for
    /// its own characters.
    pub(super) fn spread(&self, node: Node<'a>) -> Vec<Node<'a>> {
        match self.values.group(node).filter(|group| group.kind == GroupKind::List) {
            Some(group) if self.values.spend(group.items.len()) => {
                group.items.iter().copied().chain(group.changed_at.map(Node::unknown)).collect()
            }
            Some(_) => vec![Node::unknown(node.place)],
            None => vec![node],
        }
    }

    /// The first rule stands for all, so that a change to any is seen.
    pub(super) fn any_item(&self, list: Node<'a>) -> Node<'a> {
        let first = self.values.group(list).and_then(|group| group.items.first().copied());
        first.filter(|&first| self.values.has_rules(first)).unwrap_or(Node::unknown(list.place))
    }

    pub(super) fn combine(
        &mut self,
        left: Node<'a>,
        op: Operator,
        right: Node<'a>,
        place: &'a str,
    ) -> Node<'a> {
        let kind = |node: Node| match node.value {
            Value::Text(_) => Some(GroupKind::Text),
            _ => Some(self.values.group(node)?.kind).filter(|&kind| kind != GroupKind::Dictionary),
        };
        let items = match (op, left.count(), right.count()) {
            (Operator::Add, None, None) => Some([self.spread(left), self.spread(right)].concat()),
            (Operator::Mult, None, Some(times)) | (Operator::Mult, Some(times), None) => {
                let items = self.spread(if left.count().is_some() { right } else { left });
                self.values.spend(items.len().saturating_mul(times)).then(|| items.repeat(times))
            }
            _ => None,
        };
        match items.zip(kind(left).or(kind(right))) {
            Some((items, kind)) => self.group(kind, items, place),
            None => self.unfollowed(&[left, right], place),
        }
    }

    fn call(&mut self, code: &'t ast::ExprCall) -> Node<'a> {
        let place = self.text(code);
        if naming::shows(self.text(&*code.func)) {
            self.in_block(code, true, |this| this.visit_arguments(&code.arguments));
            return Node::unknown(place);
        }
        self.findings.code =
            self.findings.code.or(is_among(self.text(&*code.func), "exec eval").then_some(place));
        self.has_lost_comma |= code.func.is_tuple_expr();
        let method = code.func.as_attribute_expr();
        let name = method.map_or(self.text(&*code.func), |method| self.text(&method.attr));
        let object = method.map(|method| self.evaluate(&method.value));
        let mut given = Vec::from_iter(object.filter(|node| node.is_data()));
        given.extend(self.items(&code.arguments.args));
        let keywords = code.arguments.keywords.iter().flat_map(|keyword| {
            let place = keyword.arg.as_ref().map_or(&place[..0], |name| self.text(name));
            [Node { place, value: Value::Word(place) }, self.evaluate(&keyword.value)]
        });
        let keywords: Vec<_> = keywords.collect();
        let is_defined = self.functions.contains_key(name);
        match given[..] {
            [list, ref rest @ ..]
                if is_among(name, CHANGES_IN_PLACE)
                    && (object.is_some_and(Node::is_data) || name == "shuffle") =>
            {
                self.change_in_place(list, name, rest, place);
                Node::unknown(place)
            }
            [node, ..]
                if !is_defined
                    && is_among(name, COPIES)
                    && !self.values.is(node, GroupKind::Dictionary) =>
            {
                self.group(GroupKind::List, self.spread(node), place)
            }
            [node, ..] if !is_defined && (is_among(name, COPIES) || is_among(name, VIEWS)) => node,
            _ if given.iter().chain(&keywords).any(|&node| self.values.has_rules(node)) => {
                given.extend(keywords.into_iter().skip(1).step_by(2));
                given.iter().for_each(|&node| self.sight(node, Standing::Given));
                let may_change = match object.and_then(|object| self.values.group(object)) {
                    Some(_) => !is_among(name, "index count get"),
                    None => naming::may_change_list(name, given.len() > 1),
                };
                self.unfollowed(if may_change { &given } else { &[] }, place)
            }
            _ => {
                // As in `Rule("XX_......", move=3)`.
                given.push(self.group(GroupKind::Dictionary, keywords, place));
                let record = self.group(GroupKind::List, given, place);
                if !self.values.has_rules(record) {
                    return self.result_of(name).unwrap_or(Node::unknown(place));
                }
                is_defined.then(|| self.doubt(place));
                record
            }
        }
    }

    /// What code makes of these values. At the top level, that may be the finished list.
    pub(super) fn unfollowed(&mut self, inputs: &[Node<'a>], place: &'a str) -> Node<'a> {
        if self.block == 0 && inputs.iter().any(|&input| self.values.is_list_of_rules(input)) {
            self.doubt(place);
        }
        inputs.iter().for_each(|&input| self.sight(input, Standing::Given));
        Node::unknown(place)
    }

    /// The items of a group that this very block made, and so can be seen to change.
    pub(super) fn own_items(&mut self, owner: Node, kind: GroupKind) -> Option<&mut Vec<Node<'a>>> {
        let Value::Group(index) = owner.value else { return None };
        let group = &mut self.values.groups[index];
        (group.block == self.block && group.kind == kind).then_some(&mut group.items)
    }

    pub(super) fn change_in_place(
        &mut self,
        list: Node<'a>,
        method: &str,
        given: &[Node<'a>],
        place: &'a str,
    ) {
        let more = given.first().filter(|_| method == "extend").map(|&more| self.spread(more));
        let length = self.values.group(list).map_or(0, |group| group.items.len());
        let is_affordable = method == "append" || self.values.spend(length / 64);
        match (method, given, self.own_items(list, GroupKind::List).filter(|_| is_affordable)) {
            ("append", &[item], Some(items)) => items.push(item),
            ("extend", [_], Some(items)) => items.extend(more.unwrap_or_default()),
            ("insert", &[at, item], Some(items)) if let Some(at) = at.count() => {
                items.insert(at.min(length), item)
            }
            ("reverse", [], Some(items)) => items.reverse(),
            _ => self.change(list, given, place),
        }
    }

    /// Notes a change to `owner` that is not followed, and what it may add.
    pub(super) fn change(&mut self, owner: Node<'a>, added: &[Node<'a>], place: &'a str) {
        if let Value::Group(index) = owner.value {
            self.values.groups[index].changed_at.get_or_insert(place);
        }
        for &node in added {
            // A rule of the list itself, put aside in another, adds nothing.
            if self.values.source.contains(place, node.place) && self.values.has_rules(node) {
                self.sight(node, Standing::Bare);
                self.doubt(place);
            }
        }
    }
}
