//! The one thread that uses the file. Batches that arrive while it waits for the disk share the
//! next commit.

use std::{path::Path, sync::Arc, thread, time::Duration};

use game::Timestamp;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::{Database, OpenError};
use crate::store::{
    Batch, Capacity, Change, StoreError, Usage, Watchers, error_log::ErrorLog, tables::Tables,
};

/// The most tasks that wait, and so the most that share a commit.
const QUEUE: usize = 1024;
/// How long an active record stays in memory after its last change.
const ACTIVE_TIME: Duration = Duration::from_mins(2);

pub enum Task {
    Commit(Commit),
    Run(Box<dyn FnOnce(&Writer) + Send>),
    Close(oneshot::Sender<Result<(), StoreError>>),
}

pub struct Commit {
    pub batch: Batch,
    pub now: Timestamp,
    pub reply: oneshot::Sender<Result<(), StoreError>>,
}

/// What others may look at. Only the writer changes it, and only once the disk has the change.
pub struct Shared {
    pub active: Tables,
    pub usage: Mutex<Usage>,
    pub watchers: Arc<Watchers>,
}

pub struct Writer {
    database: Database,
    capacity: Capacity,
    shared: Arc<Shared>,
    log: ErrorLog,
    pub last_commit: Result<(), StoreError>,
}

impl Writer {
    /// The thread ends when it is told to, or when nobody can give it a task any more.
    pub fn start(
        path: &Path,
        database: Database,
        capacity: Capacity,
    ) -> Result<(mpsc::Sender<Task>, Arc<Shared>), OpenError> {
        let usage = Mutex::new(database.usage()?);
        let shared =
            Arc::new(Shared { active: Tables::default(), usage, watchers: Arc::default() });
        let log = ErrorLog::new(path.display());
        let writer =
            Self { database, capacity, shared: Arc::clone(&shared), log, last_commit: Ok(()) };
        let (tasks, queue) = mpsc::channel(QUEUE);
        thread::Builder::new().name("store".into()).spawn(|| writer.run(queue))?;
        Ok((tasks, shared))
    }

    pub fn read<T>(
        &self,
        query: impl FnOnce(&Database) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        query(&self.database).map_err(|error| {
            self.log.report("cannot read the store", &error.to_string());
            StoreError::Unavailable
        })
    }

    /// Says whether there may be more to sweep.
    pub fn sweep(&self, now: Timestamp) -> Result<bool, StoreError> {
        self.transact(|usage| self.database.sweep(now, usage))
    }

    fn run(mut self, mut queue: mpsc::Receiver<Task>) {
        let (mut tasks, mut closer) = (Vec::new(), None);
        while closer.is_none() && queue.blocking_recv_many(&mut tasks, QUEUE) > 0 {
            let mut commits = Vec::new();
            for task in tasks.drain(..) {
                match task {
                    Task::Commit(commit) => commits.push(commit),
                    Task::Run(run) => run(&self),
                    Task::Close(reply) => closer = Some(reply),
                }
            }
            if !commits.is_empty() {
                self.commit(commits);
            }
        }
        // Closing moves the write-ahead log into the file, which is then whole by itself.
        drop(self);
        closer.map(|reply| reply.send(Ok(())));
    }

    fn commit(&mut self, commits: Vec<Commit>) {
        let outcomes =
            self.transact(|usage| commits.iter().map(|commit| self.stage(commit, usage)).collect());
        if self.last_commit.is_err() && outcomes.is_ok() {
            self.log.recovered();
        }
        self.last_commit = outcomes.as_ref().map(drop).map_err(|&error| error);
        let outcomes = outcomes.unwrap_or_else(|error| vec![Err(error); commits.len()]);
        for (Commit { batch, now, reply }, outcome) in commits.into_iter().zip(outcomes) {
            if outcome.is_ok() {
                self.publish(batch, now);
            }
            reply.send(outcome).ok();
        }
    }

    /// The inner error is this batch's alone, and leaves the transaction as it was.
    fn stage(
        &self,
        Commit { batch, now, .. }: &Commit,
        usage: &mut Usage,
    ) -> rusqlite::Result<Result<(), StoreError>> {
        for change in &batch.changes {
            if let Some(obstacle) = self.database.obstacle_to(change, *now)? {
                return Ok(Err(obstacle));
            }
        }
        if let Err(full) = batch.check_room(*usage, self.capacity) {
            return Ok(Err(full));
        }
        batch.changes.iter().try_for_each(|change| self.database.apply(change, usage)).map(Ok)
    }

    fn publish(&self, batch: Batch, now: Timestamp) {
        for change in &batch.changes {
            if let Change::Write { key, record, .. } = change {
                let (active, until) =
                    (record.as_ref().filter(|it| it.is_active), now.plus(ACTIVE_TIME));
                self.shared
                    .active
                    .replace(*key, active.map(|it| (&*it.value, it.expires_at.min(until))));
            }
        }
        self.shared.watchers.announce(batch);
    }

    fn transact<T>(
        &self,
        work: impl FnOnce(&mut Usage) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let before = *self.shared.usage.lock();
        let (outcome, usage) = self.database.transact(before, work).map_err(|error| {
            self.log.report("cannot write to the store", &error.to_string());
            StoreError::Refused
        })?;
        *self.shared.usage.lock() = usage;
        Ok(outcome)
    }
}
