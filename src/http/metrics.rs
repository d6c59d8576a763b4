//! Prometheus metrics. No label holds anything that a client chose.

use std::{collections::HashSet, sync::Arc, time::Instant};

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
        gauge::{ConstGauge, Gauge},
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use crate::{
    service::{Service, Statistics},
    store::Kind,
};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    routes: HashSet<&'static str>,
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

impl Metrics {
    /// Any route but these is counted as `other`.
    pub fn new(routes: impl Iterator<Item = String>) -> Self {
        Self {
            routes: routes.map(|route| &*route.leak()).collect(),
            requests: Family::default(),
            durations: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.0001, 4.0, 9))
            }),
            connections: Gauge::default(),
        }
    }

    pub fn render(&self, service: &Service) -> String {
        let Statistics { streams, usage, refused_games, refused_uploads } = service.statistics();
        let mut registry = Registry::with_prefix("tictactell");
        registry.register("http_requests", "Requests answered", self.requests.clone());
        let help = "Time from a request's head to its answer";
        registry.register("http_request_duration_seconds", help, self.durations.clone());
        registry.register("connections", "Open connections", self.connections.clone());
        let refused = Family::<_, Counter>::default();
        refused.get_or_create(&[("kind", "game")]).inc_by(refused_games);
        refused.get_or_create(&[("kind", "upload")]).inc_by(refused_uploads);
        registry.register("store_full", "What the store had no room for", refused);

        let mut gauge = |name: &str, help: &str, value| {
            registry.register(name, help, ConstGauge::new(value as i64))
        };
        gauge("event_streams", "Open event streams", streams as u64);
        gauge(
            "jobs",
            "Searches, proofs and repairs that are running",
            service.jobs.running() as u64,
        );
        gauge("jobs_waiting", "Those that wait their turn", service.jobs.waiting() as u64);
        if let Some(usage) = usage {
            let (games, uploads) = (usage.of(Kind::Game), usage.of(Kind::Upload));
            gauge("games", "Games in the store", games.records);
            gauge("uploads", "Uploaded rulebooks in the store", uploads.records);
            gauge(
                "store_bytes",
                "Size of both, as the store's limit counts it",
                games.bytes + uploads.bytes,
            );
            gauge("kept_bytes", "Size of the players and their games", usage.kept().bytes);
        }
        let mut rendered = String::new();
        text::encode(&mut rendered, &registry).expect("writing to a string cannot fail");
        rendered
    }
}

/// Counts, times and logs a request by its route and not its path, since a game's id is its key.
pub async fn observe(
    State(metrics): State<Arc<Metrics>>,
    request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    let method =
        ["GET", "POST", "DELETE", "HEAD"].into_iter().find(|&known| known == request.method());
    let matched = request.extensions().get::<MatchedPath>();
    let route = matched.and_then(|path| metrics.routes.get(path.as_str()).copied());
    let (method, route) = (method.unwrap_or("other"), route.unwrap_or("other"));

    let response = next.run(request).await;
    let (status, took) = (response.status().as_u16(), began.elapsed());
    metrics.requests.get_or_create(&RequestLabels { method, route, status }).inc();
    metrics.durations.get_or_create(&RouteLabel { route }).observe(took.as_secs_f64());
    tracing::debug!(method, route, status, micros = took.as_micros() as u64, "request");
    response
}
