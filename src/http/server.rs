//! Accepts connections, bounds them in number and time, and winds them down.

use std::{convert::Infallible, io, net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::{
    http::{HeaderValue, Method, Request, header},
    response::Response,
};
use futures_util::{
    FutureExt,
    future::{self, Either},
};
use hyper::{body::Incoming, server::conn::http1};
use hyper_util::rt::TokioIo;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{interval, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::{Layer, Service};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::{
    App, Config, Jobs, Metrics,
    gate::{Gate, Peer},
    rate_limit::RateLimit,
    socket::Socket,
    watchdog::Watchdog,
};
use crate::{engine, opponent::Roster, store::Store};

/// How long accepted requests have to finish once the server is told to stop.
const DRAIN: Duration = Duration::from_secs(4);
/// How long a closing connection is still read.
const LINGER: Duration = Duration::from_secs(1);
/// How long a connection beyond the limit waits for another to end.
const ADMISSION: Duration = Duration::from_millis(250);
const MAX_HEAD: usize = 64 << 10;

struct Server {
    gate: Gate,
    cors: CorsLayer,
    admitted: Semaphore,
    /// Connections that are waiting for admission or being turned away.
    surplus: Semaphore,
}

impl Config {
    /// How many connections beyond the limit are told that the server is busy. More are closed.
    pub const SURPLUS_CONNECTIONS: usize = 64;
}

/// Serves until `stop` resolves, then ends the streams and finishes the requests under way.
pub async fn serve(
    listener: TcpListener,
    store: Store,
    roster: Roster,
    config: Config,
    stop: impl Future<Output = ()>,
) {
    let app = Arc::new(App {
        store,
        roster,
        jobs: Jobs::new(config.max_jobs),
        metrics: Metrics::default(),
        max_think_ms: config.max_think_ms,
        stopping: CancellationToken::new(),
    });
    let rate_limit =
        config.rate_limit.map(|per_second| RateLimit::new(per_second, config.trusted_proxies));
    let server = Arc::new(Server {
        gate: Gate::new(Arc::clone(&app), rate_limit),
        cors: cors(config.cors_origins),
        admitted: Semaphore::new(config.max_connections),
        surplus: Semaphore::new(Config::SURPLUS_CONNECTIONS),
    });

    let connections = TaskTracker::new();
    let (mut stop, mut housekeeping) = (pin!(stop), interval(Duration::from_secs(10)));
    loop {
        tokio::select! {
            (stream, address) = accept(&listener) => drop(connections.spawn(Arc::clone(&server).admit(stream, address))),
            _ = housekeeping.tick() => server.gate.rate_limit.iter().for_each(RateLimit::forget_idle_clients),
            () = &mut stop => break,
        }
    }

    tracing::info!("stopping");
    drop(listener);
    app.stopping.cancel();
    engine::hurry();
    connections.close();
    if timeout(DRAIN, connections.wait()).await.is_err() {
        tracing::warn!(connections = connections.len(), "closing connections that did not finish");
    }
}

async fn accept(listener: &TcpListener) -> (TcpStream, IpAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, address)) => return (stream, address.ip()),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::ConnectionAborted | io::ErrorKind::ConnectionReset
                ) => {}
            Err(error) => {
                // Most likely the file descriptors have run out, and only time frees them.
                tracing::error!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

impl Server {
    async fn admit(self: Arc<Self>, stream: TcpStream, address: IpAddr) {
        let (mut place, mut _surplus) = (self.admitted.try_acquire().ok(), None);
        if place.is_none() {
            let Ok(surplus) = self.surplus.try_acquire() else { return };
            place = timeout(ADMISSION, self.admitted.acquire()).await.ok().and_then(Result::ok);
            _surplus = place.is_none().then_some(surplus);
        }
        let open = &self.gate.app.metrics.connections;
        open.inc();
        stream.set_nodelay(true).ok();
        // Writes to a client that has vanished succeed for a long time, which would feed the watchdog.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(Watchdog::PATIENCE)).ok();
        let peer = Peer { address, is_admitted: place.is_some(), watchdog: Watchdog::default() };
        let mut socket = Socket::new(stream, &peer.watchdog);
        let impatience = async {
            if peer.is_admitted { peer.watchdog.bark().await } else { sleep(LINGER).await }
        };
        tokio::select! {
            biased;
            () = self.converse(&mut socket, &peer) => {}
            () = impatience => {}
        }
        self.gate.app.stopping.run_until_cancelled(timeout(LINGER, socket.close())).await;
        open.dec();
    }

    async fn converse(&self, socket: &mut Socket<'_>, peer: &Peer) {
        let mut connection = pin!(
            http1::Builder::new()
                .header_read_timeout(None)
                .keep_alive(peer.is_admitted)
                .max_buf_size(MAX_HEAD)
                .serve_connection(
                    TokioIo::new(socket),
                    hyper::service::service_fn(|request| self.answer(request, peer))
                )
        );
        // A token of its own, so that connections do not contend for one lock as they poll it.
        let mut stopping = pin!(self.gate.app.stopping.child_token().cancelled_owned());
        if let Either::Right(_) = future::select(connection.as_mut(), &mut stopping).await {
            connection.as_mut().graceful_shutdown();
            connection.await.ok();
        }
    }

    async fn answer(
        &self,
        request: Request<Incoming>,
        peer: &Peer,
    ) -> Result<Response, Infallible> {
        let answer = |request| self.gate.answer(request, peer).map(Ok);
        // Only browsers need CORS, and they always name their origin when they do.
        if request.headers().contains_key(header::ORIGIN) {
            return Box::pin(self.cors.layer(tower::service_fn(answer)).call(request)).await;
        }
        answer(request).await
    }
}

fn cors(origins: Vec<HeaderValue>) -> CorsLayer {
    let is_open = origins.is_empty();
    let last_event_id = header::HeaderName::from_static("last-event-id");
    CorsLayer::new()
        .allow_origin(if is_open { AllowOrigin::any() } else { AllowOrigin::list(origins) })
        .vary(Vec::from_iter((!is_open).then_some(header::ORIGIN)))
        .allow_methods([Method::GET, Method::HEAD, Method::POST, Method::DELETE])
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            header::IF_NONE_MATCH,
            header::CACHE_CONTROL,
            last_event_id,
        ])
        .expose_headers([header::LOCATION, header::ETAG, header::RETRY_AFTER])
        .max_age(Duration::from_secs(7200))
}
