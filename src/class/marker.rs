//! Judges one submission as the assignment says.

use std::path::{Path, PathBuf};

use globset::GlobMatcher;
use workshop::Verdict;

use super::{
    Criterion, Marked, Points, Submission,
    export::imports,
    folder::{Folder, OwnFile},
    marked::Judged,
    work::{self, NoWork, Sought},
};
use crate::judge::{JudgeOptions, Judgement};

/// The most files in which `--call auto` looks for one student's bot.
const MAX_TRIED: usize = 12;

pub struct Marker {
    pub options: JudgeOptions,
    /// For a matcher that is judged as well as the list or the bot.
    pub matcher: Option<JudgeOptions>,
    /// Chooses among a student's files.
    pub file: Option<GlobMatcher>,
    /// The course's files that each student's code may use.
    pub supplied: Vec<PathBuf>,
    pub points: Points,
}

impl Marker {
    pub fn judges(&self, criterion: Criterion) -> bool {
        [&self.options].into_iter().chain(&self.matcher).any(|it| criterion.is_judged(it))
    }

    pub fn mark(&self, submission: &Submission) -> Marked {
        let mut remarks = Vec::from_iter(submission.remark.clone());
        let folder = Folder::new(submission, &self.supplied).map_err(NoWork::unreadable);
        remarks.extend(folder.iter().flat_map(|folder| folder.failures.iter().take(3).cloned()));
        self.marked(remarks, |options| {
            self.judge_folder(folder.as_ref().map_err(NoWork::clone)?, options)
        })
    }

    /// A file is judged where it is. A folder or a zip is marked as it would be in an export.
    pub fn mark_path(&self, path: &Path, name: &str, ignored: &[PathBuf]) -> Marked {
        if !Submission::is_at(path) {
            return self.marked(Vec::new(), |options| Ok(judge(path, name, options)));
        }
        match Submission::open(path, ignored) {
            Ok(submission) => self.mark(&submission),
            Err(error) => {
                let cause = NoWork::unreadable(error);
                self.marked(Vec::new(), |_| Err(cause.clone()))
            }
        }
    }

    fn marked(
        &self,
        remarks: Vec<String>,
        judge: impl Fn(&JudgeOptions) -> Result<Judged, NoWork>,
    ) -> Marked {
        Marked::new(judge(&self.options), self.matcher.as_ref().map(judge), remarks, &self.points)
    }

    fn judge_folder(&self, folder: &Folder, options: &JudgeOptions) -> Result<Judged, NoWork> {
        if !options.needs_file() && self.file.is_none() && !folder.files.is_empty() {
            return Ok(judge(folder.path(), "", options));
        }
        let list = || Sought::List(options.notation.options().unwrap_or_default());
        let sought = options.expression().map_or_else(list, Sought::Code);
        let files = work::candidates(folder, self.file.as_ref(), &sought)?;
        match files[..] {
            [only] => Ok(judge(&only.path, &only.name, options)),
            _ if options.expression() == Some("auto") && files.len() <= MAX_TRIED => {
                only_bot(&files, options)
            }
            _ => Err(NoWork::ambiguous(&files)),
        }
    }
}

fn judge(path: &Path, name: &str, options: &JudgeOptions) -> Judged {
    let called = Judgement::new(Some(path), name, options);
    // Not every student gives the list the name that the call asks for.
    let read = (options.calls_list() && called.verdict() == Verdict::Unreadable)
        .then(|| Judgement::read(path, name, options).ok())
        .flatten()
        .filter(|read| read.verdict() != Verdict::Unreadable);
    Judged { file: name.into(), is_read_instead: read.is_some(), judgement: read.unwrap_or(called) }
}

/// Only running a file shows whether it holds a bot. One that another bot imports is its helper.
fn only_bot(files: &[&OwnFile], options: &JudgeOptions) -> Result<Judged, NoWork> {
    let (mut bots, mut rest): (Vec<_>, Vec<_>) = files
        .iter()
        .map(|&file| (file, judge(&file.path, &file.name, options)))
        .partition(|(_, judged)| judged.judgement.verdict() != Verdict::Unreadable);
    if bots.len() <= 1 {
        return Ok(bots.pop().unwrap_or_else(|| rest.swap_remove(0)).1);
    }
    let sources: Vec<_> = bots.iter().map(|(file, _)| work::source(file)).collect();
    let all: Vec<_> = bots.iter().map(|&(file, _)| file).collect();
    bots.retain(|(file, _)| !sources.iter().any(|source| imports(source, &file.name)));
    match bots.pop() {
        Some((_, only)) if bots.is_empty() => Ok(only),
        _ => Err(NoWork::ambiguous(&all)),
    }
}
