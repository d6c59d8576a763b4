//! Searches, proofs and repairs: off the request threads, only so many at once, and in turn.

mod queue;
#[cfg(test)]
mod tests;

use std::{future, panic::resume_unwind, sync::Arc, time::Duration};

use engine::{Engine, StopSignal};
use parking_lot::Mutex;
pub use queue::JobKind;
use tokio::{
    task,
    time::{Instant, sleep_until, timeout},
};
use tokio_util::sync::CancellationToken;

use self::queue::{Queue, Ticket};

const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// The most that a search takes while another job waits.
const LONGEST_SHARE: Duration = Duration::from_millis(100);
/// A search that has waited this long is held to the longest share, even if the queue is now empty.
const LONG_WAIT: Duration = Duration::from_millis(400);
/// What each worker divides among a search's rivals.
const ROUND: Duration = Duration::from_millis(250);

pub struct Jobs {
    size: usize,
    queue: Queue,
    /// One for each idle worker, so that searches side by side never share a table.
    engines: Arc<Mutex<Vec<Engine>>>,
    closing: CancellationToken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many searches and proofs are waiting")]
pub struct Busy;

impl Jobs {
    pub(super) fn new(size: usize) -> Self {
        Self {
            size,
            queue: Queue::new(size),
            engines: Arc::default(),
            closing: CancellationToken::new(),
        }
    }

    /// Runs a job that ends by itself.
    pub async fn run<T: Send + 'static>(
        &self,
        ticket: Ticket,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        self.search(ticket, |_, _| job()).await
    }

    /// Runs a job that is told to stop once it has had its share while others wait, when the server
    /// closes, or when nobody waits for its result any more.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        ticket: Ticket,
        job: impl FnOnce(&mut Engine, &StopSignal) -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let asked = Instant::now();
        let worker = timeout(LONGEST_WAIT, self.queue.worker(ticket)).await.map_err(|_| Busy)??;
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
            _ = self.closing.run_until_cancelled(self.share_is_over(ticket, asked.elapsed())) => {
                drop(stop);
                running.await
            }
        };
        result.map_err(|error| error.try_into_panic().map_or(Busy, |panic| resume_unwind(panic)))
    }

    /// Runs `job` right here if it is too quick to be worth a worker.
    pub(super) async fn search_unless<T: Send + 'static>(
        &self,
        is_quick: bool,
        ticket: Ticket,
        job: impl FnOnce(&mut Engine, &StopSignal) -> T + Send + 'static,
    ) -> Result<T, Busy> {
        if is_quick {
            return Ok(job(&mut Engine::default(), &StopSignal::default()));
        }
        // Boxed, so that the quick path carries no room for the slow one.
        Box::pin(self.search(ticket, job)).await
    }

    /// Makes every search, now or later, answer at once.
    pub fn close(&self) {
        self.closing.cancel();
    }

    pub fn running(&self) -> usize {
        self.size - self.queue.workers.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.queue.lines.borrow().waiting()
    }

    async fn share_is_over(&self, ticket: Ticket, waited: Duration) {
        let (began, mut lines) = (Instant::now(), self.queue.lines.subscribe());
        loop {
            let rivals =
                lines.borrow_and_update().rivals_of(ticket).max((waited >= LONG_WAIT).into());
            let share = async {
                match (ROUND * self.size as u32).checked_div(rivals as u32) {
                    Some(share) => sleep_until(began + share.min(LONGEST_SHARE)).await,
                    None => future::pending().await,
                }
            };
            tokio::select! {
                () = share => return,
                _ = lines.changed() => {}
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
