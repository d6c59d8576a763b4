//! Follows a loop over the list, which must try every rule in order and stop at the first match.

use ruff_python_ast::{
    self as ast, Expr, Stmt,
    helpers::any_over_body,
    statement_visitor::{self, StatementVisitor},
    visitor::Visitor,
};

use super::{Follower, played::Usage};
use crate::import::{
    findings::DoubtCause,
    values::{Node, Value},
};

impl<'a, 't> Follower<'a, '_, 't> {
    pub(super) fn for_loop(&mut self, code: &'t ast::StmtFor) {
        let list = self.evaluate(&code.iter);
        let head = self.values.source.join(&self.text(code)[..0], list.place);
        let mut body = LoopBody::default();
        body.visit_body(&code.body);
        let adds = any_over_body(
            &code.body,
            |expr| matches!(expr, Expr::Attribute(it) if it.attr.as_str() == "append"),
        );
        let only_shows = !(body.can_leave || body.assigns || adds);
        self.record_use(list, None, if only_shows { Usage::Shown } else { Usage::Used });
        let is_whole = self.counts_every_rule(code).filter(|_| !only_shows);
        let plays = is_whole.is_some() || !only_shows && self.values.is_list_of_rules(list);
        if is_whole == Some(false) {
            self.doubt(head, DoubtCause::SkipsRules);
        } else if plays && !body.can_leave {
            self.doubt(head, DoubtCause::LastMatchWins);
        }
        // The first item stands for all, so that a change to any is seen.
        let first = self.values.group(list).and_then(|group| group.items.first().copied());
        let first = first.filter(|&first| self.values.has_rules(first));
        let item = first.unwrap_or(Node { value: Value::Unknown, ..list });
        self.in_new_block(|follower| {
            follower.assign(&code.target, item, head);
            follower.visit_body(&code.body);
            follower.visit_body(&code.orelse);
        });
    }

    /// If a loop over a `range` picks rules by their index: whether it goes from the first to the last.
    fn counts_every_rule(&self, code: &ast::StmtFor) -> Option<bool> {
        let range =
            code.iter.as_call_expr().filter(|call| self.text(&*call.func).ends_with("range"))?;
        let indexed = std::cell::Cell::new(None);
        any_over_body(&code.body, |expr| {
            let subscript = expr
                .as_subscript_expr()
                .filter(|it| self.text(&*it.slice) == self.text(&*code.target));
            let name = subscript.map(|it| self.text(&*it.value));
            let list = name.and_then(|name| self.lookup(name.rsplit('.').next()?));
            indexed.set(name.zip(list.filter(|&list| self.values.is_list_of_rules(list))));
            indexed.get().is_some()
        });
        let (name, list) = indexed.get()?;
        let spelt =
            |bound| self.lookup(self.text(bound)).map_or(self.text(bound), |known| known.place);
        let length = self.values.group(list)?.items.len();
        Some(match range.arguments.args.iter().map(spelt).collect::<Vec<_>>()[..] {
            [end] | ["0", end] | ["0", end, "1"] => {
                end.replace(' ', "") == format!("len({name})") || end.parse() == Ok(length)
            }
            _ => false,
        })
    }
}

/// What a loop does besides calling functions.
#[derive(Default)]
struct LoopBody {
    can_leave: bool,
    assigns: bool,
}

impl StatementVisitor<'_> for LoopBody {
    fn visit_stmt(&mut self, code: &Stmt) {
        let could_leave = self.can_leave;
        statement_visitor::walk_stmt(self, code);
        match code {
            Stmt::Return(_) | Stmt::Break(_) => self.can_leave = true,
            Stmt::Assign(_) | Stmt::AnnAssign(_) => self.assigns = true,
            // A `break` in there leaves only the inner loop.
            Stmt::For(_) | Stmt::While(_) if !returns(code) => self.can_leave = could_leave,
            _ => {}
        }
    }
}

fn returns(code: &Stmt) -> bool {
    let mut found = ast::helpers::ReturnStatementVisitor::default();
    found.visit_stmt(code);
    !found.returns.is_empty()
}
