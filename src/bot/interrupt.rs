//! Ctrl-C and its like end every bot, and leave none of their files.

use std::{
    fs,
    path::PathBuf,
    process,
    sync::{Once, OnceLock, Weak},
};

use parking_lot::{Mutex, MutexGuard};
use tempfile::TempDir;

use super::sandbox::Processes;

/// Each has a process group of its own, which Ctrl-C in the terminal does not reach.
static RUNNING: Mutex<Vec<Weak<Mutex<Processes>>>> = Mutex::new(Vec::new());
static SCRATCH: OnceLock<PathBuf> = OnceLock::new();

/// The bots to end. After an interrupt this never returns, since the process is exiting.
pub fn running() -> MutexGuard<'static, Vec<Weak<Mutex<Processes>>>> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        if !ignores_hangups() {
            ctrlc::set_handler(end_all).ok();
        }
    });
    RUNNING.lock()
}

/// The folder in which all later temporary files lie, for a command that is often interrupted.
pub fn scratch_folder() -> Result<TempDir, String> {
    let folder = TempDir::with_prefix("tictactell-")
        .map_err(|error| format!("Cannot write to the temporary folder: {error}."))?;
    tempfile::env::override_temp_dir(folder.path()).ok();
    SCRATCH.get_or_init(|| folder.path().into());
    drop(running());
    Ok(folder)
}

/// As under `nohup`, which the handler would undo. The wardens still end the bots with the command.
fn ignores_hangups() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).is_some_and(|it| it & 1 == 1)
}

fn end_all() {
    let running = RUNNING.lock();
    running.iter().filter_map(Weak::upgrade).for_each(|group| group.lock().abandon());
    SCRATCH.get().map(fs::remove_dir_all);
    process::exit(130);
}
