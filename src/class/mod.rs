//! A class's work as a learning platform exports it, and the sheet of their results.

mod archive;
pub mod sheet;
mod submission;

use std::path::Path;

use globset::GlobMatcher;
use workshop::Verdict;

use self::sheet::Row;
pub use self::submission::Submission;
use crate::judge::{Diagnostic, JudgeOptions, Judgement};

/// A student's row and report. `file` chooses among their files.
pub fn mark(
    submission: &Submission,
    file: Option<&GlobMatcher>,
    options: &JudgeOptions,
) -> (Row, String) {
    match submission.work(file, options) {
        Ok((path, name)) => {
            let judgement = Judgement::new(Some(&path), &name, options);
            let (judgement, preface) = match read_instead(&judgement, &path, &name, options) {
                Some(read) => (read, "The call failed, so the list was read as it is written. "),
                None => (judgement, ""),
            };
            let report = judgement.to_text(&name).unwrap_or_else(|Diagnostic(errors)| errors);
            (Row::judged(&submission.student, name, &judgement, preface), report)
        }
        Err((verdict, note)) => {
            (Row::unjudged(&submission.student, verdict, note.clone()), note + "\n")
        }
    }
}

/// Not every student gives the list the name that the call asks for.
fn read_instead(
    called: &Judgement,
    path: &Path,
    name: &str,
    options: &JudgeOptions,
) -> Option<Judgement> {
    if !options.calls_list() || !matches!(called, Judgement::NotRun(_)) {
        return None;
    }
    let read = Judgement::read(path, name, options).ok();
    read.filter(|read| read.verdict() != Verdict::Unreadable)
}
