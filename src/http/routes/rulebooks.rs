//! Reading, uploading and repairing rulebooks.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{FromRequestParts, Path, State},
    http::request::Parts,
    response::Response,
};
use game::Timestamp;
use pattern::{
    ReadAs, Rulebook, Sign,
    format::{RulebookId, built_in, write},
};
use serde::{Deserialize, Serialize};
use text::excerpt;
use utoipa::{IntoParams, ToSchema};
use workshop::{self, Report, import};

use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::{FileInput, Query},
        problem::{Code, Problem},
        view::{self, View},
        wire::report::ReportBody,
    },
    opponent::{Computer, RosterEntry},
    service::{Client, JobKind, Upload},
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
    #[schema(required)]
    expires_at: Option<Timestamp>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct UploadOptions {
    /// The character, number or word for the computer's marks. `O` alone swaps the two.
    #[param(value_type = Option<String>)]
    computer: Option<Sign>,
    /// The same for its opponent's marks.
    #[param(value_type = Option<String>)]
    opponent: Option<Sign>,
    /// The same for a blank.
    #[param(value_type = Option<String>)]
    blank: Option<Sign>,
    /// The same for anything.
    #[param(value_type = Option<String>)]
    any: Option<Sign>,
    /// The number of the top left cell.
    #[param(maximum = 1)]
    base: Option<u64>,
    /// Whether each rule also holds rotated and reflected.
    symmetric: Option<bool>,
    /// Whether to judge the list alone, whatever code stands around it.
    list_only: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DownloadOptions {
    /// `json`, `text` for a file that uploads to the same rules, or `python` for a list. It overrides `Accept`.
    #[param(value_type = String, required = false)]
    format: Option<DownloadFormat>,
    /// For `python`: the id of an upload whose marks, numbering and types to use. By default they
    /// are this one's, which a repair keeps.
    #[param(nullable = false)]
    notation: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DownloadFormat {
    Json,
    Text,
    Python,
}

/// The rulebook that the path names.
pub enum FoundRulebook {
    Named(Arc<RosterEntry>),
    Uploaded(Upload),
}

/// List the rulebooks that have a name
///
/// Uploads are never listed.
#[utoipa::path(
    get, path = "/rulebooks", tag = "rulebooks", operation_id = "listRulebooks",
    responses((status = 200, description = "The built-in rulebooks and the server's own", body = Rulebooks)),
)]
pub async fn list(State(app): AppState) -> Response {
    let summaries = app.service.roster.entries().iter().map(|entry| RulebookSummary {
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
    params(("id" = String, Path, description = "A name, or an upload's id", example = "classic"), DownloadOptions),
    responses((status = 200, description = "The rulebook, or the file that `format` asks for", body = RulebookBody)),
)]
pub async fn read(
    State(app): AppState,
    found: FoundRulebook,
    headers: Headers,
    Query(DownloadOptions { format, notation }): Query<DownloadOptions>,
) -> Result<Response, Problem> {
    let format = format.unwrap_or(match headers.view() {
        View::Json => DownloadFormat::Json,
        View::Text => DownloadFormat::Text,
    });
    let read_as = match notation {
        Some(name) => FoundRulebook::find(&app, &name).await?.rulebook().origin.read_as,
        None => found.rulebook().origin.read_as,
    };
    let render = move || match format {
        DownloadFormat::Json => Ok(found.report()),
        DownloadFormat::Text => found.file().map(view::text),
        DownloadFormat::Python => found.list(read_as).map(view::text),
    };
    Ok(view::negotiated(app.service.jobs.run(JobKind::Upload.by(headers.client), render).await??))
}

/// Upload a rulebook, and have it proved
///
/// The body is the file as it stands: Python, a notebook, JavaScript, JSON, C, Ruby, a spreadsheet or
/// bare lines. The id in the answer is an `opponent`.
#[utoipa::path(
    post, path = "/rulebooks", tag = "rulebooks", operation_id = "uploadRulebook", params(UploadOptions),
    request_body(content((String = "text/plain", example = "... ... XX_ 9\n... ._. ... 5\n"), (inline(FileInput) = "application/octet-stream"))),
    responses((status = 201, description = "The rulebook", body = RulebookBody, headers(("Location" = String)))),
)]
pub async fn upload(
    State(app): AppState,
    Extension(client): Extension<Client>,
    Query(options): Query<UploadOptions>,
    FileInput(file): FileInput,
) -> Result<Response, Problem> {
    let UploadOptions { computer, opponent, blank, any, base, symmetric, list_only } = options;
    if base.is_some_and(|base| base > 1) {
        return Err(Problem::invalid("base", "it must be 0 or 1"));
    }
    let (base, symmetric) = (base.map(|base| base as u8), symmetric == Some(true));
    let list_only = list_only == Some(true);
    let options = import::Options { computer, opponent, blank, any, base, symmetric, list_only };
    options.check().map_err(|error| Code::InvalidRequest.because(error))?;
    let read = move || import::read(&file, &options).map(prove);
    publish(&app, client, app.service.jobs.run(JobKind::Upload.by(client), read).await??).await
}

/// Repair a rulebook
///
/// Keeps the rules in their order and inserts as few as it can find, until the list never loses.
#[utoipa::path(
    post, path = "/rulebooks/{id}/repair", tag = "rulebooks", operation_id = "repairRulebook",
    params(("id" = String, Path, description = "A name, or an upload's id", example = "classic")),
    responses((status = 201, description = "A new rulebook", body = RulebookBody, headers(("Location" = String)))),
)]
pub async fn repair(
    State(app): AppState,
    Extension(client): Extension<Client>,
    found: FoundRulebook,
) -> Result<Response, Problem> {
    let repair = move || match workshop::repair(found.rulebook(), &built_in::tiny(), &mut |_| {}) {
        Ok(repaired) => Ok(prove(write::renumbered(&repaired))),
        Err(refused) => Err(Code::InvalidRequest.because(refused)),
    };
    publish(&app, client, app.service.jobs.run(JobKind::Slow.by(client), repair).await??).await
}

fn prove(rulebook: Rulebook) -> (Computer, Report) {
    let computer = Computer::uploaded(RulebookId::of(&rulebook), Arc::new(rulebook));
    let report = Report::new(computer.name().to_owned(), &computer.rulebook);
    (computer, report)
}

async fn publish(
    app: &App,
    client: Client,
    (computer, report): (Computer, Report),
) -> Result<Response, Problem> {
    let Upload { computer, expires_at } = app.service.save_upload(client, computer).await?;
    let response = show(&report, &computer.rulebook, Some(expires_at));
    Ok(view::created(format!("/rulebooks/{}", computer.name()), response))
}

fn show(report: &Report, rulebook: &Rulebook, expires_at: Option<Timestamp>) -> Response {
    view::json(&RulebookBody { report: ReportBody::new(report, rulebook), expires_at })
}

impl FoundRulebook {
    async fn find(app: &App, name: &str) -> Result<Self, Problem> {
        let name = name.to_lowercase();
        let found = match name.parse() {
            Ok(id) => app.service.use_upload(id).await?.map(Self::Uploaded),
            Err(()) => app.service.roster.entry(&name).cloned().map(Self::Named),
        };
        found.ok_or_else(|| {
            Code::RulebookNotFound.because(format_args!(
                "No rulebook has the id \"{}\". GET /rulebooks lists the names; an expired upload \
                 can be sent again.",
                excerpt(&name)
            ))
        })
    }
    fn rulebook(&self) -> &Rulebook {
        match self {
            Self::Named(entry) => &entry.computer.rulebook,
            Self::Uploaded(upload) => &upload.computer.rulebook,
        }
    }

    fn report(&self) -> Response {
        match self {
            Self::Named(entry) => show(entry.report(), self.rulebook(), None),
            Self::Uploaded(Upload { computer, expires_at }) => {
                let report = Report::new(computer.name().to_owned(), self.rulebook());
                show(&report, self.rulebook(), Some(*expires_at))
            }
        }
    }

    fn file(&self) -> Result<String, Problem> {
        match self {
            Self::Named(entry) if let Some(file) = entry.file => Ok(file.to_owned()),
            _ => {
                write::download(self.rulebook()).map_err(|error| Problem::invalid("format", error))
            }
        }
    }

    fn list(&self, read_as: ReadAs) -> Result<String, Problem> {
        write::python(self.rulebook(), read_as).map_err(|error| Problem::invalid("format", error))
    }
}

impl FromRequestParts<Arc<App>> for FoundRulebook {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let path = Path::<String>::from_request_parts(parts, app).await;
        Self::find(app, &path.map(|Path(name)| name).unwrap_or_default()).await
    }
}
