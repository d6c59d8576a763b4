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
    body::{Body, Bytes},
    extract::State,
    http::{Method, Request, Uri, request::Parts},
    response::{IntoResponse, Response},
};
use tower::Service;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    input::Input,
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

pub struct Routes {
    app: Arc<App>,
    router: Router,
}

impl Routes {
    pub fn new(app: Arc<App>) -> Self {
        let router = Router::from(api()).merge(pages::routes());
        let router = router.fallback(not_found).method_not_allowed_fallback(wrong_method);
        Self { router: router.with_state(Arc::clone(&app)), app }
    }

    /// `route` is the path's [`template`]. The busiest routes go straight to their handlers, since
    /// the router's boxing and bookkeeping cost more than a move does.
    pub async fn dispatch(&self, route: &str, head: Parts, body: Bytes) -> Response {
        let app = State(Arc::clone(&self.app));
        match (&head.method, route) {
            (&Method::POST, "/games/{id}/moves") => {
                changes::play(app, Input::new(head, body)).await
            }
            (&Method::POST, "/games") => games::create(app, Input::new(head, body)).await,
            (&Method::GET, "/games/{id}") => games::read(app, Input::new(head, body)).await,
            _ => Ok(self
                .router
                .clone()
                .call(Request::from_parts(head, Body::from(body)))
                .await
                .into_response()),
        }
        .unwrap_or_else(Problem::into_response)
    }
}

/// The documented route that `path` belongs to, or `other`.
pub fn template(path: &str) -> &'static str {
    static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
        let template =
            |route: &'static String| Template { route, around_id: route.split_once("{id}") };
        DOCUMENT.paths.paths.keys().map(template).collect()
    });
    TEMPLATES.iter().find(|template| template.fits(path)).map_or("other", |template| template.route)
}

struct Template {
    route: &'static str,
    around_id: Option<(&'static str, &'static str)>,
}

impl Template {
    fn fits(&self, path: &str) -> bool {
        let Some((before, after)) = self.around_id else { return self.route == path };
        let id = path.strip_suffix(after).and_then(|rest| rest.strip_prefix(before));
        id.is_some_and(|id| !id.is_empty() && !id.contains('/'))
    }
}

async fn not_found(uri: Uri) -> Problem {
    let advice = match uri.path() {
        "/games/" => "The game's id is empty; take it from POST /games.",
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
