//! JSON or text: which one a client wants, and the response that carries it.

use axum::{
    body::Body,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::Response,
};
use serde::Serialize;

use super::json::Writer;

const JSON: &str = "application/json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Json,
    Text,
}

impl View {
    /// Text only where `Accept` ranks it above JSON.
    pub fn wanted(headers: &HeaderMap) -> Self {
        let names_text = |line: &HeaderValue| {
            line.as_bytes().windows(5).any(|word| word.eq_ignore_ascii_case(b"text/"))
        };
        if !headers.get_all(header::ACCEPT).iter().any(names_text) {
            return Self::Json;
        }
        let rank = |exact: &str, family: &str| {
            let ranges = list(headers, header::ACCEPT).filter_map(|range| {
                let mut parts = range.split(';').map(str::trim);
                let name = parts.next()?;
                let closeness =
                    ["*/*", family, exact].iter().position(|fit| fit.eq_ignore_ascii_case(name))?;
                let quality = parts.find_map(|part| {
                    part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok()
                });
                Some((closeness, quality.unwrap_or(1.0_f32)))
            });
            ranges
                .max_by_key(|&(closeness, _)| closeness)
                .map_or((0.0, 0), |(closeness, quality)| (quality, closeness))
        };
        let text = rank("text/plain", "text/*");
        if text.0 > 0.0 && text > rank("application/json", "application/*") {
            Self::Text
        } else {
            Self::Json
        }
    }

    pub fn show<T: Serialize>(
        self,
        as_json: impl FnOnce() -> T,
        as_text: impl FnOnce() -> String,
    ) -> Response {
        negotiated(match self {
            Self::Json => written(JSON, |bytes| as_json().serialize(Writer(bytes))),
            Self::Text => text(as_text()),
        })
    }

    /// The ETag of this view of a game.
    pub fn tag(self, version: u32) -> HeaderValue {
        let end = if self == Self::Text { "-text\"" } else { "\"" };
        let tag = ["\"", itoa::Buffer::new().format(version), end].concat();
        tag.try_into().expect("digits are valid in a header")
    }
}

/// Whether `If-None-Match` names `tag`. A proxy that compresses the answer marks the tag as weak.
pub fn is_held(headers: &HeaderMap, tag: &[u8]) -> bool {
    list(headers, header::IF_NONE_MATCH)
        .any(|held| held == "*" || held.trim_start_matches("W/").as_bytes() == tag)
}

/// A 304 for a game, if the client holds `tag`.
pub fn not_modified(headers: &HeaderMap, tag: HeaderValue) -> Option<Response> {
    if !is_held(headers, tag.as_bytes()) {
        return None;
    }
    let mut response = negotiated(Response::default());
    *response.status_mut() = StatusCode::NOT_MODIFIED;
    response.headers_mut().insert(header::ETAG, tag);
    Some(response)
}

/// Makes `response` a 201 for the new resource at `path`.
pub fn created(path: String, mut response: Response) -> Response {
    *response.status_mut() = StatusCode::CREATED;
    response
        .headers_mut()
        .insert(header::LOCATION, path.try_into().expect("an id is valid in a header"));
    response
}

pub fn json(body: &impl Serialize) -> Response {
    json_as(JSON, body)
}

pub fn json_as(content_type: &'static str, body: &impl Serialize) -> Response {
    written(content_type, |bytes| serde_json::to_writer(bytes, body))
}

/// Ends with a newline, so that a shell's prompt starts on a line of its own.
fn written(
    content_type: &'static str,
    write: impl FnOnce(&mut Vec<u8>) -> serde_json::Result<()>,
) -> Response {
    let mut bytes = Vec::with_capacity(1024);
    write(&mut bytes).expect("the tests write every kind of body");
    bytes.push(b'\n');
    typed(content_type, bytes)
}

pub fn text(body: String) -> Response {
    let mut response = typed("text/plain; charset=utf-8", body);
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

/// The items of a comma-separated header, over all its lines.
pub fn list(
    headers: &HeaderMap,
    name: header::HeaderName,
) -> impl DoubleEndedIterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().map(|line| line.to_str().unwrap_or_default());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// Marks an answer that differs by view, and that a cache must check before it reuses.
pub fn negotiated(mut response: Response) -> Response {
    response.headers_mut().insert(header::VARY, const { HeaderValue::from_static("Accept") });
    response
        .headers_mut()
        .insert(header::CACHE_CONTROL, const { HeaderValue::from_static("no-cache") });
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_sent_only_where_it_outranks_json() {
        for (accept, view) in [
            ("*/*", View::Json),
            ("application/json, text/plain, */*", View::Json),
            ("text/html,application/xhtml+xml,*/*;q=0.8", View::Json),
            ("text/plain;q=0.5, */*", View::Json),
            ("text/plain;q=0", View::Json),
            ("text/plain;q=NaN", View::Json),
            ("Text/Plain; charset=utf-8", View::Text),
            ("text/plain, */*", View::Text),
            ("text/*", View::Text),
            ("application/json;q=0.5, text/plain;q=0.9", View::Text),
        ] {
            let headers =
                HeaderMap::from_iter([(header::ACCEPT, HeaderValue::from_static(accept))]);
            assert_eq!(View::wanted(&headers), view, "{accept}");
        }
    }
}
