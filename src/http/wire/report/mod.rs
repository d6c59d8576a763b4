//! A rulebook's report, as the API and `check --json` give it.

pub mod program;
mod proof;

use std::{borrow::Cow, collections::HashMap};

use board::Mark;
use pattern::{NotebookLayout, Preview, ReadAs, Rule, Rulebook, TermPreview};
use serde::Serialize;
use text::one_line;
use utoipa::ToSchema;
use workshop::{Report, Warning};

use self::proof::ProofBody;
pub use self::proof::SeatProofBody;

/// The bytes of names and reasons that are given whole: as many as a file can hold. Only words that
/// thousands of rules share come to more.
const WORD_BUDGET: usize = 1 << 20;
/// The characters of a name or a reason once that is spent.
const SHORT_WORDS: usize = 16;
const MAX_WARNINGS_OF_A_KIND: usize = 1_000;

/// A rulebook as it was read, with what is wrong with it and how it fares.
#[derive(Serialize, ToSchema)]
#[schema(as = Report)]
pub struct ReportBody<'a> {
    /// What to give as `opponent` to play against it.
    id: &'a str,
    /// What its author says of it.
    #[schema(required)]
    about: Option<&'a str>,
    /// The boards that it is meant for: `tictactoe`, `any`, or `connect 5` and the like.
    boards: String,
    /// The notation that its file was taken to use.
    read_as: ReadAsBody,
    /// Whether these are surely the rules that the author's program plays. If not, `check` proves
    /// nothing about that program, and the warnings say why.
    certain: bool,
    /// Its rules in order. The first that matches decides. After 1 MiB of names and reasons, those
    /// that follow are cut short.
    rules: Vec<RuleBody<'a>>,
    /// What probably differs from what the author meant, in the order of the file: the first 1,000
    /// of each kind.
    warnings: Vec<WarningBody<'a>>,
    /// How many warnings there are, listed or not.
    warning_count: usize,
    /// How it fares in every game of tic-tac-toe. Null if it is meant for other boards.
    #[schema(required)]
    check: Option<ProofBody<'a>>,
}

/// The notation that a file was taken to use.
#[derive(Serialize, ToSchema)]
#[schema(as = ReadAs)]
struct ReadAsBody {
    computer: String,
    opponent: String,
    blank: String,
    any: String,
    /// The number of the top left cell: 0 or 1.
    base: u8,
}

/// One rule of a rulebook.
#[derive(Serialize, ToSchema)]
#[schema(as = ReportedRule)]
struct RuleBody<'a> {
    /// Its place in the list, counted from 1.
    rule: usize,
    /// Where it starts in its file or notebook cell, counted from 1.
    line: u32,
    /// Only for a notebook: the cell, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    notebook_cell: Option<u32>,
    /// The name of its idea, such as `block`.
    name: Cow<'a, str>,
    /// Why it is played, worded for a game in which the computer is X.
    reason: Cow<'a, str>,
    /// The rule with X as the computer and moves counted from 1, cut at 500 characters.
    #[schema(examples("_XX ... ... 1"))]
    text: String,
    /// How many cells it relies on: in a grid, those that are not `.`.
    specificity: usize,
    /// Whether a repair inserted it.
    added: bool,
    /// What to draw for a grid rule. Null for a line rule.
    #[schema(required)]
    grid: Option<GridBody>,
    /// What to draw for a line rule: an entry for each `&` term. Null for a grid rule.
    #[schema(required)]
    lines: Option<Vec<LineTermBody>>,
}

/// Nine cells and a move, with X as the computer.
#[derive(Serialize, ToSchema)]
#[schema(as = RuleGrid)]
struct GridBody {
    #[schema(examples("XX_......"))]
    cells: String,
    r#move: u16,
    /// Whether it also holds rotated and reflected.
    symmetric: bool,
}

/// The alternatives for one line through the move, which is `*`.
#[derive(Serialize, ToSchema)]
#[schema(as = RuleLine)]
struct LineTermBody {
    /// The first four, with names expanded.
    #[schema(examples(json!(["XX*", "X*X"])))]
    alternatives: Vec<String>,
    /// How many there are in all.
    count: usize,
}

/// Something that probably differs from what a rulebook's author meant.
#[derive(Serialize, ToSchema)]
#[schema(as = Warning)]
struct WarningBody<'a> {
    code: WarningCodeBody,
    /// The rule concerned, counted from 1. Null if it concerns no one rule.
    #[schema(required)]
    rule: Option<usize>,
    /// The line of the file or notebook cell, counted from 1.
    line: u32,
    /// Only for a notebook: the cell, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    notebook_cell: Option<u32>,
    /// What is wrong, and what to do about it.
    detail: &'a str,
}

/// `shadowed`: the rule matches some position, but earlier rules always decide first.
/// `never_matches`: no position fits it. `move_not_blank`: its move points at a mark or a `.`.
/// `marks_swapped`: the list completes O's lines before X's. `rule_in_comment`: a comment holds
/// something that looks like a rule. `code_not_run`, `changed_by_code`, `not_read` and
/// `doubtful_notation` are the reasons why a reading is not `certain`, as is `marks_swapped` with no
/// `rule`.
#[derive(Serialize, ToSchema)]
#[schema(as = WarningCode, examples("shadowed"))]
struct WarningCodeBody(String);

impl<'a> ReportBody<'a> {
    /// `report` must be about `rulebook`.
    pub fn new(report: &'a Report, rulebook: &'a Rulebook) -> Self {
        let ReadAs { computer, opponent, blank, any, base, .. } = rulebook.origin.read_as;
        let [computer, opponent, blank, any] = [computer, opponent, blank, any].map(String::from);
        Self {
            id: &report.id,
            about: rulebook.about.as_deref(),
            boards: rulebook.boards.to_string(),
            read_as: ReadAsBody { computer, opponent, blank, any, base },
            certain: rulebook.origin.is_certain(),
            rules: rules(rulebook),
            warnings: warnings(&report.warnings, &rulebook.origin.notebook),
            warning_count: report.warnings.len(),
            check: report.check.as_ref().map(|proof| ProofBody::new(proof, rulebook)),
        }
    }
}

fn rules<'a>(rulebook: &'a Rulebook) -> Vec<RuleBody<'a>> {
    let mut spent = 0;
    let mut within_budget = |words: Cow<'a, str>| {
        spent += words.len();
        if spent <= WORD_BUDGET { words } else { one_line(&words, SHORT_WORDS).into() }
    };
    let body = |(number, rule): (usize, &'a Rule)| {
        let place = rulebook.origin.notebook.place(rule.line);
        let (grid, lines) = drawable(rule.pattern.preview());
        RuleBody {
            rule: number,
            line: place.line,
            notebook_cell: place.notebook_cell,
            name: within_budget(Cow::Borrowed(&rule.name)),
            reason: within_budget(rule.reason_for(Mark::X)),
            text: rule.pattern.short_text(),
            specificity: rule.pattern.specificity(),
            added: rule.added,
            grid,
            lines,
        }
    };
    (1..).zip(rulebook.rules()).map(body).collect()
}

fn drawable(preview: Preview) -> (Option<GridBody>, Option<Vec<LineTermBody>>) {
    match preview {
        Preview::Grid { grid, is_symmetric: symmetric } => {
            let cells = grid.needs().iter().map(|need| need.letter()).collect();
            (Some(GridBody { cells, r#move: grid.cell().number(), symmetric }), None)
        }
        Preview::Line(terms) => {
            let body = |TermPreview { lines, count }| LineTermBody { alternatives: lines, count };
            (None, Some(terms.into_iter().map(body).collect()))
        }
    }
}

fn warnings<'a>(warnings: &'a [Warning], notebook: &NotebookLayout) -> Vec<WarningBody<'a>> {
    let mut counts = HashMap::new();
    let is_listed = |warning: &&Warning| {
        let count = counts.entry(warning.code.to_string()).or_insert(0);
        *count += 1;
        *count <= MAX_WARNINGS_OF_A_KIND
    };
    let body = |&Warning { code, rule, line, ref detail }: &'a Warning| {
        let (code, place) = (WarningCodeBody(code.to_string()), notebook.place(line));
        WarningBody { code, rule, line: place.line, notebook_cell: place.notebook_cell, detail }
    };
    warnings.iter().filter(is_listed).map(body).collect()
}

#[cfg(test)]
mod tests {
    use pattern::format::built_in;
    use serde_json::{Value, json};

    use super::*;

    fn body(rulebook: &Rulebook) -> Value {
        json!(ReportBody::new(&Report::new(String::new(), rulebook), rulebook))
    }

    #[test]
    fn classic_has_its_published_report() {
        let mut report = body(&built_in::get("classic").unwrap());
        let steps = report["check"]["second"]["shortest_loss"]["steps"].take();
        let check = json!({
            "unbeatable": false, "mistakes": 215,
            "first": {
                "unbeatable": true, "wins": 80, "draws": 14, "losses": 0, "unmatched": 0,
                "win_chance": 0.963_542, "shortest_loss": null,
            },
            "second": {
                "unbeatable": false, "wins": 350, "draws": 127, "losses": 12, "unmatched": 0,
                "win_chance": 0.852_910,
                "shortest_loss": {
                    "moves": [1, 5, 8, 3, 7, 4, 9], "steps": null, "winning_cells": [7, 8, 9],
                    "mistake": {"ply": 4, "cell": 3, "rule": 51, "better": [4, 6, 7, 9]},
                },
            },
        });
        assert_eq!(report["check"], check);
        let block = json!({
            "cell": 4, "mark": "O", "board": ["X_O", "OO_", "XX_"],
            "pattern": {
                "rule": 34, "name": "block", "reason": "Stops X from completing a line.",
                "shape": ["X..", "_..", "X.."],
            },
        });
        assert_eq!((&steps[5], &steps[6]["pattern"]), (&block, &Value::Null));
        let first_rule = json!({
            "rule": 1, "line": 5, "name": "win", "reason": "Completes a line.",
            "text": "_XX ... ... 1", "specificity": 3, "added": false,
            "grid": {"cells": "_XX......", "move": 1, "symmetric": false}, "lines": null,
        });
        assert_eq!(report["rules"][0], first_rule);
    }

    #[test]
    fn words_that_thousands_of_rules_share_do_not_swell_it() {
        let classic = built_in::get("classic").unwrap();
        let (name, reason) = ("𝕏".repeat(Rule::MAX_NAME), "𝕏".repeat(Rule::MAX_REASON));
        let rule = Rule { name: name.into(), reason: reason.into(), ..classic.rules()[0].clone() };
        let report = body(&classic.with_rules(vec![rule.clone(); Rulebook::MAX_RULES]));
        assert_eq!(report["rules"][0]["reason"], *rule.reason);
        assert_eq!(report["warning_count"], Rulebook::MAX_RULES - 1);
        assert!(report.to_string().len() < 6 << 20);
    }
}
