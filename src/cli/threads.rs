//! How many things run at once.

use std::{num::NonZero, thread};

use engine::Engine;

/// What a flag for the number of jobs says, or else one for each core.
pub fn jobs_or_cores(flag: Option<u16>) -> NonZero<usize> {
    flag.and_then(|jobs| NonZero::new(jobs.into())).unwrap_or_else(cores)
}

pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads for each search, which share one table
    #[arg(long, default_value = "1")]
    threads: NonZero<u8>,
}

impl Threads {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::default();
        engine.set_threads(self.count());
        engine
    }

    pub fn count(&self) -> usize {
        self.threads.get().into()
    }
}
