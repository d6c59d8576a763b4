//! What every request passes before it is routed: the limits, and the record of how it went.

use std::{net::IpAddr, panic::AssertUnwindSafe, sync::Arc, time::Instant};

use axum::{
    body::{Bytes, HttpBody},
    http::{HeaderValue, Request, header},
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use tokio::sync::Semaphore;

use super::{
    App, metrics,
    problem::{Code, Problem},
    rate_limit::RateLimit,
    routes::{self, Routes},
    watchdog::Watchdog,
};
use crate::import;

const MAX_BODY: usize = 64 << 10;
/// How many requests may hold a larger body at once, which bounds the memory that uploads take.
const LARGE_BODIES: usize = 256;

pub struct Gate {
    pub app: Arc<App>,
    pub rate_limit: Option<RateLimit>,
    routes: Routes,
    large_bodies: Semaphore,
}

/// The other end of a connection.
pub struct Peer {
    pub address: IpAddr,
    /// False if it came when the server had all the connections that it may have.
    pub is_admitted: bool,
    pub watchdog: Watchdog,
}

impl Gate {
    pub fn new(app: Arc<App>, rate_limit: Option<RateLimit>) -> Self {
        Self {
            routes: Routes::new(Arc::clone(&app)),
            app,
            rate_limit,
            large_bodies: Semaphore::new(LARGE_BODIES),
        }
    }

    pub async fn answer(&self, request: Request<Incoming>, peer: &Peer) -> Response {
        let began = Instant::now();
        let (method, route) =
            (metrics::method_label(request.method()), routes::template(request.uri().path()));
        peer.watchdog.feed();
        let response = match AssertUnwindSafe(self.pass(request, route, peer)).catch_unwind().await
        {
            Ok(response) => response,
            Err(_) => Problem::internal("a handler panicked").into_response(),
        };
        peer.watchdog.excuse(false);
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

    async fn pass(&self, request: Request<Incoming>, route: &str, peer: &Peer) -> Response {
        if !peer.is_admitted {
            return and_close(
                Code::Busy.because("The server has too many connections. Try again in a moment."),
            );
        }
        let (head, body) = request.into_parts();
        let rate_limit = self.rate_limit.as_ref().filter(|_| route != routes::HEALTH);
        let allowed = rate_limit.map_or(Ok(()), |limit| limit.check(peer.address, &head.headers));

        let limit = if route == routes::RULEBOOKS { import::MAX_BYTES } else { MAX_BODY };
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
                peer.watchdog.excuse(true);
                self.routes.dispatch(route, head, body).await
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
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let (mut body, mut first, mut joined) = (Limited::new(body, limit), Bytes::new(), Vec::new());
    while !body.is_end_stream()
        && let Some(frame) = body.frame().await
    {
        match frame.map(|frame| frame.into_data().unwrap_or_default()) {
            // Most bodies come in one piece, which needs no copy.
            Ok(piece) if first.is_empty() => first = piece,
            Ok(piece) => joined.extend_from_slice(&piece),
            Err(error) if error.is::<LengthLimitError>() => return Err(too_large()),
            Err(_) => {
                return Err(
                    Code::MalformedBody.because("The body did not arrive whole. Send it again.")
                );
            }
        }
    }
    Ok(if joined.is_empty() { first } else { [&*first, &joined].concat().into() })
}

fn and_close(problem: Problem) -> Response {
    ([(header::CONNECTION, HeaderValue::from_static("close"))], problem).into_response()
}
