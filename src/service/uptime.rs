//! When no server could take a move. Servers show that they can by saving the time every second.

use std::{ops::Range, time::Duration};

use game::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;
use uuid::Uuid;

use super::now;
use crate::store::{Change, Key, Kind, Record, Store, StoreError};

const KEY: Key = Kind::Uptime.key(Uuid::nil());
const BEAT: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(250);
/// A longer time without a beat is an outage.
const LONGEST_GAP: Duration = Duration::from_secs(2);
/// A game's record takes in those that it has met at its next change.
const MAX_OUTAGES: usize = 256;
/// Any game that outlasts this has no clock worth minding.
const LIFETIME: Duration = Duration::from_hours(365 * 24);

/// Times are milliseconds since 1970.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Uptime {
    last_beat: Option<u64>,
    outages: Vec<(u64, u64)>,
}

impl Uptime {
    pub async fn load(store: &dyn Store) -> Result<Self, StoreError> {
        Ok(Self::read(store.get(KEY, now()).await?.as_deref()))
    }

    /// Oldest first. The last may not be over.
    pub fn outages(&self, now: Timestamp) -> impl Iterator<Item = Range<Timestamp>> {
        let past = self.outages.iter().map(|&(start, end)| Timestamp(start)..Timestamp(end));
        past.chain(self.present_outage(now))
    }

    /// One that cannot be read is begun afresh, so that it never stops a game.
    fn read(record: Option<&[u8]>) -> Self {
        record.and_then(|record| serde_json::from_slice(record).ok()).unwrap_or_default()
    }

    fn present_outage(&self, now: Timestamp) -> Option<Range<Timestamp>> {
        let last_beat = Timestamp(self.last_beat?);
        (now.since(last_beat) > LONGEST_GAP).then_some(last_beat..now)
    }

    fn beat(&mut self, now: Timestamp) {
        self.outages.extend(self.present_outage(now).map(|outage| (outage.start.0, outage.end.0)));
        self.outages.drain(..self.outages.len().saturating_sub(MAX_OUTAGES));
        self.last_beat = Some(now.0);
    }
}

/// Beats for ever.
pub async fn record(store: &dyn Store) {
    let mut last_outage = None;
    loop {
        let Ok(uptime) = beat(store).await else {
            sleep(RETRY).await;
            continue;
        };
        if last_outage != uptime.outages.last().copied() {
            last_outage = uptime.outages.last().copied();
            // The clocks that they show have been running.
            store.watchers().reload_all();
        }
        sleep(BEAT).await;
    }
}

async fn beat(store: &dyn Store) -> Result<Uptime, StoreError> {
    let expected = store.get(KEY, now()).await?;
    let (mut uptime, now) = (Uptime::read(expected.as_deref()), now());
    // Another replica's beat will do, if it is recent.
    if uptime.last_beat.is_none_or(|last| now.since(Timestamp(last)) >= BEAT / 2) {
        uptime.beat(now);
        let value = serde_json::to_vec(&uptime).expect("it holds only numbers").into();
        let record = Some(Record { value, expires_at: now.plus(LIFETIME), is_active: true });
        store.commit([Change::Write { key: KEY, expected, record }].into(), now).await?;
    }
    Ok(uptime)
}
