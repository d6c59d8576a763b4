//! Moodle gives a student a folder for each kind of work, as `Ann Lee_7301_assignsubmission_file`.
//! Without "Download submissions in folders", that is the start of each file's name.

use std::{collections::BTreeMap, sync::LazyLock};

use regex_lite::Regex;

use super::{Entry, Student, Submission};

/// The default group of a group assignment has no id.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$")
        .expect("it is valid")
});

pub fn take(entries: &mut Vec<Entry>, _warnings: &mut Vec<String>) -> Vec<Submission> {
    let mut class = BTreeMap::<_, Vec<_>>::new();
    for entry in entries.extract_if(.., |entry| NAME.is_match(entry.top())) {
        let top = entry.top().to_owned();
        let Some(parts) = NAME.captures(&top) else { continue };
        let part = |name| parts.name(name).map_or("", |part| part.as_str());
        let student = Student::new(part("name"), part("id"));
        class.entry(student).or_default().extend(entry.with_top(part("file")));
    }
    class.into_iter().map(|(student, entries)| Submission::new(student, entries)).collect()
}
