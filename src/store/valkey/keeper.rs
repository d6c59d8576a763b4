//! The task that connects to Valkey, keeps the connections alive and replaces them.

use std::{
    future, io,
    sync::{Arc, LazyLock},
    time::Duration,
};

use bytes::Bytes;
use futures_util::StreamExt;
use parking_lot::Mutex;
use redis::{
    AsyncConnectionConfig, ErrorKind, RedisError, RedisResult, Script, Value,
    aio::{MultiplexedConnection, PubSub, PubSubSink, PubSubStream},
};
use tokio::{
    sync::Notify,
    time::{Instant, sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::{Address, keys};
use crate::store::{Notice, Watchers, error_log::ErrorLog};

/// The longest wait for a connection or an answer.
const TIMEOUT: Duration = Duration::from_secs(2);
/// Under a second, which is the shortest idle `timeout` that Valkey can be given.
const HEARTBEAT: Duration = Duration::from_millis(500);
const SHORTEST_BACKOFF: Duration = Duration::from_millis(100);
const LONGEST_BACKOFF: Duration = Duration::from_secs(2);

static PROBE: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("probe.lua")));

/// What the keeper shares with those who send commands.
pub struct LinkState {
    pub commands: Mutex<Option<MultiplexedConnection>>,
    /// Brings the next heartbeat forward.
    pub check_now: Notify,
    pub log: ErrorLog,
    pub memory: Mutex<Option<Memory>>,
}

/// Valkey's, in bytes, if it has a limit and this user may ask.
#[derive(Clone, Copy)]
pub struct Memory {
    pub used: u64,
    pub most: u64,
}

pub struct Probe {
    /// Whether a change would be announced.
    announces: bool,
    memory: Option<Memory>,
}

struct Keeper {
    address: Address,
    state: Arc<LinkState>,
    watchers: Arc<Watchers>,
    /// The pause before the next try to connect. Zero while all is well.
    backoff: Duration,
}

struct Connections {
    commands: MultiplexedConnection,
    /// `None` if this user may not use the channel.
    subscription: Option<PubSub>,
}

/// Returns after the first try to connect. The keeper stops when its handle is dropped.
pub async fn start(
    address: Address,
    watchers: Arc<Watchers>,
) -> (Arc<LinkState>, AbortOnDropHandle<()>) {
    let first = connect(&address).await;
    let state = Arc::new(LinkState {
        commands: Mutex::new(first.as_ref().ok().map(|first| first.commands.clone())),
        check_now: Notify::new(),
        log: ErrorLog::new(&address),
        memory: Mutex::default(),
    });
    let keeper = Keeper { address, state: Arc::clone(&state), watchers, backoff: Duration::ZERO };
    (state, AbortOnDropHandle::new(tokio::spawn(keeper.run(first))))
}

/// Fails as a commit would.
pub async fn probe(commands: &mut MultiplexedConnection) -> RedisResult<Probe> {
    let (announces, used, most) =
        PROBE.key(&keys::PROBES).arg(keys::CHANNEL).invoke_async(commands).await?;
    Ok(Probe { announces, memory: (most > 0).then_some(Memory { used, most }) })
}

/// Whether Valkey itself said no, which shows that the connection works.
pub fn is_refusal(error: &RedisError) -> bool {
    matches!(error.kind(), ErrorKind::Server(_) | ErrorKind::Extension)
}

impl Keeper {
    async fn run(mut self, mut next: RedisResult<Connections>) {
        loop {
            next = match next {
                Ok(connections) => self.maintain(connections).await,
                Err(error) => {
                    *self.state.commands.lock() = None;
                    self.state.log.report("cannot use the store; retrying", &describe(&error));
                    sleep(self.back_off()).await;
                    connect(&self.address).await
                }
            };
        }
    }

    /// Uses these connections until they fail, or until there are better ones.
    async fn maintain(&mut self, connections: Connections) -> RedisResult<Connections> {
        let Connections { commands, subscription } = connections;
        *self.state.commands.lock() = Some(commands.clone());
        tracing::info!(store = %self.address, "connected to the store");
        if subscription.is_none() {
            let channel = keys::CHANNEL;
            tracing::warn!(channel, "this user may not subscribe, so watched games are polled");
        }
        let (pings, messages) = subscription.map(PubSub::split).unzip();
        let watchers = Arc::clone(&self.watchers);
        // They may have missed changes.
        watchers.reload_all();
        tokio::select! {
            better = self.heartbeat(commands, pings) => better,
            () = relay(messages, &watchers) => {
                Err(io::Error::other("the connection was closed").into())
            }
        }
    }

    async fn heartbeat(
        &mut self,
        mut commands: MultiplexedConnection,
        mut pings: Option<PubSubSink>,
    ) -> RedisResult<Connections> {
        let mut redial_at = Instant::now();
        loop {
            let probed = answer(probe(&mut commands)).await?;
            if let Some(pings) = &mut pings {
                // Any answer will do: a server that cannot write to its disk refuses even a ping.
                answer(pings.ping::<Value>()).await?.ok();
            }
            if pings.is_none() || probed.as_ref().is_ok_and(|probe| !probe.announces) {
                self.watchers.reload_all();
            }
            match probed {
                Ok(probe) => {
                    *self.state.memory.lock() = probe.memory;
                    self.recover();
                }
                Err(refusal) if Instant::now() >= redial_at => {
                    self.state.log.report("the store refuses writes", &describe(&refusal));
                    redial_at = Instant::now() + self.back_off();
                    // After a failover the address leads to a new primary. Until then reads go on here.
                    if let Ok(better) = connect_to_writable(&self.address).await {
                        return Ok(better);
                    }
                }
                Err(_) => {}
            }
            timeout(HEARTBEAT, self.state.check_now.notified()).await.ok();
        }
    }

    fn back_off(&mut self) -> Duration {
        self.backoff = (2 * self.backoff).clamp(SHORTEST_BACKOFF, LONGEST_BACKOFF);
        self.backoff
    }

    fn recover(&mut self) {
        if !std::mem::take(&mut self.backoff).is_zero() {
            self.state.log.recovered();
        }
    }
}

/// Passes the changes that any replica makes to the watchers on this one, until the messages end.
async fn relay(messages: Option<PubSubStream>, watchers: &Watchers) {
    let Some(mut messages) = messages else { return future::pending().await };
    while let Some(message) = messages.next().await {
        if let Some((id, rest)) =
            message.get_payload_bytes().split_at_checked(uuid::fmt::Hyphenated::LENGTH)
            && let Ok(id) = Uuid::try_parse_ascii(id)
        {
            let notice = match Uuid::try_parse_ascii(rest) {
                Ok(about) => Notice::Told(about),
                Err(_) if rest.is_empty() => Notice::Reload,
                Err(_) => Notice::Saved(Bytes::copy_from_slice(rest)),
            };
            watchers.notify(id, notice);
        }
    }
}

async fn connect(address: &Address) -> RedisResult<Connections> {
    Ok(Connections { commands: dial(address).await?, subscription: subscribe(address).await? })
}

async fn connect_to_writable(address: &Address) -> RedisResult<Connections> {
    let mut commands = dial(address).await?;
    probe(&mut commands).await?;
    Ok(Connections { commands, subscription: subscribe(address).await? })
}

async fn dial(address: &Address) -> RedisResult<MultiplexedConnection> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(Some(TIMEOUT))
        .set_response_timeout(Some(TIMEOUT));
    address.0.get_multiplexed_async_connection_with_config(&config).await
}

async fn subscribe(address: &Address) -> RedisResult<Option<PubSub>> {
    let subscribing = async {
        let mut subscription = address.0.get_async_pubsub().await?;
        subscription.subscribe(keys::CHANNEL).await.map(|()| subscription)
    };
    match answer(subscribing).await? {
        Err(refusal) if refusal.code() == Some("NOPERM") => Ok(None),
        subscribed => subscribed.map(Some),
    }
}

/// Valkey's answer, which may be a refusal. The outer error means that none came.
async fn answer<T>(request: impl Future<Output = RedisResult<T>>) -> RedisResult<RedisResult<T>> {
    match timeout(TIMEOUT, request).await.map_err(io::Error::from)? {
        Err(error) if !is_refusal(&error) => Err(error),
        answer => Ok(answer),
    }
}

/// Never with the password.
fn describe(error: &RedisError) -> String {
    let (Some(code), detail) = (error.code(), error.detail().unwrap_or_default()) else {
        return error.to_string();
    };
    // A server that does not know the command repeats its arguments, the password among them.
    if error.kind() == ErrorKind::AuthenticationFailed || detail.contains("with args beginning") {
        return format!("{code}: the user name or password in the store's URL was not accepted");
    }
    match code {
        "NOAUTH" => format!("{code}: the store needs a password, and its URL has none"),
        "CROSSSLOT" | "MOVED" | "CLUSTERDOWN" => {
            format!("{code}: the store is a cluster, and only a single primary will do")
        }
        _ => format!("{code}: {detail}"),
    }
}
