//! Commands to Valkey, over whichever connection the keeper has made.

use std::sync::Arc;

use redis::{Cmd, FromRedisValue, RedisError, ScriptInvocation, aio::MultiplexedConnection};
use tokio_util::task::AbortOnDropHandle;

use super::{
    Address,
    keeper::{self, LinkState, Memory},
};
use crate::store::{StoreError, watchers::Watchers};

/// While Valkey is away there is no connection, and so every request fails at once.
pub struct Link {
    state: Arc<LinkState>,
    _keeper: AbortOnDropHandle<()>,
}

impl Link {
    /// Returns after the first try to connect, whatever came of it.
    pub async fn start(address: Address, watchers: Arc<Watchers>) -> Self {
        let (state, keeper) = keeper::start(address, watchers).await;
        Self { state, _keeper: keeper }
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

    /// Whether a change could be saved. A full store passes, since its games go on.
    pub async fn check(&self) -> Result<(), StoreError> {
        let probed = keeper::probe(&mut self.connection()?).await;
        // The keeper runs the same probe, and logs why it fails.
        probed.map(drop).map_err(|error| classify(&error))
    }

    /// As of the last heartbeat.
    pub fn memory(&self) -> Option<Memory> {
        *self.state.memory.lock()
    }

    fn connection(&self) -> Result<MultiplexedConnection, StoreError> {
        self.state.commands.lock().clone().ok_or(StoreError::Unavailable)
    }

    fn failure(&self, error: &RedisError) -> StoreError {
        let failure = classify(error);
        match failure {
            StoreError::Unavailable => self.state.check_now.notify_one(),
            // The rest of its text may hold a game's id.
            StoreError::Refused => {
                self.state.log.report("the store refused a command", error.code().unwrap_or("ERR"));
            }
            _ => {}
        }
        failure
    }
}

fn classify(error: &RedisError) -> StoreError {
    // Before Redis 7, a script's error has the code only in its text.
    let says = |code| error.to_string().contains(code);
    match error.code() {
        Some("OOM") => StoreError::Full,
        Some("ERR") if says("OOM command") => StoreError::Full,
        Some("WRONGTYPE") => StoreError::Foreign,
        _ if keeper::is_refusal(error) => StoreError::Refused,
        _ => StoreError::Unavailable,
    }
}
