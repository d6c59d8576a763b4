//! Finds the students in a learning platform's export, and which files are whose.

mod blackboard;
mod canvas;
mod entry;
mod gradescope;
mod moodle;
mod plain;
mod source_file;

use std::{
    io,
    path::{Path, PathBuf},
};

use text::one_line;

pub use self::{
    entry::{Entry, is_litter, list_zip},
    source_file::{imports, may_be_work},
};

const MAX_NAME: usize = 255;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    /// The platform's, or empty.
    pub id: String,
}

/// What one student or one group handed in.
#[derive(Default)]
pub struct Submission {
    pub students: Vec<Student>,
    /// Under the names that the student gave them.
    pub entries: Vec<Entry>,
    /// What the platform says of it, such as that it was late.
    pub remark: Option<String>,
}

#[derive(Default)]
pub struct Export {
    pub submissions: Vec<Submission>,
    /// A sentence for each thing in it that has no sure owner.
    pub warnings: Vec<String>,
}

/// Takes the entries that it knows, and leaves the rest. It takes none of another platform's export.
type Platform = fn(&mut Vec<Entry>, &mut Vec<String>) -> Vec<Submission>;

/// Canvas comes last, since its names are the least distinctive.
const PLATFORMS: [(&str, Platform); 4] = [
    ("Gradescope", gradescope::take),
    ("Moodle", moodle::take),
    ("Blackboard", blackboard::take),
    ("Canvas", canvas::take),
];

impl Student {
    pub fn new(name: &str, id: &str) -> Self {
        Self { name: one_line(name, MAX_NAME), id: one_line(id, MAX_NAME) }
    }
}

impl Submission {
    /// Whether there is a folder or a zip at `path`.
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
    }

    /// One person's folder or zip. Nothing at the canonical paths in `ignored` is theirs.
    pub fn open(path: &Path, ignored: &[PathBuf]) -> io::Result<Self> {
        Ok(Self { entries: entry::list(path, ignored)?, ..Self::default() })
    }

    /// Whether it is several people's work after all, and not a program with its parts.
    pub fn holds_a_class(&self) -> bool {
        let wrap = |entry: &Entry| {
            let mut entry = entry.clone();
            entry.path.insert_str(0, "all/");
            entry
        };
        plain::is_wrapped(&Vec::from_iter(self.entries.iter().map(wrap)))
    }

    fn new(student: Student, entries: Vec<Entry>) -> Self {
        Self { students: vec![student], entries, remark: None }
    }
}

impl Export {
    /// A folder or a zip. Nothing at the canonical paths in `ignored` is anyone's work.
    pub fn open(path: &Path, ignored: &[PathBuf]) -> io::Result<Self> {
        let export = Self::of(entry::list(path, ignored)?);
        if export.submissions.is_empty() {
            return Err(io::Error::other("there is nobody's work in it"));
        }
        Ok(export)
    }

    pub fn of(mut entries: Vec<Entry>) -> Self {
        let outside = entries.extract_if(.., |entry| entry.top() == "..");
        let mut warnings: Vec<_> =
            outside.map(|entry| unplaced(&entry.path, "it lies outside the export")).collect();
        loop {
            for (platform, take) in PLATFORMS {
                let mut submissions = take(&mut entries, &mut warnings);
                if !submissions.is_empty() {
                    submissions.extend(strays(entries, platform, &mut warnings));
                    return Self { submissions, warnings };
                }
            }
            if !plain::is_wrapped(&entries) {
                return Self { submissions: plain::take(entries), warnings };
            }
            entries = entries.into_iter().filter_map(|it| it.with_top("")).collect();
        }
    }
}

/// A folder or a zip that was added to a platform's export is most likely someone's late work.
fn strays(entries: Vec<Entry>, platform: &str, warnings: &mut Vec<String>) -> Vec<Submission> {
    let (bundles, files): (Vec<_>, Vec<_>) = entries.into_iter().partition(Entry::is_in_bundle);
    let cause = format!("{platform} gives it to no student");
    warnings.extend(files.iter().map(|file| unplaced(&file.path, &cause)));
    let submissions = plain::take(bundles);
    for Student { name, .. } in submissions.iter().flat_map(|it| &it.students) {
        warnings.push(format!("`{name}` has a row under that name, since {cause}."));
    }
    submissions
}

fn unplaced(path: &str, cause: &str) -> String {
    format!("`{}` has no row, since {cause}.", one_line(path, MAX_NAME))
}

#[cfg(test)]
mod tests;
