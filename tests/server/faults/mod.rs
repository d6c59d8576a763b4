//! Replicas and Valkey: killed, restarted, misconfigured and upgraded.

mod connection;
mod formats;
mod lost_data;
mod online;
mod outages;
mod refusals;
mod replicas;

use std::{fs, ops::Deref, process::Command};

use tempfile::NamedTempFile;

use crate::support::{Server, eventually, program};

/// A server whose log can be read.
struct Replica {
    server: Server,
    log: NamedTempFile,
}

impl Replica {
    fn start(store: &str) -> Self {
        Self::spawn(&mut program(), store)
    }

    fn spawn(program: &mut Command, store: &str) -> Self {
        let log = NamedTempFile::new().unwrap();
        program.args(["serve", "--port", "0", "--store", store]).stderr(log.reopen().unwrap());
        Self { server: Server::spawn(program), log }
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
