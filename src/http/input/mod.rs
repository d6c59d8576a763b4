//! Reads what clients send, in all the ways that they write it.

mod board;
mod fields;
mod given;
pub mod schema;

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::{HeaderMap, Uri, header, request::Parts},
};
pub use fields::Fields;
pub use given::Given;
use http_body_util::BodyExt;

use super::{problem::Problem, view::View};

/// A request in hand. Taking it whole lets a handler read each part when the part's turn comes,
/// which settles which of several errors is reported.
pub struct Input {
    uri: Uri,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl<S: Sync> FromRequest<S> for Input {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let (head, body) = request.into_parts();
        // The gate has already read the body and held it to its limit.
        let body = body.collect().await.map_err(Problem::internal)?.to_bytes();
        Ok(Self::new(head, body))
    }
}

impl Input {
    pub fn new(head: Parts, body: Bytes) -> Self {
        Self { uri: head.uri, headers: head.headers, body }
    }

    /// The `{id}` of a path such as `/games/{id}/moves`, still percent-encoded.
    pub fn id(&self) -> &str {
        self.uri.path().split('/').nth(2).unwrap_or_default()
    }

    pub fn view(&self) -> View {
        View::wanted(&self.headers)
    }

    pub fn token(&self) -> Option<&str> {
        let (scheme, token) =
            self.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    pub fn is_multipart(&self) -> bool {
        let content_type = self.headers.get(header::CONTENT_TYPE);
        content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"))
            && self.body.starts_with(b"--")
    }

    pub fn fields(&self) -> Result<Fields, Problem> {
        // Options in the wrong place would otherwise be dropped without a word.
        if let Some(name) = self.uri.query().and_then(|query| Fields::from_form(query).first_name())
        {
            return Err(Problem::invalid(
                &name,
                "this route reads its fields from the body, not the query; use curl's -d",
            ));
        }
        Fields::from_body(&self.body)
    }

    pub fn query(&self) -> Fields {
        Fields::from_form(self.uri.query().unwrap_or_default())
    }
}
