//! Inserts as few rules as it can find until a list never loses.

use std::collections::BTreeSet;

use super::{
    Check, Progress, Refused,
    deciders::Deciders,
    draft::{CONTENTS, Draft, Sketch},
    judge::{Fallback, Judge},
    lesson,
    local_search::LocalSearch,
};
use crate::{
    format::built_in,
    pattern::{Boards, Rule, Rulebook},
    text::one_line,
};

/// In [`Judge::work`]: about a third of a second, whatever the list.
const WORK: u64 = 36_000_000;

/// The same rules in the same order, with plain rules among them so that the list never loses.
pub fn repair(
    rulebook: &Rulebook,
    progress: &mut dyn FnMut(Progress),
) -> Result<Rulebook, Refused> {
    repair_within(WORK, rulebook, progress)
}

pub(super) fn repair_within(
    work: u64,
    rulebook: &Rulebook,
    progress: &mut dyn FnMut(Progress),
) -> Result<Rulebook, Refused> {
    Refused::unless_tictactoe(rulebook)?;
    if Check::new(rulebook).unbeatable {
        return Ok(rulebook.clone());
    }
    let rules = rulebook.rules().len();
    // Each explanation compiles the list again, so leave out the rules that change nothing.
    let indices: Vec<usize> = Deciders::of(rulebook).indices().collect();
    let live =
        rulebook.with_rules(indices.iter().map(|&at| rulebook.rules()[at].clone()).collect());
    let mut search = LocalSearch::new(Judge::new(&live, Fallback::Allowed), Draft::default(), 0);
    while search.can_improve() && search.judge.work() < work {
        let added = search.best.as_ref().map_or(0, Draft::len);
        progress(Progress { done: search.judge.work(), total: work, rules: rules + added });
        search.run(Progress::STRIDE);
    }
    let LocalSearch { mut judge, best, .. } = search;
    let mut draft = best.into_iter().chain(takeover()).min_by_key(Draft::len).unwrap_or_default();
    while let Some(gentler) = gentler(&draft, &mut judge) {
        draft = gentler;
    }
    if rules + draft.len() > Rulebook::MAX_RULES {
        return Err(Refused::TooManyRules { rules, added: draft.len() });
    }
    Ok(with_insertions(rulebook, &live, &indices, &draft))
}

/// `tiny` never loses and never falls back, so at the top it repairs any list at all. That bounds
/// every repair, however the search fares.
fn takeover() -> Option<Draft> {
    let tiny = built_in::get("tiny")?;
    tiny.rules().iter().map(|rule| Some(Sketch::new(rule.pattern.grid()?, 0))).collect()
}

/// A faultless draft that overrules the author less: with a sketch gone, later, or narrower.
fn gentler(draft: &Draft, judge: &mut Judge) -> Option<Draft> {
    (0..draft.len()).rev().find_map(|place| {
        let sketch = draft.sketches()[place];
        let matching = sketch.grid().positions();
        let overruled: BTreeSet<u16> =
            matching.iter().map(|at| judge.node(at).fixed_rule).collect();
        let later = overruled.range(sketch.slot + 1..).rev().map(|&slot| Sketch { slot, ..sketch });
        let narrower = sketch.open_cells().cells();
        let narrower = narrower.flat_map(|cell| CONTENTS.map(|need| sketch.needing(cell, need)));
        let changed = later.chain(narrower).map(|sketch| {
            let mut changed = draft.clone();
            changed.replace(place, sketch);
            changed
        });
        [draft.without(place)].into_iter().chain(changed).find(|other| judge.is_faultless(other))
    })
}

/// `draft` stands among the rules of `live`, which are those at `indices` of `rulebook`.
fn with_insertions(
    rulebook: &Rulebook,
    live: &Rulebook,
    indices: &[usize],
    draft: &Draft,
) -> Rulebook {
    let unexplained =
        live.with_rules(draft.among(live.rules(), |pattern| lesson::unexplained(pattern, true)));
    let mut rules = rulebook.rules().to_vec();
    for (earlier, sketch) in draft.sketches().iter().enumerate().rev() {
        let slot = usize::from(sketch.slot);
        let place = indices.get(slot).copied().unwrap_or(rulebook.rules().len());
        rules.insert(place, lesson::explained(&unexplained, earlier + slot));
    }
    let before = rulebook.about.as_ref().map(|about| format!(" Before the repair: {about}"));
    let about = format!("Repaired so that it never loses.{}", before.unwrap_or_default());
    let mut repaired = rulebook.with_rules(rules);
    repaired.about = Some(one_line(&about, Rule::MAX_REASON));
    // The new rules and the promise hold for this board alone.
    repaired.boards = Boards::TicTacToe;
    repaired
}
