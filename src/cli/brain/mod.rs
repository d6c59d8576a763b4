//! `tictactell brain`: the Gomocup protocol on standard input and output.

mod command;
mod session;
mod settings;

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
}

impl Brain {
    /// Most boards pass no arguments, so a copy of the program can be the brain by its name.
    pub fn goes_by(program: &Path) -> bool {
        let name = program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("pbrain-") || name == "engine"
    }

    pub fn run(self) -> Result<(), Failure> {
        let (stop, (sender, lines)) = (StopSignal::default(), mpsc::sync_channel(READ_AHEAD));
        let mut session = Session::new(self.level, self.threads, stop.clone());
        thread::spawn(move || {
            let lines = std::iter::from_fn(|| terminal::read_line().transpose());
            for line in lines {
                if line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("end")) {
                    drop(sender);
                    thread::sleep(GRACE);
                    return stop.stop();
                }
                if sender.send(line).is_err() {
                    return;
                }
            }
        });
        for line in lines {
            if let Some(answer) = session.hear(&line?.to_ascii_lowercase()) {
                writeln!(io::stdout(), "{answer}")?;
            }
        }
        Ok(())
    }
}
