//! `tictactell mark`: a row for each student in a learning platform's export.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anstream::adapter::strip_str;
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use text::path_name;

use super::{
    exit::Exit,
    judge_flags::JudgeFlags,
    marking_flags::MarkingFlags,
    output::{print, remark},
};
use crate::{
    class::{
        Export, Marker, Submission, report_names,
        sheet::{self, Row},
    },
    judge::Diagnostic,
};

#[derive(clap::Args)]
pub struct MarkClass {
    /// An export from Canvas, Moodle, Blackboard or Gradescope, or a folder or a zip with a folder,
    /// a zip or a file for each student
    path: PathBuf,
    /// Also write each student's report into this folder, as STUDENT.txt
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    marking: MarkingFlags,
    #[command(flatten)]
    flags: JudgeFlags,
}

impl MarkClass {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let marker = self.marking.marker(self.flags.options()?)?;
        let Export { submissions, warnings } = self.open_export()?;
        warnings.iter().for_each(|warning| remark(&format!("warning: {warning}\n")));
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder).map_err(|error| failed(folder, &error))?;
        }

        let results = mark_all(&submissions, &marker);
        let mut class: Vec<_> = (submissions.iter().zip(&results))
            .flat_map(|(work, result)| work.students.iter().map(move |student| (student, result)))
            .collect();
        class.sort_by_cached_key(|&(student, _)| (student.name.to_lowercase(), student));
        let names = report_names(&Vec::from_iter(class.iter().map(|&(student, _)| student)));

        let (mut rows, mut exit) = (Vec::new(), Exit::Sound);
        for ((student, (row, report)), name) in class.into_iter().zip(&names) {
            rows.push(row.of(student, self.feedback.is_some().then_some(name)));
            if let Some(path) = self.feedback.as_ref().map(|folder| folder.join(name))
                && let Err(error) = fs::write(&path, report)
            {
                remark(&failed(&path, &error).0);
                exit = Exit::Failed;
            }
        }
        print(&sheet::write(rows.into_iter()).map_err(Diagnostic::new)?)?;
        Ok(exit)
    }

    fn open_export(&self) -> Result<Export, Diagnostic> {
        let feedback = self.feedback.as_ref().and_then(|folder| folder.canonicalize().ok());
        if feedback.is_some() && feedback == self.path.canonicalize().ok() {
            return Err(Diagnostic::new(
                "Reports could overwrite the students' work. Give `--feedback` another folder.",
            ));
        }
        let ignored = [self.marking.course_files(), Vec::from_iter(feedback)].concat();
        Export::open(&self.path, &ignored).map_err(|error| failed(&self.path, &error))
    }
}

/// The row and the report of each.
fn mark_all(submissions: &[Submission], marker: &Marker) -> Vec<(Row, String)> {
    let bar = ProgressBar::new(submissions.len() as u64);
    // One at a time from the queue, since a slow student must not hold up a whole share.
    let results = submissions
        .par_iter()
        .with_max_len(1)
        .progress_with(bar.clone())
        .map(|submission| marker.mark(submission))
        .map(|marked| (Row::new(&marked), strip_str(&marked.to_text()).to_string()))
        .collect();
    bar.finish_and_clear();
    results
}

fn failed(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format_args!("{}: {error}.", path_name(path)))
}
