//! Says what is wrong with the store, without flooding the log.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

const REMINDER: Duration = Duration::from_secs(60);

/// Logs each distinct error at once, and then once a minute for as long as it lasts.
#[derive(Default)]
pub struct ErrorLog {
    store: Option<String>,
    logged_at: Mutex<HashMap<String, Instant>>,
}

impl ErrorLog {
    pub fn new(store: impl ToString) -> Self {
        Self { store: Some(store.to_string()), logged_at: Mutex::default() }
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
