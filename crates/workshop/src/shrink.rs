//! Looks for a shorter list that never loses.

use board::Mark;
use pattern::{Boards, Need, Pattern, Rule, Rulebook};

use super::{
    Proof, RewriteError, SearchEffort, SearchProgress,
    flaw_finder::{FallbackPolicy, FlawFinder},
    local_search::LocalSearch,
    mask_list::{MaskList, MaskRule},
    proof::SeatGames,
    repair, wording,
};

/// The shortest unbeatable list found from `rulebook`, which is repaired first if it can lose.
///
/// Plain rules are rewritten freely. Symmetric and line rules are kept or dropped whole. A list
/// that never falls back still never does. `safe` is as for [`repair`].
pub fn shrink(
    rulebook: &Rulebook,
    safe: &Rulebook,
    effort: SearchEffort,
    progress: &mut dyn FnMut(SearchProgress),
) -> Result<Rulebook, RewriteError> {
    RewriteError::check(rulebook)?;
    // Dropping the dead rules first leaves room to repair a list of the greatest length.
    let repaired = repair(&in_play(rulebook), safe, &mut |_| {})?;
    let fallback = if Proof::new(&repaired).falls_back() {
        FallbackPolicy::Allowed
    } else {
        FallbackPolicy::Forbidden
    };
    let mut best = without_spare_rules(in_play(&repaired), fallback);

    let (fixed, list) = split(best.rules());
    let mut starts = vec![(fixed.clone(), list.clone())];
    if !fixed.is_empty() {
        let plain = list.rules().iter().map(|&rule| MaskRule { slot: 0, ..rule });
        starts.push((Vec::new(), plain.collect()));
    }
    let share = effort.steps / starts.len() as u64;
    for (round, (fixed, list)) in (0..).zip(starts) {
        let finder = FlawFinder::new(&best.with_rules(fixed.clone()), fallback);
        let mut search = LocalSearch::new(finder, list, effort.seed);
        let mut done = 0;
        while done < share && search.can_improve() {
            let found = search.best.as_ref().map_or(usize::MAX, |found| fixed.len() + found.len());
            let rules = found.min(best.rules().len());
            progress(SearchProgress { done: round * share + done, total: effort.steps, rules });
            let steps = SearchProgress::STRIDE.min(share - done);
            search.run(steps);
            done += steps;
        }
        if let Some(found) = search.best.filter(|it| fixed.len() + it.len() < best.rules().len()) {
            let rules = loosened(found, &mut search.finder)
                .among(&fixed, |pattern| wording::unexplained(pattern, false));
            best = without_spare_rules(best.with_rules(rules), fallback);
        }
    }
    if best.rules().len() >= rulebook.rules().len() && Proof::new(rulebook).unbeatable {
        return Ok(rulebook.clone());
    }
    Ok(reworded(&best, rulebook))
}

/// Without the rules that decide no move of any game.
fn in_play(rulebook: &Rulebook) -> Rulebook {
    let mut plays = vec![false; rulebook.rules().len()];
    for computer in Mark::BOTH {
        let turns = SeatGames { strategy: rulebook, computer }.turns().into_iter();
        for rule in turns.filter_map(|position| rulebook.candidates(position).rule) {
            plays[usize::from(rule)] = true;
        }
    }
    let rules = rulebook.rules().iter().zip(plays).filter(|&(_, plays)| plays);
    rulebook.with_rules(rules.map(|(rule, _)| rule.clone()).collect())
}

/// Drops rules for as long as the list can do without one.
fn without_spare_rules(mut rulebook: Rulebook, fallback: FallbackPolicy) -> Rulebook {
    loop {
        let before = rulebook.rules().len();
        for index in (0..before).rev() {
            let shorter = wording::without(&rulebook, index);
            let check = Proof::new(&shorter);
            if check.unbeatable && (fallback == FallbackPolicy::Allowed || !check.falls_back()) {
                rulebook = shorter;
            }
        }
        if rulebook.rules().len() == before {
            return rulebook;
        }
    }
}

/// The rules that the search cannot rewrite, and the plain ones among them.
fn split(rules: &[Rule]) -> (Vec<Rule>, MaskList) {
    let (mut fixed, mut plain) = (Vec::new(), Vec::new());
    for rule in rules {
        match rule.pattern {
            Pattern::Grid(grid) => plain.push(MaskRule::new(grid, fixed.len() as u16)),
            Pattern::Symmetric(_) | Pattern::Line(_) => fixed.push(rule.clone()),
        }
    }
    (fixed, plain.into_iter().collect())
}

/// With a `.` wherever the search left a condition that does nothing.
fn loosened(mut list: MaskList, finder: &mut FlawFinder) -> MaskList {
    for place in 0..list.len() {
        let first = list.rules()[place];
        for cell in (!first.open_cells()).cells().filter(|&cell| cell != first.cell) {
            let rule = list.rules()[place];
            list.replace(place, rule.needing(cell, Need::Any));
            if !finder.is_flawless(&list) {
                list.replace(place, rule);
            }
        }
    }
    list
}

/// A rule keeps its author's words only if it decides nothing that it did not decide before.
fn reworded(short: &Rulebook, original: &Rulebook) -> Rulebook {
    let reword = |(index, rule): (usize, &Rule)| {
        let source = original.rules().iter().position(|old| old.pattern == rule.pattern);
        let still_true = source.filter(|&source| {
            let mut newly_decided = wording::decided_by(short, index);
            newly_decided -= &wording::decided_by(original, source);
            newly_decided.is_empty() && !original.rules()[source].added
        });
        match still_true {
            Some(source) => original.rules()[source].clone(),
            None => Rule { added: false, ..wording::justified(short, index) },
        }
    };
    let mut reworded = short.with_rules(short.rules().iter().enumerate().map(reword).collect());
    reworded.about = Some(format!("Never loses, with only {} rules.", short.rules().len()));
    reworded.boards = Boards::TicTacToe;
    if short.rules().iter().all(|rule| rule.pattern.grid().is_some()) {
        reworded.definitions.clear();
    }
    reworded
}
