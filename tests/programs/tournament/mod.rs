//! `tictactell tournament`.

mod bots;
mod engines;
mod reports;
mod resuming;

use std::{collections::HashMap, fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

use crate::support;

const FIRST_FREE: &str = "def pick(rows):
    return next((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == ' ')
";

/// A Gomocup engine that takes the first free cell. `think` runs before each move.
pub fn shell_engine(think: &str) -> String {
    format!(
        r#"play() {{
  {think}
  i=0
  while case "$taken" in *" $((i % size)),$((i / size)) "*) true;; *) false;; esac; do i=$((i + 1)); done
  taken="$taken $((i % size)),$((i / size)) "
  echo "$((i % size)),$((i / size))"
}}
while read -r word rest; do
  [ -z "$LOG" ] || echo "$word $rest" >> "$LOG"
  case $word in
    START) size=$rest; echo OK;;
    RESTART) taken=; echo OK;;
    TURN) taken="$taken $rest "; play;;
    BEGIN|DONE) play;;
    *,*,*) taken="$taken ${{word%,*}} ";;
    END) exit;;
  esac
done
"#
    )
}

/// A folder of files, in which commands are run.
struct Hall(TempDir);

impl Hall {
    fn with(files: &[(&str, &str)]) -> Self {
        let hall = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| hall.write(name, text));
        hall
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would. A move may take long, unless the line says otherwise.
    fn command(&self, line: &str) -> Command {
        let mut command = support::program();
        command.current_dir(self.path("")).arg("tournament").args(shlex::split(line).unwrap());
        if !line.contains("--move-time") && !line.contains("--clock") {
            command.args(["--move-time", "30s"]);
        }
        command
    }

    /// Standard output and standard error.
    #[track_caller]
    fn run(&self, line: &str, code: i32) -> [String; 2] {
        let output = self.command(line).output().unwrap();
        let said = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}: {said:?}");
        said
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0)[0]).unwrap()
    }

    #[track_caller]
    fn games(&self, line: &str) -> Vec<Value> {
        serde_json::from_value(self.json(line)["games"].take()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let [_, error] = self.run(line, 2);
        assert!(error.contains(words), "{line}: {error}");
    }

    fn sheet(&self, name: &str) -> Vec<HashMap<String, String>> {
        let text = self.read(name);
        let mut sheet = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
        sheet.deserialize().map(Result::unwrap).collect()
    }
}

/// Every game that `name` played was its forfeit, of this kind and with these words.
#[track_caller]
fn assert_forfeits(games: &[Value], name: &str, kind: &str, words: &str) {
    let own = Vec::from_iter(games.iter().filter(|game| game["x"] == name || game["o"] == name));
    assert!(!own.is_empty(), "{name}");
    for game in own {
        let (forfeit, winner) = (&game["forfeit"], if game["x"] == name { "O" } else { "X" });
        assert!(forfeit["kind"] == kind && game["winner"] == winner, "{game}");
        assert!(forfeit["detail"].as_str().unwrap().contains(words), "{game}");
    }
}

#[track_caller]
fn assert_played_out(games: &[Value]) {
    assert!(!games.is_empty() && games.iter().all(|game| game["forfeit"].is_null()), "{games:?}");
}
