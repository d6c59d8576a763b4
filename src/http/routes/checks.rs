//! The proof of a bot that runs on the caller's side.

use axum::{Extension, extract::State, response::Response};
use board::Mark;
use pattern::format::RulebookId;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    bot::board_text,
    http::{
        AppState,
        input::{AnswerInput, AnswersInput, Input},
        problem::Problem,
        view,
        wire::report::program::ProgramReport,
    },
    judge::{AnswerSheet, Findings},
    opponent::Computer,
    service::{Client, JobKind},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"answers": {"X________": 5}, "seat": "second"})))]
pub struct CheckRequest {
    /// Every answer so far, under its board.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, AnswerInput>)]
    answers: AnswersInput,
    /// `first` or `second`, to judge only the games in which the bot has that seat.
    #[schema(value_type = Option<String>)]
    seat: Option<JudgedSeat>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum JudgedSeat {
    First,
    Second,
}

#[derive(Serialize, ToSchema)]
struct CheckProgress {
    /// The boards to answer next: nine of `X`, `O` and `_`, row by row. X moves first.
    #[schema(examples(json!(["XX__O____"])))]
    ask: Vec<String>,
    /// Null until there is nothing left to ask.
    #[schema(required, value_type = Option<ProgramReport>)]
    report: Option<Value>,
}

/// Prove a bot that runs on your side
///
/// Send no answers at first. Add your bot's move for each board in `ask`, and send them all again
/// until there is a `report`, which takes at most six requests. The server keeps nothing between them.
#[utoipa::path(
    post, path = "/checks", tag = "rulebooks", operation_id = "checkBot", request_body = CheckRequest,
    responses((status = 200, description = "More boards, or the report", body = CheckProgress)),
)]
pub async fn check(
    State(app): AppState,
    Extension(client): Extension<Client>,
    Input(request): Input<CheckRequest>,
) -> Result<Response, Problem> {
    let CheckRequest { answers: AnswersInput(answers), seat } = request?;
    let seats: &'static [Mark] = match seat {
        Some(JudgedSeat::First) => &[Mark::X],
        Some(JudgedSeat::Second) => &[Mark::O],
        None => &Mark::BOTH,
    };
    let judge = move || AnswerSheet::new(answers).judge(seats);
    let progress = match app.service.jobs.run(JobKind::Upload.by(client), judge).await? {
        Findings::Unanswered(positions) => {
            CheckProgress { ask: positions.into_iter().map(board_text).collect(), report: None }
        }
        Findings::Complete(mut report, play) => {
            report["rulebook"] = Value::Null;
            if let Some(play) = play {
                // The list of a bot that follows no pattern takes seconds to find.
                let distil = move || workshop::distil(&play, seats);
                let list = app.service.jobs.run(JobKind::Slow.by(client), distil).await?;
                let computer = Computer::uploaded(RulebookId::of(&list), list.into());
                report["rulebook"] = computer.name().into();
                app.service.save_upload(client, computer).await?;
            }
            CheckProgress { ask: Vec::new(), report: Some(report) }
        }
    };
    Ok(view::json(&progress))
}
