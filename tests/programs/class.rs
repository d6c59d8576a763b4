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
        .strip_prefix(
            "\u{feff}student,file,verdict,rules,losses_first,losses_second,note,id,points\r\n",
        )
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
fn long_and_confusable_names_cost_nobody_their_report() {
    let (folder, tiny) = (tempfile::tempdir().unwrap(), list("tiny"));
    let long = "字".repeat(90);
    let export = zipped(&[
        ("Ann/lab.py", &tiny),
        ("ann/lab.txt", b"... ._. ... 5"),
        (&format!("{long}a/{long}.py"), &tiny),
        (&format!("{long}b/lab.py/lab.py"), &tiny),
        (&format!("{long}b/lab.py"), b""),
    ]);
    let (path, feedback) = (folder.path().join("class.zip"), folder.path().join("out"));
    fs::write(&path, export).unwrap();
    let sheet =
        said(&["mark", path.to_str().unwrap(), "--feedback", feedback.to_str().unwrap()], 0);
    assert!(sheet.contains("\nann,lab.txt,beatable,") && sheet.contains("Report: ann (2).txt"));
    assert!(fs::read_to_string(feedback.join("ann (2).txt")).unwrap().contains("Beatable"));
    assert!(sheet.contains("字.py,unbeatable") && sheet.contains("Cannot open lab.py/lab.py"));
    assert_eq!(fs::read_dir(feedback).unwrap().count(), 4);
}

#[test]
fn each_of_a_group_gets_a_row_with_their_id() {
    let folder = tempfile::tempdir().unwrap();
    let metadata = "submission_1:\n  :submitters:\n  - :name: Bo\n    :sid: '=7'\n  - :name: Ann\n";
    fs::write(folder.path().join("submission_metadata.yml"), metadata).unwrap();
    fs::create_dir(folder.path().join("submission_1")).unwrap();
    fs::write(folder.path().join("submission_1/lab.py"), list("tiny")).unwrap();
    let sheet = said(&["mark", folder.path().to_str().unwrap()], 0);
    let rows = "\nAnn,lab.py,unbeatable,20,0,0,,,\r\nBo,lab.py,unbeatable,20,0,0,,'=7,\r\n";
    assert!(sheet.ends_with(rows), "{sheet}");
}

#[test]
fn reports_are_not_written_among_the_students_work() {
    let folder = tempfile::tempdir().unwrap();
    let (path, work) = (folder.path().to_str().unwrap(), folder.path().join("ann.txt"));
    fs::write(&work, "... ._. ... 5").unwrap();
    assert!(said(&["mark", path, "--feedback", path], 2).contains("another folder"));
    assert_eq!(fs::read_to_string(work).unwrap(), "... ._. ... 5");
}

#[test]
#[ignore = "needs python3"]
fn a_canvas_student_imports_their_helper_under_either_name() {
    let (folder, game) = (tempfile::tempdir().unwrap(), fs::read(GAME).unwrap());
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("ann_1_10_lab-2.py", b"import ai\ndef move(*it): return ai.best_move(*it)");
    write("ann_1_11_ai-1.py", &game);
    let flags = ["--call", "move(board, me, other)", "--seat", "first"];
    assert_eq!(sheet(folder.path(), &flags), ["ann lab.py unbeatable"]);
    let flags = [&flags[..], &["--file", "lab-2.py"]].concat();
    assert_eq!(sheet(folder.path(), &flags), ["ann lab.py unbeatable"]);
}

#[test]
#[ignore = "needs python3"]
fn a_student_has_the_courses_files_beside_theirs_and_nobody_elses() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("course.py", "def first_blank(board): return board.index(' ')");
    write("ann.py", "import course\ndef move(board): return course.first_blank(board)");
    write("bo.py", "def move(board):\n    import ann\n    return ann.move(board)");
    let course = folder.path().join("course.py");
    let flags = ["--call", "move(board)", "--supply", course.to_str().unwrap()];
    assert_eq!(sheet(folder.path(), &flags), ["ann ann.py beatable", "bo bo.py unreadable"]);
}

#[cfg(unix)]
#[test]
fn a_program_in_a_zip_can_still_be_executed() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("ann/bot", SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
    let first_blank = "while read board me; do before=${board%%_*}; echo $((${#before} + 1)); done";
    write!(zip, "#!/bin/sh\n{first_blank}\n").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    fs::write(&path, zip.finish().unwrap().into_inner()).unwrap();
    assert_eq!(sheet(&path, &["--program", "./bot"]), ["ann  beatable"]);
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
    let sheet =
        said(&["mark", folder.path().to_str().unwrap(), "--call=patterns", "--computer=X"], 0);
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
