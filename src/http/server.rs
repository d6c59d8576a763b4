//! Accepts connections, bounds them in number and time, and winds them down.

use std::{io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::{Router, http::Request};
use governor::Quota;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::ServiceExt;

use super::{
    App, Config, client, metrics::Metrics, openapi, rate_limit::RateLimit, router, routes,
};
use crate::service::Service;

/// How long accepted requests have to finish once the server is told to stop.
const DRAIN: Duration = Duration::from_secs(4);
/// How long a closing connection is still read.
const LINGER: Duration = Duration::from_secs(1);
/// How long a connection beyond the limit waits for another to end.
const ADMISSION: Duration = Duration::from_millis(250);
const MAX_HEAD: usize = 64 << 10;

struct Server {
    app: Arc<App>,
    router: Router,
    /// For connections beyond the limit.
    busy: Router,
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
    service: Arc<Service>,
    config: Config,
    stop: impl Future<Output = ()>,
) {
    let (api, document) = routes::api().split_for_parts();
    let metrics = Arc::new(Metrics::new(document.paths.paths.keys().cloned()));
    let (document, stopping) = (openapi::for_generators(document), CancellationToken::new());
    let registrations = config.registration_limit.map(Quota::per_hour);
    let registrations = registrations.map(|quota| RateLimit::start(quota, "new players an hour"));
    let app = Arc::new(App { config, service, metrics, registrations, document, stopping });
    let server = Arc::new(Server {
        app: Arc::clone(&app),
        router: router::all_routes(api, &app),
        busy: router::always_busy(&app),
        admitted: Semaphore::new(app.config.max_connections),
        surplus: Semaphore::new(Config::SURPLUS_CONNECTIONS),
    });

    let (connections, mut stop) = (TaskTracker::new(), pin!(stop));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = accept(&listener) => accepted,
            () = &mut stop => break,
        };
        connections.spawn(Arc::clone(&server).admit(stream, peer));
    }

    tracing::info!("stopping");
    drop(listener);
    app.stopping.cancel();
    app.service.jobs.close();
    connections.close();
    if timeout(DRAIN, connections.wait()).await.is_err() {
        tracing::warn!(connections = connections.len(), "closing connections that did not finish");
    }
}

async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    use io::ErrorKind::{ConnectionAborted, ConnectionReset};
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) if matches!(error.kind(), ConnectionAborted | ConnectionReset) => {}
            Err(error) => {
                // Most likely the file descriptors have run out, and only time frees them.
                tracing::error!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

impl Server {
    async fn admit(self: Arc<Self>, stream: TcpStream, peer: SocketAddr) {
        let patience = self.app.config.client_timeout;
        if let Ok(_place) = self.admitted.try_acquire() {
            return self.converse(stream, peer, &self.router, patience).await;
        }
        let Ok(surplus) = self.surplus.try_acquire() else { return };
        match timeout(ADMISSION, self.admitted.acquire()).await {
            Ok(_place) => {
                drop(surplus);
                self.converse(stream, peer, &self.router, patience).await;
            }
            Err(_) => self.converse(stream, peer, &self.busy, LINGER).await,
        }
    }

    async fn converse(
        &self,
        mut stream: TcpStream,
        peer: SocketAddr,
        router: &Router,
        head_deadline: Duration,
    ) {
        self.app.metrics.connections.inc();
        stream.set_nodelay(true).ok();
        // Drops a client that has vanished, or that leaves an answer unread.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream)
            .set_tcp_user_timeout(Some(self.app.config.client_timeout))
            .ok();
        // A token of its own, so that connections do not contend for one lock as they poll it.
        let stopping = self.app.stopping.child_token();
        {
            let answer = service_fn(|mut request: Request<Incoming>| {
                let client = client::identify(
                    peer.ip(),
                    request.headers(),
                    &self.app.config.trusted_proxies,
                );
                request.extensions_mut().insert(client);
                router.clone().oneshot(request)
            });
            let mut connection = pin!(
                http1::Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(head_deadline)
                    .max_header_size(MAX_HEAD)
                    .max_buf_size(MAX_HEAD)
                    .serve_connection(TokioIo::new(&mut stream), answer)
            );
            if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                connection.await.ok();
            }
        }
        stopping.run_until_cancelled(timeout(LINGER, linger(stream))).await;
        self.app.metrics.connections.dec();
    }
}

/// Reads until the client ends its side. Closing with input unread would reset the connection, and
/// the client could lose the error that says why.
async fn linger(mut stream: TcpStream) -> io::Result<u64> {
    stream.shutdown().await?;
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}
