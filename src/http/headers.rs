//! Who a request is from, and what its headers ask for.

use axum::{
    Extension,
    extract::{FromRequestParts, rejection::ExtensionRejection},
    http::{HeaderMap, HeaderName, header, request::Parts},
};
use game::{Identity, Unauthorized};

use super::{App, problem::Problem, view::View};
use crate::service::{Caller, Client, PlayerToken, Profile};

pub struct Headers {
    pub client: Client,
    map: HeaderMap,
}

impl<S: Send + Sync> FromRequestParts<S> for Headers {
    type Rejection = ExtensionRejection;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Self::Rejection> {
        let Extension(client) = Extension::from_request_parts(parts, state).await?;
        Ok(Self { client, map: parts.headers.clone() })
    }
}

impl Headers {
    pub fn token(&self) -> Option<&str> {
        let (scheme, token) =
            self.map.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// The player whose token was sent. One that no longer works is refused, lest they go on as a guest.
    pub async fn player(&self, app: &App) -> Result<Option<Profile>, Problem> {
        let Some(token) = self.token().filter(|token| PlayerToken::owner(token).is_some()) else {
            return Ok(None);
        };
        Ok(Some(Box::pin(app.service.bearer_of(token)).await?.ok_or(Unauthorized::Revoked)?))
    }

    /// For what no guest may do.
    pub async fn me(&self, app: &App) -> Result<Profile, Problem> {
        Ok(self.player(app).await?.ok_or(Unauthorized::Guest)?)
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

    pub async fn caller(&self, app: &App) -> Result<Caller<'_>, Problem> {
        Ok(self.caller_as(self.player(app).await?.as_ref()))
    }

    /// In `If-Match`, the tag of any view of the game will do.
    pub fn caller_as(&self, player: Option<&Profile>) -> Caller<'_> {
        let identity = match player {
            Some(player) => player.identity(),
            None => self.token().map(Identity::of_token).unwrap_or_default(),
        };
        let tags = || self.tags(header::IF_MATCH);
        let is_conditional =
            self.map.contains_key(header::IF_MATCH) && !tags().any(|tag| tag == "*");
        let fingerprints =
            || tags().filter_map(|tag| tag.trim_matches('"').split('.').next()).collect();
        Caller { client: self.client, identity, expects: is_conditional.then(fingerprints) }
    }

    /// A proxy that compresses an answer marks its tag as weak, though the content is the same.
    fn tags(&self, name: HeaderName) -> impl Iterator<Item = &str> {
        list(&self.map, name).map(|tag| tag.trim_start_matches("W/"))
    }

    /// The quality of the range in `Accept` that names a type most closely, and how closely.
    fn rank(&self, exact: &str, family: &str) -> (f32, usize) {
        let ranges = list(&self.map, header::ACCEPT).filter_map(|range| {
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
            let map =
                HeaderMap::from_iter([(header::ACCEPT, accept.as_bytes().try_into().unwrap())]);
            let client = Client::at([192, 0, 2, 1].into());
            assert_eq!(Headers { client, map }.view(), view, "{accept}");
        }
    }
}
