//! What the server says about itself.

use axum::{extract::State, response::Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::http::{AppState, metrics as prometheus, problem::Problem, view};

#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(examples("ok"))]
    status: &'static str,
    /// The release.
    version: &'static str,
}

/// Check that the server can reach its store and write to it
#[utoipa::path(get, path = "/health", tag = "service", responses((status = 200, description = "It can", body = Health)))]
pub async fn health(State(app): AppState) -> Result<Response, Problem> {
    app.service.check().await?;
    Ok(view::json(&Health { status: "ok", version: env!("CARGO_PKG_VERSION") }))
}

/// Read the metrics
#[utoipa::path(
    get, path = "/metrics", tag = "service",
    responses((status = 200, description = "For Prometheus", body = String, content_type = "text/plain")),
)]
pub async fn metrics(State(app): AppState) -> Response {
    view::typed(prometheus::CONTENT_TYPE, app.metrics.render(&app.service))
}

/// Read this document
#[utoipa::path(get, path = "/openapi.json", tag = "service", responses((status = 200, description = "OpenAPI 3.1", body = Object)))]
pub async fn openapi(State(app): AppState) -> Response {
    view::json(&app.document)
}
