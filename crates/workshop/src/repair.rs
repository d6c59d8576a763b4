//! Inserts as few rules as it can find until a list never loses.

use std::collections::BTreeSet;

use pattern::{Boards, Rule, Rulebook};
use text::one_line;

use super::{
    Proof, RewriteError, SearchProgress,
    deciding_rules::DecidingRules,
    flaw_finder::{FallbackPolicy, FlawFinder},
    local_search::LocalSearch,
    mask_list::{CONTENTS, MaskList, MaskRule},
    wording,
};

/// In [`FlawFinder::work`]: about a third of a second, whatever the list.
const WORK: u64 = 36_000_000;

/// The same rules in the same order, with plain rules among them so that the list never loses.
///
/// `safe` is a list of plain rules that never loses and never falls back. At the top it repairs any
/// list at all, which bounds every repair, however the search fares.
pub fn repair(
    rulebook: &Rulebook,
    safe: &Rulebook,
    progress: &mut dyn FnMut(SearchProgress),
) -> Result<Rulebook, RewriteError> {
    repair_within(WORK, rulebook, safe, progress)
}

pub(super) fn repair_within(
    work: u64,
    rulebook: &Rulebook,
    safe: &Rulebook,
    progress: &mut dyn FnMut(SearchProgress),
) -> Result<Rulebook, RewriteError> {
    RewriteError::check(rulebook)?;
    if Proof::new(rulebook).unbeatable {
        return Ok(rulebook.clone());
    }
    let rules = rulebook.rules().len();
    // Each explanation compiles the list again, so leave out the rules that change nothing.
    let indices: Vec<usize> = DecidingRules::of(rulebook).indices().collect();
    let live =
        rulebook.with_rules(indices.iter().map(|&at| rulebook.rules()[at].clone()).collect());
    let mut search =
        LocalSearch::new(FlawFinder::new(&live, FallbackPolicy::Allowed), MaskList::default(), 0);
    while search.can_improve() && search.finder.work() < work {
        let added = search.best.as_ref().map_or(0, MaskList::len);
        progress(SearchProgress { done: search.finder.work(), total: work, rules: rules + added });
        search.run(SearchProgress::STRIDE);
    }
    let LocalSearch { mut finder, best, .. } = search;
    let mut list =
        best.into_iter().chain(on_top(safe)).min_by_key(MaskList::len).unwrap_or_default();
    while let Some(less_intrusive) = less_intrusive(&list, &mut finder) {
        list = less_intrusive;
    }
    if rules + list.len() > Rulebook::MAX_RULES {
        return Err(RewriteError::TooManyRules { rules, added: list.len() });
    }
    Ok(with_insertions(rulebook, &live, &indices, &list))
}

fn on_top(safe: &Rulebook) -> Option<MaskList> {
    safe.rules().iter().map(|rule| Some(MaskRule::new(rule.pattern.grid()?, 0))).collect()
}

/// A flawless list that overrules the author less: with a rule gone, later, or narrower.
fn less_intrusive(list: &MaskList, finder: &mut FlawFinder) -> Option<MaskList> {
    (0..list.len()).rev().find_map(|place| {
        let rule = list.rules()[place];
        let matching = rule.grid().positions();
        let overruled: BTreeSet<u16> =
            matching.iter().map(|at| finder.node(at).fixed_rule).collect();
        let later = overruled.range(rule.slot + 1..).rev().map(|&slot| MaskRule { slot, ..rule });
        let narrower = rule.open_cells().cells();
        let narrower = narrower.flat_map(|cell| CONTENTS.map(|need| rule.needing(cell, need)));
        let changed = later.chain(narrower).map(|rule| {
            let mut changed = list.clone();
            changed.replace(place, rule);
            changed
        });
        [list.without(place)].into_iter().chain(changed).find(|other| finder.is_flawless(other))
    })
}

/// `list` stands among the rules of `live`, which are those at `indices` of `rulebook`.
fn with_insertions(
    rulebook: &Rulebook,
    live: &Rulebook,
    indices: &[usize],
    list: &MaskList,
) -> Rulebook {
    let unexplained =
        live.with_rules(list.among(live.rules(), |pattern| wording::unexplained(pattern, true)));
    let mut rules = rulebook.rules().to_vec();
    for (earlier, rule) in list.rules().iter().enumerate().rev() {
        let slot = usize::from(rule.slot);
        let place = indices.get(slot).copied().unwrap_or(rulebook.rules().len());
        rules.insert(place, wording::justified(&unexplained, earlier + slot));
    }
    let before = rulebook.about.as_ref().map(|about| format!(" Before the repair: {about}"));
    let about = format!("Repaired so that it never loses.{}", before.unwrap_or_default());
    let mut repaired = rulebook.with_rules(rules);
    repaired.about = Some(one_line(&about, Rule::MAX_REASON));
    // The new rules and the promise hold for this board alone.
    repaired.boards = Boards::TicTacToe;
    repaired
}
