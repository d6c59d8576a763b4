//! Who on this replica watches which record, by its id.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::broadcast;
use uuid::Uuid;

use super::{Batch, Change};

/// How many changes a watcher may fall behind before it skips to the present.
const BACKLOG: usize = 8;

/// A channel for each record that is being watched, and none for the rest.
#[derive(Default)]
pub struct Watchers {
    channels: Mutex<HashMap<Uuid, broadcast::Sender<Notice>>>,
    count: AtomicUsize,
}

/// A change may be told twice, or after a later one.
#[derive(Clone, Debug)]
pub enum Notice {
    Saved(Bytes),
    /// The id in a [`Change::Tell`].
    Told(Uuid),
    /// The record was deleted, or changes were missed.
    Reload,
}

pub struct Subscription {
    id: Uuid,
    notices: broadcast::Receiver<Notice>,
    watchers: Arc<Watchers>,
}

impl Watchers {
    pub fn subscribe(self: &Arc<Self>, id: Uuid) -> Subscription {
        self.count.fetch_add(1, SeqCst);
        let notices = self
            .channels
            .lock()
            .entry(id)
            .or_insert_with(|| broadcast::Sender::new(BACKLOG))
            .subscribe();
        Subscription { id, notices, watchers: Arc::clone(self) }
    }

    pub fn count(&self) -> usize {
        self.count.load(SeqCst)
    }

    /// Call once all of `batch` can be read.
    pub(super) fn announce(&self, batch: Batch) {
        for change in batch.changes {
            match change {
                Change::Write { key, record, .. } => {
                    self.notify(
                        key.id,
                        record.map_or(Notice::Reload, |it| Notice::Saved(it.value)),
                    );
                }
                Change::Tell { watchers_of, about } => {
                    self.notify(watchers_of, Notice::Told(about))
                }
                Change::Keep { .. } | Change::Insert { .. } | Change::Remove { .. } => {}
            }
        }
    }

    pub(super) fn notify(&self, id: Uuid, notice: Notice) {
        if self.count() > 0
            && let Some(channel) = self.channels.lock().get(&id)
        {
            channel.send(notice).ok();
        }
    }

    pub fn reload_all(&self) {
        for channel in self.channels.lock().values() {
            channel.send(Notice::Reload).ok();
        }
    }
}

impl Subscription {
    pub async fn next(&mut self) -> Notice {
        self.notices.recv().await.unwrap_or(Notice::Reload)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = self.watchers.channels.lock();
        // Leave under the lock, or two watchers that go at once would each see the other stay.
        self.notices = broadcast::channel(1).1;
        if channels.get(&self.id).is_some_and(|channel| channel.receiver_count() == 0) {
            channels.remove(&self.id);
        }
        self.watchers.count.fetch_sub(1, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_channel_goes_with_the_last_watcher() {
        let (watchers, id) = (Arc::<Watchers>::default(), Uuid::nil());
        let (first, second) = (watchers.subscribe(id), watchers.subscribe(id));
        drop(first);
        assert!(watchers.channels.lock().contains_key(&id));
        drop(second);
        assert_eq!((watchers.channels.lock().len(), watchers.count()), (0, 0));
    }
}
