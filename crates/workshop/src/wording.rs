//! Gives a generated rule a name and a reason that are true, and that speak only of the board in
//! hand, so that a player can follow them in any game.

use board::{Cell, CellMask, TicTacToeIndex};
use pattern::{Grid, Need, Pattern, PositionSet, Rule, Rulebook};

use super::{Proof, tactic::Tactic};

const CELL_NAMES: [&str; 9] = [
    "the top left corner",
    "the top side",
    "the top right corner",
    "the left side",
    "the centre",
    "the right side",
    "the bottom left corner",
    "the bottom side",
    "the bottom right corner",
];

/// A rule that has yet to be [`explained`].
pub(super) fn unexplained(pattern: Pattern, added: bool) -> Rule {
    let (name, reason) = Tactic::FreeCell.words();
    Rule { name: name.into(), reason: reason.into(), line: 1, added, pattern }
}

/// The rule at `index`, named for what it does in every position that it decides.
pub(super) fn explained(rulebook: &Rulebook, index: usize) -> Rule {
    let (rule, tactic) = (&rulebook.rules()[index], tactic_of(rulebook, index));
    let (name, deed) = tactic.words();
    let reason = match (tactic, &rule.pattern) {
        (Tactic::Win | Tactic::Block, _) | (_, Pattern::Symmetric(_) | Pattern::Line(_)) => {
            deed.into()
        }
        (_, &Pattern::Grid(grid)) if tactic.is_only_a_place() => described(grid),
        (_, &Pattern::Grid(grid)) => format!("{deed} {}", described(grid)),
    };
    Rule { name: name.into(), reason: reason.into(), ..rule.clone() }
}

/// [`explained`], for a rule of an unbeatable rulebook that may be there only to keep it so.
pub(super) fn justified(rulebook: &Rulebook, index: usize) -> Rule {
    let rule = explained(rulebook, index);
    let is_obvious = matches!(tactic_of(rulebook, index), Tactic::Win | Tactic::Block);
    if is_obvious || Proof::new(&without(rulebook, index)).unbeatable {
        return rule;
    }
    let reason = format!("{} Without this rule, the list could be beaten.", rule.reason);
    Rule { reason: reason.into(), ..rule }
}

fn tactic_of(rulebook: &Rulebook, index: usize) -> Tactic {
    let decided = decided_by(rulebook, index);
    let always = |tactic: &Tactic| {
        decided.iter().all(|at| tactic.cells(at).covers(rulebook.candidates(at).cells))
    };
    Tactic::ALL.into_iter().find(always).unwrap_or(Tactic::FreeCell)
}

/// The pattern in a sentence.
fn described(grid: Grid) -> String {
    let name = |cell: Cell| CELL_NAMES[cell.index()];
    let condition = |need| {
        let cells = CellMask::ALL.cells().filter(|&at| at != grid.cell() && grid.need(at) == need);
        let names: Vec<&str> = cells.map(name).collect();
        let cells = listed(&names, "and");
        match (need, names.len()) {
            (_, 0) => None,
            (Need::Mine, _) => Some(format!("{{computer}} holds {cells}")),
            (Need::Theirs, _) => Some(format!("{{opponent}} holds {cells}")),
            (_, 1) => Some(format!("{cells} is free")),
            _ => Some(format!("{cells} are free")),
        }
    };
    let conditions: Vec<String> =
        [Need::Mine, Need::Theirs, Need::Blank].into_iter().filter_map(condition).collect();
    if conditions.is_empty() {
        format!("Takes {} when no earlier rule fits.", name(grid.cell()))
    } else {
        format!("Takes {} when {}.", name(grid.cell()), conditions.join(", and "))
    }
}

pub(super) fn decided_by(rulebook: &Rulebook, index: usize) -> PositionSet {
    TicTacToeIndex::all().filter(|&at| rulebook.candidates(at).rule == Some(index as u16)).collect()
}

pub(super) fn without(rulebook: &Rulebook, index: usize) -> Rulebook {
    let mut rules = rulebook.rules().to_vec();
    rules.remove(index);
    rulebook.with_rules(rules)
}

/// As in `a, b and c`.
pub fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let mut items: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
