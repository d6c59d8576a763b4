//! Looks for a shorter list that never loses.

use super::{Check, Effort, Progress, Refused, repair};
use crate::pattern::Rulebook;

pub fn shrink(
    rulebook: &Rulebook,
    effort: Effort,
    progress: &mut dyn FnMut(Progress),
) -> Result<Rulebook, Refused> {
    let mut best = repair(rulebook, progress)?;
    for index in (0..best.rules().len()).rev().take(effort.steps as usize) {
        let mut rules = best.rules().to_vec();
        rules.remove(index);
        let shorter = best.with_rules(rules);
        if Check::new(&shorter).unbeatable {
            best = shorter;
        }
    }
    Ok(best)
}
