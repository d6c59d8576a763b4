//! So many requests a second for each client, who may spend a second's worth at once.

use std::{num::NonZero, sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::time::sleep;

use super::problem::{Code, Problem};
use crate::service::Client;

pub struct RateLimit {
    per_second: NonZero<u32>,
    limiter: DefaultKeyedRateLimiter<Client>,
}

pub async fn check(
    State(limit): State<Arc<RateLimit>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if request.uri().path() != "/health" && limit.limiter.check_key(&client).is_err() {
        return Err(Code::RateLimited.because(format_args!(
            "The limit is {} requests a second. Wait, then try again.",
            limit.per_second
        )));
    }
    Ok(next.run(request).await)
}

impl RateLimit {
    /// Also starts forgetting idle clients, until the limit is dropped.
    pub fn start(per_second: NonZero<u32>) -> Arc<Self> {
        let limiter = RateLimiter::keyed(Quota::per_second(per_second));
        let limit = Arc::new(Self { per_second, limiter });
        let weak = Arc::downgrade(&limit);
        tokio::spawn(async move {
            while let Some(limit) = weak.upgrade() {
                limit.limiter.retain_recent();
                limit.limiter.shrink_to_fit();
                sleep(Duration::from_secs(10)).await;
            }
        });
        limit
    }
}
