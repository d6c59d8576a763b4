//! With no platform's names to go by, each folder, zip or file at the top is a student.

use std::collections::BTreeMap;

use bytesize::ByteSize;

use super::{
    Entry, PLATFORMS, Student, Submission,
    source_file::{imports, may_be_work, stem},
};

/// More loose files than this are a class, without a look inside them.
const MAX_OWN_FILES: usize = 20;
/// What the parts of one person's project are called, and no student is.
const PROJECT_PARTS: &str =
    "readme notes report requirements license makefile package src lib test tests docs";

pub fn take(entries: Vec<Entry>) -> Vec<Submission> {
    let mut stems = BTreeMap::<String, BTreeMap<String, Vec<Entry>>>::new();
    for entry in entries {
        let name = if entry.is_loose_file() { stem(&entry.path) } else { entry.top() };
        let tops = stems.entry(name.into()).or_default();
        tops.entry(entry.top().into()).or_default().push(entry);
    }
    let mut class = Vec::new();
    for (name, tops) in stems {
        // `ann.pdf` goes with `ann.py`, but `ann.js` may be another Ann's.
        let is_work = |entries: &&Vec<Entry>| {
            entries.iter().any(|entry| entry.is_in_bundle() || may_be_work(&entry.path))
        };
        if tops.len() == 1 || tops.values().filter(is_work).count() == 1 {
            class.push(submission(&name, tops.into_values().flatten()));
        } else {
            class.extend(tops.into_iter().map(|(top, entries)| submission(&top, entries)));
        }
    }
    class
}

fn submission(name: &str, entries: impl IntoIterator<Item = Entry>) -> Submission {
    let own = |entry: Entry| if entry.is_loose_file() { Some(entry) } else { entry.with_top("") };
    Submission::new(Student::new(name, ""), entries.into_iter().filter_map(own).collect())
}

/// Whether all is in one folder that is the class's, and not a lone student's.
pub fn is_wrapped(entries: &[Entry]) -> bool {
    let Some(top) = entries.first().map(Entry::top) else { return false };
    if entries.iter().any(|entry| entry.is_loose_file() || entry.top() != top) {
        return false;
    }
    let inner: Vec<_> = entries.iter().filter_map(|entry| entry.clone().with_top("")).collect();
    let is_platforms =
        || PLATFORMS.iter().any(|(_, take)| !take(&mut inner.clone(), &mut Vec::new()).is_empty());
    let works: Vec<_> = inner.iter().filter(|entry| !is_project_part(entry)).collect();
    let folders = works.iter().any(|entry| !entry.is_loose_file());
    let zips = works.iter().filter(|entry| entry.is_zip()).count();
    folders || works.len() > MAX_OWN_FILES || zips + programs(works) > 1 || is_platforms()
}

fn is_project_part(entry: &Entry) -> bool {
    PROJECT_PARTS.split(' ').any(|part| part.eq_ignore_ascii_case(stem(entry.top())))
}

/// How many of the files could be someone's work, and are not a part of another's.
fn programs(mut files: Vec<&Entry>) -> usize {
    files.retain(|file| may_be_work(&file.path));
    let sources: Vec<_> = files.iter().filter_map(|it| it.text(ByteSize::mib(1)).ok()).collect();
    files.iter().filter(|file| !sources.iter().any(|source| imports(source, &file.path))).count()
}
