use super::{Rule, SituationSet};
use crate::board::{Nine, Situation};

/// What a rulebook does in one position of tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The index of the first rule to match. `None` is the fallback.
    pub rule: Option<u16>,
    /// The cells among which the seed picks: all the blanks for the fallback.
    pub cells: Nine,
}

/// The verdict for every position, by [`Situation::index`].
pub(super) fn compile(rules: &[Rule]) -> Box<[Verdict]> {
    let mut table: Box<[_]> =
        Situation::all().map(|s| Verdict { rule: None, cells: s.blanks() }).collect();
    let mut undecided = SituationSet::all().clone();
    for (index, rule) in (0..).zip(rules) {
        let mut decided = SituationSet::EMPTY;
        for (cell, mut situations) in rule.pattern.offers() {
            situations &= &undecided;
            for situation in situations.iter() {
                let verdict = &mut table[situation.index()];
                let tied = verdict.rule.map_or(Nine::NONE, |_| verdict.cells);
                *verdict = Verdict { rule: Some(index), cells: tied | Nine::only(cell) };
            }
            decided |= &situations;
        }
        undecided -= &decided;
        if undecided.is_empty() {
            break;
        }
    }
    table
}
