//! JSON or text, and the response that carries it.

use axum::{
    body::Body,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Json,
    Text,
}

impl View {
    pub fn show<T: Serialize>(
        self,
        as_json: impl FnOnce() -> T,
        as_text: impl FnOnce() -> String,
    ) -> Response {
        negotiated(match self {
            Self::Json => json(&as_json()),
            Self::Text => text(as_text()),
        })
    }
}

/// Makes `response` a 201 for the new resource at `path`.
pub fn created(path: String, response: Response) -> Response {
    (StatusCode::CREATED, [(header::LOCATION, path)], response).into_response()
}

pub fn json(body: &impl Serialize) -> Response {
    json_as("application/json", body)
}

/// Ends with a newline, so that a shell's prompt starts on a line of its own.
pub fn json_as(content_type: &'static str, body: &impl Serialize) -> Response {
    let mut bytes = Vec::with_capacity(1024);
    serde_json::to_writer(&mut bytes, body).expect("an answer has only strings for keys");
    bytes.push(b'\n');
    typed(content_type, bytes)
}

pub fn text(body: impl Into<Body>) -> Response {
    let response = typed("text/plain; charset=utf-8", body);
    ([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], response).into_response()
}

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, HeaderValue::from_static(content_type))], body.into()).into_response()
}

/// Marks an answer that differs by view, and that a cache must check before it reuses.
pub fn negotiated(response: impl IntoResponse) -> Response {
    let headers = [
        (header::VARY, HeaderValue::from_static("Accept")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ];
    (headers, response).into_response()
}
