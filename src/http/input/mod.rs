//! Reads what clients send, in all the ways that they write it, into typed requests.

mod answers;
mod board;
mod fields;
mod lenient;
mod schemas;
mod setup;
mod values;

pub use answers::{AnswerInput, AnswersInput};
use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{header, request::Parts},
};
pub use board::{BoardInput, PatternInput};
use serde::de::DeserializeOwned;
pub use setup::SetupInput;
pub use values::{
    CellInput, ClockInput, LevelInput, MovesInput, NameInput, SgfInput, TokenInput, VariantInput,
};

use self::fields::Fields;
use super::problem::{Code, Problem};

/// A JSON or form body. Broken syntax refuses the request at once, but a wrong field only when the
/// handler asks, which lets it check the token first.
pub struct Input<T>(pub Result<T, Problem>);

pub struct Query<T>(pub T);

/// A body that is someone's file.
pub struct FileInput(pub Bytes);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Input<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        // Options in the wrong place would otherwise be dropped without a word.
        let misplaced = Fields::from_form(request.uri().query().unwrap_or_default()).first_name();
        if let Some(name) = misplaced {
            let advice = "this route reads its fields from the body, not the query; use curl's -d";
            return Ok(Self(Err(Problem::invalid(&name, advice))));
        }
        let body = Bytes::from_request(request, state).await.map_err(Problem::internal)?;
        let fields =
            Fields::from_body(&body).map_err(|error| Code::MalformedBody.because(error))?;
        Ok(Self(fields.parse().map_err(|error| Code::InvalidRequest.because(error))))
    }
}

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let fields = Fields::from_form(parts.uri.query().unwrap_or_default());
        fields.parse().map(Self).map_err(|error| Code::InvalidRequest.because(error))
    }
}

impl<S: Send + Sync> FromRequest<S> for FileInput {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let kind = request.headers().get(header::CONTENT_TYPE).cloned();
        let is_sent_as =
            |name: &[u8]| kind.as_ref().is_some_and(|kind| kind.as_bytes().starts_with(name));
        let body = Bytes::from_request(request, state).await.map_err(Problem::internal)?;
        if is_sent_as(b"multipart/") && body.starts_with(b"--") {
            return Err(Code::MalformedBody.because(
                "Send the file itself as the body, and not inside a form: with curl, \
                 --data-binary @FILE in place of -F.",
            ));
        }
        // Generated clients send text as a JSON string.
        let quoted =
            is_sent_as(b"application/json").then(|| serde_json::from_slice::<String>(&body));
        Ok(Self(quoted.and_then(Result::ok).map_or(body, Bytes::from)))
    }
}
