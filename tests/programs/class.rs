//! `mark` and `--strict`.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{GAME, report, said, support};

fn list(name: &str) -> Vec<u8> {
    support::run(&["repair", name, "--format", "python"], b"").stdout
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each row's student, file and verdict.
fn sheet(path: &Path, flags: &[&str]) -> Vec<String> {
    let sheet = said(&[&["mark", path.to_str().unwrap()], flags].concat(), 0);
    let rows = sheet
        .strip_prefix("\u{feff}student,file,verdict,rules,losses_first,losses_second,note\r\n")
        .unwrap();
    rows.lines().map(|row| row.splitn(4, ',').take(3).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn every_student_in_an_export_gets_a_row_and_a_report() {
    let (folder, tiny) = (tempfile::tempdir().unwrap(), list("tiny"));
    let sorted = [&tiny[..], b"patterns.sort()\n"].concat();
    let export = zipped(&[
        ("Lab/Zoë/lab.py", &tiny),
        ("Lab/Zoë/helpers.py", b"x = 1"),
        ("Lab/Zoë/.ipynb_checkpoints/lab.py", &tiny),
        ("Lab/=1+1.txt", b"... ._. ... 5"),
        ("Lab/ann.zip", &zipped(&[("work\\lab.py", &sorted), ("../../escape.py", b"")])),
        ("Lab/bo/a.py", &tiny),
        ("Lab/bo/lab.py", &tiny),
        ("Lab/cy/photo.png", b""),
        ("Lab/di/lab.py", &vec![b' '; 2 << 20]),
        ("Lab/ed.zip", b"not a zip"),
        ("__MACOSX/Lab/._lab.py", b"x"),
    ]);
    let (path, feedback) = (folder.path().join("class.zip"), folder.path().join("out"));
    fs::write(&path, export).unwrap();
    let expected = [
        "'=1+1 '=1+1.txt beatable",
        "ann work/lab.py not_proved",
        "bo  ambiguous",
        "cy  missing",
        "di lab.py unreadable",
        "ed  unreadable",
        "Zoë lab.py unbeatable",
    ];
    assert_eq!(sheet(&path, &["--feedback", feedback.to_str().unwrap()]), expected);
    let told = fs::read_to_string(feedback.join("ann.txt")).unwrap();
    assert!(
        told.contains("not proved") && told.contains("work/lab.py") && !told.contains('\x1b'),
        "{told}"
    );
    assert_eq!(fs::read_dir(feedback).unwrap().count(), expected.len());
    assert_eq!(sheet(&path, &["--file", "LAB*.py"])[2], "bo lab.py unbeatable");
}

#[test]
fn a_zip_that_unpacks_past_the_limit_costs_only_its_own_row() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.zip"), zipped(&[("lab.py", &vec![0; 101 << 20])])).unwrap();
    fs::write(folder.path().join("b.py"), list("tiny")).unwrap();
    assert_eq!(sheet(folder.path(), &[]), ["a  unreadable", "b b.py unbeatable"]);
}

#[test]
#[ignore = "needs python3"]
fn one_students_endless_loop_costs_only_their_own_row() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(GAME, folder.path().join("a.py")).unwrap();
    fs::write(folder.path().join("b.py"), "def best_move(*_):\n    while True: pass").unwrap();
    let flags = ["--call", "best_move(board, me, other)", "--timeout", "2", "--seat", "first"];
    assert_eq!(sheet(folder.path(), &flags), ["a a.py unbeatable", "b b.py unreadable"]);
}

#[test]
#[ignore = "needs python3"]
fn a_list_under_another_name_is_read_instead_and_the_sheet_says_so() {
    let (folder, tiny) = (tempfile::tempdir().unwrap(), String::from_utf8(list("tiny")).unwrap());
    fs::write(folder.path().join("a.py"), format!("{tiny}patterns.sort()")).unwrap();
    fs::write(folder.path().join("b.py"), tiny.replace("patterns =", "rules =")).unwrap();
    let sheet = said(&["mark", folder.path().to_str().unwrap(), "--call", "patterns"], 0);
    assert!(sheet.contains("a.py,beatable"), "{sheet}");
    assert!(
        sheet.contains("b.py,unbeatable,20,0,0,\"The call failed, so the list was read"),
        "{sheet}"
    );
}

#[test]
fn strictly_a_taken_cell_or_no_match_loses() {
    let folder = tempfile::tempdir().unwrap();
    let judge = |text: &[u8], code| {
        let path = folder.path().join("lab.py");
        fs::write(&path, text).unwrap();
        report(&[path.to_str().unwrap(), "--strict"], code)
    };
    assert_eq!(judge(&list("tiny"), 0)["verdict"], "unbeatable");
    let faults = judge(b"... ... ... 5", 1)["program"]["faults"].take();
    assert_eq!(faults[0]["detail"], "Rule 1 matches first, but its cell 5 is taken.");
    assert_eq!(judge(b"... ._. ... 5", 1)["program"]["faults"][0]["detail"], "No rule matches.");
    assert!(judge(b"xx_ ... ... 3", 2)["detail"].as_str().unwrap().contains("not `x`"));
}
