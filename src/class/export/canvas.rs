//! Canvas puts every file at the top, as `leeann_LATE_1041_88213_lab.py`: the student's name and id,
//! the file's id and its name.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use regex_lite::{Captures, Regex};

use super::{Entry, Student, Submission};

/// An anonymous assignment has `LATE_anon_x7Qa2` for the student. Text and links have no file id.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let student =
        r"(?:LATE_)?anon_(?<anon>[[:alnum:]]+)|(?<name>.*?)(?:_LATE|_late)?_(?<id>[1-9]\d*)";
    let file = r"[1-9]\d*_(?<file>.+)|(?<page>(?:text|link)\.html)";
    Regex::new(&format!("^(?:{student})_(?:{file})$")).expect("it is valid")
});

/// What Canvas adds to the name of a file that the student has uploaded before.
static REPEAT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?)-(?:\d+|[[:xdigit:]]{8}-[[:xdigit:]-]{27})(\.[^.]*)?$").expect("it is valid")
});

pub fn take(entries: &mut Vec<Entry>, _warnings: &mut Vec<String>) -> Vec<Submission> {
    // A file in a plain folder may have such a name by chance, but most will not.
    let mut tops: Vec<_> = entries.iter().map(Entry::top).collect();
    tops.dedup();
    if 2 * tops.iter().filter(|top| NAME.is_match(top)).count() < tops.len() {
        return Vec::new();
    }
    let mut class = BTreeMap::<_, Submission>::new();
    for entry in entries.extract_if(.., |entry| NAME.is_match(entry.top())) {
        let top = entry.top().to_owned();
        let Some(parts) = NAME.captures(&top) else { continue };
        let student = match parts.name("anon") {
            Some(id) => Student::new("anon", id.as_str()),
            None => Student::new(&parts["name"], &parts["id"]),
        };
        let file = own_name(&parts);
        let submission =
            class.entry(student.clone()).or_insert_with(|| Submission::new(student, Vec::new()));
        if top[..top.len() - file.len()].split('_').any(|part| matches!(part, "LATE" | "late")) {
            submission.remark = Some("Handed in late.".into());
        }
        submission.entries.extend(entry.with_top(file));
    }
    class.values_mut().for_each(|submission| drop_repeat_marks(&mut submission.entries));
    class.into_values().collect()
}

fn own_name<'a>(parts: &Captures<'a>) -> &'a str {
    parts.name("file").or(parts.name("page")).map_or("", |name| name.as_str())
}

/// `helper-1.py` becomes `helper.py`, unless another file has or would get that name.
fn drop_repeat_marks(entries: &mut [Entry]) {
    let bare = |entry: &Entry| REPEAT.replace(&entry.path, "${1}${2}").into_owned();
    let mut claims = HashMap::<_, usize>::new();
    entries.iter().for_each(|entry| *claims.entry(bare(entry)).or_default() += 1);
    for entry in entries.iter_mut().filter(|entry| !entry.is_in_bundle()) {
        let path = bare(entry);
        if claims[&path] == 1 && path != entry.path {
            entry.alias = Some(std::mem::replace(&mut entry.path, path));
        }
    }
}
