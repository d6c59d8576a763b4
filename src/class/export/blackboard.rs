//! Blackboard puts every attempt at the top: its files as
//! `Lab 12_alee_attempt_2026-10-01-09-30-00_lab.py`, and its receipt as `…-09-30-00.txt`.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use bytesize::ByteSize;
use regex_lite::Regex;

use super::{Entry, Student, Submission};

/// `attempt` is in the course's language. An assignment's name and a user's may both hold a `_`.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<owner>.+?_.+?)_[^_\d]+_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$")
        .expect("it is valid")
});

/// A receipt's first line, as in `Name: Ann Lee (alee)`.
static PERSON: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[^:]*:(?<name>.*)\((?<id>[^()]+)\)\s*$").expect("it is valid"));

#[derive(Default)]
struct Attempt {
    receipt: Option<Entry>,
    /// Each with the name that follows the time.
    files: Vec<(Entry, String)>,
}

pub fn take(entries: &mut Vec<Entry>, _warnings: &mut Vec<String>) -> Vec<Submission> {
    let mut class = BTreeMap::<String, BTreeMap<String, Attempt>>::new();
    for entry in entries.extract_if(.., |entry| NAME.is_match(entry.top())) {
        let top = entry.top().to_owned();
        let Some(parts) = NAME.captures(&top) else { continue };
        let attempts = class.entry(parts["owner"].into()).or_default();
        let attempt = attempts.entry(parts["time"].into()).or_default();
        match parts.name("file") {
            Some(file) => attempt.files.push((entry, file.as_str().into())),
            None => attempt.receipt = Some(entry),
        }
    }
    let last_attempt = |(owner, mut attempts): (String, BTreeMap<_, Attempt>)| {
        let count = attempts.len();
        let remark = (count > 1).then(|| format!("The last of {count} attempts."));
        Some(Submission { remark, ..attempts.pop_last()?.1.into_submission(&owner) })
    };
    class.into_iter().filter_map(last_attempt).collect()
}

impl Attempt {
    fn into_submission(self, owner: &str) -> Submission {
        let receipt = self.receipt.and_then(|receipt| receipt.text(ByteSize::mib(1)).ok());
        let lines: Vec<_> = receipt.iter().flat_map(|text| text.split(['\r', '\n'])).collect();
        let lines: Vec<_> = lines.into_iter().filter(|line| !line.trim().is_empty()).collect();
        let user = owner.rsplit('_').next().unwrap_or(owner);
        let student = match lines.first().and_then(|line| PERSON.captures(line)) {
            Some(person) => Student::new(&person["name"], &person["id"]),
            None => Student::new(user, user),
        };
        // A name with unusual characters is mangled, but the line above it gives the original.
        let values: Vec<_> =
            lines.iter().filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
        let originals: HashMap<_, _> = values.windows(2).map(|pair| (pair[1], pair[0])).collect();
        let entries = self.files.into_iter().filter_map(|(entry, name)| {
            let original = originals.get(entry.top()).and_then(|it| it.rsplit(['/', '\\']).next());
            entry.with_top(original.filter(|it| !it.is_empty()).unwrap_or(&name))
        });
        Submission::new(student, entries.collect())
    }
}
