//! `--matcher`: tries a student's function that compares a board with a pattern.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use workshop::{FaultKind, MatchCase};

use super::adapter::{Adapter, AdapterOptions};

#[derive(Serialize)]
pub struct MatcherReport {
    pub passed: bool,
    pub cases: usize,
    pub failures: usize,
    /// The simplest case that fails.
    pub example: Option<FailedCase>,
}

#[derive(Serialize)]
pub struct FailedCase {
    board: Value,
    pattern: Value,
    expected: i64,
    got: Value,
    /// What it did, as the end of a sentence.
    detail: String,
    #[serde(skip)]
    case: MatchCase,
}

#[derive(Deserialize)]
struct Evaluation {
    #[serde(default)]
    value: Value,
    #[serde(default)]
    shown: String,
    error: Option<String>,
    /// The names that it was given, as it left them.
    #[serde(default)]
    after: Map<String, Value>,
}

impl MatcherReport {
    /// Fails if the function could not be called at all. A timeout ends the trial.
    pub fn new(file: &Path, call: &str, options: AdapterOptions) -> Result<Self, String> {
        let (mut adapter, mut failed) = (Adapter::start(file, options)?, Vec::new());
        let (mut cases, mut has_returned) = (0, false);
        for case in MatchCase::all() {
            cases += 1;
            let (board, expected) = (json!(case.board), case.expected());
            let pattern: Value =
                case.pattern.iter().map(|sign| json!(sign)).chain([json!(case.cell)]).collect();
            let names = json!({"board": board, "pattern": pattern});
            let reply = adapter
                .request::<Evaluation>(&json!({"op": "evaluate", "call": call, "names": names}));
            let is_stuck = reply.as_ref().is_err_and(|fault| fault.kind == FaultKind::Timeout);
            let (got, detail) = match reply
                .map_err(|fault| fault.detail)
                .and_then(|reply| reply.error.clone().map_or(Ok(reply), Err))
            {
                Err(error) => (Value::Null, format!("failed: {}", adapter.tidy(&error))),
                Ok(reply) => {
                    has_returned = true;
                    let is_changed =
                        |name, given| reply.after.get(name).is_some_and(|after| after != given);
                    let detail = match [("board", &board), ("pattern", &pattern)]
                        .into_iter()
                        .find(|&(name, given)| is_changed(name, given))
                    {
                        _ if reply.value.as_f64() != Some(expected as f64) => {
                            format!("gave {}", adapter.tidy(&reply.shown))
                        }
                        Some((name, _)) => {
                            format!("also changed `{name}`, which it must leave as it was")
                        }
                        None => continue,
                    };
                    (reply.value, detail)
                }
            };
            failed.push(FailedCase { board, pattern, expected, got, detail, case });
            if is_stuck {
                has_returned = true;
                break;
            }
        }
        match failed.first() {
            Some(first) if !has_returned => {
                Err(adapter.with_notes(&format!("Every call {}", first.detail)))
            }
            _ => Ok(Self {
                passed: failed.is_empty(),
                cases,
                failures: failed.len(),
                example: failed.into_iter().next(),
            }),
        }
    }

    pub fn summary(&self) -> String {
        let Self { cases, failures, .. } = self;
        match &self.example {
            None => format!("all {cases} cases"),
            Some(FailedCase { expected, detail, .. }) => {
                format!("{failures} of {cases} cases fail; where {expected} is right, it {detail}")
            }
        }
    }

    pub fn to_text(&self) -> String {
        let Self { cases, failures, .. } = self;
        let Some(FailedCase { case, expected, detail, .. }) = &self.example else {
            return format!("Passed: the matcher is right in all {cases} cases.\n");
        };
        let row = |start: usize| {
            let [board, pattern] = [case.board, case.pattern]
                .map(|cells| format!("{} {} {}", cells[start], cells[start + 1], cells[start + 2]));
            let last = if start == 6 { format!("  {}", case.cell) } else { String::new() };
            format!("  {board}     {pattern}{last}\n")
        };
        format!(
            "Failed: the matcher is wrong in {failures} of {cases} cases. The simplest is:\n\n  \
             board     pattern\n{}\nIt should give {expected}, but it {}.\n",
            [0, 3, 6].map(row).concat(),
            detail.trim_end_matches('.')
        )
    }
}
