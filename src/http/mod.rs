//! The HTTP server. A request passes from `server` through `gate` to a handler in `routes`.

mod gate;
mod input;
mod jobs;
mod json;
mod metrics;
mod openapi;
mod pages;
mod problem;
mod rate_limit;
mod routes;
mod server;
mod socket;
mod view;
mod watchdog;
mod wire;

use std::num::NonZero;

use axum::http::HeaderValue;
use ipnet::IpNet;
pub use server::serve;
use tokio_util::sync::CancellationToken;
pub use wire::report;

use self::{jobs::Jobs, metrics::Metrics};
use crate::{opponent::Roster, store::Store};

pub struct Config {
    pub max_jobs: usize,
    pub max_think_ms: u16,
    pub max_connections: usize,
    /// Requests a second for each client.
    pub rate_limit: Option<NonZero<u32>>,
    pub trusted_proxies: Vec<IpNet>,
    /// Empty allows any.
    pub cors_origins: Vec<HeaderValue>,
}

/// What every handler shares.
struct App {
    store: Store,
    roster: Roster,
    jobs: Jobs,
    metrics: Metrics,
    max_think_ms: u16,
    stopping: CancellationToken,
}

type Shared = axum::extract::State<std::sync::Arc<App>>;
