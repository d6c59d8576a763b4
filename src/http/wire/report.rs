//! A rulebook's report, as the API and `check --json` give it.

use std::{borrow::Cow, collections::HashMap};

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    board::{Cell, Mark, Position, Variant},
    pattern::{ReadAs, Rule, Rulebook},
    text::one_line,
    workshop::{Loss, Mistake, Proof, Report, SeatProof, Warning},
};

/// The bytes of names and reasons that are given whole: as many as a file can hold. Only words that
/// thousands of rules share come to more.
const WORD_BUDGET: usize = 1 << 20;
/// The characters of a name or a reason once that is spent.
const SHORT_WORDS: usize = 16;
const LONGEST_RULE_TEXT: usize = 1_000;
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
    computer: char,
    opponent: char,
    blank: char,
    any: char,
    /// The number of the top left cell: 0 or 1.
    base: u8,
}

/// One rule of a rulebook.
#[derive(Serialize, ToSchema)]
#[schema(as = ReportedRule)]
struct RuleBody<'a> {
    /// Its place in the list, counted from 1.
    rule: usize,
    /// Where it starts in its file, counted from 1.
    line: u32,
    /// The name of its idea, such as `block`.
    name: Cow<'a, str>,
    /// Why it is played, worded for a game in which the computer is X.
    reason: Cow<'a, str>,
    /// The rule with X as the computer and moves counted from 1, cut at 1,000 characters.
    #[schema(examples("_XX ... ... 1"))]
    text: String,
    /// How many cells it relies on: in a grid, those that are not `.`.
    specificity: usize,
    /// Whether a repair inserted it.
    added: bool,
}

/// Something that probably differs from what a rulebook's author meant.
#[derive(Serialize, ToSchema)]
#[schema(as = Warning)]
struct WarningBody<'a> {
    code: WarningCodeBody,
    /// The rule concerned, counted from 1. Null if it concerns no one rule.
    #[schema(required)]
    rule: Option<usize>,
    /// The line of the file, counted from 1.
    line: u32,
    /// What is wrong, and what to do about it.
    detail: &'a str,
}

/// `shadowed`: the rule matches some position, but earlier rules always decide first.
/// `never_matches`: no position fits it. `move_not_blank`: its move points at a mark or a `.`.
/// `marks_swapped`: the list completes O's lines before X's. `rule_in_comment`: a comment holds
/// something that looks like a rule. Expect new values.
#[derive(Serialize, ToSchema)]
#[schema(as = WarningCode, examples("shadowed"))]
struct WarningCodeBody(String);

/// A proof about tic-tac-toe, over every cell that a tie or the fallback might pick.
#[derive(Serialize, ToSchema)]
#[schema(as = Check)]
struct ProofBody<'a> {
    /// Whether it never loses, in either seat.
    unbeatable: bool,
    /// In how many of the 4,520 unfinished positions it might worsen the outcome.
    mistakes: usize,
    /// With the computer going first.
    first: SeatProofBody<'a>,
    /// With the computer going second.
    second: SeatProofBody<'a>,
}

/// Every distinct game against a rulebook in one seat.
#[derive(Serialize, ToSchema)]
#[schema(as = Record)]
pub struct SeatProofBody<'a> {
    /// Whether it never loses in this seat.
    unbeatable: bool,
    /// The games that the computer wins.
    wins: u32,
    /// The games that are drawn.
    draws: u32,
    /// The games that the computer loses.
    losses: u32,
    /// The positions reached in which no rule gives a move.
    unmatched: usize,
    /// The chance of beating an opponent who moves uniformly at random, to six decimal places.
    win_chance: f64,
    /// The shortest lost game, and of those the one with the lowest cells. Null if there is none.
    #[schema(required)]
    shortest_loss: Option<LossBody<'a>>,
}

/// A game that the computer loses.
#[derive(Serialize, ToSchema)]
#[schema(as = Loss)]
struct LossBody<'a> {
    /// The moves of both sides, X first.
    #[schema(value_type = Vec<u16>)]
    moves: &'a [Cell],
    /// The move that first turned the game into a forced loss.
    // Only the command line judges players that can lose without one, by failing to move.
    #[schema(value_type = MistakeBody)]
    mistake: Option<MistakeBody<'a>>,
    /// The same moves, with what it takes to draw them.
    steps: Vec<LossStepBody<'a>>,
    /// The line, or the two, that won it.
    #[schema(value_type = Vec<u16>)]
    winning_cells: Vec<Cell>,
}

/// A move that loses by force where another would not have.
#[derive(Serialize, ToSchema)]
#[schema(as = Mistake)]
struct MistakeBody<'a> {
    /// Its place among the game's moves, counted from 1.
    ply: usize,
    /// The cell that was played.
    #[schema(value_type = u16)]
    cell: Cell,
    /// The rule that chose it, counted from 1. Null if it was the fallback.
    #[schema(required)]
    rule: Option<usize>,
    /// The cells that avoid the loss.
    #[schema(value_type = Vec<u16>)]
    better: &'a [Cell],
}

/// One move of a lost game.
#[derive(Serialize, ToSchema)]
#[schema(as = LossStep)]
struct LossStepBody<'a> {
    #[schema(value_type = u16)]
    cell: Cell,
    /// `X` or `O`.
    mark: char,
    /// The board after the move.
    #[schema(examples(json!(["X__", "_O_", "___"])))]
    board: Vec<String>,
    /// The rule that chose it. Null for the other side's moves, and for the fallback.
    #[schema(required)]
    pattern: Option<StepPatternBody<'a>>,
}

/// The rule behind a move of a lost game.
#[derive(Serialize, ToSchema)]
#[schema(as = StepPattern)]
struct StepPatternBody<'a> {
    /// Its place in the list, counted from 1.
    rule: usize,
    name: &'a str,
    /// Worded for this game's marks.
    reason: Cow<'a, str>,
    /// The pattern over the board as it stood before the move, in the game's marks. `.` is anything.
    #[schema(examples(json!(["XX_", "...", "..."])))]
    shape: Vec<String>,
}

impl<'a> ReportBody<'a> {
    /// `report` must be about `rulebook`.
    pub fn new(report: &'a Report, rulebook: &'a Rulebook) -> Self {
        let ReadAs { computer, opponent, blank, any, base } = rulebook.origin.read_as;
        let seat = |proof| SeatProofBody::new(proof, Some(rulebook));
        let proof = |&Proof { unbeatable, mistakes, ref first, ref second }: &'a Proof| ProofBody {
            unbeatable,
            mistakes,
            first: seat(first),
            second: seat(second),
        };
        Self {
            id: &report.id,
            about: rulebook.about.as_deref(),
            boards: rulebook.boards.to_string(),
            read_as: ReadAsBody { computer, opponent, blank, any, base },
            rules: rules(rulebook.rules()),
            warnings: warnings(&report.warnings),
            warning_count: report.warnings.len(),
            check: report.check.as_ref().map(proof),
        }
    }
}

fn rules<'a>(rules: &'a [Rule]) -> Vec<RuleBody<'a>> {
    let mut spent = 0;
    let mut within_budget = |words: Cow<'a, str>| {
        spent += words.len();
        if spent <= WORD_BUDGET { words } else { one_line(&words, SHORT_WORDS).into() }
    };
    let body = |(number, rule): (usize, &'a Rule)| RuleBody {
        rule: number,
        line: rule.line,
        name: within_budget(Cow::Borrowed(&rule.name)),
        reason: within_budget(rule.reason_for(Mark::X)),
        text: one_line(&rule.pattern.to_string(), LONGEST_RULE_TEXT),
        specificity: rule.pattern.specificity(),
        added: rule.added,
    };
    (1..).zip(rules).map(body).collect()
}

fn warnings<'a>(warnings: &'a [Warning]) -> Vec<WarningBody<'a>> {
    let mut counts = HashMap::new();
    let is_listed = |warning: &&Warning| {
        let count = counts.entry(warning.code).or_insert(0);
        *count += 1;
        *count <= MAX_WARNINGS_OF_A_KIND
    };
    let body = |&Warning { code, rule, line, ref detail }: &'a Warning| WarningBody {
        code: WarningCodeBody(code.to_string()),
        rule,
        line,
        detail,
    };
    warnings.iter().filter(is_listed).map(body).collect()
}

impl<'a> SeatProofBody<'a> {
    /// A program has no `rulebook`.
    pub fn new(proof: &'a SeatProof, rulebook: Option<&'a Rulebook>) -> Self {
        let &SeatProof { computer, wins, draws, losses, unmatched, win_chance, .. } = proof;
        let shortest_loss =
            proof.shortest_loss.as_ref().map(|loss| LossBody::new(loss, computer, rulebook));
        Self { unbeatable: losses == 0, wins, draws, losses, unmatched, win_chance, shortest_loss }
    }
}

impl<'a> LossBody<'a> {
    fn new(
        Loss { moves, mistake }: &'a Loss,
        computer: Mark,
        rulebook: Option<&'a Rulebook>,
    ) -> Self {
        let mistake = mistake.as_ref().map(|&Mistake { ply, cell, rule, ref better }| {
            MistakeBody { ply, cell, rule, better }
        });
        let mut position = Position::start(Variant::TICTACTOE);
        let step = |&cell: &Cell| {
            let mark = position.turn()?;
            let rulebook = rulebook.filter(|_| mark == computer);
            let pattern = rulebook.and_then(|rulebook| step_pattern(rulebook, &position, cell));
            position.play(cell).ok()?;
            let board = rows(|cell| position.board().letter(cell));
            Some(LossStepBody { cell, mark: mark.letter(), board, pattern })
        };
        let steps = moves.iter().map_while(step).collect();
        let winning_cells = position.winning_cells().cells(Variant::TICTACTOE).collect();
        Self { moves, mistake, steps, winning_cells }
    }
}

fn step_pattern<'a>(
    rulebook: &'a Rulebook,
    before: &Position,
    cell: Cell,
) -> Option<StepPatternBody<'a>> {
    let index = usize::from(rulebook.verdict(before.tictactoe_index()?).rule?);
    let (rule, mark) = (&rulebook.rules()[index], before.turn()?);
    let shape = rule.pattern.shape(before.board(), mark, cell)?;
    Some(StepPatternBody {
        rule: index + 1,
        name: &rule.name,
        reason: rule.reason_for(mark),
        shape: rows(|cell| shape.need(cell).letter_for(mark)),
    })
}

fn rows(letter: impl Fn(Cell) -> char) -> Vec<String> {
    let row = |start| (start..start + 3).map(Cell::from_index).map(&letter).collect();
    [0, 3, 6].map(row).into()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::format::built_in;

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
        assert_eq!(report["rules"][0]["text"], "_XX ... ... 1");
    }

    #[test]
    fn words_that_thousands_of_rules_share_do_not_swell_it() {
        let classic = built_in::get("classic").unwrap();
        let (name, reason) = ("𝕏".repeat(Rule::MAX_NAME), "𝕏".repeat(Rule::MAX_REASON));
        let rule = Rule { name: name.into(), reason: reason.into(), ..classic.rules()[0].clone() };
        let report = body(&classic.with_rules(vec![rule.clone(); Rulebook::MAX_RULES]));
        assert_eq!(report["rules"][0]["reason"], *rule.reason);
        assert_eq!(report["warning_count"], Rulebook::MAX_RULES - 1);
        assert!(report.to_string().len() < 5 << 20);
    }
}
