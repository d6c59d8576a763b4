//! `tictactell check` on a student's folder, or with an assignment: what `mark` would say of it.

use std::path::{Path, PathBuf};

use super::{exit::Exit, marking_flags::MarkingFlags, output::print};
use crate::{
    class::{Criterion, Marked, Marker, gradescope},
    judge::{Diagnostic, JudgeOptions, input},
};

/// Each path gets a line if there are several.
pub fn report(
    paths: &[PathBuf],
    flags: &MarkingFlags,
    options: JudgeOptions,
    is_json: bool,
) -> Result<Exit, Diagnostic> {
    if paths.is_empty() {
        return Err(Diagnostic::new("Give the file or the folder to judge."));
    }
    let marker = flags.marker(options)?;
    let width = paths.iter().map(|path| input::name(path).chars().count()).max().unwrap_or(0);
    let (is_class, mut worst) = (paths.len() > 1, Exit::Sound);
    for path in paths {
        let (name, marked) = (input::name(path), mark(path, flags, &marker));
        worst = marked.verdicts().map(Exit::from).fold(worst, Exit::max);
        print(&if is_json {
            marked.to_json(is_class.then_some(&name))
        } else if is_class {
            format!("{name:width$}  {}\n", marked.to_line())
        } else {
            marked.to_text()
        })?;
    }
    Ok(worst)
}

/// Whatever the work is like, this is a result and not a failure.
pub fn for_gradescope(
    paths: &[PathBuf],
    flags: &MarkingFlags,
    options: JudgeOptions,
) -> Result<Exit, Diagnostic> {
    let [path] = paths else {
        return Err(Diagnostic::new("`--gradescope` takes the folder of one submission."));
    };
    let mut marker = flags.marker(options)?;
    if !path.exists() {
        return Err(Diagnostic::new(format_args!("There is no {}.", input::name(path))));
    }
    if marker.points.is_empty() {
        let judged = Criterion::ALL.into_iter().filter(|&criterion| marker.judges(criterion));
        marker.points = judged.map(|criterion| (criterion, 1.0)).collect();
    }
    print(&gradescope::results(&mark(path, flags, &marker)))?;
    Ok(Exit::Sound)
}

fn mark(path: &Path, flags: &MarkingFlags, marker: &Marker) -> Marked {
    marker.mark_path(path, &input::name(path), &flags.course_files())
}
