//! The HTTP server: `server` accepts connections, and `router` leads to a handler in `routes`.

mod buffers;
mod headers;
mod input;
mod metrics;
mod openapi;
mod pages;
mod problem;
mod rate_limit;
mod router;
mod routes;
mod server;
mod view;
mod wire;

use std::{num::NonZero, sync::Arc, time::Duration};

use axum::{extract::State, http::HeaderValue};
use ipnet::IpNet;
pub use server::serve;
use tokio_util::sync::CancellationToken;
pub use wire::report;

use self::metrics::Metrics;
use crate::{jobs::Jobs, opponent::Roster, store::Store};

pub struct Config {
    pub max_think_ms: u16,
    pub first_move_time: Duration,
    pub max_connections: usize,
    /// Requests a second for each client.
    pub rate_limit: Option<NonZero<u32>>,
    pub trusted_proxies: Vec<IpNet>,
    /// Empty allows any.
    pub cors_origins: Vec<HeaderValue>,
}

/// What every handler shares.
struct App {
    config: Config,
    store: Store,
    roster: Arc<Roster>,
    jobs: Arc<Jobs>,
    reviews: routes::ReviewCache,
    metrics: Metrics,
    stopping: CancellationToken,
}

type AppState = State<Arc<App>>;
