//! Disks that fill up or fail, under load.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use rlimit::{INFINITY, Resource, prlimit};
use tempfile::TempDir;

use super::{Replica, crowd::Crowd};
use crate::support::{eventually, path, valkey::Valkey};

/// A file system of 16 MiB, mounted where only the processes that enter its namespace see it.
struct SmallDisk {
    folder: TempDir,
    /// Keeps the namespace until its input is closed.
    holder: Child,
}

impl SmallDisk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let script = r#"mount -t tmpfs -o size=16m tmpfs "$0" && echo mounted && exec cat"#;
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", script]).arg(folder.path());
        let mut holder = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert_eq!(
            BufReader::new(holder.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
            "mounted"
        );
        Self { folder, holder }
    }

    /// The way to it from outside.
    fn path(&self) -> PathBuf {
        format!("/proc/{}/root{}", self.holder.id(), self.folder.path().display()).into()
    }

    fn fill(&self) {
        let mut ballast = File::create(self.path().join("ballast")).unwrap();
        let error = io::copy(&mut io::repeat(1).take(17 << 20), &mut ballast).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }

    fn free(&self) {
        fs::remove_file(self.path().join("ballast")).unwrap();
    }
}

/// From now on the process cannot write beyond so many bytes into any file.
fn limit_files(process: &Child, bytes: u64) {
    prlimit(process.id() as i32, Resource::FSIZE, Some((bytes, INFINITY)), None).unwrap();
}

/// Between `fail` and `mend`, changes are refused and reads go on. A kill then loses nothing either.
fn assert_a_file_outlasts(
    mut server: Replica,
    fail: impl Fn(&Child) + Sync,
    mend: impl Fn(&Child) + Sync,
) {
    let game = server.play("", &[1]);
    Crowd::play_through(&[server.port], |crowd| {
        for is_killed in [false, true] {
            crowd.await_answers(50);
            fail(&server.process);
            crowd.await_retries();
            eventually(|| server.post("/games", "").status == 503);
            server
                .post("/rulebooks", "... ._. ... 5\n".repeat(9000))
                .refused(503, "store_unavailable");
            server.await_health(503);
            assert_eq!(server.get(&path(&game, "")).expect(200), game);
            mend(&server.process);
            if is_killed {
                server.restart();
            }
        }
        crowd.await_answers(50);
    });
}

#[test]
fn a_file_outlasts_failed_writes() {
    let folder = tempfile::tempdir().unwrap();
    let server = Replica::start(folder.path().join("games.db").to_str().unwrap());
    assert_a_file_outlasts(
        server,
        |process| limit_files(process, 20_000),
        |process| limit_files(process, INFINITY),
    );
}

#[test]
#[ignore = "needs unshare and nsenter, and user namespaces"]
fn a_file_outlasts_a_full_disk() {
    let disk = SmallDisk::new();
    let mut nsenter = Command::new("nsenter");
    nsenter.args([
        "--user",
        "--mount",
        "--preserve-credentials",
        "--target",
        &disk.holder.id().to_string(),
    ]);
    nsenter.arg(env!("CARGO_BIN_EXE_tictactell"));
    let server = Replica::spawn(nsenter, disk.folder.path().join("games.db").to_str().unwrap());
    assert_a_file_outlasts(server, |_| disk.fill(), |_| disk.free());
}

/// Valkey stops when it cannot sync a change.
fn assert_valkey_outlasts(
    mut valkey: Valkey,
    fail: impl Fn(&Child) + Sync,
    mend: impl Fn() + Sync,
) {
    let replica = Replica::start(&valkey.url());
    Crowd::play_through(&[replica.port], |crowd| {
        crowd.await_answers(100);
        fail(&valkey.process);
        crowd.await_retries();
        replica.post("/games", "").refused(503, "store_unavailable");
        mend();
        valkey.restart();
        crowd.await_answers(100);
    });
}

#[test]
#[ignore = "needs valkey-server"]
fn valkey_outlasts_a_failed_write() {
    assert_valkey_outlasts(Valkey::start(), |process| limit_files(process, 20_000), || ());
}

#[test]
#[ignore = "needs valkey-server, unshare and user namespaces"]
fn valkey_outlasts_a_full_disk() {
    let disk = SmallDisk::new();
    let valkey = Valkey::with_flags(&["--dir", disk.path().to_str().unwrap()]);
    assert_valkey_outlasts(valkey, |_| disk.fill(), || disk.free());
}
