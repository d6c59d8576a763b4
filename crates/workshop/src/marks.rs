//! Tells whether a list was written with the other mark as the computer.

use std::cell::LazyCell;

use board::TicTacToeIndex;
use pattern::{Doubt, DoubtCode, Grid, Need, Pattern, ReadAs, Rule, Rulebook};

use super::{Proof, deciding_rules::DecidingRules, tactic::Tactic};

/// A list that would lose so many times more games with its marks swapped has only put defence first.
const FAR_WORSE: u32 = 5;

/// Why a list whose marks no option names looks written for the other. A legend in the file may be
/// out of date, so it settles all but the plainest case.
pub fn doubt(rulebook: &Rulebook, has_legend: bool) -> Option<Doubt> {
    let ReadAs { computer, opponent, .. } = rulebook.origin.read_as;
    let (own, other) = (LazyCell::new(|| losses(rulebook)), losses(&swapped(rulebook)));
    let (index, sign) = if other == 0 && *own > 0 {
        (0, format!("loses as {computer} and never loses as {opponent}"))
    } else if has_legend {
        return None;
    } else {
        let index = blocks_before_winning(rulebook, &DecidingRules::of(rulebook), || *own == 0)?;
        let mut grids = rulebook.rules().iter().filter_map(|rule| rule.pattern.grid());
        if grids.any(|grid| grid.needs().contains(&Need::Mine)) && other > FAR_WORSE * *own {
            return None;
        }
        (index, format!("completes lines of {opponent} before lines of {computer}"))
    };
    let detail = format!(
        "The list {sign}, so it looks written for {opponent}. Say which mark is the computer's, \
         with the option computer={opponent} or computer={computer}."
    );
    Some(Doubt { code: DoubtCode::MarksSwapped, line: rulebook.rules()[index].line, detail })
}

fn losses(rulebook: &Rulebook) -> u32 {
    let Proof { first, second, .. } = Proof::new(rulebook);
    first.losses + second.losses
}

/// The author's first rule that completes a line, if the line is the opponent's.
///
/// A list that never loses and does not try to take every win has only chosen to defend.
pub fn blocks_before_winning(
    rulebook: &Rulebook,
    deciders: &DecidingRules,
    is_unbeatable: impl Fn() -> bool,
) -> Option<usize> {
    let rules = deciders.indices().map(|index| (index, &rulebook.rules()[index]));
    let mut completions = rules.filter(|(_, rule)| !rule.added).filter_map(|(index, rule)| {
        let offers = rule.pattern.offers();
        let moves = || offers.iter().flat_map(|(cell, all)| all.iter().map(|at| (at, *cell)));
        let always = |tactic: &Tactic| moves().all(|(position, cell)| tactic.holds(position, cell));
        Some((index, [Tactic::Win, Tactic::Block].into_iter().find(always)?))
    });
    let (index, tactic) = completions.next()?;
    let only_defends = || is_unbeatable() && TicTacToeIndex::all().any(|at| idles(rulebook, at));
    (tactic == Tactic::Block && !only_defends()).then_some(index)
}

/// Whether the rulebook could win at once, but may neither win nor block.
fn idles(rulebook: &Rulebook, position: TicTacToeIndex) -> bool {
    let wins = Tactic::Win.cells(position);
    let urgent = wins | Tactic::Block.cells(position);
    !wins.is_empty() && !urgent.covers(rulebook.candidates(position).cells)
}

fn swapped(rulebook: &Rulebook) -> Rulebook {
    let other = |need| match need {
        Need::Mine => Need::Theirs,
        Need::Theirs => Need::Mine,
        Need::Blank | Need::Any => need,
    };
    let swap = |grid: &Grid| Grid::new(grid.needs().map(other), grid.cell());
    let rules = rulebook.rules().iter().map(|rule| {
        let pattern = match &rule.pattern {
            Pattern::Grid(grid) => Pattern::Grid(swap(grid)),
            Pattern::Symmetric(grid) => Pattern::Symmetric(swap(grid)),
            Pattern::Line(_) => rule.pattern.clone(),
        };
        Rule { pattern, ..rule.clone() }
    });
    rulebook.with_rules(rules.collect())
}
