//! The file of games: where it is, what may not serve as one, and its copies.

use std::{fs, path::Path, process::Stdio};

use serde_json::Value;

use crate::support::{Server, path, ports::reserved_port, program, run};

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// With no `--store`, for a user whose data folder is `data`.
fn by_default(data: &Path, arguments: &[&str]) -> std::process::Command {
    let mut command = program();
    command.env_remove("TICTACTELL_STORE").env("XDG_DATA_HOME", data).env("APPDATA", data);
    command.args(arguments).stderr(Stdio::null());
    command
}

fn days_to_live(game: &Value) -> u64 {
    let time = |field: &str| humantime::parse_rfc3339(game[field].as_str().unwrap()).unwrap();
    time("expires_at").duration_since(time("created_at")).unwrap().as_secs() / (24 * 3600)
}

#[test]
fn by_default_a_game_outlasts_a_kill_and_can_be_backed_up() {
    let (data, port) = (tempfile::tempdir().unwrap(), &*reserved_port().to_string());
    let start = || Server::spawn(&mut by_default(data.path(), &["--port", port]));
    let game = start().play("opponent=classic", &[1]);
    let server = start();
    let game = server.post(&path(&game, "/moves"), "cell=2").expect(200);
    assert_eq!((&game["moves"], days_to_live(&game)), (&[1, 5, 2, 3].into(), 30));
    assert!(data.path().join(format!("tictactell/{port}.db")).is_file());

    let copy = data.path().join("copy.db");
    let back_up = || {
        by_default(data.path(), &["backup", "--port", port, name(&copy)]).output().unwrap().status
    };
    assert!(back_up().success());
    server.post(&path(&game, "/undo"), "").expect(200);
    assert!(!back_up().success(), "a copy never takes the place of another file");
    assert_eq!(Server::start(&["--store", name(&copy)]).get(&path(&game, "")).expect(200), game);
}

#[test]
fn memory_and_port_0_write_no_file() {
    let data = tempfile::tempdir().unwrap();
    for arguments in
        [&["--port", "0"][..], &["--port", &reserved_port().to_string(), "--store", "memory"]]
    {
        assert_eq!(
            days_to_live(&Server::spawn(&mut by_default(data.path(), arguments)).create("")),
            1
        );
    }
    assert_eq!(fs::read_dir(data.path()).unwrap().count(), 0);
}

#[test]
fn a_stopped_server_leaves_a_file_that_is_whole_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["games.db", "copy.db"].map(|name| folder.path().join(name));
    let mut server = Server::start(&["--store", name(&file)]);
    let game = server.play("", &[1]);
    assert!(server.terminate().success());
    fs::copy(file, &copy).unwrap();
    assert_eq!(Server::start(&["--store", name(&copy)]).get(&path(&game, "")).expect(200), game);
}

#[test]
fn a_file_that_cannot_serve_stops_the_start_and_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let database =
        |name, sql| rusqlite::Connection::open(file(name)).unwrap().execute_batch(sql).unwrap();
    fs::write(file("essay.db"), "Somebody's essay.\n".repeat(99)).unwrap();
    database("other.db", "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
    fs::copy("tests/fixtures/store/file-1.db", file("later.db")).unwrap();
    database("later.db", "PRAGMA user_version = 2");
    fs::write(file("cut.db"), &fs::read("tests/fixtures/store/file-1.db").unwrap()[..5000])
        .unwrap();
    let server = Server::start(&["--store", name(&file("served.db"))]);

    for (store, cause) in [
        ("essay.db", "not a tictactell store"),
        ("other.db", "not a tictactell store"),
        ("later.db", "needs a later release"),
        ("cut.db", "malformed"),
        ("served.db", "another process"),
        ("nowhere/games.db", "os error"),
        ("", "os error"),
    ] {
        let before = fs::read(file(store)).ok();
        let ran = run(&["--port", "0", "--store", name(&file(store))], b"");
        let said = String::from_utf8(ran.stderr).unwrap();
        assert!(!ran.status.success() && said.contains(store) && said.contains(cause), "{said}");
        assert_eq!(fs::read(file(store)).ok(), before, "{store}");
    }
    server.play("", &[1]);
}

#[test]
fn only_a_file_of_games_is_backed_up() {
    let folder = tempfile::tempdir().unwrap();
    let [absent, copy] = ["absent.db", "copy.db"].map(|name| folder.path().join(name));
    for store in ["memory", "redis://:s3cret@127.0.0.1:1", "Cargo.toml", name(&absent)] {
        let ran = run(&["backup", "--store", store, name(&copy)], b"");
        assert!(
            !ran.status.success() && !String::from_utf8(ran.stderr).unwrap().contains("s3cret")
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
