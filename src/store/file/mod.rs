//! The store in one SQLite file, with the active records also in memory.

mod database;
mod open;
mod writer;

use std::{path::Path, sync::Arc, time::Duration};

use async_trait::async_trait;
use bytes::Bytes;
use game::Timestamp;
pub use open::{OpenError, back_up};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use self::{
    database::Database,
    writer::{Shared, Task, Writer},
};
use super::{Batch, Capacity, Key, Member, Rank, Store, StoreError, Usage, Watchers};

/// The longest wait for a disk that has stopped answering.
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct FileStore {
    tasks: mpsc::Sender<Task>,
    shared: Arc<Shared>,
}

impl FileStore {
    /// Creates the file if there is none. One that cannot serve is left as it was.
    pub fn open(path: &Path, capacity: Capacity) -> Result<Self, OpenError> {
        let (tasks, shared) = Writer::start(path, open::for_serving(path)?, capacity)?;
        Ok(Self { tasks, shared })
    }

    async fn ask<T>(
        &self,
        task: impl FnOnce(oneshot::Sender<Result<T, StoreError>>) -> Task,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        let exchange = async {
            self.tasks.send(task(reply)).await.ok()?;
            answer.await.ok()
        };
        timeout(TIMEOUT, exchange).await.ok().flatten().ok_or(StoreError::Unavailable)?
    }

    /// Between two commits, so that it sees only what is on disk.
    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Writer) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.ask(|reply| Task::Run(Box::new(|writer| drop(reply.send(work(writer)))))).await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.run(|writer| writer.read(query)).await
    }
}

#[async_trait]
impl Store for FileStore {
    async fn get(&self, key: Key, now: Timestamp) -> Result<Option<Bytes>, StoreError> {
        match self.shared.active.get(key, now) {
            None => self.read(move |database| database.value(key, now)).await,
            found => Ok(found),
        }
    }

    async fn expiry(&self, key: Key, now: Timestamp) -> Result<Option<Timestamp>, StoreError> {
        self.read(move |database| database.expiry(key, now)).await
    }

    async fn members(
        &self,
        index: &str,
        below: Rank,
        most: usize,
        now: Timestamp,
    ) -> Result<Vec<Member>, StoreError> {
        let index = index.to_owned();
        self.read(move |database| database.members(&index, below, most, now)).await
    }

    async fn commit(&self, batch: Batch, now: Timestamp) -> Result<(), StoreError> {
        self.ask(|reply| Task::Commit(writer::Commit { batch, now, reply })).await
    }

    async fn sweep(&self, now: Timestamp) {
        for _ in self.shared.active.sweep(now) {
            tokio::task::yield_now().await;
        }
        while self.run(move |writer| writer.sweep(now)).await == Ok(true) {}
    }

    async fn check(&self) -> Result<(), StoreError> {
        self.run(|writer| writer.last_commit).await
    }

    async fn close(&self) {
        self.ask(Task::Close).await.ok();
    }

    fn usage(&self) -> Option<Usage> {
        Some(*self.shared.usage.lock())
    }

    fn is_lasting(&self) -> bool {
        true
    }

    fn watchers(&self) -> &Arc<Watchers> {
        &self.shared.watchers
    }
}
