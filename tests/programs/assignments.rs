//! `--assignment`, its points, and `--gradescope`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{report, said, support};

const POINTS: &str = "[points]\nloads = 0.1\nlegal = 0.2\nfirst = 3\nsecond = 4\n";

/// A folder with `lab.toml` and a class.
struct Course(TempDir);

impl Course {
    fn new(assignment: &str) -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        course.write("lab.toml", assignment);
        course
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    fn run(&self, command: &str, name: &str, flags: &[&str], code: i32) -> String {
        let (path, assignment) = (self.path(name), self.path("lab.toml"));
        said(&[&[command, &path, "--assignment", &assignment], flags].concat(), code)
    }

    #[track_caller]
    fn results(&self, name: &str) -> Value {
        serde_json::from_str(&self.run("check", name, &["--gradescope"], 0)).unwrap()
    }
}

fn list(name: &str) -> String {
    fs::read_to_string(format!("patterns/{name}.txt")).unwrap()
}

fn scores(results: &Value) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test["score"].clone()).collect()
}

#[test]
fn the_sheet_and_gradescope_and_a_students_own_check_give_the_same_points() {
    let course = Course::new(&format!("feedback = 'reports'\n{POINTS}"));
    course.write("class/ann/lab.txt", list("tiny"));
    course.write("class/bo/lab.txt", list("classic"));
    course.write("class/cy/photo.png", "");

    let sheet = course.run("mark", "class", &[], 0);
    let points: Vec<_> = sheet.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(points, ["points", "7.3", "3.3", "0"]);

    let own = course.run("check", "class/bo", &[], 1);
    assert!(own.contains("Points: 3.3 of 7.3"), "{own}");
    assert_eq!(fs::read_to_string(course.path("reports/bo.txt")).unwrap(), own);
    let flags = [&*course.path("class/bo/lab.txt"), "--assignment", &course.path("lab.toml")];
    assert_eq!(report(&flags, 1)["points"], 3.3);

    let results = course.results("class/bo");
    assert_eq!((&results["score"], scores(&results)), (&json!(3.3), json!([0.1, 0.2, 3.0, 0.0])));
    let feedback = results["tests"][3]["output"].as_str().unwrap();
    assert!(feedback.contains("12 lost") && feedback.contains("MISTAKE"), "{feedback}");
    assert_eq!(course.results("class/cy")["score"], 0.0);
}

#[test]
fn a_flag_overrides_the_assignment() {
    let course = Course::new("\u{feff}seat = 'first'\r\nsymmetric = false\r\nbase = 1\r\n");
    course.write("lab.txt", list("classic"));
    assert!(course.run("check", "lab.txt", &[], 0).contains("Unbeatable going first"));
    assert!(course.run("check", "lab.txt", &["--seat", "second"], 1).contains("Beatable"));
    assert_eq!(scores(&course.results("lab.txt")), json!([1.0, 1.0, 1.0]));
}

#[test]
fn a_list_in_doubt_earns_nothing_for_its_play() {
    let course = Course::new(POINTS);
    let tiny = support::run(&["repair", "tiny", "--format", "python"], b"").stdout;
    course.write("lab.py", [&tiny[..], b"for rule in patterns: patterns.sort()\n"].concat());
    assert_eq!(scores(&course.results("lab.py")), json!([0.1, 0.0, 0.0, 0.0]));
}

#[test]
fn a_fault_in_an_assignment_is_named_before_anything_is_judged() {
    for (assignment, cause) in [
        ("timout = 3", "There is no option `timout`. Did you mean `timeout`?"),
        ("seat = 'third'", "invalid value 'third' for '--seat"),
        ("strict = 'yes'", "`strict` is true or false"),
        ("call = move(board)", "line 1"),
        ("[points]\nfrist = 1", "unknown variant `frist`"),
        ("[points]\nfirst = -1", "the points for `first` must be from 0"),
        ("[points]\nmatcher = 1", "it names no `matcher`"),
        ("seat = 'second'\n[points]\nfirst = 1", "points for `first`"),
    ] {
        let error = Course::new(assignment).run("check", "lab.py", &["--gradescope"], 2);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_bot_and_a_matcher_are_marked_together() {
    let options = "call = 'move(board)'\nmatcher = 'matches(board, pattern)'\n";
    let course = Course::new(&format!("{options}{POINTS}matcher = 5\n"));
    let matcher = "def matches(board, pattern):
    return pattern[9] if all(p in ('.', b) for b, p in zip(board, pattern)) else -1";
    course.write("ann/match.py", matcher);
    course.write("ann/bot.py", "def move(board): return board.index(' ')");
    assert_eq!(scores(&course.results("ann")), json!([0.1, 0.2, 0.0, 0.0, 5.0]));

    course.write("ann/match.py", "def matches(board, pattern): return -1");
    course.write("ann/bot.py", "def move(board): return board.index(' ', 1)");
    assert_eq!(scores(&course.results("ann")), json!([0.1, 0.0, 0.0, 0.0, 0.0]));
}
