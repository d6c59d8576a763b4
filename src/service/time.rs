//! The present moment, which replicas must agree on.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use game::Timestamp;

pub fn now() -> Timestamp {
    Timestamp(0).plus(since_epoch())
}

/// Since 1970, and each more than the last, so that what happens in one moment keeps its order.
pub(super) fn unique_micros() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_max(since_epoch().as_micros() as u64, Relaxed);
    NEXT.fetch_add(1, Relaxed)
}

#[cfg(not(test))]
fn since_epoch() -> Duration {
    wall_clock()
}

/// Follows tokio's clock, which a test can pause and advance.
#[cfg(test)]
fn since_epoch() -> Duration {
    use std::{sync::LazyLock, time::Instant};

    // A little way back, since a test may have paused its clock before the first call.
    const LEAD: Duration = Duration::from_secs(10);
    static START: LazyLock<(Duration, Instant)> =
        LazyLock::new(|| (wall_clock() - LEAD, Instant::now() - LEAD));
    START.0 + tokio::time::Instant::now().into_std().duration_since(START.1)
}

fn wall_clock() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
