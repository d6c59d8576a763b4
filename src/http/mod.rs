//! The HTTP server: `server` accepts connections, and `router` leads to a handler in `routes`.

mod app;
mod buffers;
mod client;
mod events;
mod headers;
mod input;
mod metrics;
mod openapi;
mod pages;
mod problem;
mod pyodide;
mod rate_limit;
mod router;
mod routes;
mod server;
mod view;
mod wire;

pub use app::Config;
use app::{App, AppState};
pub use pyodide::Pyodide;
pub use server::serve;
pub use wire::report;
