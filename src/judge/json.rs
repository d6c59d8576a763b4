//! A judgement as `check --json` gives it.

use pattern::format::ReadError;
use serde::Serialize;
use serde_json::{Value, json};
use workshop::{FaultyGame, Verdict, seat_name};

use super::{Judgement, program_report::choices};
use crate::http::report::ReportBody;

const MAX_FAULTS: usize = 100;

#[derive(Serialize)]
struct JsonLine<'a> {
    /// Only where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    verdict: Verdict,
    #[serde(flatten)]
    list: Option<ReportBody<'a>>,
    #[serde(flatten)]
    rest: Value,
}

impl Judgement {
    pub fn to_json(&self, file: Option<&str>) -> String {
        serde_json::to_string(&self.report(file)).expect("a report has only strings for keys")
            + "\n"
    }

    pub(super) fn report<'a>(&'a self, file: Option<&'a str>) -> impl Serialize {
        let (list, rest) = match self {
            Self::List(list) => {
                let strict = |faults| json!({"program": program(list.rulebook.origin.is_certain(), 1, None, faults)});
                (
                    Some(ReportBody::new(&list.report, &list.rulebook)),
                    list.faults.as_deref().map_or(json!({}), strict),
                )
            }
            Self::Program(program) => (None, program.to_json()),
            Self::Ambiguous(bots) => (None, json!({"detail": choices(bots), "candidates": bots})),
            Self::Matcher(report) => (None, json!({"matcher": report})),
            Self::NotRun(why) => (
                None,
                json!({"status": 422, "title": "Cannot run the program", "code": "invalid_program", "detail": why}),
            ),
            Self::Unreadable(file) => {
                let problem = file.rulebook.as_ref().err().map(|unreadable| {
                    let error = |ReadError { line, column, detail, .. }: &ReadError| {
                        let place = unreadable.notebook.place(*line);
                        json!({
                            "line": place.line, "column": column, "detail": detail,
                            "notebook_cell": place.notebook_cell,
                        })
                    };
                    json!({
                        "status": 422, "title": "Invalid rulebook", "code": "invalid_rulebook",
                        "detail": unreadable.to_string(), "error_count": unreadable.count, "call": unreadable.call,
                        "errors": unreadable.errors.iter().map(error).collect::<Value>(),
                    })
                });
                (None, problem.unwrap_or_default())
            }
        };
        JsonLine { file, verdict: self.verdict(), list, rest }
    }
}

pub(super) fn program(
    proved: bool,
    tries: u32,
    positions: Option<usize>,
    faults: &[FaultyGame],
) -> Value {
    let fault = |FaultyGame { computer, moves, fault }: &FaultyGame| {
        let seat = seat_name(*computer);
        json!({"kind": fault.kind, "seat": seat, "moves": moves, "detail": fault.detail})
    };
    json!({
        "proved": proved, "tries": tries, "positions": positions, "fault_count": faults.len(),
        "faults": faults.iter().take(MAX_FAULTS).map(fault).collect::<Value>(),
    })
}
