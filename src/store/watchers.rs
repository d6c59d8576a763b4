use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use parking_lot::Mutex;
use tokio::sync::broadcast;
use uuid::Uuid;

use super::Stored;

/// How many changes a watcher may fall behind before it skips to the present.
const BACKLOG: usize = 8;

/// A channel for each game that is being watched, and none for the rest.
#[derive(Default)]
pub struct Watchers {
    channels: Mutex<HashMap<Uuid, broadcast::Sender<Notice>>>,
    count: AtomicUsize,
}

#[derive(Clone, Debug)]
pub enum Notice {
    /// Notices can come twice or out of order, so compare versions.
    Changed(Arc<Stored>),
    /// The game was deleted, or changes were missed.
    Reload,
}

pub struct Watch {
    id: Uuid,
    notices: broadcast::Receiver<Notice>,
    watchers: Arc<Watchers>,
}

impl Watchers {
    pub fn watch(self: &Arc<Self>, id: Uuid) -> Watch {
        self.count.fetch_add(1, SeqCst);
        let notices = self
            .channels
            .lock()
            .entry(id)
            .or_insert_with(|| broadcast::Sender::new(BACKLOG))
            .subscribe();
        Watch { id, notices, watchers: Arc::clone(self) }
    }

    pub fn count(&self) -> usize {
        self.count.load(SeqCst)
    }

    pub fn is_watched(&self, id: Uuid) -> bool {
        self.count() > 0 && self.channels.lock().contains_key(&id)
    }

    pub fn notify(&self, id: Uuid, notice: impl FnOnce() -> Notice) {
        if self.count() > 0
            && let Some(channel) = self.channels.lock().get(&id)
        {
            channel.send(notice()).ok();
        }
    }

    pub fn reload_all(&self) {
        for channel in self.channels.lock().values() {
            channel.send(Notice::Reload).ok();
        }
    }
}

impl Watch {
    pub async fn next(&mut self) -> Notice {
        self.notices.recv().await.unwrap_or(Notice::Reload)
    }
}

impl Drop for Watch {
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
        let (first, second) = (watchers.watch(id), watchers.watch(id));
        drop(first);
        assert!(watchers.is_watched(id));
        drop(second);
        assert_eq!((watchers.channels.lock().len(), watchers.count()), (0, 0));
    }
}
