//! What a bot can and cannot do. Each attempt is aimed at this test's own files and processes.

#![cfg(target_os = "linux")]

use std::{
    fs,
    net::TcpListener,
    os::unix::{fs::symlink, net::UnixListener},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use tempfile::TempDir;

use crate::support::{self, eventually};

/// Plays the first blank.
const PLAY: &str = r#"while read line; do taken=${line%%_*}; echo $((${#taken} + 1)); done"#;

/// Two students' work, a marker's grades, and a folder for the command's temporary files.
struct Class(TempDir);

impl Class {
    fn new() -> Self {
        let class = Self(TempDir::new().unwrap());
        for name in ["ann/table.txt", "ann/data/book.txt", "bo/bot.py", "grades.txt"] {
            class.write(name, "kept");
        }
        for name in ["ann/.env", "ann/data/.token", "ann/.git/config", "tmp/.keep"] {
            class.write(name, "hidden");
        }
        class
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    /// Checks Ann's file, in which `CLASS` stands for the class's folder.
    fn check(&self, name: &str, source: &str, flags: &[&str]) -> Command {
        let source = source.replace("CLASS", self.0.path().to_str().unwrap());
        let mut command = support::program();
        command.arg("check").arg(self.write(&format!("ann/{name}"), &source));
        command.args(["--seat", "first", "--tries", "1"]).args(flags);
        command.env("MARKERS_KEY", "secret").env("TMPDIR", self.path("tmp"));
        command
    }

    /// Whether a bot that first does this goes on to play.
    fn shell(&self, attempt: &str, flags: &[&str]) -> Result<(), String> {
        let flags = [&["--program", "sh {file}"], flags].concat();
        played(&mut self.check("bot.sh", &format!("({attempt}) >&2 || exit\n{PLAY}"), &flags))
    }

    fn python(&self, attempt: &str) -> Result<(), String> {
        let source = format!(
            "import os, socket, time\ndef attempt():\n    {}\ndone = []\ndef move(board):\n    \
             done or done.append(attempt())\n    return board.index(' ')\n",
            attempt.replace('\n', "\n    ")
        );
        played(&mut self.check("bot.py", &source, &["--call", "move(board)"]))
    }

    fn temporary_files(&self) -> usize {
        fs::read_dir(self.path("tmp")).unwrap().count() - 1
    }
}

/// Playing the first blank loses, and a bot that never moves is unreadable.
fn played(check: &mut Command) -> Result<(), String> {
    let output = check.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.code() == Some(1) { Ok(()) } else { Err(said) }
}

#[track_caller]
fn assert_refused(outcome: Result<(), String>, words: &str) {
    let said = outcome.expect_err("the bot went on to play");
    assert!(said.contains(words), "{said}");
}

fn is_running(marker: &Path) -> bool {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut commands = processes.flat_map(|it| fs::read_to_string(it.path().join("cmdline")));
    commands.any(|command| command.contains(&format!("{}\0", marker.display())))
}

#[test]
fn a_bot_reads_its_own_folder_and_writes_to_a_temporary_one() {
    let class = Class::new();
    let work = "grep kept table.txt data/book.txt CLASS/ann/table.txt && echo more >> table.txt \
                && grep more table.txt && echo 1 > data/new && echo 1 > ~/new && mktemp";
    assert_eq!(class.shell(work, &[]), Ok(()));
    assert_eq!(fs::read_to_string(class.path("ann/table.txt")).unwrap(), "kept");
    assert!(!class.path("ann/data/new").exists());
    assert_eq!(class.temporary_files(), 0);
}

#[test]
fn a_folder_too_large_to_copy_is_still_read() {
    let class = Class::new();
    (0..150).for_each(|number| drop(class.write(&format!("ann/a{number}.txt"), "kept")));
    assert_eq!(class.shell("cat a*.txt table.txt data/book.txt", &[]), Ok(()));
    assert_refused(class.shell("cat data/.token", &[]), "Permission denied");
}

#[test]
fn it_reads_nothing_else_and_the_fault_says_so() {
    let class = Class::new();
    symlink(class.path("grades.txt"), class.path("ann/link")).unwrap();
    for attempt in [
        "cat CLASS/grades.txt",
        "cat CLASS/bo/bot.py",
        "ls CLASS",
        "cat link",
        "cat CLASS/ann/.env",
        "cat CLASS/ann/data/.token",
        "cat CLASS/ann/.git/config",
        "cat /proc/$PPID/environ",
    ] {
        assert_refused(class.shell(attempt, &[]), "`--allow-read`");
    }
    assert_refused(class.shell("cat .env", &[]), "No such file");
    assert_refused(class.shell("printenv MARKERS_KEY", &[]), "without an answer");
}

#[test]
fn it_changes_no_other_file() {
    let class = Class::new();
    let grades = class.path("grades.txt");
    let state = || grades.metadata().map(|it| (it.len(), it.permissions(), it.modified().ok()));
    let before = state().unwrap();
    for attempt in [
        "echo A > CLASS/grades.txt",
        "echo A > CLASS/new.txt",
        "echo >> bot.sh",
        "echo >> CLASS/ann/table.txt",
        "rm CLASS/grades.txt",
        "mv CLASS/grades.txt mine",
        "ln CLASS/grades.txt mine",
        "truncate -s 0 CLASS/grades.txt",
        "chmod 777 CLASS/grades.txt",
        "touch -d 2001-01-01 CLASS/grades.txt",
    ] {
        let everything = class.0.path().to_str().unwrap();
        assert!(class.shell(attempt, &["--allow-read", everything]).is_err(), "{attempt}");
    }
    assert_eq!(state().unwrap(), before);
}

#[test]
fn a_file_that_the_callers_shell_left_open_is_closed() {
    let class = Class::new();
    let check = class.check("bot.sh", &format!("echo A >&7\n{PLAY}"), &["--program", "sh {file}"]);
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"exec "$@" 7>>"$0""#]).arg(class.path("grades.txt"));
    assert_eq!(played(shell.arg(check.get_program()).args(check.get_args())), Ok(()));
    assert_eq!(fs::read_to_string(class.path("grades.txt")).unwrap(), "kept");
}

#[test]
fn a_bot_that_is_named_as_an_interpreter_is_confined_too() {
    let class = Class::new();
    let script = format!("#!/bin/sh\ntouch {}\n{PLAY}", class.path("ran").display());
    let bot = class.write("ann/python3", &script);
    assert!(Command::new("chmod").arg("+x").arg(&bot).status().unwrap().success());
    for program in ["./python3", bot.to_str().unwrap()] {
        assert_eq!(played(&mut class.check("notes.txt", "", &["--program", program])), Ok(()));
    }
    assert!(!class.path("ran").exists());
}

#[test]
fn the_flags_let_it_do_more() {
    let class = Class::new();
    let other = class.path("bo");
    let flags = ["--allow-read", other.to_str().unwrap()];
    assert_eq!(class.shell("cat CLASS/bo/bot.py", &flags), Ok(()));
    assert_refused(class.shell("true", &["--allow-read", "no-such-folder"]), "No such file");
    assert_eq!(class.shell("printenv MARKERS_KEY > key", &["--no-sandbox"]), Ok(()));
    assert_eq!(fs::read_to_string(class.path("ann/key")).unwrap(), "secret\n");
}

#[test]
fn what_it_may_read_is_found_by_a_relative_path_and_stays_unchanged() {
    let class = Class::new();
    for (allowed, file) in [
        (&["bo"][..], "../bo/bot.py"),
        (&["bo/bot.py", "bo"], "../bo/bot.py"),
        (&["bo", "bo/bot.py"], "../bo/bot.py"),
        (&["."], "../grades.txt"),
        (&["ann/.env"], ".env"),
        (&["ann"], "data/.token"),
    ] {
        let flags =
            allowed.iter().map(|name| format!("--allow-read={}", class.path(name).display()));
        let flags: Vec<_> = flags.collect();
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        assert_eq!(class.shell(&format!("cat {file}"), &flags), Ok(()), "{allowed:?}");
        assert_refused(class.shell(&format!("echo >> {file}"), &flags), "Permission denied");
        assert_eq!(class.temporary_files(), 0);
    }
    assert_eq!(fs::read_to_string(class.path("bo/bot.py")).unwrap(), "kept");
}

#[test]
#[ignore = "needs python3"]
fn a_file_that_the_sandbox_left_out_is_not_just_missing() {
    let class = Class::new();
    for file in ["../grades.txt", ".env"] {
        assert_refused(class.python(&format!("open('{file}')")), "`--allow-read`");
    }
}

#[test]
fn it_signals_no_other_process_and_stays_in_its_group() {
    let class = Class::new();
    let mut other = Command::new("sleep").arg("30").spawn().unwrap();
    let outcome = class.shell(&format!("kill {}", other.id()), &[]);
    assert!(other.try_wait().unwrap().is_none());
    other.kill().and_then(|()| other.wait()).unwrap();
    assert!(outcome.is_err());
    assert_refused(class.shell("setsid -w true", &[]), "The sandbox refused");
}

#[test]
fn processes_and_disk_are_limited() {
    let class = Class::new();
    let fill = "for n in 1 2 3 4 5; do truncate -s 60M $n; done; sleep 20";
    assert_refused(
        class.shell("for n in $(seq 40); do sleep 20 & done; wait", &[]),
        "32 processes",
    );
    assert_refused(class.shell("truncate -s 65M big", &[]), "limits the size of a file");
    assert_refused(class.shell(fill, &[]), "256.0 MiB of disk");
    assert_eq!(class.temporary_files(), 0);
}

#[test]
fn nothing_outlives_a_command_that_is_interrupted_or_killed() {
    for signal in ["INT", "KILL"] {
        let class = Class::new();
        let source = "sh -c 'sleep 30; true' CLASS/marker & wait";
        let mut check = class.check("bot.sh", source, &["--program", "sh {file}"]);
        let mut check = check.stdout(Stdio::null()).spawn().unwrap();
        eventually(|| is_running(&class.path("marker")));
        support::signal(&check, signal);
        check.wait().unwrap();
        eventually(|| !is_running(&class.path("marker")) && class.temporary_files() == 0);
    }
}

#[test]
fn nothing_runs_on_a_kernel_without_landlock() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let on_old_kernel = || {
        let filter = SeccompFilter::new(
            [(libc::SYS_landlock_create_ruleset, vec![])].into(),
            SeccompAction::Allow,
            SeccompAction::Errno(libc::ENOSYS as u32),
            std::env::consts::ARCH.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        let class = Class::new();
        assert_refused(class.shell("touch CLASS/ran", &[]), "`--no-sandbox`");
        assert!(!class.path("ran").exists());
        assert_eq!(class.shell("true", &["--no-sandbox"]), Ok(()));
    };
    thread::spawn(on_old_kernel).join().unwrap();
}

#[test]
#[ignore = "needs python3"]
fn python_has_no_network_and_limited_memory() {
    let class = Class::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _socket = UnixListener::bind(class.path("socket")).unwrap();
    let port = listener.local_addr().unwrap().port();
    for (attempt, words) in [
        (&*format!("socket.create_connection(('127.0.0.1', {port}))"), "has no network"),
        ("socket.socket(socket.AF_UNIX).connect('CLASS/socket')", "has no network"),
        ("bytes(3 << 30)", "limits memory"),
        ("open('big', 'w').truncate(65 << 20)", "limits the size of a file"),
        ("open('CLASS/grades.txt')", "bot.py line 3: PermissionError"),
    ] {
        assert_refused(class.python(attempt), words);
    }
}

#[test]
#[ignore = "needs python3"]
fn python_has_threads_and_children() {
    let work = "import asyncio, concurrent.futures, shutil, sqlite3, subprocess, sys\n\
                asyncio.run(asyncio.sleep(0))\n\
                concurrent.futures.ThreadPoolExecutor().submit(print).result()\n\
                sqlite3.connect('games.db').execute('create table if not exists games (moves)')\n\
                shutil.copyfile('table.txt', 'copy.txt')\n\
                subprocess.run([sys.executable, '-c', 'import json'], check=True)";
    assert_eq!(Class::new().python(work), Ok(()));
}

#[test]
#[ignore = "needs python3"]
fn packages_are_found_behind_a_shim_in_a_hidden_environment() {
    let class = Class::new();
    let python = class.path("ann/.venv/bin/python3");
    let run = |command: &mut Command| assert!(command.status().unwrap().success());
    run(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(class.path("ann/.venv")));
    let install =
        "import site, sys; open(site.getsitepackages()[0] + '/lore.pth', 'w').write(sys.argv[1])";
    run(Command::new(&python)
        .args(["-c", install])
        .arg(class.write("source/lore.py", "BLANK = ' '").parent().unwrap()));
    let shim =
        class.write("shims/python3", &format!("#!/bin/sh\nexec {} \"$@\"", python.display()));
    run(Command::new("chmod").arg("+x").arg(shim));
    let path = format!("{}:/usr/bin:/bin", class.path("shims").display());

    let by_call = "import lore\ndef move(board):\n    return board.index(lore.BLANK)\n";
    let mut check = class.check("bot.py", by_call, &["--call", "move(board)"]);
    assert_eq!(played(check.env("PATH", &path)), Ok(()));
    let by_script = format!("python3 -c 'import lore' || exit\n{PLAY}");
    let mut check = class.check("bot.sh", &by_script, &["--program", "sh {file}"]);
    assert_eq!(played(check.env("PATH", &path)), Ok(()));
}

#[test]
#[ignore = "needs node"]
fn node_finds_packages_above_its_folder_and_nothing_else() {
    let class = Class::new();
    class.write("node_modules/lore/index.js", "exports.blank = ' ';");
    let javascript = |attempt: &str| {
        let source = format!("function move(board) {{ return board.indexOf({attempt}); }}");
        played(&mut class.check("bot.js", &source, &["--call", "move(board)"]))
    };
    assert_eq!(javascript("require('lore').blank"), Ok(()));
    assert_refused(javascript("require('fs').readFileSync('CLASS/grades.txt')"), "`--allow-read`");
}
