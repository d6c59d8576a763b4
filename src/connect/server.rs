//! The server, over HTTP. A request is repeated until the server answers it.

use std::{
    io::BufReader,
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use text::{excerpt, one_line};
use ureq::{
    Agent, Body, Proxy,
    http::{Response, StatusCode, Uri, header::RETRY_AFTER},
    tls::{Certificate, RootCerts, TlsConfig},
};
use uuid::Uuid;

use super::{
    events::{self, Event},
    game_view::GameView,
};

pub const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// Short, since a clock runs again as soon as the server is back.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_RETRY_AFTER: u64 = 60;
const ANSWER_TIME: Duration = Duration::from_secs(10);
/// A stream has a comment every 15 seconds.
const SILENCE: Duration = Duration::from_secs(40);
const MAX_DETAIL: usize = 300;

pub struct Server {
    agent: Agent,
    address: String,
    authorization: String,
    warn: fn(&str),
    /// So that an outage is told once.
    is_down: AtomicBool,
}

#[derive(thiserror::Error, Debug)]
pub enum Failure {
    #[error(
        "The server does not know this token. It may have been replaced, or its player deleted. Put \
         the present one in TICTACTELL_TOKEN."
    )]
    Unauthorized,
    #[error("The server answered {status}: {detail}")]
    Refused { status: StatusCode, detail: String },
    #[error("The answer is not that of a tictactell server with players: {0}.")]
    Unreadable(String),
    #[error(
        "{0} is not a bot, and no engine should play for a person. Register a name with `bot=true`."
    )]
    NotABot(String),
}

#[derive(Deserialize)]
struct Problem {
    detail: String,
}

#[derive(Deserialize)]
struct Profile {
    name: String,
    bot: bool,
}

impl Server {
    pub fn new(address: &str, token: &str, warn: fn(&str)) -> Result<Self, String> {
        let address = address.trim().trim_end_matches('/');
        let uri = address
            .parse::<Uri>()
            .ok()
            .filter(|it| matches!(it.scheme_str(), Some("http" | "https")));
        let uri = uri.ok_or("Give the server's address, such as http://localhost:3000.")?;
        let token = token.trim();
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("Put the bot's token in TICTACTELL_TOKEN. `POST /players` with a `name` and `bot=true` gives one.".into());
        }
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !is_local))
            .timeout_connect(Some(ANSWER_TIME))
            .timeout_per_read(Some(SILENCE))
            .tls_config(tls());
        Ok(Self {
            agent: config.build().into(),
            address: address.into(),
            authorization: format!("Bearer {token}"),
            warn,
            is_down: AtomicBool::new(false),
        })
    }

    pub(super) fn bot_name(&self) -> Result<String, Failure> {
        let Profile { name, bot } = self.get("/players/me")?;
        if bot { Ok(name) } else { Err(Failure::NotABot(excerpt(&name))) }
    }

    pub(super) fn game(&self, id: Uuid) -> Result<GameView, Failure> {
        self.get(&format!("/games/{id}"))
    }

    /// The game after it. Only what is safe to repeat may be sent.
    pub(super) fn act(
        &self,
        id: Uuid,
        action: &str,
        body: Option<Value>,
    ) -> Result<GameView, Failure> {
        let url = format!("{}/games/{id}/{action}", self.address);
        let body = body.map(|body| body.to_string()).unwrap_or_default();
        self.json(|| {
            let request = self.agent.post(&url).header("authorization", &self.authorization);
            request.config().timeout_global(Some(ANSWER_TIME)).build().send(&body)
        })
    }

    /// They end when the connection does.
    pub(super) fn events(&self) -> Result<impl Iterator<Item = Event>, Failure> {
        let url = format!("{}/players/me/events", self.address);
        let send = || self.agent.get(&url).header("authorization", &self.authorization).call();
        self.persist(send, |body| Ok(events::read(BufReader::new(body.into_reader()))))
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        let url = format!("{}{path}", self.address);
        self.json(|| {
            let request = self.agent.get(&url).header("authorization", &self.authorization);
            request.config().timeout_global(Some(ANSWER_TIME)).build().call()
        })
    }

    fn json<T: DeserializeOwned>(
        &self,
        send: impl Fn() -> Result<Response<Body>, ureq::Error>,
    ) -> Result<T, Failure> {
        let text = self.persist(send, |mut body| body.read_to_string())?;
        serde_json::from_str(&text)
            .map_err(|it| Failure::Unreadable(one_line(&it.to_string(), MAX_DETAIL)))
    }

    fn persist<T>(
        &self,
        send: impl Fn() -> Result<Response<Body>, ureq::Error>,
        read: impl Fn(Body) -> Result<T, ureq::Error>,
    ) -> Result<T, Failure> {
        let mut pause = FIRST_PAUSE;
        loop {
            let cause = match send().map(Response::into_parts) {
                Ok((head, body)) if head.status.is_success() => match read(body) {
                    Ok(answer) => {
                        self.is_down.store(false, Relaxed);
                        return Ok(answer);
                    }
                    Err(error) => error.to_string(),
                },
                Ok((head, _))
                    if head.status.is_server_error()
                        || head.status == StatusCode::TOO_MANY_REQUESTS =>
                {
                    let seconds =
                        head.headers.get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
                    pause = seconds.map_or(pause, |it: u64| {
                        Duration::from_secs(it.clamp(1, LONGEST_RETRY_AFTER))
                    });
                    head.status.to_string()
                }
                Ok((head, body)) => return Err(refusal(head.status, body)),
                Err(error) => error.to_string(),
            };
            if !self.is_down.swap(true, Relaxed) {
                let cause = one_line(&cause, MAX_DETAIL);
                (self.warn)(&format!(
                    "No answer from {} ({cause}). Trying until there is.",
                    self.address
                ));
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }
}

fn refusal(status: StatusCode, mut body: Body) -> Failure {
    let problem = body.read_to_string().ok().and_then(|text| serde_json::from_str(&text).ok());
    match problem {
        Some(_) if status == StatusCode::UNAUTHORIZED => Failure::Unauthorized,
        Some(Problem { detail }) => {
            Failure::Refused { status, detail: one_line(&detail, MAX_DETAIL) }
        }
        None => Failure::Unreadable(format!("it is {status}")),
    }
}

/// With the system's certificates, so that a school's own authority is trusted as it is elsewhere.
fn tls() -> TlsConfig {
    let found = rustls_native_certs::load_native_certs().certs;
    let roots = Vec::from_iter(found.iter().map(|der| Certificate::from_der(der).to_owned()));
    #[expect(
        deprecated,
        reason = "ring has no post-quantum exchange, but the other is slow to build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(provider))
        .root_certs(RootCerts::from(roots))
        .build()
}
