//! So many in a period for each client, who may spend a period's worth at once.

use std::{sync::Arc, time::Duration};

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
    quota: Quota,
    /// As in "requests a second".
    unit: &'static str,
    limiter: DefaultKeyedRateLimiter<Client>,
}

pub async fn check(
    State(limit): State<Arc<RateLimit>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if request.uri().path() != "/health" {
        limit.spend(client)?;
    }
    Ok(next.run(request).await)
}

impl RateLimit {
    /// Also starts forgetting idle clients, until the limit is dropped.
    pub fn start(quota: Quota, unit: &'static str) -> Arc<Self> {
        let limit = Arc::new(Self { quota, unit, limiter: RateLimiter::keyed(quota) });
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

    pub fn spend(&self, client: Client) -> Result<(), Problem> {
        self.limiter.check_key(&client).map_err(|_| {
            let (most, unit) = (self.quota.burst_size(), self.unit);
            let problem = Code::RateLimited
                .because(format_args!("The limit is {most} {unit}. Wait, then try again."));
            problem.retry_after(self.quota.replenish_interval())
        })
    }
}
