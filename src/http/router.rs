//! The one router, and the layers that every request passes.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::{Method, Uri, header},
    middleware::from_fn_with_state,
    response::IntoResponse,
};
use governor::Quota;
use text::excerpt;
use tower::ServiceBuilder;
use tower_http::{
    catch_panic::CatchPanicLayer,
    cors::{AllowHeaders, AllowOrigin, CorsLayer},
    timeout::RequestBodyDeadlineLayer,
};

use super::{
    App,
    buffers::{self, Buffers},
    metrics, pages,
    problem::{Code, Problem},
    rate_limit::{self, RateLimit},
};

pub fn all_routes(api: Router<Arc<App>>, app: &Arc<App>) -> Router {
    let mut api = api.fallback(not_found);
    if let Some(per_second) = app.config.rate_limit {
        let limit = RateLimit::start(Quota::per_second(per_second), "requests a second");
        api = api.layer(from_fn_with_state(limit, rate_limit::check));
    }
    let layers = ServiceBuilder::new()
        .layer(from_fn_with_state(Arc::clone(&app.metrics), metrics::observe))
        .layer(cors(app))
        .layer(CatchPanicLayer::custom(|_| Problem::internal("a handler panicked").into_response()))
        .layer(RequestBodyDeadlineLayer::new(app.config.client_timeout))
        .map_request(|request: axum::http::Request<_>| request.map(axum::body::Body::new))
        .layer(from_fn_with_state(Buffers::default(), buffers::bound));
    let router =
        api.merge(pages::routes(&app.config.pyodide)).method_not_allowed_fallback(wrong_method);
    router.layer(layers).with_state(Arc::clone(app))
}

pub fn always_busy(app: &Arc<App>) -> Router {
    let busy = async || {
        let problem = Code::Busy.because("The server has too many connections. Try again soon.");
        ([(header::CONNECTION, "close")], problem)
    };
    let layers = (from_fn_with_state(Arc::clone(&app.metrics), metrics::observe), cors(app));
    Router::new().fallback(busy).layer(layers)
}

/// It marks answers to requests without `Origin` too, since a cache may hand those to a browser.
fn cors(app: &App) -> CorsLayer {
    let origins = &app.config.cors_origins;
    let (allowed, vary) = match origins.is_empty() {
        true => (AllowOrigin::any(), vec![]),
        false => (AllowOrigin::list(origins.iter().cloned()), vec![header::ORIGIN]),
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .vary(vary)
        .allow_methods([Method::GET, Method::HEAD, Method::POST, Method::DELETE])
        // With no cookies no header is a risk, and tracing libraries add their own.
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::LOCATION, header::ETAG, header::RETRY_AFTER])
        .max_age(Duration::from_hours(2))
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
