//! Follows a list of rules into the methods and functions that are given it.

use ruff_python_ast::{self as ast, Expr, visitor::Visitor};

use super::{Follower, Names, played::Usage};
use crate::import::{
    findings::DoubtCause,
    naming::{self, is_among},
    values::{GroupKind, Node, Value},
};

/// Their result has the same rules as their argument or their object, in the same order.
const KEEPS_ORDER: &str = "list tuple iter enumerate copy deepcopy array compile dedent OrderedDict \
                           split splitlines strip upper lower items keys values";
const CHANGES_IN_PLACE: &str = "append extend insert sort reverse pop remove clear update add";
/// They ask a generator for its first item, or for no item at all.
const TAKES_FIRST: &str = "next any all len sum";

impl<'a, 't> Follower<'a, '_, 't> {
    pub(super) fn call(&mut self, code: &'t ast::ExprCall) -> Node<'a> {
        let place = self.text(code);
        let unknown = Node { place, value: Value::Unknown };
        if naming::shows(self.text(&*code.func)) {
            self.showing_if(true, |follower| follower.visit_arguments(&code.arguments));
            return unknown;
        }
        let (name, object) = match &*code.func {
            Expr::Attribute(method) => {
                (self.text(&method.attr), Some(self.evaluate(&method.value)))
            }
            other => (self.text(other), None),
        };
        if let Some(Expr::Generator(generator)) = code.arguments.args.first()
            && is_among(name, TAKES_FIRST)
        {
            generator.generators.iter().for_each(|generator| self.visit_expr(&generator.iter));
            return unknown;
        }
        let arguments = self.items(&code.arguments.args);
        let keyword = |keyword: &'t ast::Keyword| {
            let name = keyword.arg.as_ref().map_or(&place[..0], |name| self.text(name));
            [Node { place: name, value: Value::Word(name) }, self.evaluate(&keyword.value)]
        };
        let keywords: Vec<_> = code.arguments.keywords.iter().map(keyword).collect();
        let object =
            object.filter(|object| matches!(object.value, Value::Text(_) | Value::Group(_)));
        let is_defined = self.functions.contains_key(name);
        match (object, &arguments[..]) {
            (Some(list), _) if is_among(name, CHANGES_IN_PLACE) => {
                self.change_in_place(list, name, &arguments, place)
            }
            (Some(node), _) | (None, &[node, ..]) if is_among(name, KEEPS_ORDER) && !is_defined => {
                return self.same_rules(node, name, place);
            }
            (Some(object), _) if !is_defined && !is_among(name, "get count index") => {
                return self.unfollowed(&[object], place);
            }
            (Some(object), _) => self.record_use(object, None, Usage::Used),
            (None, _) => {
                return self.function_call(name, arguments, &keywords, place).unwrap_or(unknown);
            }
        }
        unknown
    }

    fn same_rules(&mut self, node: Node<'a>, name: &str, place: &'a str) -> Node<'a> {
        let is_dictionary =
            self.values.group(node).is_some_and(|group| group.kind == GroupKind::Dictionary);
        let makes_list = is_among(name, "list tuple copy deepcopy split splitlines");
        if makes_list && !is_dictionary {
            self.group(GroupKind::List, self.spread(node), place)
        } else {
            node
        }
    }

    fn change_in_place(
        &mut self,
        list: Node<'a>,
        method: &str,
        arguments: &[Node<'a>],
        place: &'a str,
    ) {
        let index = |node: &Node| {
            if let Value::Word(digits) = node.value { digits.parse::<usize>().ok() } else { None }
        };
        if let ("extend", &[more]) = (method, arguments) {
            return self.extend(list, more, place);
        }
        let length = self.values.group(list).map_or(0, |group| group.items.len());
        let is_affordable = method == "append" || self.values.spend(length / 64);
        match (method, arguments, self.own_items(list, GroupKind::List).filter(|_| is_affordable)) {
            ("append", &[item], Some(items)) => items.push(item),
            ("insert", &[at, item], Some(items)) if let Some(at) = index(&at) => {
                items.insert(at.min(length), item)
            }
            ("reverse", [], Some(items)) => items.reverse(),
            _ => self.change(list, arguments, place),
        }
    }

    fn function_call(
        &mut self,
        name: &'a str,
        arguments: Vec<Node<'a>>,
        keywords: &[[Node<'a>; 2]],
        place: &'a str,
    ) -> Option<Node<'a>> {
        let given = || arguments.iter().chain(keywords.iter().map(|[_, value]| value)).copied();
        let with_rules: Vec<_> = given().filter(|&node| self.values.has_rules(node)).collect();
        let function = self.functions.get(name).copied();
        if with_rules.is_empty() {
            // As in `Rule("XX_......", move=3)`.
            let keywords = self.group(GroupKind::Dictionary, keywords.concat(), place);
            let record = self.group(GroupKind::List, [arguments, vec![keywords]].concat(), place);
            if !self.values.has_rules(record) {
                return self.function(function?, Names::new());
            }
            function.into_iter().for_each(|_| self.doubt(place, DoubtCause::NotFollowed));
            return Some(record);
        }
        let Some(function) = function else {
            if naming::may_change_list(name, given().count() > 1) {
                self.unfollowed(&with_rules, place);
            }
            with_rules.into_iter().for_each(|node| self.record_use(node, None, Usage::Passed));
            return None;
        };
        with_rules.into_iter().for_each(|node| self.record_use(node, None, Usage::Passed));
        let parameters = function
            .parameters
            .iter_non_variadic_params()
            .map(|parameter| self.text(parameter.name()));
        let known = parameters
            .filter(|&name| name != "self")
            .zip(arguments)
            .chain(keywords.iter().map(|[name, value]| (name.place, *value)));
        let known: Names = known.filter(|&(_, node)| self.values.is_list_of_rules(node)).collect();
        self.function(function, known)
    }
}
