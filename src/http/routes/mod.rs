//! A file for each resource, and the table of routes with the errors that each can give.

mod analysis;
mod changes;
mod events;
mod games;
mod matching;
mod opponents;
mod rulebooks;
mod service;

use std::sync::{Arc, LazyLock};

use axum::{
    Router,
    http::{Method, Uri},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    openapi::{self, refusing},
    pages,
    problem::{Code, Problem},
};
use crate::text::excerpt;

pub const HEALTH: &str = "/health";
pub const RULEBOOKS: &str = "/rulebooks";

static DOCUMENT: LazyLock<utoipa::openapi::OpenApi> = LazyLock::new(|| api().into_openapi());

#[rustfmt::skip]
fn api() -> OpenApiRouter<Arc<App>> {
    use Code::*;
    const GAME: &[Code] = &[GameNotFound, StoreUnavailable];
    const CHANGE: &[Code] = &[Unauthorized, InvalidRequest, StaleVersion];
    const RULEBOOK: &[Code] = &[RulebookNotFound, InvalidRequest, StoreUnavailable];
    const OPPONENT: &[Code] = &[InvalidRequest, UnknownOpponent, StoreUnavailable];

    OpenApiRouter::with_openapi(openapi::outline())
        .routes(refusing(routes!(games::create), &[OPPONENT, &[StoreFull]]))
        .routes(refusing(routes!(games::read), &[GAME]))
        .routes(refusing(routes!(games::delete), &[GAME, &[Unauthorized, GameInProgress]]))
        .routes(refusing(routes!(changes::play), &[GAME, CHANGE, &[InvalidCell, GameOver, NotYourTurn, CellTaken]]))
        .routes(refusing(routes!(games::moves), &[GAME]))
        .routes(refusing(routes!(changes::undo), &[GAME, CHANGE, &[CannotUndo]]))
        .routes(refusing(routes!(changes::resign), &[GAME, CHANGE, &[GameOver]]))
        .routes(refusing(routes!(analysis::hint), &[GAME]))
        .routes(refusing(routes!(events::watch), &[GAME]))
        .routes(refusing(routes!(opponents::list), &[&[InvalidRequest]]))
        .routes(refusing(routes!(matching::compare), &[&[InvalidRequest]]))
        .routes(refusing(routes!(analysis::analyse), &[OPPONENT, &[ImpossibleBoard]]))
        .routes(refusing(routes!(rulebooks::list), &[]))
        .routes(refusing(routes!(rulebooks::upload), &[&[InvalidRequest, InvalidRulebook, StoreFull, StoreUnavailable]]))
        .routes(refusing(routes!(rulebooks::read), &[RULEBOOK]))
        .routes(refusing(routes!(rulebooks::repair), &[RULEBOOK, &[StoreFull]]))
        .routes(refusing(routes!(service::health), &[&[StoreUnavailable]]))
        .routes(refusing(routes!(service::metrics), &[]))
        .routes(refusing(routes!(service::openapi), &[]))
}

pub fn router(app: Arc<App>) -> Router {
    Router::from(api())
        .merge(pages::routes())
        .fallback(not_found)
        .method_not_allowed_fallback(wrong_method)
        .with_state(app)
}

/// The documented route that `path` belongs to, or `other`.
pub fn template(path: &str) -> &'static str {
    static TEMPLATES: LazyLock<Vec<(&str, Option<(&str, &str)>)>> = LazyLock::new(|| {
        DOCUMENT
            .paths
            .paths
            .keys()
            .map(|route| (route.as_str(), route.split_once("{id}")))
            .collect()
    });
    let fits = |route: &str, around_id: Option<(&str, &str)>| match around_id {
        Some((before, after)) => path
            .strip_prefix(before)
            .and_then(|rest| rest.strip_suffix(after))
            .is_some_and(|id| !id.contains('/')),
        None => route == path,
    };
    TEMPLATES
        .iter()
        .find(|&&(route, around_id)| fits(route, around_id))
        .map_or("other", |&(route, _)| route)
}

async fn not_found(uri: Uri) -> Problem {
    let advice = match uri.path() {
        path if path.starts_with("/games//") || path == "/games/" => {
            "The game's id is empty; take it from POST /games."
        }
        path if path.ends_with('/') => "Leave out the last slash.",
        _ => "GET /docs lists the routes; start with POST /games.",
    };
    Code::NotFound.because(format_args!("There is nothing at {}. {advice}", excerpt(uri.path())))
}

async fn wrong_method(method: Method) -> Problem {
    let advice = if method == Method::GET { " With curl, -d or -X POST sends a POST." } else { "" };
    let method = excerpt(method.as_str());
    Code::MethodNotAllowed.because(format_args!(
        "This route does not take {method}; the Allow header says what it takes.{advice}"
    ))
}
