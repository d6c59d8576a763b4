//! Searches, proofs and repairs: off the request threads, and only so many at once.

use std::{sync::Arc, time::Duration};

use tokio::{sync::Semaphore, task, time::timeout};

use super::problem::{Code, Problem};

const QUEUE_PER_WORKER: usize = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(1);

pub struct Jobs {
    workers: Arc<Semaphore>,
    queue: Semaphore,
    size: usize,
}

impl Jobs {
    pub fn new(size: usize) -> Self {
        Self {
            workers: Arc::new(Semaphore::new(size)),
            queue: Semaphore::new(size * QUEUE_PER_WORKER),
            size,
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let busy = || {
            Code::Busy.because("Too many searches and proofs are running. Nothing has changed; try again in a moment.")
        };
        let place = self.queue.try_acquire().map_err(|_| busy())?;
        let Ok(Ok(worker)) = timeout(LONGEST_WAIT, Arc::clone(&self.workers).acquire_owned()).await
        else {
            return Err(busy());
        };
        drop(place);
        // The job holds the worker itself, since it runs on even if the client hangs up.
        let running = task::spawn_blocking(move || {
            let _worker = worker;
            job()
        });
        running.await.map_err(Problem::internal)
    }

    /// Runs `job` right here if it is too quick to be worth a worker.
    pub async fn run_unless<T: Send + 'static>(
        &self,
        is_quick: bool,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        // Boxed, so that the quick path carries no room for the slow one.
        if is_quick { Ok(job()) } else { Box::pin(self.run(job)).await }
    }

    pub fn running(&self) -> usize {
        self.size - self.workers.available_permits()
    }
}
