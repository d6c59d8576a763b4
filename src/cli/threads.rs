//! The `--threads` flag.

use std::num::NonZero;

use engine::Engine;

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
