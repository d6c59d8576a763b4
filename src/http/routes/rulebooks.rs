//! Reading, uploading and repairing rulebooks.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    format::{RulebookId, write},
    http::{
        App, Shared,
        input::{Given, Input},
        problem::{Code, Problem},
        view::{self, View},
        wire::report::ReportBody,
    },
    import,
    opponent::{Computer, Entry},
    pattern::Rulebook,
    store::{Timestamp, Upload},
    workshop::{self, Report},
};

#[derive(Serialize, ToSchema)]
struct Rulebooks<'a> {
    rulebooks: Vec<RulebookSummary<'a>>,
}

#[derive(Serialize, ToSchema)]
struct RulebookSummary<'a> {
    #[schema(examples("classic"))]
    id: &'a str,
    about: &'a str,
    /// `tictactoe`, `any`, or a line's length as in `connect 5`.
    boards: String,
    rule_count: usize,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rulebook)]
struct RulebookBody<'a> {
    #[serde(flatten)]
    report: ReportBody<'a>,
    /// When an upload is forgotten, unless it is used first. Null for a rulebook with a name.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    expires_at: Option<Timestamp>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Notation {
    /// The character for the computer's marks. `O` alone swaps the two.
    #[param(value_type = String, required = false)]
    computer: Given,
    /// The character for its opponent's marks.
    #[param(value_type = String, required = false)]
    opponent: Given,
    /// The character for a blank.
    #[param(value_type = String, required = false)]
    blank: Given,
    /// The character for anything.
    #[param(value_type = String, required = false)]
    any: Given,
    /// The number of the top left cell.
    #[param(value_type = u8, required = false, maximum = 1)]
    base: Given,
    /// Whether each rule also holds rotated and reflected.
    #[param(value_type = bool, required = false)]
    symmetric: Given,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Download {
    /// `json`, `text` for a file that uploads to the same rules, or `python` for a list. It overrides `Accept`.
    #[param(value_type = String, required = false)]
    format: Given,
}

#[derive(Clone, Copy)]
enum Format {
    Json,
    Text,
    Python,
}

enum Found<'a> {
    Named(&'a Entry),
    Uploaded(Upload),
}

/// List the rulebooks that have a name
///
/// Uploads are never listed.
#[utoipa::path(
    get, path = "/rulebooks", tag = "rulebooks", operation_id = "listRulebooks",
    responses((status = 200, description = "The built-in rulebooks and the server's own", body = Rulebooks)),
)]
pub async fn list(State(app): Shared) -> Response {
    let summaries = app.roster.entries().iter().map(|entry| RulebookSummary {
        id: entry.name(),
        about: entry.about(),
        boards: entry.computer.rulebook.boards.to_string(),
        rule_count: entry.computer.rulebook.rules().len(),
    });
    view::json(&Rulebooks { rulebooks: summaries.collect() })
}

/// Read a rulebook, with its proof
#[utoipa::path(
    get, path = "/rulebooks/{id}", tag = "rulebooks", operation_id = "getRulebook",
    params(("id" = String, Path, description = "A name, or an upload's id", example = "classic"), Download),
    responses((status = 200, description = "The rulebook", content((RulebookBody = "application/json"), (String = "text/plain")))),
)]
pub async fn read(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let found = find(&app, &input).await?;
    let download: Download = input.query().read()?;
    let format = download.format.one_of(
        "format",
        &[("json", Format::Json), ("text", Format::Text), ("python", Format::Python)],
    )?;
    let format =
        format.unwrap_or(if input.view() == View::Text { Format::Text } else { Format::Json });
    let computer = Arc::clone(found.computer());
    let response = match (format, found) {
        (Format::Json, Found::Named(entry)) => view::json(&RulebookBody {
            report: ReportBody::new(entry.report(), &computer.rulebook),
            expires_at: None,
        }),
        (Format::Text, Found::Named(&Entry { file: Some(file), .. })) => {
            view::text(file.to_owned())
        }
        (Format::Json, Found::Uploaded(Upload { expires_at, .. })) => {
            app.jobs
                .run(move || {
                    view::json(&RulebookBody {
                        report: ReportBody::new(&report(&computer), &computer.rulebook),
                        expires_at: Some(expires_at),
                    })
                })
                .await?
        }
        (Format::Text, _) => {
            view::text(app.jobs.run(move || write::text(&computer.rulebook)).await?)
        }
        (Format::Python, _) => {
            let list = app.jobs.run(move || write::python(&computer.rulebook)).await?;
            view::text(list.map_err(|error| Problem::invalid("format", error))?)
        }
    };
    Ok(view::negotiated(response))
}

/// Upload a rulebook, and have it proved
///
/// The body is the file as it stands: Python, JavaScript, JSON, C, Ruby, a spreadsheet or bare lines.
/// The id in the answer is an `opponent`.
#[utoipa::path(
    post, path = "/rulebooks", tag = "rulebooks", operation_id = "uploadRulebook", params(Notation),
    request_body(content = String, content_type = "text/plain", example = "... ... XX_ 9\n... ._. ... 5\n"),
    responses((status = 201, description = "The rulebook", body = RulebookBody, headers(("Location" = String)))),
)]
pub async fn upload(State(app): Shared, input: Input) -> Result<Response, Problem> {
    if input.is_multipart() {
        let advice = "Send the file itself as the body, and not inside a form: with curl, --data-binary @FILE in place of -F.";
        return Err(Code::MalformedBody.because(advice));
    }
    let notation: Notation = input.query().read()?;
    let options = import::Options {
        computer: notation.computer.character("computer")?,
        opponent: notation.opponent.character("opponent")?,
        blank: notation.blank.character("blank")?,
        any: notation.any.character("any")?,
        base: notation.base.whole("base", 1)?,
        symmetric: notation.symmetric.flag("symmetric")?,
    };
    options.check().map_err(|error| Code::InvalidRequest.because(error))?;
    publish(&app, move || Ok(import::read(&input.body, &options)?)).await
}

/// Repair a rulebook
///
/// Keeps the rules in their order and inserts as few as it can find, until the list never loses.
#[utoipa::path(
    post, path = "/rulebooks/{id}/repair", tag = "rulebooks", operation_id = "repairRulebook",
    params(("id" = String, Path, description = "A name, or an upload's id", example = "classic")),
    responses((status = 201, description = "A new rulebook", body = RulebookBody, headers(("Location" = String)))),
)]
pub async fn repair(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let rulebook = Arc::clone(&find(&app, &input).await?.computer().rulebook);
    let repair = move || match workshop::repair(&rulebook, &mut |_| {}) {
        Ok(repaired) => Ok(write::renumbered(&repaired)),
        Err(refused) => Err(Code::InvalidRequest.because(refused)),
    };
    publish(&app, repair).await
}

/// Makes a rulebook and proves it as one job, then keeps it as an upload.
async fn publish(
    app: &App,
    make: impl FnOnce() -> Result<Rulebook, Problem> + Send + 'static,
) -> Result<Response, Problem> {
    let prove = || {
        let rulebook = make()?;
        let computer = Computer::uploaded(RulebookId::of(&rulebook), Arc::new(rulebook));
        Ok::<_, Problem>((report(&computer), computer))
    };
    let (report, computer) = app.jobs.run(prove).await??;
    let Upload { computer, expires_at } = app.store.save_upload(computer).await?;
    let body = RulebookBody {
        report: ReportBody::new(&report, &computer.rulebook),
        expires_at: Some(expires_at),
    };
    Ok(view::created(format!("/rulebooks/{}", computer.name()), view::json(&body)))
}

fn report(computer: &Computer) -> Report {
    Report::new(computer.name().to_owned(), &computer.rulebook)
}

async fn find<'a>(app: &'a App, input: &Input) -> Result<Found<'a>, Problem> {
    let name = percent_decode_str(input.id()).decode_utf8_lossy().to_lowercase();
    let found = match name.parse() {
        Ok(id) => app.store.use_upload(id).await?.map(Found::Uploaded),
        Err(()) => app.roster.entry(&name).map(Found::Named),
    };
    found.ok_or_else(|| {
        Code::RulebookNotFound.because("No rulebook has this id. GET /rulebooks lists the names; an expired upload can be sent again.")
    })
}

impl Found<'_> {
    fn computer(&self) -> &Arc<Computer> {
        match self {
            Self::Named(Entry { computer, .. }) | Self::Uploaded(Upload { computer, .. }) => {
                computer
            }
        }
    }
}
