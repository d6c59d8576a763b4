//! Inserts rules until a list never loses.

use super::{
    Check, Effort, Progress, Refused,
    anneal::anneal,
    draft::Draft,
    judge::{Fallback, Judge},
    lesson,
};
use crate::pattern::{Boards, Pattern, Rulebook};

pub fn repair(
    rulebook: &Rulebook,
    progress: &mut dyn FnMut(Progress),
) -> Result<Rulebook, Refused> {
    Refused::unless_tictactoe(rulebook)?;
    if Check::new(rulebook).unbeatable {
        return Ok(rulebook.clone());
    }
    let mut judge = Judge::new(rulebook, Fallback::Allowed);
    let (total, rules) = (200_000, rulebook.rules().len());
    let mut report = |done, added| progress(Progress { done, total, rules: rules + added });
    let draft = (0..)
        .find_map(|seed| {
            anneal(&mut judge, Draft::default(), Effort { seed, steps: total }, &mut report)
        })
        .unwrap_or_default();
    if rules + draft.len() > Rulebook::MAX_RULES {
        return Err(Refused::TooManyRules { rules, added: draft.len() });
    }
    let mut list = rulebook.rules().to_vec();
    for sketch in draft.sketches().iter().rev() {
        list.insert(sketch.slot.into(), lesson::unexplained(Pattern::Grid(sketch.grid()), true));
    }
    let merged = rulebook.with_rules(list.clone());
    for (before, sketch) in draft.sketches().iter().enumerate() {
        let index = before + usize::from(sketch.slot);
        list[index] = lesson::explained(&merged, index);
    }
    let mut repaired = rulebook.with_rules(list);
    repaired.boards = Boards::TicTacToe;
    repaired.about = Some("Repaired so that it never loses.".into());
    Ok(repaired)
}
