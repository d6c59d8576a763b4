//! Accepts connections, bounds them in number and time, and winds them down.

use std::{convert::Infallible, io, net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::http::{HeaderValue, Method, header};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{interval, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::Layer;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::{
    App, Config, Jobs, Metrics,
    gate::{Gate, Peer, STALL},
    rate_limit::RateLimit,
    socket::Socket,
};
use crate::{game::Roster, store::Store};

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
        // Drops a client that has vanished, or has stopped reading what it asked for.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(STALL)).ok();
        let mut socket = Socket::new(stream);
        self.converse(&mut socket, Peer { address, is_admitted: place.is_some() }).await;
        self.gate.app.stopping.run_until_cancelled(timeout(LINGER, socket.close())).await;
        open.dec();
    }

    async fn converse(&self, socket: &mut Socket, peer: Peer) {
        let gate = &self.gate;
        let answer = tower::service_fn(move |request| async move {
            Ok::<_, Infallible>(gate.answer(request, peer).await)
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(if peer.is_admitted { STALL } else { LINGER })
                .keep_alive(peer.is_admitted)
                .max_buf_size(MAX_HEAD)
                .serve_connection(
                    TokioIo::new(socket),
                    TowerToHyperService::new(self.cors.layer(answer))
                )
        );
        // A token of its own, so that connections do not contend for one lock as they poll it.
        let stopping = gate.app.stopping.child_token();
        if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            connection.await.ok();
        }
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
