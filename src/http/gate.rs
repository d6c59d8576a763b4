//! What every request passes before it is routed: the limits, and the record of how it went.

use std::{
    net::IpAddr,
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::{Body, Bytes, HttpBody},
    http::{HeaderValue, Request, header},
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use tokio::{sync::Semaphore, time::timeout};
use tower::Service;

use super::{
    App, metrics,
    problem::{Code, Problem},
    rate_limit::RateLimit,
    routes,
};
use crate::pattern::read;

/// The longest that a head, a body or an unread answer may stall.
pub const STALL: Duration = Duration::from_secs(25);
const MAX_BODY: usize = 64 << 10;
/// How many requests may hold a larger body at once, which bounds the memory that uploads take.
const LARGE_BODIES: usize = 256;

pub struct Gate {
    pub app: Arc<App>,
    pub rate_limit: Option<RateLimit>,
    router: Router,
    large_bodies: Semaphore,
}

/// The other end of a connection.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    /// False if it came when the server had all the connections that it may have.
    pub is_admitted: bool,
}

impl Gate {
    pub fn new(app: Arc<App>, rate_limit: Option<RateLimit>) -> Self {
        Self {
            router: routes::router(Arc::clone(&app)),
            app,
            rate_limit,
            large_bodies: Semaphore::new(LARGE_BODIES),
        }
    }

    pub async fn answer(&self, request: Request<Incoming>, peer: Peer) -> Response {
        let began = Instant::now();
        let (method, route) =
            (metrics::method_label(request.method()), routes::template(request.uri().path()));
        let response = match AssertUnwindSafe(self.pass(request, route, peer)).catch_unwind().await
        {
            Ok(response) => response,
            Err(_) => Problem::internal("a handler panicked").into_response(),
        };
        let took = began.elapsed();
        self.app.metrics.record(method, route, response.status(), took);
        // The route and not the path, because a game's id is the key to it.
        tracing::debug!(
            method,
            route,
            status = response.status().as_u16(),
            micros = took.as_micros() as u64,
            "request"
        );
        response
    }

    async fn pass(&self, request: Request<Incoming>, route: &str, peer: Peer) -> Response {
        if !peer.is_admitted {
            return and_close(
                Code::Busy.because("The server has too many connections. Try again in a moment."),
            );
        }
        let (head, body) = request.into_parts();
        let rate_limit = self.rate_limit.as_ref().filter(|_| route != routes::HEALTH);
        let allowed = rate_limit.map_or(Ok(()), |limit| limit.check(peer.address, &head.headers));

        let limit = if route == routes::RULEBOOKS { read::MAX_BYTES } else { MAX_BODY };
        let may_be_large =
            limit > MAX_BODY && body.size_hint().upper().is_none_or(|size| size > MAX_BODY as u64);
        let Ok(_room) = may_be_large.then(|| self.large_bodies.try_acquire()).transpose() else {
            return and_close(
                Code::Busy.because("Too many uploads are under way. Try again in a moment."),
            );
        };
        // Even a refused request is read to its end, so that its connection can carry the next.
        match (allowed, read_body(body, limit).await) {
            (Ok(()), Ok(body)) => {
                let Ok(response) =
                    self.router.clone().call(Request::from_parts(head, Body::from(body))).await;
                response
            }
            (Err(problem), Ok(_)) => problem.into_response(),
            (Err(problem), Err(_)) | (Ok(()), Err(problem)) => and_close(problem),
        }
    }
}

async fn read_body(body: Incoming, limit: usize) -> Result<Bytes, Problem> {
    let too_large = || {
        Code::TooLarge
            .because(format_args!("The body may hold {} KiB here. Send less.", limit >> 10))
    };
    if body.is_end_stream() {
        return Ok(Bytes::new());
    }
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match timeout(STALL, Limited::new(body, limit).collect()).await {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) | Err(_) => Err(Code::MalformedBody
            .because("The body did not arrive whole and in time. Send it again.")),
    }
}

fn and_close(problem: Problem) -> Response {
    ([(header::CONNECTION, HeaderValue::from_static("close"))], problem).into_response()
}
