//! `tictactell mark`: a row for each student in a learning platform's export.

use std::{
    fs,
    path::{Path, PathBuf},
};

use globset::{GlobBuilder, GlobMatcher};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use tempfile::TempDir;
use text::path_name;

use super::{exit::Exit, judge_flags::JudgeFlags, output::print};
use crate::{
    class::{self, Submission, sheet},
    judge::Diagnostic,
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
        let options = self.flags.options()?;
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
            .map(|submission| class::mark(submission, self.file.as_ref(), &options))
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
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}
