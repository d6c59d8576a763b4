//! A Valkey of a test's own, on loopback, that writes every change to disk.

use std::{
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use super::ports::reserved_port;

const TIMEOUT: Duration = Duration::from_secs(30);

/// Killed when dropped.
pub struct Valkey {
    pub process: Child,
    pub port: u16,
    pub folder: TempDir,
    flags: Vec<String>,
}

impl Valkey {
    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        Self::on_port(reserved_port(), flags)
    }

    pub fn on_port(port: u16, flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let flags: Vec<_> = flags.iter().map(ToString::to_string).collect();
        let valkey = Self { process: spawn(port, folder.path(), &flags), port, folder, flags };
        valkey.wait();
        valkey
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    /// `credentials` are `user:password`.
    pub fn url_as(&self, credentials: &str) -> String {
        format!("redis://{credentials}@127.0.0.1:{}", self.port)
    }

    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub fn restart(&mut self) {
        self.kill();
        self.process = spawn(self.port, self.folder.path(), &self.flags);
        self.wait();
    }

    pub fn command<T: FromRedisValue>(&self, words: &[&str]) -> RedisResult<T> {
        let mut connection =
            redis::Client::open(self.url())?.get_connection_with_timeout(TIMEOUT)?;
        connection.set_read_timeout(Some(TIMEOUT))?;
        redis::Cmd::new().arg(words).query(&mut connection)
    }

    /// Runs a command whose words are parted by spaces.
    #[track_caller]
    pub fn run(&self, line: &str) {
        self.command::<()>(&line.split_whitespace().collect::<Vec<_>>()).unwrap();
    }

    /// The number after `label` in `INFO`, or 0 if there is none.
    pub fn statistic(&self, label: &str) -> usize {
        let info: String = self.command(&["INFO", "everything"]).unwrap();
        let value = info.lines().find_map(|line| line.strip_prefix(label)?.split(',').next());
        value.map_or(0, |value| value.parse().unwrap())
    }

    /// Any answer will do, but that it is still loading.
    fn wait(&self) {
        let pause = Duration::from_millis(10);
        let is_up = (0..TIMEOUT.div_duration_f64(pause) as u32).any(|_| {
            thread::sleep(pause);
            let refusal = self.command::<()>(&["DBSIZE"]).err();
            refusal.is_none_or(|refusal| refusal.code().is_some_and(|code| code != "LOADING"))
        });
        assert!(is_up, "Valkey did not start");
    }
}

impl Drop for Valkey {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(port: u16, folder: &Path, flags: &[String]) -> Child {
    Command::new("valkey-server")
        .args(["--bind", "127.0.0.1", "--port", &port.to_string()])
        .args(["--appendonly", "yes", "--appendfsync", "always"])
        .args(flags)
        .current_dir(folder)
        .stdout(Stdio::null())
        .spawn()
        .expect("valkey-server is on the PATH")
}
