//! The first stage: ends all of a bot's processes when it passes a limit, when its first process
//! ends, when the command asks, and when the command is gone.

use std::{
    error::Error,
    fs, io,
    os::unix::process::{CommandExt, ExitStatusExt, parent_id},
    process::{Child, ExitCode, ExitStatus},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use nix::{
    sys::{
        prctl,
        signal::{Signal, kill, killpg},
        wait::{WaitStatus, wait},
    },
    unistd::Pid,
};

use super::{CONFINE, Orders, usage::Usage};

const ROUND: Duration = Duration::from_millis(20);
/// The disk takes longer to measure, and longer to fill.
const ROUNDS_FOR_DISK: u64 = 3;
/// The warden exits with this plus the number of the signal that ended the bot, as a shell does.
const SIGNALLED: i32 = 128;

/// Has `warden` end its bot, and gives the bot's status once nothing of it is left.
pub fn end(warden: &mut Child) -> io::Result<ExitStatus> {
    if warden.try_wait()?.is_none() {
        kill(Pid::from_raw(warden.id() as i32), Signal::SIGTERM)?;
    }
    let status = warden.wait()?;
    let signal = status.code().and_then(|code| Signal::try_from(code - SIGNALLED).ok());
    Ok(signal.map_or(status, |signal| ExitStatus::from_raw(signal as i32)))
}

pub fn watch(orders: Orders) -> Result<ExitCode, Box<dyn Error>> {
    let (stop, stopped) = mpsc::channel();
    let on_signal = stop.clone();
    ctrlc::set_handler(move || _ = on_signal.send(()))?;
    // Orphans come to this process, so that it can wait for the last of them.
    prctl::set_child_subreaper(true)?;
    let bot = Pid::from_raw(orders.command(CONFINE).process_group(0).spawn()?.id() as i32);

    let (code, excess) = thread::scope(|scope| {
        let orders = &orders;
        let patrol = scope.spawn(move || {
            let excess = patrol(bot, orders, &stopped);
            killpg(bot, Signal::SIGKILL).ok();
            excess
        });
        let mut code = 0;
        while let Ok(status) = wait() {
            code = match status {
                WaitStatus::Exited(pid, code) if pid == bot => code,
                WaitStatus::Signaled(pid, signal, _) if pid == bot => SIGNALLED + signal as i32,
                _ => continue,
            };
            stop.send(()).ok();
        }
        (code, patrol.join().expect("the patrol does not panic"))
    });
    if parent_id() != orders.command {
        fs::remove_dir_all(&orders.layout.0).ok();
    } else if let Some(limit) = excess? {
        eprintln!("\nThe sandbox ended it for using more than {limit}.");
    }
    Ok(ExitCode::from(code as u8))
}

/// Returns when the bot must end, with the limit that it passed if that is why.
fn patrol(bot: Pid, orders: &Orders, stopped: &Receiver<()>) -> io::Result<Option<String>> {
    let (jail, mut round) = (&orders.layout.0, 0);
    while stopped.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout)
        && parent_id() == orders.command
    {
        round += 1;
        let usage = Usage::of(bot)?;
        let of_disk = || (round % ROUNDS_FOR_DISK == 0).then(|| usage.excess_of_disk(jail))?;
        if let Some(limit) = usage.excess().or_else(of_disk) {
            return Ok(Some(limit));
        }
    }
    Ok(None)
}
