//! `check`, `repair` and `shrink`, as a shell runs them.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::Value;

const SMALL: &str = "\
patterns = [
    # take the middle
    ['.','.','.', '.','_','.', '.','.','.', 5],
    ['X','X','_', '.','.','.', '.','.','.', 3],
]
";

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactell"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str], input: &str) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    // A command that refuses its flags leaves without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Run { code: output.status.code().unwrap(), stdout, stderr }
}

fn report(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&run(&[&["check", "--json"], arguments].concat(), input).stdout).unwrap()
}

fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn check_draws_the_lost_game_and_blames_its_rule() {
    let Run { code, stdout, stderr } = run(&["check", "classic"], "");
    assert_eq!((code, stderr.as_str()), (1, ""));
    assert_has(
        &stdout,
        "\
Going second, as O, it can lose in 7 moves:

  move 1     move 2     move 3     move 4     move 5     move 6     move 7
 [X] _  _    X  _  _    X  _  _    X  _ [O]   X  _  O    X  _  O    X  _  O
  _  _  _    _ [O] _    _  O  _    _  O  _    _  O  _   [O] O  _    O  O  _
  _  _  _    _  _  _    _ [X] _    _  X  _   [X] X  _    X  X  _    X  X [X]
             rule 49               rule 51               rule 34
                                   MISTAKE

Move 4 lost the game: rule 51, on line 61, played cell 3.
    .._ ... ... 3  # Takes a corner, which lies on three lines.
Cell 4, 6, 7 or 9 would have held.
",
    );
}

#[test]
fn a_seat_is_judged_alone() {
    let first = run(&["check", "--seat", "first", "classic"], "");
    assert_eq!((first.code, first.stdout.contains("second")), (0, false));
    assert_eq!(run(&["check", "--seat", "second", "classic"], "").code, 1);
}

#[test]
fn a_rulebook_for_other_boards_does_not_pass_as_unbeatable() {
    let Run { code, stdout, .. } = run(&["check", "-"], "format: 1\nboards: gomoku\nline *");
    assert_eq!(code, 1);
    assert_has(&stdout, "not proved");
}

#[test]
fn errors_point_into_the_file() {
    let Run { code, stdout, stderr } = run(&["check", "-"], "XX_ ... .. 3\nXX_ .Z. ... 3\n");
    assert_eq!((code, stdout.as_str()), (2, ""));
    assert_has(&stderr, "--> <stdin>:1:1\n  |\n1 | XX_ ... .. 3\n  | ^^^^^^^^^^^^\n");
    assert_has(&stderr, "--> <stdin>:2:6\n  |\n2 | XX_ .Z. ... 3\n  |      ^\n");
    assert_eq!(report(&["-"], "XX_ .Z. ... 3")["errors"][0]["column"], 6);
}

#[test]
fn a_huge_line_is_cut_and_its_escapes_are_harmless() {
    let line = "['XX_......',3],".repeat(5000) + "['XX_......',12] # \x1b[2J\u{202e}";
    let mut forced = command(&["check", "-"]);
    let mut child = forced.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").spawn().unwrap();
    child.stdin.take().unwrap().write_all(line.as_bytes()).unwrap();
    let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_has(&stderr, "<stdin>:1:80014");
    assert!(stderr.len() < 1000 && !stderr.contains("\x1b[2J") && !stderr.contains('\u{202e}'));
}

#[test]
fn a_class_gets_a_line_each_and_the_worst_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [ann, bo, cy] = ["ann.txt", "bo.py", "cy.py"].map(path);
    fs::write(&ann, run(&["repair", "classic"], "").stdout).unwrap();
    fs::write(&bo, SMALL).unwrap();
    let Run { code, stdout, .. } = run(&["check", &cy, &ann, &bo], "");
    let verdicts = stdout.lines().map(|line| line[ann.len()..].split_whitespace().next().unwrap());
    assert_eq!((code, Vec::from_iter(verdicts)), (2, vec!["unreadable", "unbeatable", "beatable"]));

    let Run { code, stdout, .. } = run(&["check", "--json", &ann, &bo], "");
    let files =
        stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["file"].take());
    assert_eq!((code, Vec::from_iter(files)), (1, vec![ann.into(), bo.into()]));
}

#[test]
fn flags_name_the_notation() {
    let flags = ["--computer", "1", "--opponent", "2", "--blank", "-", "--any", "*", "--base", "0"];
    let report = report(&[&flags[..], &["--symmetric", "-"]].concat(), "1-- **2 *** 1");
    assert_eq!(report["rules"][0]["text"], "X__ ..O ... 2 symmetric");
    let clash = run(&["check", "--blank", "x", "-"], SMALL);
    assert_eq!(clash.code, 2);
    assert_has(&clash.stderr, "`computer` and `blank`");
}

#[test]
fn a_repair_never_loses_and_marks_what_is_new() {
    let repaired = run(&["repair", "-"], SMALL);
    let report = report(&["-"], &repaired.stdout);
    assert_eq!((repaired.code, &report["check"]["unbeatable"]), (0, &true.into()));
    let rules = report["rules"].as_array().unwrap();
    let kept: Vec<_> = rules.iter().filter(|rule| rule["added"] == false).collect();
    assert_eq!((kept.len(), &kept[0]["reason"]), (2, &"take the middle".into()));
    assert_has(&repaired.stderr, &format!("Inserted {} rules", rules.len() - 2));
}

#[test]
fn a_python_list_comes_back_in_the_notation_that_went_in() {
    let list =
        run(&["repair", "--computer", "O", "--format", "python", "-"], "[/ OO....../, 0]").stdout;
    assert_has(&list, "    [' ','O','O',\n     '.','.','.',\n     '.','.','.', 0],\n");
    assert_has(&list, "    # NEW: ");
    assert_eq!(run(&["check", "-"], &list).code, 0);
}

#[test]
fn marks_may_be_numbers_and_come_back_as_numbers() {
    let marks = ["--computer", "1", "--opponent", "-1", "--blank", "0", "--any", "None"];
    let mine = "rules = [([1, 1, 0, None, None, None, None, -1, None], 2)]";
    let list = run(&[&["repair", "--format", "python", "-"], &marks[..]].concat(), mine).stdout;
    assert_has(&list, "    ([1,1,0,\n      None,None,None,\n      None,-1,None], 2),\n");
    let report = report(&["-"], &list);
    assert_eq!([&report["verdict"], &report["read_as"]["opponent"]], ["unbeatable", "-1"]);
}

#[test]
fn a_list_is_not_the_program_around_it() {
    let list = run(&["repair", "tiny", "--format", "python"], "").stdout;
    let program = format!("{list}\ndef move(board):\n    return board.index('_') + 1\n");
    let Run { code, stdout, .. } = run(&["check", "-"], &program);
    assert!(stdout.starts_with("The list alone never loses. Your code was not run: `--call auto`"));
    assert_eq!((code, stdout.contains("Unbeatable")), (1, false));
    let found = report(&["-"], &program);
    assert_eq!([&found["verdict"], &found["warnings"][0]["code"]], ["not_proved", "code_not_run"]);
    assert_eq!([&found["certain"], &found["check"]["unbeatable"]], [false, true]);

    let Run { code, stdout, .. } = run(&["check", "--list-only", "-"], &program);
    assert_has(&stdout, "That is the verdict on the list alone.");
    assert_eq!(code, 0);
    assert_eq!(report(&["--list-only", "--strict", "-"], &program)["verdict"], "unbeatable");
    let sorted = program + "patterns.sort()\n";
    assert_eq!(report(&["--list-only", "-"], &sorted)["verdict"], "not_proved");
    let Run { code, stdout, .. } = run(&["repair", "--list-only", "-"], &sorted);
    assert_eq!((code, stdout.as_str()), (1, ""));
}

#[test]
fn a_list_written_for_o_waits_until_its_marks_are_settled() {
    for (name, verdict) in [("classic", "beatable"), ("tiny", "unbeatable")] {
        let rules = report(&[name], "")["rules"].take();
        let texts = rules.as_array().unwrap().iter().map(|rule| rule["text"].as_str().unwrap());
        let for_o =
            Vec::from_iter(texts).join("\n").replace('O', "o").replace('X', "O").replace('o', "X");
        let Run { code, stdout, .. } = run(&["check", "-"], &for_o);
        assert_has(&stdout, "computer=O");
        assert_eq!((code, stdout.contains("losses")), (1, false), "{stdout}");
        assert_eq!(report(&["-"], &for_o)["verdict"], "not_proved");
        assert_eq!(run(&["repair", "-"], &for_o).stdout, "");
        assert_eq!(report(&["--computer", "O", "-"], &for_o)["verdict"], verdict);
        assert_eq!(report(&["--computer", "X", "-"], &for_o)["verdict"], "beatable");
    }
}

#[test]
fn a_list_that_puts_defence_first_is_not_taken_for_one_written_for_o() {
    let rules = report(&["tiny"], "")["rules"].take();
    let texts = rules.as_array().unwrap().iter().map(|rule| rule["text"].as_str().unwrap());
    assert_eq!(report(&["-"], &Vec::from_iter(texts.skip(1)).join("\n"))["verdict"], "beatable");
}

#[test]
fn shrink_is_shorter_unbeatable_and_repeatable() {
    let shrink = || run(&["shrink", "--seed", "3", "--steps", "20000", "classic"], "").stdout;
    let shrunk = shrink();
    let report = report(&["-"], &shrunk);
    assert_eq!(report["check"]["unbeatable"], true);
    assert!(report["rules"].as_array().unwrap().len() < 57);
    assert_eq!(shrunk, shrink());
}

#[test]
fn nothing_is_printed_for_a_list_that_cannot_be_rewritten() {
    for (name, file) in
        [("repair", "XX_ 3 ... ..."), ("shrink", "format: 1\nboards: gomoku\nline *")]
    {
        let Run { code, stdout, stderr } = run(&[name, "-"], file);
        assert_eq!((code, stdout.as_str()), (2, ""));
        assert!(stderr.starts_with("error"), "{stderr}");
    }
}

#[test]
fn a_closed_pipe_changes_nothing_else() {
    let mut child = command(&["check", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(SMALL.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}
