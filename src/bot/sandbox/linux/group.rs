//! A bot's process group, as the command pauses and watches it.

use std::{
    fs::{self, File},
    os::unix::fs::FileExt,
};

use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};

use super::{Jail, Layout, usage::Usage};

/// An engine's first threads are those that read and answer.
const MAX_THREADS: usize = 8;

/// By default, one that has ended.
#[derive(Default)]
pub struct Group {
    id: Option<Pid>,
    /// Each thread's `stat`, kept open since it is read before every move.
    threads: Vec<File>,
}

impl Group {
    /// In a jail the `leader` is the warden, which stays outside the group.
    pub fn of(leader: u32, jail: Option<&Jail>) -> Option<Self> {
        let noted = |jail: &Jail| {
            fs::read_to_string(Layout(jail.root.path().into()).group_file()).ok()?.parse().ok()
        };
        let id = jail.map_or(Some(leader), noted)?;
        Some(Self { id: Some(Pid::from_raw(id as i32)), threads: Vec::new() })
    }

    pub fn set_paused(&self, is_paused: bool) {
        let signal = if is_paused { Signal::SIGSTOP } else { Signal::SIGCONT };
        self.id.map(|id| killpg(id, signal));
    }

    pub fn find_threads(&mut self) {
        let usage = self.id.and_then(|id| Usage::of(id).ok());
        let threads = usage.iter().flat_map(Usage::threads).take(MAX_THREADS);
        self.threads = threads.flat_map(|thread| File::open(thread.join("stat"))).collect();
    }

    pub fn threads(&self) -> usize {
        self.threads.len()
    }

    pub fn is_busy(&self) -> bool {
        self.threads.iter().any(|stat| matches!(state(stat), Some(b'R' | b'D')))
    }
}

/// The letter after the thread's name, which is in brackets and at most 15 bytes long.
fn state(stat: &File) -> Option<u8> {
    let mut start = [0; 40];
    stat.read_at(&mut start, 0).ok()?;
    start.get(start.iter().rposition(|&byte| byte == b')')? + 2).copied()
}
