//! Says what is wrong with the store, without flooding the log or showing a password.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use redis::{ErrorKind, RedisError};
use tokio::time::Instant;

use super::Address;

const REMINDER: Duration = Duration::from_secs(60);

/// Logs each distinct error at once, and then once a minute for as long as it lasts.
pub struct ErrorLog {
    store: String,
    logged_at: Mutex<HashMap<String, Instant>>,
}

impl ErrorLog {
    pub fn new(address: &Address) -> Self {
        Self { store: address.to_string(), logged_at: Mutex::default() }
    }

    pub fn report(&self, message: &str, error: &str) {
        let mut logged_at = self.logged_at.lock();
        logged_at.retain(|_, time| time.elapsed() < REMINDER);
        logged_at.entry(error.into()).or_insert_with(|| {
            tracing::error!(store = self.store, error, "{message}");
            Instant::now()
        });
    }

    /// Whatever goes wrong after this is news again.
    pub fn recovered(&self) {
        self.logged_at.lock().clear();
        tracing::info!(store = self.store, "the store works again");
    }
}

pub fn describe(error: &RedisError) -> String {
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
