//! Gives a rule that the search found a name and a reason that are true.

use super::{Loss, Proof, move_values, tactic::Tactic};
use crate::{
    board::TicTacToeIndex,
    pattern::{Pattern, PositionSet, Rule, Rulebook},
};

/// A rule that has yet to be [`explained`].
pub(super) fn unexplained(pattern: Pattern, added: bool) -> Rule {
    let (name, reason) = Tactic::FreeCell.words();
    Rule { name: name.into(), reason: reason.into(), line: 1, added, pattern }
}

/// The rule at `index` of an unbeatable rulebook, named for what it does in every position that it
/// decides, and with the game that would be lost without it.
pub(super) fn explained(rulebook: &Rulebook, index: usize) -> Rule {
    let decided = decided_by(rulebook, index);
    let always = |tactic: &Tactic| {
        decided.iter().all(|at| tactic.cells(at).covers(rulebook.verdict(at).cells))
    };
    let (name, deed) = Tactic::ALL.into_iter().find(always).unwrap_or(Tactic::FreeCell).words();
    let Proof { first, second, .. } = Proof::new(&without(rulebook, index));
    let losses = [first.shortest_loss.as_ref(), second.shortest_loss.as_ref()];
    let loss = losses.into_iter().flatten().min_by_key(|loss| loss.moves.len());
    let reason = match loss.and_then(cautionary_tale) {
        Some(tale) => format!("{deed} {tale}"),
        None if first.unmatched + second.unmatched > 0 => {
            format!("{deed} Without this rule, some moves would be left to chance.")
        }
        None => deed.into(),
    };
    Rule { name: name.into(), reason: reason.into(), ..rulebook.rules()[index].clone() }
}

/// Names no mark, since the game that it tells of may not be in the seat of the game in hand.
fn cautionary_tale(Loss { moves, mistake }: &Loss) -> Option<String> {
    let mistake = mistake.as_ref()?;
    let theirs =
        moves[..mistake.ply].iter().try_fold(TicTacToeIndex::START, |at, &cell| at.after(cell))?;
    let answer = move_values(theirs).first()?.cell;
    let punishment = if Tactic::Win.holds(theirs, answer) {
        "completes a line at"
    } else if Tactic::Fork.holds(theirs, answer) {
        "makes two threats at once by playing"
    } else {
        "can force a win, starting at"
    };
    let opening: Vec<String> = moves[..mistake.ply - 1].iter().map(ToString::to_string).collect();
    Some(format!(
        "Without this rule, a game that begins {} may go on with {}, and then the opponent \
         {punishment} {answer}.",
        opening.join(", "),
        mistake.cell
    ))
}

pub(super) fn decided_by(rulebook: &Rulebook, index: usize) -> PositionSet {
    TicTacToeIndex::all().filter(|&at| rulebook.verdict(at).rule == Some(index as u16)).collect()
}

pub(super) fn without(rulebook: &Rulebook, index: usize) -> Rulebook {
    let mut rules = rulebook.rules().to_vec();
    rules.remove(index);
    rulebook.with_rules(rules)
}
