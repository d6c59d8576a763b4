//! The default store: what it costs to sync every change, and to start with many games.

use std::{fs, path::PathBuf, time::Instant};

use futures_util::future::join_all;
use tempfile::TempDir;

use crate::{CONNECTIONS, MILLION, TURNS, Tally, client::Connection, fill, play, process::Process};

/// Beside the build, since the folder for temporary files may be in memory, where a sync is free.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn megabytes(&self) -> u64 {
        fs::metadata(self.file()).unwrap().len() / MILLION as u64
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("games.db")
    }

    pub fn serve(&self) -> Process {
        Process::with_store(self.file().to_str().unwrap(), &["--registration-limit", "off"])
    }
}

pub async fn against_memory() {
    println!("Whole games against `perfect` over {CONNECTIONS} connections, in each store");
    let scratch = Scratch::new();
    let (file, memory) = (scratch.serve(), Process::tictactell(&[]));
    let (mut with_file, mut with_memory) = (Tally::default(), Tally::default());
    for _ in 0..TURNS {
        for (tally, server) in [(&mut with_file, &file), (&mut with_memory, &memory)] {
            tally.take_turn(server, async |connection, _| play(connection, 5).await).await;
        }
    }
    let ((file, _), (memory, _)) = (with_file.report("file"), with_memory.report("memory"));
    println!("  The file's throughput: {:.0}% of memory's", 100.0 * file / memory);
}

pub async fn start_with_a_million() {
    println!("A start after a kill, with a million games in the file");
    const WRITERS: usize = 250;
    let scratch = Scratch::new();
    let server = scratch.serve();
    let ids = join_all((0..WRITERS).map(|_| fill(&server, MILLION / WRITERS))).await;
    drop(server);

    let began = Instant::now();
    let server = scratch.serve();
    let path = format!("/games/{}/moves", ids[0][0]);
    Connection::open(server.port).await.post(&path, r#"{"cell":2}"#).await;
    println!(
        "  A move in the oldest is answered after {:.0?}, with {} MB resident and {} MB on disk",
        began.elapsed(),
        server.resident() / MILLION,
        scratch.megabytes(),
    );
}
