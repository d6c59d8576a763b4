//! A tournament that is killed, and goes on.

use std::{
    collections::HashSet,
    fs,
    process::{Command, Stdio},
};

use serde_json::Value;

use super::{Hall, shell_engine};
use crate::support::{eventually, signal};

const LINE: &str = "--engine 'a=sh a/e.sh' --against random,novice --variant 6,6,5 --games 16";

fn hall() -> Hall {
    Hall::with(&[("a/e.sh", &shell_engine("sleep 0.005"))])
}

fn journal(hall: &Hall) -> Vec<String> {
    let text = fs::read_to_string(hall.path("out/games.jsonl")).unwrap_or_default();
    text.lines().map(String::from).collect()
}

#[test]
fn killed_again_and_again_it_ends_with_the_games_of_one_run() {
    let (hall, line) = (hall(), format!("{LINE} --out out --jobs 3"));
    let mut kept = Vec::new();
    for (games, name) in [(0, "KILL"), (3, "KILL"), (8, "INT"), (13, "KILL"), (18, "TERM")] {
        let mut command = hall.command(&line);
        let mut process = command
            .env("TMPDIR", hall.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| journal(&hall).len() >= games);
        signal(&process, name);
        process.wait().unwrap();
        let is_scratch =
            |it: &fs::DirEntry| it.file_name().to_string_lossy().starts_with("tictactell-");
        for left in fs::read_dir(hall.path("")).unwrap().flatten().filter(is_scratch) {
            assert_eq!(name, "KILL");
            fs::remove_dir_all(left.path()).unwrap();
        }
        assert!(journal(&hall).starts_with(&kept), "a finished game was lost");
        kept = journal(&hall);
    }
    assert_eq!(hall.games(&line), hall.games(&format!("{LINE} --jobs 1")));
    let index = |line: &String| serde_json::from_str::<Value>(line).unwrap()["index"].as_u64();
    let lines = journal(&hall);
    assert_eq!((lines.len(), lines.iter().map(index).collect::<HashSet<_>>().len()), (32, 32));
    assert_eq!(hall.read("out/games.sgf").matches("(;FF[4]").count(), 32);
}

#[test]
fn a_torn_or_damaged_line_is_played_again() {
    let (hall, line) = (hall(), format!("{} --out out", LINE.replace("16", "2")));
    let (games, whole) = (hall.games(&line), hall.read("out/games.jsonl"));
    let damaged = whole.replacen("\"moves\":[", "\"moves\":[0,", 1);
    for text in [&whole[..whole.len() - 1], &whole[..whole.len() - 30], &whole[..1], &damaged] {
        hall.write("out/games.jsonl", text);
        assert_eq!(hall.games(&line), games);
        assert_eq!(journal(&hall).len(), if text == damaged { 5 } else { 4 });
    }
}

#[test]
fn other_settings_are_refused_but_other_grading_is_not() {
    let (hall, line) = (hall(), format!("{} --out out", LINE.replace("16", "2")));
    hall.run(&line, 0);
    let before = hall.read("out/games.jsonl");
    hall.refuses(&format!("{line} --seed 1"), "--seed was 0, and is 1");
    hall.refuses(&format!("{line} --allow-read a"), "--allow-read was []");
    assert!(hall.run(&line, 0)[1].contains("Keeping 4 games"));
    hall.refuses(&format!("{line} --odds a=2"), "the entrant a has changed");
    hall.refuses(&line.replace(",novice", ""), "the entrant novice is missing");
    let regraded = hall.json(&format!("{line} --pass 0 --jobs 1"));
    let rows = regraded["standings"].as_array().unwrap();
    assert!(rows.iter().any(|row| row["passed"] == serde_json::json!(["random", "novice"])));
    hall.write("a/e.sh", &shell_engine(""));
    hall.refuses(&line, "the entrant a has changed");
    assert_eq!(hall.read("out/games.jsonl"), before);
}

#[test]
fn two_runs_do_not_share_a_folder() {
    let hall = Hall::with(&[("a/e.sh", &shell_engine("sleep 20"))]);
    let line = format!("{LINE} --out out");
    let mut first = hall.command(&line).env("TMPDIR", hall.path("")).spawn().unwrap();
    eventually(|| hall.path("out/settings.json").exists());
    let second = hall.command(&line).output().unwrap();
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another tournament is running"));
}

#[test]
fn under_nohup_it_outlasts_the_terminal() {
    let hall = hall();
    let mut command = Command::new("nohup");
    let inner = hall.command(&format!("{LINE} --out out"));
    command.arg(inner.get_program()).args(inner.get_args()).current_dir(hall.path(""));
    let mut process = command.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| !journal(&hall).is_empty());
    signal(&process, "HUP");
    assert!(process.wait().unwrap().success());
}
