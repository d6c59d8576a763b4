//! The two connections to Valkey, and the task that keeps them alive.

use std::{sync::Arc, time::Duration};

use futures_util::StreamExt;
use parking_lot::Mutex;
use redis::{
    AsyncConnectionConfig, Cmd, FromRedisValue, RedisError, RedisResult, ScriptInvocation,
    aio::{MultiplexedConnection, PubSub},
};
use tokio::{
    sync::{Notify, mpsc, oneshot},
    time::{sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;

use super::Address;
use crate::store::StoreError;

/// The longest wait for a connection or an answer.
const PATIENCE: Duration = Duration::from_secs(2);
const HEARTBEAT: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(100);

/// While Valkey is away there is no connection, and so every request fails at once.
pub struct Link {
    shared: Arc<Shared>,
    _keeper: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Shared {
    commands: Mutex<Option<MultiplexedConnection>>,
    broken: Notify,
}

pub enum News {
    Message(String),
    /// The subscription is new, so messages may have been missed.
    Connected,
}

impl Link {
    /// Returns after the first try to connect, whatever came of it.
    pub async fn start(address: Address, channel: &'static str) -> (Self, mpsc::Receiver<News>) {
        let shared = Arc::<Shared>::default();
        let (news, receiver) = mpsc::channel(256);
        let (tried, first_try) = oneshot::channel();
        let keeper = tokio::spawn(keep(address, channel, Arc::clone(&shared), news, tried));
        first_try.await.ok();
        (Self { shared, _keeper: AbortOnDropHandle::new(keeper) }, receiver)
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        command.query_async(&mut self.connection()?).await.map_err(|error| self.failure(&error))
    }

    pub async fn invoke<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> Result<T, StoreError> {
        script.invoke_async(&mut self.connection()?).await.map_err(|error| self.failure(&error))
    }

    fn connection(&self) -> Result<MultiplexedConnection, StoreError> {
        self.shared.commands.lock().clone().ok_or(StoreError::Unavailable)
    }

    fn failure(&self, error: &RedisError) -> StoreError {
        // Before Redis 7, a script's error has the code only in its text.
        if error.code() == Some("OOM")
            || error.detail().is_some_and(|detail| detail.contains("OOM command"))
        {
            return StoreError::Full;
        }
        if error.code() == Some("WRONGTYPE") {
            return StoreError::unreadable(error);
        }
        tracing::warn!(%error, "a store command failed");
        // After a failover the address may lead to a new primary, so even a refusal reconnects.
        self.shared.broken.notify_waiters();
        StoreError::Unavailable
    }
}

async fn keep(
    address: Address,
    channel: &str,
    shared: Arc<Shared>,
    news: mpsc::Sender<News>,
    tried: oneshot::Sender<()>,
) {
    let mut tried = Some(tried);
    let mut is_reported = false;
    loop {
        let error = match within_patience(connect(&address, channel)).await {
            Ok((commands, subscription)) => {
                *shared.commands.lock() = Some(commands);
                tracing::info!(store = %address, "connected to the store");
                drop(tried.take());
                is_reported = false;
                let error = listen(subscription, &shared, &news).await;
                *shared.commands.lock() = None;
                error
            }
            Err(error) => error,
        };
        if !std::mem::replace(&mut is_reported, true) {
            tracing::error!(store = %address, %error, "the store is unreachable; retrying");
        }
        drop(tried.take());
        sleep(RETRY).await;
    }
}

async fn connect(address: &Address, channel: &str) -> RedisResult<(MultiplexedConnection, PubSub)> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(Some(PATIENCE))
        .set_response_timeout(Some(PATIENCE));
    let mut commands = address.0.get_multiplexed_async_connection_with_config(&config).await?;
    // A server that is still loading its data accepts connections, but not this.
    redis::cmd("EXISTS").arg(channel).exec_async(&mut commands).await?;
    let mut subscription = address.0.get_async_pubsub().await?;
    subscription.subscribe(channel).await?;
    Ok((commands, subscription))
}

/// Passes messages on until the link fails.
async fn listen(subscription: PubSub, shared: &Shared, news: &mpsc::Sender<News>) -> RedisError {
    let (mut sink, mut messages) = subscription.split();
    let forward = async {
        news.send(News::Connected).await.ok();
        while let Some(message) = messages.next().await {
            news.send(News::Message(message.get_payload().unwrap_or_default())).await.ok();
        }
    };
    let heartbeat = async {
        loop {
            sleep(HEARTBEAT).await;
            if let Err(error) = within_patience(sink.ping::<()>()).await {
                return error;
            }
        }
    };
    tokio::select! {
        error = heartbeat => error,
        () = forward => std::io::Error::other("the connection was closed").into(),
        () = shared.broken.notified() => std::io::Error::other("a command failed").into(),
    }
}

async fn within_patience<T>(work: impl Future<Output = RedisResult<T>>) -> RedisResult<T> {
    timeout(PATIENCE, work).await.map_err(std::io::Error::from)?
}
