//! Prometheus metrics. No label holds anything that a client chose.

use std::{
    hash::{Hash, Hasher},
    time::Duration,
};

use axum::http::{Method, StatusCode};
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

use super::App;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    requests: Family<Labels, Counter>,
    durations: Family<Route, Histogram>,
    pub connections: Gauge,
}

#[derive(Clone, Debug, PartialEq, Eq, EncodeLabelSet)]
struct Labels {
    method: &'static str,
    route: &'static str,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, EncodeLabelSet)]
struct Route {
    route: &'static str,
}

// There are so few series that lengths tell them apart well enough, at a fraction of the cost.
impl Hash for Labels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.route.len() << 16 | usize::from(self.status));
    }
}

impl Hash for Route {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.route.len());
    }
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

impl Metrics {
    pub fn record(
        &self,
        method: &'static str,
        route: &'static str,
        status: StatusCode,
        took: Duration,
    ) {
        self.requests.get_or_create(&Labels { method, route, status: status.as_u16() }).inc();
        self.durations.get_or_create(&Route { route }).observe(took.as_secs_f64());
    }
}

pub fn method_label(method: &Method) -> &'static str {
    ["GET", "POST", "DELETE", "HEAD"].into_iter().find(|&known| known == method).unwrap_or("other")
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
    if let Some(usage) = app.store.usage() {
        gauge("games", "Games in the memory store", usage.games);
        gauge("uploads", "Uploaded rulebooks in the memory store", usage.uploads);
        gauge("store_bytes", "Size of the memory store, as its limit counts it", usage.bytes);
    }
    let mut rendered = String::new();
    text::encode(&mut rendered, &registry).expect("writing to a string cannot fail");
    rendered
}
