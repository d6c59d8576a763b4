//! `tictactell mark`: a row for each student in a learning platform's export.

mod archive;
mod sheet;
mod submission;

use std::{
    fs,
    path::{Path, PathBuf},
};

use globset::{GlobBuilder, GlobMatcher};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use tempfile::TempDir;
use text::path_name;

use self::{sheet::Row, submission::Submission};
use super::{
    Exit,
    diagnostic::Diagnostic,
    judgement::{Judgement, Verdict},
    options::JudgeFlags,
    output::print,
};

#[derive(clap::Args)]
pub struct MarkClass {
    /// A folder or a zip, with a folder, a zip or a file for each student
    path: PathBuf,
    /// The file to judge in each student's work, such as 'lab*.py' [default: the only likely one]
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    file: Option<GlobMatcher>,
    /// Also write each student's report into this folder, as STUDENT.txt
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    flags: JudgeFlags,
}

impl MarkClass {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        self.flags.check().map_err(Diagnostic::new)?;
        let failed =
            |path: &Path, error| Diagnostic::new(format_args!("{}: {error}.", path_name(path)));
        let scratch = TempDir::new().map_err(|error| failed(&std::env::temp_dir(), error))?;
        let mut class = Submission::all(&self.path, scratch.path())
            .map_err(|error| failed(&self.path, error))?;
        if let Some(folder) = &self.feedback {
            let folder = fs::create_dir_all(folder)
                .and_then(|()| folder.canonicalize())
                .map_err(|error| failed(folder, error))?;
            class.retain(|submission| submission.path != folder);
        }
        let bar = ProgressBar::new(class.len() as u64);
        // One at a time from the queue, since a slow student must not hold up a whole share.
        let rows: Vec<_> = class
            .par_iter()
            .with_max_len(1)
            .progress_with(bar.clone())
            .map(|submission| self.judge(submission))
            .collect();
        bar.finish_and_clear();
        for (folder, (row, report)) in
            self.feedback.iter().flat_map(|folder| rows.iter().map(move |row| (folder, row)))
        {
            let path = folder.join(format!("{}.txt", row.student));
            fs::write(&path, anstream::adapter::strip_str(report).to_string())
                .map_err(|error| failed(&path, error))?;
        }
        print(&sheet::write(rows.iter().map(|(row, _)| row)).map_err(Diagnostic::new)?)?;
        Ok(Exit::Sound)
    }

    /// Not every student gives the list the name that `--call` asks for.
    fn read_instead(&self, called: &Judgement, path: &Path, name: &str) -> Option<Judgement> {
        if !self.flags.calls_list() || !matches!(called, Judgement::NotRun(_)) {
            return None;
        }
        let read = Judgement::read(path, name, &self.flags).ok();
        read.filter(|read| read.verdict() != Verdict::Unreadable)
    }

    /// A student's row and report.
    fn judge(&self, submission: &Submission) -> (Row, String) {
        match submission.work(self.file.as_ref(), &self.flags) {
            Ok((path, name)) => {
                let judgement = Judgement::new(Some(&path), &name, &self.flags);
                let (judgement, preface) = match self.read_instead(&judgement, &path, &name) {
                    Some(read) => {
                        (read, "The call failed, so the list was read as it is written. ")
                    }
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
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}
