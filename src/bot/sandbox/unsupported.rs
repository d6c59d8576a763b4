//! Every system but Linux. No jail can be made, so nothing runs.

use std::{
    collections::HashSet,
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
    process::{Child, Command, ExitCode, ExitStatus},
};

const CAUSE: &str = "the sandbox needs Linux";

#[derive(Clone)]
pub enum Jail {}

/// A bot's processes cannot be paused or watched here.
#[derive(Default)]
pub struct Group(());

impl Group {
    pub fn of(_: u32, _: Option<&Jail>) -> Option<Self> {
        None
    }

    pub fn set_paused(&self, _: bool) {}

    pub fn find_threads(&mut self) {}

    pub fn threads(&self) -> usize {
        0
    }

    pub fn is_busy(&self) -> bool {
        false
    }
}

impl Jail {
    pub fn new(
        _: &Path,
        _: Option<&OsStr>,
        _: &[PathBuf],
        _: &HashSet<PathBuf>,
    ) -> io::Result<Self> {
        Err(io::Error::other(CAUSE))
    }

    pub fn allow_read(&mut self, _: &Path) {
        match *self {}
    }

    pub fn command(&self, _: &Command, _: &Path) -> io::Result<Command> {
        match *self {}
    }

    pub fn remove(&self) {
        match *self {}
    }
}

pub fn check() -> Result<(), String> {
    Err(CAUSE.into())
}

pub fn end(warden: &mut Child) -> io::Result<ExitStatus> {
    warden.wait()
}

pub fn run_stage() -> Option<ExitCode> {
    None
}
