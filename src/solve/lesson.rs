//! Gives a rule that the search found a name and a reason that are true.

use super::idea::Idea;
use crate::{
    board::Situation,
    pattern::{Pattern, Rule, Rulebook},
};

/// A rule that has yet to be explained.
pub(super) fn unexplained(pattern: Pattern, added: bool) -> Rule {
    let (name, reason) = Idea::FreeCell.words();
    Rule { name: name.into(), reason: reason.into(), line: 1, added, pattern }
}

/// The rule at `index`, named for what it does in every position that it decides.
pub(super) fn explained(rulebook: &Rulebook, index: usize) -> Rule {
    let always = |idea: &Idea| {
        decided(rulebook, index).all(|at| idea.cells(at).covers(rulebook.verdict(at).cells))
    };
    let (name, reason) = Idea::ALL.into_iter().find(always).unwrap_or(Idea::FreeCell).words();
    Rule { name: name.into(), reason: reason.into(), ..rulebook.rules()[index].clone() }
}

fn decided(rulebook: &Rulebook, index: usize) -> impl Iterator<Item = Situation> {
    Situation::all().filter(move |&at| rulebook.verdict(at).rule == Some(index as u16))
}
