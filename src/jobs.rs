//! Searches, proofs and repairs: off the request threads, only so many at once, and in turn.

use std::{future, panic::resume_unwind, sync::Arc, time::Duration};

use engine::{Engine, StopSignal};
use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, watch},
    task,
    time::{Instant, sleep_until, timeout},
};
use tokio_util::sync::CancellationToken;

const QUEUE_PER_WORKER: usize = 128;
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// The most that a search takes while another job waits.
const LONGEST_SHARE: Duration = Duration::from_millis(100);
/// A search that has waited this long is held to the longest share, even if the queue is now empty.
const LONG_WAIT: Duration = Duration::from_millis(400);
/// What each worker divides among the jobs that wait.
const ROUND: Duration = Duration::from_millis(250);

pub struct Jobs {
    size: usize,
    workers: Arc<Semaphore>,
    /// One for each idle worker, so that searches side by side never share a table.
    engines: Arc<Mutex<Vec<Engine>>>,
    /// The jobs that wait for a worker.
    waiting: watch::Sender<usize>,
    /// The jobs that have been accepted and have not finished.
    accepted: Semaphore,
    /// For jobs that are slow and cannot be cut short.
    slow_lane: Semaphore,
    closing: CancellationToken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many searches and proofs are waiting")]
pub struct Busy;

impl Jobs {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            workers: Arc::new(Semaphore::new(size)),
            engines: Arc::default(),
            waiting: watch::Sender::new(0),
            accepted: Semaphore::new(size * QUEUE_PER_WORKER),
            slow_lane: Semaphore::new(size.div_ceil(2)),
            closing: CancellationToken::new(),
        }
    }

    /// Runs a job that ends soon by itself.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        self.search(|_, _| job()).await
    }

    /// Such jobs take half the workers at most, and queue apart, so that short ones get past them.
    pub async fn run_slow<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let _lane = timeout(LONGEST_WAIT, self.slow_lane.acquire()).await.map_err(|_| Busy)?;
        self.run(job).await
    }

    /// Runs a job that is told to stop once it has had its share while others wait, when the server
    /// closes, or when nobody waits for its result any more.
    pub async fn search<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Engine, &StopSignal) -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let _accepted = self.accepted.try_acquire().map_err(|_| Busy)?;
        let asked = Instant::now();
        let worker = self.worker().await?;
        let (engines, signal) = (Arc::clone(&self.engines), StopSignal::default());
        let stop = OnDrop(|| signal.stop());
        let signal = signal.clone();
        // The job holds the worker itself, since it runs on if the client hangs up.
        let mut running = task::spawn_blocking(move || {
            let _worker = worker;
            let mut engine = engines.lock().pop().unwrap_or_default();
            let result = job(&mut engine, &signal);
            engines.lock().push(engine);
            result
        });
        let result = tokio::select! {
            result = &mut running => result,
            _ = self.closing.run_until_cancelled(self.share_is_over(asked.elapsed())) => {
                drop(stop);
                running.await
            }
        };
        result.map_err(|error| error.try_into_panic().map_or(Busy, |panic| resume_unwind(panic)))
    }

    /// Runs `job` right here if it is too quick to be worth a worker.
    pub async fn search_unless<T: Send + 'static>(
        &self,
        is_quick: bool,
        job: impl FnOnce(&mut Engine, &StopSignal) -> T + Send + 'static,
    ) -> Result<T, Busy> {
        if is_quick {
            return Ok(job(&mut Engine::default(), &StopSignal::default()));
        }
        // Boxed, so that the quick path carries no room for the slow one.
        Box::pin(self.search(job)).await
    }

    /// Makes every search, now or later, answer at once.
    pub fn close(&self) {
        self.closing.cancel();
    }

    pub fn running(&self) -> usize {
        self.size - self.workers.available_permits()
    }

    pub fn waiting(&self) -> usize {
        *self.waiting.borrow()
    }

    async fn worker(&self) -> Result<OwnedSemaphorePermit, Busy> {
        if let Ok(worker) = Arc::clone(&self.workers).try_acquire_owned() {
            return Ok(worker);
        }
        self.waiting.send_modify(|waiting| *waiting += 1);
        let _waiting = OnDrop(|| self.waiting.send_modify(|waiting| *waiting -= 1));
        let worker = timeout(LONGEST_WAIT, Arc::clone(&self.workers).acquire_owned()).await;
        worker.ok().and_then(Result::ok).ok_or(Busy)
    }

    async fn share_is_over(&self, waited: Duration) {
        let (began, mut queue) = (Instant::now(), self.waiting.subscribe());
        loop {
            let waiting = (*queue.borrow_and_update() as u32).max(u32::from(waited >= LONG_WAIT));
            let share = async {
                match (ROUND * self.size as u32).checked_div(waiting) {
                    Some(share) => sleep_until(began + share.min(LONGEST_SHARE)).await,
                    None => future::pending().await,
                }
            };
            tokio::select! {
                () = share => return,
                _ = queue.changed() => {}
            }
        }
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, thread};

    use futures_util::{FutureExt, future::join_all};
    use tokio::time::advance;

    use super::*;

    /// A search that ends only when it is told to, and says whether it was.
    fn endless(_: &mut Engine, stop: &StopSignal) -> bool {
        (0..60_000).any(|_| {
            thread::sleep(Duration::from_millis(1));
            stop.is_stopped()
        })
    }

    #[tokio::test(start_paused = true)]
    async fn a_search_runs_on_until_another_job_has_to_wait_for_it() {
        let jobs = Jobs::new(1);
        let (handle, signal) = tokio::sync::oneshot::channel();
        let mut search = pin!(jobs.search(|engine, stop| {
            handle.send(stop.clone()).ok();
            endless(engine, stop)
        }));
        assert!((&mut search).now_or_never().is_none());
        let signal = signal.await.unwrap();
        advance(Duration::from_secs(5)).await;
        assert!((&mut search).now_or_never().is_none() && !signal.is_stopped());

        assert_eq!(tokio::join!(search, jobs.run(|| 7)), (Ok(true), Ok(7)));
        assert_eq!((jobs.running(), jobs.waiting()), (0, 0));
    }

    #[tokio::test(start_paused = true)]
    async fn a_share_shrinks_as_the_queue_grows() {
        let jobs = Jobs::new(2);
        for (waiting, waited, share) in
            [(1, 0, 100), (5, 0, 100), (10, 0, 50), (250, 0, 2), (0, 400, 100)]
        {
            jobs.waiting.send_replace(waiting);
            let began = Instant::now();
            jobs.share_is_over(Duration::from_millis(waited)).await;
            assert_eq!(began.elapsed(), Duration::from_millis(share));
        }
    }

    #[tokio::test]
    async fn only_a_full_queue_is_busy_and_closing_ends_every_search() {
        let jobs = Jobs::new(1);
        jobs.close();
        let results = join_all((0..=QUEUE_PER_WORKER).map(|_| jobs.search(endless))).await;
        let (last, others) = results.split_last().unwrap();
        assert_eq!((last, others), (&Err(Busy), &[Ok(true); QUEUE_PER_WORKER][..]));
    }

    #[tokio::test]
    async fn a_search_that_nobody_waits_for_frees_its_worker() {
        let jobs = Jobs::new(1);
        assert!(jobs.search(endless).now_or_never().is_none());
        assert!(timeout(Duration::from_secs(30), jobs.workers.acquire()).await.is_ok());
    }
}
