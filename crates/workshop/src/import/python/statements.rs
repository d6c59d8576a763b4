//! Gives each name its value, and notes where a list of rules may get another.

use std::{collections::HashMap, mem};

use ruff_python_ast::{
    self as ast, Expr, Operator, Stmt,
    visitor::{self, Visitor},
};

use super::{Evaluator, lists::Standing};
use crate::import::{
    findings::Comment,
    naming,
    values::{GroupKind, Node, Value},
};

/// How many calls deep a list is sought.
const MAX_CALLS: usize = 6;

impl<'a, 't> Evaluator<'a, '_, 't> {
    pub(super) fn module(&mut self, body: &'t [Stmt]) {
        self.visit_body(body);
        let mut names: Vec<_> = self.functions.keys().copied().collect();
        names.sort_by_key(|name| self.values.source.start(name));
        names.into_iter().for_each(|name| _ = self.result_of(name));
        self.close_scope();
    }

    /// The list that a function returns. Its body is walked once, with no argument known.
    pub(super) fn result_of(&mut self, name: &'a str) -> Option<Node<'a>> {
        let function = match *self.functions.get(name)? {
            Err(function) if self.scopes.len() < MAX_CALLS => function,
            walked => return walked.ok().flatten(),
        };
        self.functions.insert(name, Ok(None));
        self.scopes.push(HashMap::new());
        let outer = (self.returned.take(), mem::take(&mut self.is_showing));
        self.in_block(function, naming::is_for_tests(name), |this| {
            this.visit_parameters(&function.parameters);
            this.visit_body(&function.body);
            this.close_scope();
        });
        let result = self.returned;
        (self.returned, self.is_showing) = outer;
        self.functions.insert(name, Ok(result));
        result
    }

    fn close_scope(&mut self) {
        for (name, node) in self.scopes.pop().unwrap_or_default() {
            self.sight(node, Standing::Named(name));
        }
    }

    pub(super) fn lookup(&self, name: &str) -> Option<Node<'a>> {
        [self.scopes.last()?, &self.scopes[0]].iter().find_map(|names| names.get(name)).copied()
    }

    fn assign(&mut self, target: &'t Expr, node: Node<'a>, statement: &'a str) {
        match target {
            Expr::Name(_) => self.bind(self.text(target), self.scopes.len() - 1, node, statement),
            // Whatever object it is on, other methods know it by this name.
            Expr::Attribute(attribute) => self.bind(self.text(&attribute.attr), 0, node, statement),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let items = Some(self.spread(node)).filter(|items| items.len() == elts.len());
                for (index, target) in elts.iter().enumerate() {
                    let item = items.as_ref().map_or(Node::unknown(node.place), |all| all[index]);
                    self.assign(target, item, statement);
                }
            }
            Expr::Subscript(ast::ExprSubscript { value, slice, .. }) => {
                let (owner, key) = (self.evaluate(value), self.evaluate(slice));
                if let Some(items) = self.own_items(owner, GroupKind::Dictionary) {
                    items.extend([key, node]);
                } else if self.values.group(owner).is_some() {
                    self.change(owner, &[node], statement);
                } else {
                    let entry = self.group(GroupKind::List, vec![key, node], statement);
                    self.sight(
                        if self.values.has_rules(node) { node } else { entry },
                        Standing::Bare,
                    );
                }
            }
            Expr::Starred(rest) => self.assign(&rest.value, Node::unknown(node.place), statement),
            _ => {}
        }
    }

    fn bind(&mut self, name: &'a str, scope: usize, mut node: Node<'a>, statement: &'a str) {
        let is_unknown = |node: Node| matches!(node.value, Value::Unknown);
        match self.lookup(name) {
            Some(old) if old.value == node.value => {}
            Some(old) if self.values.is_list_of_rules(old) => {
                let is_made_here = self.values.group(old).is_none_or(|it| it.block == self.block);
                if is_unknown(node) || !is_made_here {
                    self.sight(node, Standing::Named(name));
                    return self.doubt(statement);
                }
                self.sight(old, Standing::Unplayed);
            }
            // Such as a list to use if `load()` or an import fails.
            Some(_)
                if self.block != 0
                    && self.scopes.len() == 1
                    && self.values.is_list_of_rules(node) =>
            {
                self.doubt(statement);
            }
            // A constant that only some runs set is not known afterwards.
            Some(_) if self.block != 0 && !self.values.has_rules(node) => {
                node.value = Value::Unknown
            }
            Some(old) => self.sight(old, Standing::Unplayed),
            None => {}
        }
        self.scopes[scope].insert(name, node);
    }
}

impl<'t> Visitor<'t> for Evaluator<'_, '_, 't> {
    fn visit_stmt(&mut self, code: &'t Stmt) {
        let statement = self.text(code);
        match code {
            Stmt::FunctionDef(function) => {
                // Two classes may each have a method of this name.
                let name = self.text(&function.name);
                self.result_of(name);
                self.functions.insert(name, Err(function));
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
                if *op == Operator::Add && self.values.is(owner, GroupKind::List) {
                    return self.change_in_place(owner, "extend", &[node], statement);
                }
                let result = self.combine(owner, *op, node, statement);
                self.assign(target, result, statement);
            }
            Stmt::ImportFrom(ast::StmtImportFrom { names, .. }) => {
                for alias in names {
                    let place = self.text(alias.asname.as_ref().unwrap_or(&alias.name));
                    let mut known = self.scopes[0].values().take_while(|_| self.values.spend(1));
                    if place == "*" && known.any(|&it| self.values.has_rules(it)) {
                        self.doubt(statement);
                    }
                    // It may stand for a cell, as in `[X, X, EMPTY]`.
                    let is_new = self.lookup(place).is_none();
                    let value = if is_new { Value::Word(place) } else { Value::Unknown };
                    self.bind(place, self.scopes.len() - 1, Node { place, value }, statement);
                }
            }
            Stmt::Delete(ast::StmtDelete { targets, .. }) => {
                targets.iter().for_each(|it| self.assign(it, Node::unknown(statement), statement));
            }
            Stmt::Expr(ast::StmtExpr { value, .. }) => match self.evaluate(value) {
                _ if value.is_name_expr() => {}
                Node { value: Value::Text(body), place } if place.len() >= body.len() + 6 => {
                    self.findings.comments.push(Comment::docstring(body));
                }
                node => self.sight(node, Standing::Bare),
            },
            Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                let node = self.evaluate(value);
                self.sight(node, Standing::Given);
                self.returned =
                    self.returned.or(self.values.is_list_of_rules(node).then_some(node));
            }
            Stmt::For(ast::StmtFor { target, iter, body, orelse, .. }) => {
                let list = self.evaluate(iter);
                self.sight(list, Standing::Given);
                if self.block == 0
                    && [".append(", ".extend("].iter().any(|it| statement.contains(it))
                {
                    self.unfollowed(&[list], statement);
                }
                self.in_block(code, false, |this| {
                    this.assign(target, this.any_item(list), statement);
                    body.iter().chain(orelse).for_each(|code| this.visit_stmt(code));
                });
            }
            Stmt::If(code) if self.text(&*code.test).contains("__name__") => {
                self.visit_body(&code.body)
            }
            Stmt::ClassDef(_) | Stmt::With(_) => visitor::walk_stmt(self, code),
            _ => self.in_block(code, code.is_assert_stmt(), |this| visitor::walk_stmt(this, code)),
        }
    }

    fn visit_elif_else_clause(&mut self, clause: &'t ast::ElifElseClause) {
        self.in_block(clause, false, |this| visitor::walk_elif_else_clause(this, clause));
    }

    fn visit_expr(&mut self, code: &'t Expr) {
        let node = self.evaluate(code);
        self.sight(node, Standing::Given);
    }
}
