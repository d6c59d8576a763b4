//! Servers, files and Valkey: killed, filled, restarted, misconfigured and upgraded.

mod clocks;
mod connection;
mod crowd;
#[cfg(target_os = "linux")]
mod disks;
mod formats;
mod kills;
mod lost_data;
mod ratings;
mod refusals;
mod replicas;
mod rounds;

use std::{fs, ops::Deref, process::Command};

use tempfile::NamedTempFile;

use crate::support::{Server, eventually, ports::reserved_port, program};

/// A server whose log can be read, and that can be restarted.
struct Replica {
    server: Server,
    command: Command,
    log: NamedTempFile,
}

impl Replica {
    fn start(store: &str) -> Self {
        Self::spawn(program(), store)
    }

    fn spawn(mut command: Command, store: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        command
            .args(["serve", "--store", store, "--first-move-time", "10m"])
            .args(["--port", &reserved_port().to_string()])
            .stderr(log.reopen().unwrap());
        Self { server: Server::spawn(&mut command), command, log }
    }

    /// Kills it first, and keeps its port.
    fn restart(&mut self) {
        self.server.kill();
        self.server = Server::spawn(&mut self.command);
    }

    fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    #[track_caller]
    fn await_log(&self, text: &str) {
        eventually(|| self.log().contains(text));
    }

    #[track_caller]
    fn await_health(&self, status: u16) {
        eventually(|| self.get("/health").status == status);
    }

    /// How often it has connected to its store.
    fn connections(&self) -> usize {
        self.log().matches("connected to the store").count()
    }
}

impl Deref for Replica {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}
