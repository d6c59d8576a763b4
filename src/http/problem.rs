//! The one error type, sent as `application/problem+json`.

use std::{fmt::Display, time::Duration};

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use board::{ImpossibleBoard, InvalidCell};
use game::{Refusal, Unauthorized, records::InvalidRecord};
use pattern::{
    Place,
    format::{ReadError, Unreadable},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    view,
    wire::{GameBody, RecordFaultBody},
};
use crate::{
    service::{self, Busy, Service, StoredGame},
    store::StoreError,
};

pub const CONTENT_TYPE: &str = "application/problem+json";

/// What went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedBody,
    Unauthorized,
    NotFound,
    GameNotFound,
    RulebookNotFound,
    PlayerNotFound,
    MethodNotAllowed,
    StaleVersion,
    NotStarted,
    GameOver,
    NotYourTurn,
    CellTaken,
    ForbiddenMove,
    CannotUndo,
    CannotOffer,
    GameFull,
    GameInProgress,
    GameRated,
    NameTaken,
    TooManyChallenges,
    PreconditionFailed,
    TooLarge,
    InvalidRequest,
    InvalidCell,
    UnknownOpponent,
    ImpossibleBoard,
    InvalidRulebook,
    InvalidRecord,
    RateLimited,
    Internal,
    StoreFull,
    StoreUnavailable,
    Busy,
}

#[derive(Debug)]
pub struct Problem {
    code: Code,
    detail: String,
    attachment: Option<Box<Attachment>>,
}

#[derive(Debug)]
enum Attachment {
    Game(Box<StoredGame>),
    Errors(Unreadable),
    Record(InvalidRecord),
    Wait(Duration),
}

/// An error, as in RFC 9457.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemBody<'a> {
    /// The code as a URI.
    #[schema(examples("urn:tictactell:problem:cell_taken"))]
    r#type: String,
    /// The HTTP status.
    status: u16,
    title: &'a str,
    code: Code,
    /// What to do instead, for a person to read.
    detail: &'a str,
    /// With a 409 about a game: the game as it is now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    game: Option<GameBody<'a>>,
    /// With `invalid_rulebook`: the first 100 errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    errors: Option<Vec<ReadErrorBody<'a>>>,
    /// With `invalid_rulebook`: how many errors there are in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error_count: Option<usize>,
    /// With `invalid_rulebook`, if the file is a program with no list: the `--call` that runs it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    call: Option<&'a str>,
    /// With `invalid_record`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    record: Option<RecordFaultBody<'a>>,
}

/// One fault in a file.
#[derive(Serialize, ToSchema)]
#[schema(as = ReadError)]
struct ReadErrorBody<'a> {
    /// Counted from 1.
    line: u32,
    /// Only for a notebook: the cell, counted from 1, from whose top `line` counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    notebook_cell: Option<u32>,
    /// In characters, counted from 1.
    column: u32,
    /// What is wrong there, and what to write instead.
    detail: &'a str,
}

impl Code {
    pub const fn describe(self) -> (StatusCode, &'static str) {
        use StatusCode as S;
        match self {
            Self::MalformedBody => (S::BAD_REQUEST, "Malformed request"),
            Self::Unauthorized => (S::UNAUTHORIZED, "Token needed"),
            Self::NotFound => (S::NOT_FOUND, "No such route"),
            Self::GameNotFound => (S::NOT_FOUND, "No such game"),
            Self::RulebookNotFound => (S::NOT_FOUND, "No such rulebook"),
            Self::PlayerNotFound => (S::NOT_FOUND, "No such player"),
            Self::MethodNotAllowed => (S::METHOD_NOT_ALLOWED, "Method not allowed"),
            Self::StaleVersion => (S::CONFLICT, "The game has moved on"),
            Self::NotStarted => (S::CONFLICT, "The game has not started"),
            Self::GameOver => (S::CONFLICT, "The game is over"),
            Self::NotYourTurn => (S::CONFLICT, "Not your turn"),
            Self::CellTaken => (S::CONFLICT, "The cell is taken"),
            Self::ForbiddenMove => (S::CONFLICT, "Renju forbids the move"),
            Self::CannotUndo => (S::CONFLICT, "Cannot undo"),
            Self::CannotOffer => (S::CONFLICT, "The offer does not fit the moment"),
            Self::GameFull => (S::CONFLICT, "No seat is free"),
            Self::PreconditionFailed => (S::PRECONDITION_FAILED, "The game has changed"),
            Self::GameInProgress => (S::CONFLICT, "The game is in progress"),
            Self::GameRated => (S::CONFLICT, "The game is rated"),
            Self::NameTaken => (S::CONFLICT, "The name is taken"),
            Self::TooManyChallenges => (S::CONFLICT, "Too many challenges are out"),
            Self::TooLarge => (S::PAYLOAD_TOO_LARGE, "The request is too large"),
            Self::InvalidRequest => (S::UNPROCESSABLE_ENTITY, "Invalid request"),
            Self::InvalidCell => (S::UNPROCESSABLE_ENTITY, "Invalid cell"),
            Self::UnknownOpponent => (S::UNPROCESSABLE_ENTITY, "Unknown opponent"),
            Self::ImpossibleBoard => (S::UNPROCESSABLE_ENTITY, "Impossible board"),
            Self::InvalidRulebook => (S::UNPROCESSABLE_ENTITY, "Invalid rulebook"),
            Self::InvalidRecord => (S::UNPROCESSABLE_ENTITY, "Invalid record"),
            Self::RateLimited => (S::TOO_MANY_REQUESTS, "Too many requests"),
            Self::Internal => (S::INTERNAL_SERVER_ERROR, "Internal error"),
            Self::StoreFull => (S::SERVICE_UNAVAILABLE, "The store is full"),
            Self::StoreUnavailable => (S::SERVICE_UNAVAILABLE, "The store is unavailable"),
            Self::Busy => (S::SERVICE_UNAVAILABLE, "The server is busy"),
        }
    }

    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn because(self, detail: impl Display) -> Problem {
        Problem { code: self, detail: detail.to_string(), attachment: None }
    }
}

impl Problem {
    pub fn invalid(field: &str, fault: impl Display) -> Self {
        let fault = fault.to_string();
        Code::InvalidRequest.because(format_args!("`{field}`: {}.", fault.trim_end_matches('.')))
    }

    fn refused(refusal: Refusal, present: Box<StoredGame>) -> Self {
        let code = match refusal {
            Refusal::StaleVersion(_) => Code::StaleVersion,
            Refusal::NotStarted => Code::NotStarted,
            Refusal::GameOver => Code::GameOver,
            Refusal::NotYourTurn(_) | Refusal::OutOfStep(_) => Code::NotYourTurn,
            Refusal::Forbidden { .. } => Code::ForbiddenMove,
            Refusal::CellTaken { .. } => Code::CellTaken,
            Refusal::CannotUndo(_) => Code::CannotUndo,
            Refusal::CannotOffer(_) => Code::CannotOffer,
            Refusal::GameFull => Code::GameFull,
            Refusal::InProgress(_) => Code::GameInProgress,
            Refusal::Rated => Code::GameRated,
        };
        code.because(refusal).with(Attachment::Game(present))
    }

    /// The cause goes to the log and not to the client.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(cause = cause.to_string(), "a request failed");
        Code::Internal.because("The server failed. Its log has the cause; please report it.")
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        self.with(Attachment::Wait(wait))
    }

    pub fn body(&self) -> ProblemBody<'_> {
        let (status, title) = self.code.describe();
        let (game, unreadable, record) = match self.attachment.as_deref() {
            Some(Attachment::Game(stored)) => (Some(GameBody::new(stored)), None, None),
            Some(Attachment::Errors(unreadable)) => (None, Some(unreadable), None),
            Some(Attachment::Record(invalid)) => (None, None, Some(invalid.into())),
            Some(Attachment::Wait(_)) | None => (None, None, None),
        };
        ProblemBody {
            r#type: format!("urn:tictactell:problem:{}", self.code.name()),
            status: status.as_u16(),
            title,
            code: self.code,
            detail: &self.detail,
            game,
            errors: unreadable.map(ReadErrorBody::all),
            error_count: unreadable.map(|unreadable| unreadable.count),
            call: unreadable.and_then(|unreadable| unreadable.call.as_deref()),
            record,
        }
    }

    fn with(self, attachment: Attachment) -> Self {
        Self { attachment: Some(attachment.into()), ..self }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = view::json_as(CONTENT_TYPE, &self.body());
        *response.status_mut() = self.code.describe().0;
        let (name, value) = match (self.code, self.attachment.as_deref()) {
            (Code::Unauthorized, _) => {
                (header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
            }
            (_, Some(Attachment::Wait(wait))) => {
                (header::RETRY_AFTER, (wait.as_secs_f64().ceil() as u64).into())
            }
            (Code::StoreUnavailable | Code::Busy, _) => (header::RETRY_AFTER, 1.into()),
            (Code::StoreFull, _) => (header::RETRY_AFTER, 30.into()),
            _ => return response,
        };
        response.headers_mut().insert(name, value);
        response
    }
}

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        use service::Error;
        match error {
            Error::NoSuchGame => Code::GameNotFound.because(
                "No game has this id. It may have expired or been deleted; start another with POST /games.",
            ),
            Error::NoSuchPlayer => Code::PlayerNotFound.because("No player has this name. Check its spelling."),
            Error::NameTaken => Code::NameTaken.because("That name, or one that looks like it, is taken. Choose another."),
            Error::TooManyChallenges => Code::TooManyChallenges.because(format_args!(
                "You have {} challenges out. Wait for an answer, or delete one.", Service::MAX_CHALLENGES
            )),
            Error::Unauthorized(error) => error.into(),
            Error::Unexpected => Code::PreconditionFailed
                .because("The game is not the one that If-Match names. Look at it again, then decide."),
            Error::Refused(refusal, present) => Self::refused(refusal, present),
            Error::Busy(error) => error.into(),
            Error::Store(error) => error.into(),
            Error::Unreadable(_) => Self::internal(error),
        }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Full => Code::StoreFull
                .because("There is no room for more. Try again later, or delete a game."),
            StoreError::Unavailable | StoreError::Conflict | StoreError::Missing => Code::StoreUnavailable.because(
                "The store cannot be reached, so a change may or may not have been made. \
                 Send the request again with the same `version`.",
            ),
            StoreError::Refused => Code::StoreUnavailable.because(
                "The store refuses changes for now. Send the request again with the same `version`.",
            ),
            StoreError::Foreign => Self::internal(error),
        }
    }
}

impl<'a> ReadErrorBody<'a> {
    fn all(unreadable: &'a Unreadable) -> Vec<Self> {
        let body = |ReadError { line, column, detail, .. }: &'a ReadError| {
            let Place { notebook_cell, line } = unreadable.notebook.place(*line);
            Self { line, notebook_cell, column: *column, detail }
        };
        unreadable.errors.iter().map(body).collect()
    }
}

impl From<Busy> for Problem {
    fn from(_: Busy) -> Self {
        Code::Busy.because(
            "Too many searches and proofs are waiting. Nothing has changed; try again in a moment.",
        )
    }
}

impl From<Unauthorized> for Problem {
    fn from(error: Unauthorized) -> Self {
        Code::Unauthorized.because(error)
    }
}

impl From<InvalidRecord> for Problem {
    fn from(error: InvalidRecord) -> Self {
        Code::InvalidRecord.because(&error).with(Attachment::Record(error))
    }
}

impl From<InvalidCell> for Problem {
    fn from(error: InvalidCell) -> Self {
        Code::InvalidCell.because(error)
    }
}

impl From<ImpossibleBoard> for Problem {
    fn from(error: ImpossibleBoard) -> Self {
        Code::ImpossibleBoard
            .because(format_args!("No game reaches this board: {error}. Correct the marks."))
    }
}

impl From<Unreadable> for Problem {
    fn from(unreadable: Unreadable) -> Self {
        let detail = format!("Correct each of `errors` and send the file again. {unreadable}");
        Code::InvalidRulebook.because(detail).with(Attachment::Errors(unreadable))
    }
}
