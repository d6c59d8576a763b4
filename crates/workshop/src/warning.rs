//! Finds rules that cannot do what their author meant.

use std::fmt;

use board::{CellMask, Variant};
use pattern::{Boards, Doubt, DoubtCode, Grid, Need, Pattern, PositionSet, ReadAs, Rulebook};
use serde::Serialize;

use super::{Proof, deciding_rules::DecidingRules, marks};

/// Something that probably differs from what a rulebook's author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The kind of warning.
    pub code: WarningCode,
    /// The rule concerned, counted from 1. `None` if it concerns no one rule.
    pub rule: Option<usize>,
    /// Counted from 1, and in a notebook through all its code cells.
    pub line: u32,
    /// What is wrong, and what to do about it.
    pub detail: String,
}

/// The kinds of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningCode {
    /// The rule matches some position, but earlier rules always decide first.
    Shadowed,
    /// No position fits the rule.
    NeverMatches,
    /// The rule's move points at a mark or a `.`.
    MoveNotBlank,
    /// The list completes its opponent's lines before its own, and is judged all the same.
    MarksSwapped,
    /// A comment holds something that looks like a rule.
    RuleInComment,
    /// The reader cannot be sure that it read the list that is played.
    #[serde(untagged)]
    Doubt(DoubtCode),
}

/// As in JSON.
impl fmt::Display for WarningCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// In the order of the file. `check` is `None` for a rulebook that is meant for other boards.
pub(super) fn all(rulebook: &Rulebook, check: Option<&Proof>) -> Vec<Warning> {
    let mut warnings: Vec<_> = rulebook.origin.doubts.iter().map(doubt).collect();
    warnings.extend(rulebook.origin.rules_in_comments.iter().copied().map(rule_in_comment));
    let mut warn = |index: usize, code, detail| {
        let line = rulebook.rules()[index].line;
        warnings.push(Warning { code, rule: Some(index + 1), line, detail });
    };
    if let Some(check) = check {
        let deciders = DecidingRules::of(rulebook);
        let is_doubted = rulebook.origin.has_doubt(DoubtCode::MarksSwapped);
        if !is_doubted
            && let Some(index) =
                marks::blocks_before_winning(rulebook, &deciders, || check.unbeatable)
        {
            warn(index, WarningCode::MarksSwapped, marks_swapped(rulebook.origin.read_as));
        }
        for (index, rule) in rulebook.rules().iter().enumerate() {
            let grid = rule.pattern.grid();
            if let Some(detail) =
                grid.and_then(|grid| move_not_blank(grid, rulebook.origin.read_as))
            {
                warn(index, WarningCode::MoveNotBlank, detail);
            }
            let explained = grid.is_some_and(plays_on_a_mark);
            let may_serve_elsewhere = grid.is_none() && rulebook.boards != Boards::TicTacToe;
            if !(deciders.include(index) || explained || may_serve_elsewhere) {
                let (code, detail) = never_decides(rulebook, &deciders, &rule.pattern);
                warn(index, code, detail);
            }
        }
    }
    warnings.sort_by_key(|warning| warning.line);
    warnings
}

fn doubt(&Doubt { code, line, ref detail }: &Doubt) -> Warning {
    Warning { code: WarningCode::Doubt(code), rule: None, line, detail: detail.clone() }
}

fn rule_in_comment(line: u32) -> Warning {
    let detail = "This comment holds what looks like a rule, which is not played. If it should \
                  be, put it on a line of its own. `curl -d @file` joins all lines into one, so \
                  upload with `curl --data-binary @file`.";
    Warning { code: WarningCode::RuleInComment, rule: None, line, detail: detail.into() }
}

fn plays_on_a_mark(grid: Grid) -> bool {
    matches!(grid.need(grid.cell()), Need::Mine | Need::Theirs)
}

/// Speaks in the file's own notation, since that is what the author will edit.
fn move_not_blank(grid: Grid, read_as: ReadAs) -> Option<String> {
    let ReadAs { computer, opponent, blank, any, base, .. } = read_as;
    let (found, effect) = match grid.need(grid.cell()) {
        Need::Blank => return None,
        Need::Mine => (computer, "so the rule is never played"),
        Need::Theirs => (opponent, "so the rule is never played"),
        Need::Any => (any, "so the rule is passed over whenever that cell is taken"),
    };
    Some(format!(
        "Move {} points at `{found}`, {effect}. Write `{blank}` in that cell, or correct the \
         move: the top left cell is {base}.",
        grid.cell().index() + usize::from(base)
    ))
}

fn never_decides(
    rulebook: &Rulebook,
    deciders: &DecidingRules,
    pattern: &Pattern,
) -> (WarningCode, String) {
    let mut matching = PositionSet::EMPTY;
    pattern.offers().iter().for_each(|(_, positions)| matching |= positions);
    let Some((first, last)) = deciders.span(&matching) else {
        let cause = pattern.grid().map_or("its lines never occur on a 3×3 board", impossibility);
        let detail = format!("No position fits this rule: {cause}. Correct it or delete it.");
        return (WarningCode::NeverMatches, detail);
    };
    let place = rulebook.origin.notebook.place(rulebook.rules()[first].line);
    let (first, last) = (first + 1, last + 1);
    let culprit = if first == last {
        format!("rule {first} decides")
    } else {
        format!("one of rules {first} to {last} decides")
    };
    let detail = format!(
        "Wherever this rule matches, {culprit} first. Move it above rule {first} ({place}), \
         or delete it."
    );
    (WarningCode::Shadowed, detail)
}

fn impossibility(grid: Grid) -> &'static str {
    let has_line = |need| {
        let cells = Variant::TICTACTOE.cells().filter(|&cell| grid.need(cell) == need);
        cells.collect::<CellMask>().has_line()
    };
    if has_line(Need::Mine) || has_line(Need::Theirs) {
        "it holds three in a row, so the game is already over"
    } else {
        "on the computer's turn nobody has won, and its opponent has as many marks or one more"
    }
}

fn marks_swapped(ReadAs { computer, opponent, .. }: ReadAs) -> String {
    format!(
        "The list completes lines of {opponent} before lines of {computer}, but {computer} was \
         read as the computer. If the computer is {opponent}, say so with the options \
         computer={opponent} and opponent={computer}. If not, put the rules that win first."
    )
}
