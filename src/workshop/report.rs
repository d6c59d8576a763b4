use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Check, Warning, warning};
use crate::{
    board::{Mark, Variant},
    pattern::{ReadAs, Rule, Rulebook},
};

/// A rulebook as it was read, with what is wrong with it and how it fares.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Report {
    /// What to give as `opponent` to play against it.
    pub id: String,
    /// What its author says of it.
    #[schema(required)]
    pub about: Option<String>,
    /// The boards that it is meant for: `tictactoe`, `any`, or `connect 5` and the like.
    pub boards: String,
    /// The notation that its file was taken to use.
    pub read_as: ReadAs,
    /// Its rules in order. The first that matches decides.
    pub rules: Vec<ReportedRule>,
    /// What probably differs from what the author meant, in the order of the file.
    pub warnings: Vec<Warning>,
    /// How it fares in every game of tic-tac-toe. Null if it is meant for other boards.
    #[schema(required)]
    pub check: Option<Check>,
}

/// One rule of a rulebook.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ReportedRule {
    /// Its place in the list, counted from 1.
    pub rule: usize,
    /// Where it starts in its file, counted from 1.
    pub line: u32,
    /// The name of its idea, such as `block`.
    #[schema(value_type = String)]
    pub name: Arc<str>,
    /// Why it is played, worded for a game in which the computer is X.
    pub reason: String,
    /// The rule with X as the computer and moves counted from 1.
    #[schema(examples("_XX ... ... 1"))]
    pub text: String,
    /// How many cells it relies on: in a grid, those that are not `.`.
    pub specificity: usize,
    /// Whether a repair inserted it.
    pub added: bool,
}

impl Report {
    pub fn new(id: String, rulebook: &Rulebook) -> Self {
        let check = rulebook.boards.include(Variant::TICTACTOE).then(|| Check::new(rulebook));
        Self {
            id,
            about: rulebook.about.clone(),
            boards: rulebook.boards.to_string(),
            read_as: rulebook.origin.read_as,
            rules: (1..).zip(rulebook.rules()).map(ReportedRule::new).collect(),
            warnings: warning::all(rulebook, check.as_ref()),
            check,
        }
    }
}

impl ReportedRule {
    fn new((number, rule): (usize, &Rule)) -> Self {
        Self {
            rule: number,
            line: rule.line,
            name: Arc::clone(&rule.name),
            reason: rule.reason_for(Mark::X).into_owned(),
            text: rule.pattern.to_string(),
            specificity: rule.pattern.specificity(),
            added: rule.added,
        }
    }
}
