//! Looks for a shorter list that never loses.

use super::{
    Check, Effort, Progress, Refused,
    draft::{Draft, Sketch},
    judge::{Fallback, Judge},
    lesson,
    local_search::LocalSearch,
    proof::Seat,
    repair,
};
use crate::{
    board::Mark,
    pattern::{Boards, Need, Pattern, Rule, Rulebook},
};

/// The shortest unbeatable list found from `rulebook`, which is repaired first if it can lose.
///
/// Plain rules are rewritten freely. Symmetric and line rules are kept or dropped whole. A list
/// that never falls back still never does.
pub fn shrink(
    rulebook: &Rulebook,
    effort: Effort,
    progress: &mut dyn FnMut(Progress),
) -> Result<Rulebook, Refused> {
    Refused::unless_tictactoe(rulebook)?;
    // Dropping the dead rules first leaves room to repair a list of the greatest length.
    let repaired = repair(&in_play(rulebook), &mut |_| {})?;
    let fallback =
        if Check::new(&repaired).falls_back() { Fallback::Allowed } else { Fallback::Forbidden };
    let mut best = without_spare_rules(in_play(&repaired), fallback);

    let (fixed, draft) = split(best.rules());
    let mut starts = vec![(fixed.clone(), draft.clone())];
    if !fixed.is_empty() {
        let plain = draft.sketches().iter().map(|&sketch| Sketch { slot: 0, ..sketch });
        starts.push((Vec::new(), plain.collect()));
    }
    let share = effort.steps / starts.len() as u64;
    for (round, (fixed, draft)) in (0..).zip(starts) {
        let judge = Judge::new(&best.with_rules(fixed.clone()), fallback);
        let mut search = LocalSearch::new(judge, draft, effort.seed);
        let mut done = 0;
        while done < share && search.can_improve() {
            let found = search.best.as_ref().map_or(usize::MAX, |found| fixed.len() + found.len());
            let rules = found.min(best.rules().len());
            progress(Progress { done: round * share + done, total: effort.steps, rules });
            let steps = Progress::STRIDE.min(share - done);
            search.run(steps);
            done += steps;
        }
        if let Some(found) = search.best.filter(|it| fixed.len() + it.len() < best.rules().len()) {
            let rules = loosened(found, &mut search.judge)
                .among(&fixed, |pattern| lesson::unexplained(pattern, false));
            best = without_spare_rules(best.with_rules(rules), fallback);
        }
    }
    if best.rules().len() >= rulebook.rules().len() && Check::new(rulebook).unbeatable {
        return Ok(rulebook.clone());
    }
    Ok(reworded(&best, rulebook))
}

/// Without the rules that decide no move of any game.
fn in_play(rulebook: &Rulebook) -> Rulebook {
    let mut plays = vec![false; rulebook.rules().len()];
    for seat in Mark::BOTH.map(|computer| Seat { rulebook, computer }) {
        let turns = seat.reached().into_iter().filter(|&situation| seat.is_to_move(situation));
        for rule in turns.filter_map(|situation| rulebook.verdict(situation).rule) {
            plays[usize::from(rule)] = true;
        }
    }
    let rules = rulebook.rules().iter().zip(plays).filter(|&(_, plays)| plays);
    rulebook.with_rules(rules.map(|(rule, _)| rule.clone()).collect())
}

/// Drops rules for as long as the list can do without one.
fn without_spare_rules(mut rulebook: Rulebook, fallback: Fallback) -> Rulebook {
    loop {
        let before = rulebook.rules().len();
        for index in (0..before).rev() {
            let shorter = lesson::without(&rulebook, index);
            let check = Check::new(&shorter);
            if check.unbeatable && (fallback == Fallback::Allowed || !check.falls_back()) {
                rulebook = shorter;
            }
        }
        if rulebook.rules().len() == before {
            return rulebook;
        }
    }
}

/// The rules that the search cannot rewrite, and the plain ones among them.
fn split(rules: &[Rule]) -> (Vec<Rule>, Draft) {
    let (mut fixed, mut sketches) = (Vec::new(), Vec::new());
    for rule in rules {
        match rule.pattern {
            Pattern::Grid(grid) => sketches.push(Sketch::new(grid, fixed.len() as u16)),
            Pattern::Symmetric(_) | Pattern::Line(_) => fixed.push(rule.clone()),
        }
    }
    (fixed, sketches.into_iter().collect())
}

/// With a `.` wherever the search left a condition that does nothing.
fn loosened(mut draft: Draft, judge: &mut Judge) -> Draft {
    for place in 0..draft.len() {
        let first = draft.sketches()[place];
        for cell in (!first.open_cells()).cells().filter(|&cell| cell != first.cell) {
            let sketch = draft.sketches()[place];
            draft.replace(place, sketch.needing(cell, Need::Any));
            if !judge.is_faultless(&draft) {
                draft.replace(place, sketch);
            }
        }
    }
    draft
}

/// A rule keeps its author's words only if it decides nothing that it did not decide before.
fn reworded(short: &Rulebook, original: &Rulebook) -> Rulebook {
    let reword = |(index, rule): (usize, &Rule)| {
        let source = original.rules().iter().position(|old| old.pattern == rule.pattern);
        let still_true = source.filter(|&source| {
            let mut newly_decided = lesson::decided_by(short, index);
            newly_decided -= &lesson::decided_by(original, source);
            newly_decided.is_empty() && !original.rules()[source].added
        });
        match still_true {
            Some(source) => original.rules()[source].clone(),
            None => Rule { added: false, ..lesson::explained(short, index) },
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
