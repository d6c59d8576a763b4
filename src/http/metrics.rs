//! Prometheus metrics. No label holds anything that a client chose.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request, State},
    middleware::Next,
    response::Response,
};
use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use super::{App, AppState, routes::DOCUMENT};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    requests: Family<RequestLabels, Counter>,
    durations: Family<RouteLabel, Histogram>,
    pub connections: Gauge,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    method: &'static str,
    route: &'static str,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteLabel {
    route: &'static str,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.0001, 4.0, 9))
            }),
            connections: Gauge::default(),
        }
    }
}

/// Counts, times and logs a request by its route and not its path, since a game's id is its key.
pub async fn observe(State(app): AppState, request: Request, next: Next) -> Response {
    let began = Instant::now();
    let method =
        ["GET", "POST", "DELETE", "HEAD"].into_iter().find(|&known| known == request.method());
    let matched = request.extensions().get::<MatchedPath>();
    let route = matched.and_then(|path| DOCUMENT.paths.paths.get_key_value(path.as_str()));
    let (method, route) = (method.unwrap_or("other"), route.map_or("other", |(route, _)| route));

    let response = next.run(request).await;
    let (status, took) = (response.status().as_u16(), began.elapsed());
    app.metrics.requests.get_or_create(&RequestLabels { method, route, status }).inc();
    app.metrics.durations.get_or_create(&RouteLabel { route }).observe(took.as_secs_f64());
    tracing::debug!(method, route, status, micros = took.as_micros() as u64, "request");
    response
}

pub fn render(app: &App) -> String {
    let metrics = &app.metrics;
    let mut registry = Registry::with_prefix("tictactell");
    registry.register("http_requests", "Requests answered", metrics.requests.clone());
    registry.register(
        "http_request_duration_seconds",
        "Time from a request's head to its answer",
        metrics.durations.clone(),
    );
    registry.register("connections", "Open connections", metrics.connections.clone());
    let mut gauge = |name: &str, help: &str, value: usize| {
        let gauge: Gauge = Gauge::default();
        gauge.set(value as i64);
        registry.register(name, help, gauge);
    };
    gauge("event_streams", "Open event streams", app.store.watch_count());
    gauge("jobs", "Searches, proofs and repairs that are running", app.jobs.running());
    gauge("jobs_waiting", "Those that wait their turn", app.jobs.waiting());
    if let Some(usage) = app.store.usage() {
        gauge("games", "Games in the memory store", usage.games);
        gauge("uploads", "Uploaded rulebooks in the memory store", usage.uploads);
        gauge("store_bytes", "Size of the memory store, as its limit counts it", usage.bytes);
    }
    let mut rendered = String::new();
    text::encode(&mut rendered, &registry).expect("writing to a string cannot fail");
    rendered
}
