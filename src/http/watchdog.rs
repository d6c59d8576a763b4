use std::{
    sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed},
    time::Duration,
};

const ROUND: Duration = Duration::from_secs(3);
const ROUNDS: u8 = 9;

/// Notices a connection that idles, or stalls in a head, a body or an unread answer. One slow timer
/// for the connection costs far less than a timer for each part of each request.
#[derive(Default)]
pub struct Watchdog {
    quiet_rounds: AtomicU8,
    is_excused: AtomicBool,
}

impl Watchdog {
    /// The longest that a connection can go without progress. It may end one round sooner.
    pub const PATIENCE: Duration = ROUND.saturating_mul(ROUNDS as u32);

    /// Notes progress: a whole head has come, or some of an answer has gone.
    pub fn feed(&self) {
        self.quiet_rounds.store(0, Relaxed);
    }

    /// While it is the server that is working, the client's silence does not count.
    pub fn excuse(&self, is_excused: bool) {
        self.is_excused.store(is_excused, Relaxed);
        self.feed();
    }

    pub async fn bark(&self) {
        loop {
            tokio::time::sleep(ROUND).await;
            if !self.is_excused.load(Relaxed)
                && self.quiet_rounds.fetch_add(1, Relaxed) + 1 == ROUNDS
            {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::{Instant, timeout};

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn it_waits_out_the_servers_work_and_then_its_patience() {
        let watchdog = Watchdog::default();
        watchdog.excuse(true);
        assert!(timeout(10 * Watchdog::PATIENCE, watchdog.bark()).await.is_err());
        watchdog.excuse(false);
        let began = Instant::now();
        watchdog.bark().await;
        assert_eq!(began.elapsed(), Duration::from_secs(27));
    }
}
