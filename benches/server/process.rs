//! A server in a process of its own, and what Linux says it uses.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::Duration,
};

use crate::client::between;

/// Killed when dropped.
pub struct Process {
    child: Child,
    pub port: u16,
}

impl Process {
    pub fn tictactell(flags: &[&str]) -> Self {
        Self::with_store("memory", flags)
    }

    pub fn with_store(store: &str, flags: &[&str]) -> Self {
        let fixed = ["serve", "--host", "127.0.0.1", "--port", "0", "--store", store];
        Self::spawn(Command::new(env!("CARGO_BIN_EXE_tictactell")).args(fixed).args(flags))
    }

    pub fn bare(created: &str, moved: &str) -> Self {
        Self::spawn(Command::new(env::current_exe().unwrap()).args(["bare", created, moved]))
    }

    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let greeting =
            BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, port: greeting.rsplit_once(':').unwrap().1.parse().unwrap() }
    }

    /// User and system time so far, which Linux counts in hundredths of a second.
    pub fn cpu(&self) -> Duration {
        let stat = self.read("stat");
        let ticks = stat
            .rsplit_once(") ")
            .unwrap()
            .1
            .split(' ')
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap());
        Duration::from_millis(10 * ticks.sum::<u64>())
    }

    /// In bytes.
    pub fn resident(&self) -> usize {
        1024 * between(&self.read("status"), "VmRSS:", "kB").trim().parse::<usize>().unwrap()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}
