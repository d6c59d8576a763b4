use std::sync::Arc;

use board::{Board, Cell, Mark, Variant};
use game::{Cause, Move, SearchSummary};
use pattern::{Rule, Shape};

use super::{Computer, Effect};

/// A move of the computer's, with what lay behind it. With neither a pattern nor a search, it was
/// the fallback.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    pub variant: Variant,
    pub cell: Cell,
    pub mark: Mark,
    pub pattern: Option<MatchedRule<'a>>,
    pub search: Option<Arc<SearchSummary>>,
    pub effect: Option<Arc<Effect>>,
}

/// A rule, laid over the board as it stood before the move.
#[derive(Clone, Debug)]
pub struct MatchedRule<'a> {
    pub rulebook: &'a str,
    /// The rule's place in its rulebook, counted from 1.
    pub number: usize,
    pub rule: &'a Rule,
    pub shape: Shape,
}

impl<'a> Explanation<'a> {
    pub(super) fn new(
        computer: &'a Computer,
        before: &Board,
        mark: Mark,
        Move { cell, cause }: Move,
    ) -> Self {
        let pattern = cause.rule().map(usize::from).and_then(|index| {
            let rule = computer.rulebook.rules().get(index)?;
            let shape = rule.pattern.shape(before, mark, cell)?;
            Some(MatchedRule { rulebook: &computer.rulebook_name, number: index + 1, rule, shape })
        });
        let search = match cause {
            Cause::Search { summary, .. } => Some(summary),
            Cause::Given | Cause::Rule(_) | Cause::Fallback => None,
        };
        Self { variant: before.variant(), cell, mark, pattern, search, effect: None }
    }
}
