//! `tictactell brain`: the Gomocup protocol on standard input and output.

mod command;
mod session;
mod settings;
mod stones;
mod yixin;

use std::{
    io::{self, Write},
    num::NonZero,
    path::Path,
    sync::mpsc,
    thread,
    time::Duration,
};

use engine::{Level, StopSignal};

use self::session::Session;
use super::{Failure, terminal};

/// How long a search may go on after `END`, so that a script that is piped in whole gets its moves.
const GRACE: Duration = Duration::from_millis(500);
/// How many lines are read ahead while it searches.
const READ_AHEAD: usize = 4096;

#[derive(Default, clap::Args)]
pub struct Brain {
    /// Play at a level from 1 to 8 [default: full strength]
    #[arg(long)]
    level: Option<Level>,
    /// Threads for each search, until `INFO thread_num` says otherwise [default: 1]
    #[arg(long)]
    threads: Option<NonZero<u8>>,
    /// Settles ties, and a level's errors [default: random for each game]
    #[arg(long)]
    seed: Option<u32>,
}

impl Brain {
    /// Most boards pass no arguments, so a copy of the program can be the brain by its name.
    pub fn goes_by(program: &Path) -> bool {
        let name = program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("pbrain-") || name == "engine"
    }

    pub fn run(self) -> Result<(), Failure> {
        let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
        let mut session = Session::new(self.level, self.threads, self.seed);
        thread::spawn(|| read_ahead(sender));
        for (line, stop) in lines {
            if let Some(answer) = session.hear(&line?, &stop) {
                writeln!(io::stdout(), "{answer}")?;
            }
        }
        Ok(())
    }
}

/// Passes on each line in lower case, with the signal that stops the search which it may begin.
fn read_ahead(lines: mpsc::SyncSender<(io::Result<String>, StopSignal)>) {
    let mut stop = StopSignal::default();
    while let Some(line) = terminal::read_line().transpose() {
        let line = line.map(|line| line.to_ascii_lowercase());
        match line.as_deref() {
            Ok("end") => {
                drop(lines);
                thread::sleep(GRACE);
                return stop.stop();
            }
            Ok("yxstop") => std::mem::take(&mut stop).stop(),
            _ => {}
        }
        if lines.send((line, stop.clone())).is_err() {
            return;
        }
    }
}
