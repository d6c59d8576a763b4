//! Which rules of a list decide anything.

use std::collections::BTreeMap;

use board::TicTacToeIndex;
use pattern::{PositionSet, Rulebook};

/// The rules that are the first to match somewhere. The others could go without changing a move.
pub(super) struct DecidingRules {
    /// Each one's index, with the positions that are decided by then.
    steps: Vec<(usize, PositionSet)>,
}

impl DecidingRules {
    pub fn of(rulebook: &Rulebook) -> Self {
        let mut by_rule: BTreeMap<usize, PositionSet> = BTreeMap::new();
        for position in TicTacToeIndex::all() {
            if let Some(rule) = rulebook.candidates(position).rule {
                by_rule.entry(rule.into()).or_default().insert(position);
            }
        }
        let steps = by_rule.into_iter().scan(PositionSet::EMPTY, |so_far, (index, decided)| {
            *so_far |= &decided;
            Some((index, so_far.clone()))
        });
        Self { steps: steps.collect() }
    }

    /// In ascending order.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().map(|&(index, _)| index)
    }

    pub fn include(&self, index: usize) -> bool {
        self.steps.binary_search_by_key(&index, |&(index, _)| index).is_ok()
    }

    /// The first and the last rule to decide any of `positions`, if there are some and all are
    /// decided.
    pub fn span(&self, positions: &PositionSet) -> Option<(usize, usize)> {
        let first_to_leave = |is_enough: &dyn Fn(&PositionSet) -> bool| {
            let step = self.steps.partition_point(|(_, decided)| {
                let mut left = positions.clone();
                left -= decided;
                !is_enough(&left)
            });
            self.steps.get(step).map(|&(index, _)| index)
        };
        first_to_leave(&|left| left != positions).zip(first_to_leave(&PositionSet::is_empty))
    }
}
