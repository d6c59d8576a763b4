//! A server that is killed and started again at the same address.

use std::ops::Deref;

use tempfile::TempDir;

use crate::support::{Server, ports::reserved_port};

pub struct Host {
    server: Server,
    folder: TempDir,
}

impl Host {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        Self { server: serve(reserved_port(), &file_in(&folder)), folder }
    }

    pub fn kill(&mut self) {
        self.server.process.kill().ok();
        self.server.process.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.restart_on(&file_in(&self.folder));
    }

    /// As by mistake. A later `restart` has the games again.
    pub fn restart_without_its_games(&mut self) {
        self.restart_on("memory");
    }

    fn restart_on(&mut self, store: &str) {
        self.kill();
        self.server = serve(self.port, store);
    }
}

impl Deref for Host {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

fn file_in(folder: &TempDir) -> String {
    folder.path().join("games.db").to_str().unwrap().into()
}

fn serve(port: u16, store: &str) -> Server {
    Server::on_port(port, &["--store", store, "--first-move-time", "10m"])
}
