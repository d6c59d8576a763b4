//! Follows assignments, imports and definitions.

use ruff_python_ast::{
    self as ast, Expr, Operator, Stmt, StmtFunctionDef,
    visitor::{self, Visitor},
};

use super::{Follower, Names, played::Usage};
use crate::import::{
    findings::{Comment, DoubtCause},
    naming,
    values::{GroupKind, Node, Value},
};

/// How many calls deep a list is followed.
const MAX_CALLS: usize = 6;

impl<'a, 't> Follower<'a, '_, 't> {
    pub(super) fn module(&mut self, body: &'t [Stmt]) {
        self.visit_body(body);
        // A function that is given no rules may still use the module's, or have its own.
        while let Some(function) = self.next_unfollowed() {
            let result = self.function(function, Names::new());
            result.into_iter().for_each(|list| self.record_use(list, None, Usage::Named));
        }
        self.close_scope();
    }

    fn next_unfollowed(&mut self) -> Option<&'t StmtFunctionDef> {
        let left = self.functions.iter().filter(|(name, _)| !self.results.contains_key(*name));
        let next = left.min_by_key(|(name, _)| self.values.source.start(name));
        next.map(|(_, &function)| function).filter(|_| self.values.spend(self.functions.len()))
    }

    /// Follows a function with some of its parameters known, and gives the rules that it returns.
    pub(super) fn function(
        &mut self,
        function: &'t StmtFunctionDef,
        mut arguments: Names<'a>,
    ) -> Option<Node<'a>> {
        let name = self.text(&function.name);
        let is_affordable =
            self.scopes.len() < MAX_CALLS && self.values.spend(self.text(function).len());
        if arguments.is_empty() && self.results.contains_key(name) || !is_affordable {
            return self.results.get(name).copied().flatten();
        }
        self.results.insert(name, None);
        for parameter in function.parameters.iter_non_variadic_params() {
            let place = self.text(parameter.name());
            let default = parameter.default().map(|default| self.evaluate(default));
            let default = default.filter(|&default| self.values.has_rules(default));
            arguments
                .entry(place)
                .or_insert(default.unwrap_or(Node { place, value: Value::Unknown }));
        }
        self.scopes.push(arguments);
        let outer = (
            self.returned.take(),
            std::mem::replace(&mut self.is_showing, naming::is_for_tests(name)),
        );
        self.in_new_block(|follower| follower.visit_body(&function.body));
        self.close_scope();
        self.is_showing = outer.1;
        let result = std::mem::replace(&mut self.returned, outer.0);
        self.results.insert(name, result);
        result
    }

    fn close_scope(&mut self) {
        for (name, node) in self.scopes.pop().unwrap_or_default() {
            self.record_use(node, Some(name), Usage::Named);
        }
    }

    pub(super) fn lookup(&self, name: &str) -> Option<Node<'a>> {
        let scopes = self.scopes.last().into_iter().chain(self.scopes.first());
        scopes.filter_map(|names| names.get(name)).next().copied()
    }

    pub(super) fn assign(&mut self, target: &'t Expr, node: Node<'a>, statement: &'a str) {
        match target {
            Expr::Name(_) => self.bind(self.text(target), self.scopes.len() - 1, node, statement),
            // Whatever object it is on, other methods know it by this name.
            Expr::Attribute(attribute) => self.bind(self.text(&attribute.attr), 0, node, statement),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let items = self.values.group(node).filter(|group| group.items.len() == elts.len());
                let items = items.map(|group| group.items.clone()).unwrap_or_default();
                for (index, target) in elts.iter().enumerate() {
                    let unknown = Node { value: Value::Unknown, ..node };
                    self.assign(target, items.get(index).copied().unwrap_or(unknown), statement);
                }
            }
            Expr::Subscript(subscript) => {
                let (owner, key) =
                    (self.evaluate(&subscript.value), self.evaluate(&subscript.slice));
                let entry = self.group(GroupKind::List, vec![key, node], statement);
                if self.values.group(owner).is_some() {
                    self.set_item(owner, key, node, statement);
                } else {
                    self.record_use(
                        if self.values.has_rules(node) { node } else { entry },
                        None,
                        Usage::Bare,
                    );
                }
            }
            _ => self.visit_expr(target),
        }
    }

    fn bind(&mut self, name: &'a str, scope: usize, node: Node<'a>, statement: &'a str) {
        let old = self.scopes[scope].get(name).copied();
        let made_here =
            |node| self.values.group(node).is_none_or(|group| group.block == self.block);
        match old {
            Some(old) if self.values.is_list_of_rules(old) && !made_here(old) => {
                self.doubt(statement, DoubtCause::NotFollowed);
                self.record_use(old, Some(name), Usage::Named);
            }
            // Such as `patterns = load()`, after which the list that was written is not played.
            Some(old)
                if matches!(node.value, Value::Unknown) && self.values.is_list_of_rules(old) =>
            {
                return self.doubt(statement, DoubtCause::NotFollowed);
            }
            // Such as a list to use if `load()` or an import fails.
            Some(Node { value: Value::Unknown, .. })
                if self.block != 0
                    && self.scopes.len() == 1
                    && self.values.is_list_of_rules(node) =>
            {
                self.doubt(statement, DoubtCause::NotFollowed);
            }
            Some(old) => self.record_use(old, None, Usage::Replaced),
            None => {}
        }
        // A constant that only some runs set is not known afterwards.
        let is_unsure = old.is_some() && self.block != 0 && !self.values.has_rules(node);
        self.scopes[scope]
            .insert(name, if is_unsure { Node { value: Value::Unknown, ..node } } else { node });
    }
}

impl<'t> Visitor<'t> for Follower<'_, '_, 't> {
    fn visit_stmt(&mut self, code: &'t Stmt) {
        let statement = self.text(code);
        match code {
            Stmt::FunctionDef(function) => {
                self.functions.insert(self.text(&function.name), function);
            }
            Stmt::Assign(ast::StmtAssign { targets, value, .. }) => {
                let node = self.evaluate(value);
                targets.iter().for_each(|target| self.assign(target, node, statement));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                let node = self.evaluate(value);
                self.assign(target, node, statement);
            }
            Stmt::AugAssign(ast::StmtAugAssign { target, op, value, .. }) => {
                let (owner, node) = (self.evaluate(target), self.evaluate(value));
                match self.values.group(owner).map(|group| group.kind) {
                    Some(GroupKind::List) if *op == Operator::Add => {
                        self.extend(owner, node, statement)
                    }
                    Some(GroupKind::List | GroupKind::Dictionary) => {
                        self.change(owner, &[node], statement)
                    }
                    _ => {
                        let result = self.combine(owner, *op, node, statement);
                        self.assign(target, result, statement);
                    }
                }
            }
            Stmt::ImportFrom(ast::StmtImportFrom { names, .. }) => {
                let places: Vec<_> = names
                    .iter()
                    .map(|it| self.text(it.asname.as_ref().unwrap_or(&it.name)))
                    .collect();
                // One letter is left to stand for a cell, as in `[X, X, _]`.
                for place in places.into_iter().filter(|name| name.len() > 1) {
                    let unknown = Node { place, value: Value::Unknown };
                    self.bind(place, self.scopes.len() - 1, unknown, statement);
                }
            }
            Stmt::Delete(ast::StmtDelete { targets, .. }) => {
                for subscript in targets.iter().filter_map(Expr::as_subscript_expr) {
                    let owner = self.evaluate(&subscript.value);
                    self.change(owner, &[], statement);
                }
            }
            Stmt::Global(ast::StmtGlobal { names, .. }) => {
                for name in names.iter().map(|name| self.text(name)).collect::<Vec<_>>() {
                    let (global, scope) = (self.lookup(name), self.scopes.len() - 1);
                    self.scopes[scope].extend(global.map(|global| (name, global)));
                }
            }
            Stmt::Expr(ast::StmtExpr { value, .. }) => match self.evaluate(value) {
                Node { value: Value::Text(body), .. }
                    if value.is_string_literal_expr()
                        && statement.ends_with(&statement[..3.min(statement.len())])
                        && statement.len() >= body.len() + 6 =>
                {
                    self.comments.push(Comment::docstring(body));
                }
                node => self.record_use(
                    node,
                    None,
                    if value.is_name_expr() { Usage::Shown } else { Usage::Bare },
                ),
            },
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                let node = self.evaluate(value);
                if self.values.is_list_of_rules(node) {
                    let earlier = self.returned.replace(node);
                    earlier
                        .into_iter()
                        .for_each(|_| self.doubt(statement, DoubtCause::SeveralLists));
                }
            }
            Stmt::Assert(_) => self.showing_if(true, |follower| visitor::walk_stmt(follower, code)),
            Stmt::For(code) => self.for_loop(code),
            Stmt::If(code) if self.text(&*code.test).contains("__name__") => {
                self.visit_body(&code.body)
            }
            Stmt::ClassDef(_) | Stmt::With(_) => visitor::walk_stmt(self, code),
            _ => self.in_new_block(|follower| visitor::walk_stmt(follower, code)),
        }
    }

    fn visit_elif_else_clause(&mut self, clause: &'t ast::ElifElseClause) {
        self.in_new_block(|follower| visitor::walk_elif_else_clause(follower, clause));
    }

    /// An expression whose value goes where it is not followed.
    fn visit_expr(&mut self, code: &'t Expr) {
        let node = self.evaluate(code);
        self.record_use(node, None, Usage::Used);
    }
}
