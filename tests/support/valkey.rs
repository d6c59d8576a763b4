//! A Valkey of a test's own, on loopback, that writes every change to disk.

use std::{
    net::TcpListener,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use tempfile::TempDir;

/// Killed when dropped.
pub struct Valkey {
    pub process: Child,
    port: u16,
    folder: TempDir,
}

impl Valkey {
    pub fn start() -> Self {
        let (port, folder) = (free_port(), TempDir::new().unwrap());
        let valkey = Self { process: spawn(port, &folder), port, folder };
        valkey.wait();
        valkey
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub fn restart(&mut self) {
        self.kill();
        self.process = spawn(self.port, &self.folder);
        self.wait();
    }

    pub fn command(&self, words: &[&str]) -> redis::RedisResult<redis::Value> {
        redis::Cmd::new().arg(words).query(&mut redis::Client::open(self.url())?)
    }

    fn wait(&self) {
        let is_up = (0..3000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            self.command(&["DBSIZE"]).is_ok()
        });
        assert!(is_up, "Valkey did not start");
    }
}

impl Drop for Valkey {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn spawn(port: u16, folder: &TempDir) -> Child {
    Command::new("valkey-server")
        .args([
            "--bind",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--appendonly",
            "yes",
            "--appendfsync",
            "always",
        ])
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .expect("valkey-server is on the PATH")
}
