//! What a request's headers ask for.

use std::convert::Infallible;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, HeaderName, header, request::Parts},
};

use super::view::View;

pub struct Headers(pub HeaderMap);

impl<S: Sync> FromRequestParts<S> for Headers {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(parts.headers.clone()))
    }
}

impl Headers {
    pub fn token(&self) -> Option<&str> {
        let (scheme, token) = self.0.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// Text only where `Accept` ranks it above JSON.
    pub fn view(&self) -> View {
        let text = self.rank("text/plain", "text/*");
        let prefers_text = text.0 > 0.0 && text > self.rank("application/json", "application/*");
        if prefers_text { View::Text } else { View::Json }
    }

    /// Whether `If-None-Match` names `tag`.
    pub fn holds(&self, tag: &str) -> bool {
        self.tags(header::IF_NONE_MATCH).any(|held| held == "*" || held == tag)
    }

    /// Whether `If-Match` is absent, or names a tag that `fits`.
    pub fn matches(&self, fits: impl Fn(&str) -> bool) -> bool {
        !self.0.contains_key(header::IF_MATCH)
            || self.tags(header::IF_MATCH).any(|tag| tag == "*" || fits(tag))
    }

    /// A proxy that compresses an answer marks its tag as weak, though the content is the same.
    fn tags(&self, name: HeaderName) -> impl Iterator<Item = &str> {
        list(&self.0, name).map(|tag| tag.trim_start_matches("W/"))
    }

    /// The quality of the range in `Accept` that names a type most closely, and how closely.
    fn rank(&self, exact: &str, family: &str) -> (f32, usize) {
        let ranges = list(&self.0, header::ACCEPT).filter_map(|range| {
            let mut parts = range.split(';').map(str::trim);
            let name = parts.next()?;
            let closeness =
                ["*/*", family, exact].iter().position(|fit| fit.eq_ignore_ascii_case(name))?;
            let quality = parts
                .find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
            Some((quality.unwrap_or(1.0), closeness))
        });
        ranges.max_by_key(|&(_, closeness)| closeness).unwrap_or_default()
    }
}

/// The items of a comma-separated header, over all its lines. One that is not text comes as empty.
pub fn list(headers: &HeaderMap, name: HeaderName) -> impl DoubleEndedIterator<Item = &str> {
    let lines = headers.get_all(name).into_iter();
    let items = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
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
            ("é/é, text/plain", View::Text),
            ("application/json;q=0.5, text/plain;q=0.9", View::Text),
        ] {
            let headers =
                HeaderMap::from_iter([(header::ACCEPT, accept.as_bytes().try_into().unwrap())]);
            assert_eq!(Headers(headers).view(), view, "{accept}");
        }
    }
}
