use std::io::{Seek, Write};

use bytesize::ByteSize;
use proptest::{prelude::*, test_runner::RngSeed};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn export(files: &[(&str, &str)]) -> Export {
    let mut zip = ZipWriter::new(tempfile::tempfile().unwrap());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let mut file = zip.finish().unwrap();
    file.rewind().unwrap();
    Export::of(list_zip(file, ByteSize::mib(1)).unwrap())
}

fn empty_files(names: &[&str]) -> Export {
    export(&Vec::from_iter(names.iter().map(|&name| (name, ""))))
}

/// Each submission as `name#id: its files`.
fn owners(export: &Export) -> Vec<String> {
    let line = |Submission { students, entries, .. }: &Submission| {
        let students: Vec<_> = students.iter().map(|it| format!("{}#{}", it.name, it.id)).collect();
        let files: Vec<_> = entries.iter().map(|entry| &*entry.path).collect();
        format!("{}: {}", students.join(" & "), files.join(" "))
    };
    export.submissions.iter().map(line).collect()
}

#[test]
fn canvas_files_get_their_own_names_back() {
    let export = empty_files(&[
        "submissions/leeann_1041_88213_lab_3_4_final.py",
        "submissions/leeann_LATE_1041_88214_helper-1.py",
        "submissions/leeann_2077_88301_part-1.py",
        "submissions/leeann_2077_88302_part-2.py",
        "submissions/o_brien_1042_text.html",
        "submissions/LATE_anon_x7Qa2_88400_lab.zip",
        "submissions/notes.txt",
    ]);
    let expected = [
        "anon#x7Qa2: lab.zip",
        "leeann#1041: lab_3_4_final.py helper.py",
        "leeann#2077: part-1.py part-2.py",
        "o_brien#1042: text.html",
    ];
    assert_eq!(owners(&export), expected);
    let late: Vec<_> = export.submissions.iter().map(|it| it.remark.is_some()).collect();
    assert_eq!(late, [true, true, false, false]);
    assert_eq!(export.warnings, ["`notes.txt` has no row, since Canvas gives it to no student."]);
}

#[test]
fn one_name_like_canvass_does_not_make_a_plain_folder_an_export() {
    let export = empty_files(&["ann_2026_10_lab.py", "bo.py", "cy.py"]);
    assert_eq!(owners(&export)[1..], ["bo#: bo.py", "cy#: cy.py"]);
}

#[test]
fn moodles_folders_and_flat_files_are_gathered_by_student() {
    let export = empty_files(&[
        "Ann Lee_7301_assignsubmission_file/src/lab.py",
        "Ann Lee_7301_assignsubmission_onlinetext/onlinetext.html",
        "Ann Lee_7302_assignsubmission_file_/lab.py",
        "Bo_7303_assignsubmission_file_my_lab.py",
        ". Singh_7304_assignsubmission_file/.DS_Store",
        "Default group_assignsubmission_file/lab.py",
        "by email/lab.py",
    ]);
    let expected = [
        ". Singh#7304: ",
        "Ann Lee#7301: src/lab.py onlinetext.html",
        "Ann Lee#7302: lab.py",
        "Bo#7303: my_lab.py",
        "Default group#: lab.py",
        "by email#: lab.py",
    ];
    assert_eq!(owners(&export), expected);
    assert!(export.warnings[0].starts_with("`by email` has a row under that name"));
}

#[test]
fn blackboards_last_attempt_counts_under_the_receipts_names() {
    let receipt = "\u{feff}Name: Ann (Annie) Lee (a_lee)\r\nAssignment: Lab_12\r\n\r\nFiles:\r\n\
        \tOriginal filename: zoë.py\r\n\
        \tFilename: Lab_12_a_lee_attempt_2026-10-02-09-30-00_zoeb.py\r\n";
    let export = export(&[
        ("Lab_12_a_lee_attempt_2026-10-02-09-30-00.txt", receipt),
        ("Lab_12_a_lee_attempt_2026-10-02-09-30-00_zoeb.py", ""),
        ("Lab_12_a_lee_attempt_2026-10-02-09-30-00_rules.txt", ""),
        ("Lab_12_a_lee_attempt_2026-10-01-23-59-59_old.py", ""),
        ("Lab_12_4711_poging_2026-10-01-09-30-00_lab.py", ""),
    ]);
    assert_eq!(owners(&export), ["4711#4711: lab.py", "Ann (Annie) Lee#a_lee: rules.txt zoë.py"]);
}

const METADATA: &str = "\
---
submission_1:
  :submitters:
  - :name: \"Zo\\xEB O'Neil\"
    :sid: 0042
    :email: zoe@example.org
  - :name: 'Bo: the second'
    :sid:
    :email: bo@example.org
  :results:
    tests:
    - name: It loads
    output: |
      :submitters:
      - :name: Nobody
  :history:
  - :submitters:
    - :name: An earlier partner
...
submission_2:
  :submitters:
  - {':name': Cy, ':sid': '7'}
";

#[test]
fn gradescopes_metadata_names_everyone_in_a_group() {
    let export = export(&[
        ("export/submission_metadata.yml", METADATA),
        ("export/submission_1/lab.py", ""),
        ("export/submission_3/lab.py", ""),
    ]);
    let expected = [
        "Zoë O'Neil#0042 & Bo: the second#bo@example.org: lab.py",
        "Cy#7: ",
        "submission_3#: lab.py",
    ];
    assert_eq!(owners(&export), expected);
    assert_eq!(export.warnings.len(), 1);
}

#[test]
fn broken_metadata_costs_nobody_their_row() {
    let export = export(&[("e/submission_metadata.yml", "a: [b"), ("e/submission_1/lab.py", "")]);
    assert_eq!(owners(&export), ["submission_1#: lab.py"]);
    assert!(export.warnings[0].starts_with("Not all of submission_metadata.yml can be read"));
}

#[test]
fn a_lone_folder_is_a_student_unless_it_holds_several_peoples_work() {
    let lone = |files: &[(&str, &str)]| owners(&export(files));
    assert_eq!(lone(&[("Lab/Ann/lab.py", ""), ("Lab/Ann/a.pdf", "")]), ["Ann#: a.pdf lab.py"]);
    assert_eq!(lone(&[("Ann/a.py", "import b"), ("Ann/b.py", "")]), ["Ann#: a.py b.py"]);
    assert_eq!(lone(&[("Ann/src/a.py", ""), ("Ann/Notes.txt", "")]), ["Ann#: Notes.txt src/a.py"]);
    assert_eq!(lone(&[("Lab/Test/a.py", ""), ("Lab/Bo/a.py", "")]), ["Bo#: a.py", "Test#: a.py"]);
    assert_eq!(lone(&[("Lab/a.py", ""), ("Lab/b.zip", "")]), ["a#: a.py", "b#: b.zip"]);
    assert_eq!(lone(&[("Lab/ann_1_2_lab.py", "")]), ["ann#1: lab.py"]);
}

#[test]
fn loose_files_of_one_name_are_one_students_only_if_just_one_could_be_work() {
    let export = empty_files(&["ann.pdf", "ann.py", "bo.js", "bo.py", "../cy.py"]);
    assert_eq!(owners(&export), ["ann#: ann.pdf ann.py", "bo.js#: bo.js", "bo.py#: bo.py"]);
    assert_eq!(export.warnings, ["`../cy.py` has no row, since it lies outside the export."]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_file_is_lost_in_silence_or_given_twice(
        names in prop::collection::btree_set(
            "(é|a|_|1|-2|_1_2_|LATE_|anon_|_assignsubmission_file|/b){1,6}/?x\\.py",
            1..8,
        )
    ) {
        let export = empty_files(&Vec::from_iter(names.iter().map(String::as_str)));
        let placed: usize = export.submissions.iter().map(|it| it.entries.len()).sum();
        let unplaced = export.warnings.iter().filter(|it| it.contains("has no row")).count();
        prop_assert_eq!(placed + unplaced, names.len());
    }
}
