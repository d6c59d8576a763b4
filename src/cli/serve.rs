//! `tictactell serve`.

use std::{
    io::{self, IsTerminal, Write},
    net::{IpAddr, SocketAddr},
    num::NonZero,
    time::Duration,
};

use axum::http::{HeaderValue, Uri};
use clap::{Args, ValueEnum, value_parser};
use ipnet::IpNet;
use tokio::net::{TcpListener, TcpSocket};
use tracing::level_filters::LevelFilter;

use super::{
    Failure,
    endpoint::Endpoint,
    patterns::Patterns,
    storage::{Storage, time_span},
    threads::jobs_or_cores,
};
use crate::{
    http::{self, Config, Pyodide},
    service::{self, Service},
};

/// The files that the process needs besides its connections.
const SPARE_FILES: usize = 32;
const BACKLOG: u32 = 4096;

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    patterns: Patterns,
    /// The origins that browsers may call from [default: any]
    #[arg(long, env = "TICTACTELL_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    cors_origin: Vec<HeaderValue>,
    /// Where the page gets Pyodide, to run Python in the browser: a folder to serve, or a URL
    #[arg(long, env = "TICTACTELL_PYODIDE", value_name = "FOLDER|URL", default_value = Pyodide::DEFAULT)]
    pyodide: Pyodide,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    logs: Logs,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// How many searches, proofs and repairs run at once [default: one for each core]
    #[arg(long, env = "TICTACTELL_MAX_JOBS", value_name = "N")]
    max_jobs: Option<NonZero<u16>>,
    /// The most that a request may let a search think, up to 60000
    #[arg(long, env = "TICTACTELL_MAX_THINK_MS", value_name = "MS", default_value_t = 5000, value_parser = value_parser!(u16).range(..=60_000))]
    max_think_ms: u16,
    /// How long each side has for its first move in a game with a clock [default: 30s in a listed
    /// game and else 5m, or a tenth of a side's time if that is longer]
    #[arg(long, env = "TICTACTELL_FIRST_MOVE_TIME", value_name = "TIME", value_parser = time_span)]
    first_move_time: Option<Duration>,
    /// How long a connection may idle or stall
    #[arg(long, env = "TICTACTELL_CLIENT_TIMEOUT", value_name = "TIME", default_value = "27s", value_parser = time_span)]
    client_timeout: Duration,
    /// The most open connections, event streams included; fewer if the file limit is lower
    #[arg(long, env = "TICTACTELL_MAX_CONNECTIONS", value_name = "N", default_value = "20000")]
    max_connections: NonZero<u32>,
    /// Requests a second for each client address, or `off`
    #[arg(long, env = "TICTACTELL_RATE_LIMIT", value_name = "N", default_value = "off", value_parser = rate)]
    rate_limit: u32,
    /// New players an hour for each client address, or `off`
    #[arg(long, env = "TICTACTELL_REGISTRATION_LIMIT", value_name = "N", default_value = "1000", value_parser = rate)]
    registration_limit: u32,
    /// The networks whose X-Forwarded-For is believed, such as 10.0.0.0/8
    #[arg(long, env = "TICTACTELL_TRUSTED_PROXIES", value_name = "NETWORK", value_delimiter = ',', value_parser = network)]
    trusted_proxies: Vec<IpNet>,
}

#[derive(Args)]
#[command(next_help_heading = "Logs")]
struct Logs {
    /// off, error, warn, info, or debug for a line with each request
    #[arg(long, env = "TICTACTELL_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// [default: text in a terminal, else json]
    #[arg(long, env = "TICTACTELL_LOG_FORMAT", value_name = "FORMAT")]
    log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        self.logs.start();
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(self.serve());
        // A job whose client has gone may still be running, and nothing waits for its result.
        runtime.shutdown_background();
        served
    }

    async fn serve(self) -> Result<(), Failure> {
        let stop = stop_signal()?;
        let roster = self.patterns.roster()?;
        // The port first, so that a second server on it is told of the port and not of its file.
        let wanted = self.endpoint.address()?;
        let listener = listen(wanted)?;
        let place = self.storage.place(wanted.port())?;
        let (max_jobs, ttl) = (self.limits.max_jobs(), self.storage.ttl(&place));
        let rules = service::Config { ttl, first_move_time: self.limits.first_move_time, max_jobs };
        let service = Service::new(self.storage.open(&place).await?, roster, rules);
        let config = self.limits.config(self.cors_origin, self.pyodide);
        let address = listener.local_addr()?;
        // A closed standard output is no reason not to serve.
        writeln!(
            io::stdout(),
            "tictactell is listening on http://{address}\nGames are kept {place}"
        )
        .ok();
        if !io::stderr().is_terminal() {
            tracing::info!(%address, store = %place, max_connections = config.max_connections, max_jobs, "listening");
        }
        let upkeep = tokio::spawn(service.clone().maintain());
        http::serve(listener, service.clone(), config, stop).await;
        upkeep.abort();
        service.close().await;
        Ok(())
    }
}

impl LimitFlags {
    fn max_jobs(&self) -> usize {
        jobs_or_cores(self.max_jobs.map(NonZero::get)).get()
    }

    fn config(self, mut cors_origins: Vec<HeaderValue>, pyodide: Pyodide) -> Config {
        if cors_origins.iter().any(|origin| origin == "*") {
            cors_origins.clear();
        }
        let (wanted, spare) =
            (self.max_connections.get() as usize, SPARE_FILES + Config::SURPLUS_CONNECTIONS);
        let files = rlimit::increase_nofile_limit((wanted + spare) as u64)
            .map_or(usize::MAX, |files| files as usize);
        Config {
            client_timeout: self.client_timeout,
            max_think_ms: self.max_think_ms,
            max_connections: wanted.min(files.saturating_sub(spare).max(files / 4)),
            rate_limit: NonZero::new(self.rate_limit),
            registration_limit: NonZero::new(self.registration_limit),
            trusted_proxies: self.trusted_proxies,
            cors_origins,
            pyodide,
        }
    }
}

impl Logs {
    fn start(&self) {
        let logs = tracing_subscriber::fmt()
            .with_max_level(self.log_level)
            .with_target(false)
            .with_writer(io::stderr);
        let logs = logs.log_internal_errors(false);
        match self.log_format.unwrap_or(if io::stderr().is_terminal() {
            LogFormat::Text
        } else {
            LogFormat::Json
        }) {
            LogFormat::Text => logs.init(),
            LogFormat::Json => logs.json().flatten_event(true).init(),
        }
    }
}

fn listen(address: SocketAddr) -> Result<TcpListener, String> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let a second server take a port that is in use.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => format!(
            "port {} is already in use on {}; choose another with --port",
            address.port(),
            address.ip()
        ),
        _ => format!("cannot listen on {address}: {error}"),
    })
}

/// Handles the signals from this call on, since process 1 ignores those that it does not handle.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // A file that reaches the process's limit on size is then a failed write, and not a crash.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

fn rate(text: &str) -> Result<u32, &'static str> {
    // The limiter counts in nanoseconds.
    let number = text.parse().ok().filter(|&rate| rate <= 1_000_000_000);
    if text.eq_ignore_ascii_case("off") {
        Ok(0)
    } else {
        number.ok_or("give a whole number up to a billion, or `off`")
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "give an address, or a network such as 10.0.0.0/8")
}

/// As a browser writes it: in lower case, with no path.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_lowercase();
    let is_origin = origin.parse::<Uri>().is_ok_and(|uri| {
        uri.scheme().is_some() && uri.path_and_query().is_none_or(|rest| rest == "/")
    });
    let valid =
        (is_origin || origin == "*" || origin == "null").then(|| origin.try_into().ok()).flatten();
    valid.ok_or("give an origin such as https://example.org, or * for any")
}
