//! The bots in a class's export, in folders or in files, each ready to be run many times.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use globset::GlobMatcher;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use text::path_name;
use workshop::import;

use super::{
    Export, Student, Submission,
    export::imports,
    folder::Folder,
    work::{self, NoWork, Sought},
};
use crate::{bot::Language, judge::input};

/// How a bot is found among someone's files.
pub struct BotFinder<'a> {
    /// The code that is run on the bot's file, or `None` if a command is run in its folder.
    pub code: Option<&'a str>,
    /// Chooses among a student's files.
    pub file: Option<&'a GlobMatcher>,
    /// The course's files that each student's code may use.
    pub supplied: &'a [PathBuf],
    /// The canonical paths that are nobody's work.
    pub ignored: &'a [PathBuf],
    /// Whether a folder is one person's, whatever is in it.
    pub is_one_submission: bool,
}

/// What one student or one group enters.
pub struct BotWork {
    pub students: Vec<Student>,
    /// Its file or its folder, or why it has none.
    pub own: Result<PathBuf, String>,
    /// Changes with its files.
    pub digest: String,
    /// Holds `own`, unless the work is a file that is run where it is.
    _folder: Option<Folder>,
}

impl BotFinder<'_> {
    /// In order of name. `warnings` gains a sentence for each thing that has no sure owner.
    pub fn find(
        &self,
        paths: &[PathBuf],
        warnings: &mut Vec<String>,
    ) -> Result<Vec<BotWork>, String> {
        let bundles = paths.iter().filter(|path| Submission::is_at(path)).count();
        let mut works = Vec::new();
        for path in paths {
            let failed = |error: io::Error| format!("{}: {error}.", path_name(path));
            let student = Student::new(&name_among(path, paths), "");
            if Submission::is_at(path) {
                let export = self.open(path, student, bundles == 1).map_err(failed)?;
                warnings.extend(export.warnings);
                works.par_extend(export.submissions.into_par_iter().map(|it| self.unpack(it)));
            } else {
                File::open(path).map_err(failed)?;
                let digest = digest(with_imports(path));
                works.push(BotWork {
                    students: vec![student],
                    own: Ok(path.clone()),
                    digest,
                    _folder: None,
                });
            }
        }
        works.sort_by_cached_key(|work| {
            Vec::from_iter(work.students.iter().map(|it| (it.name.to_lowercase(), it.clone())))
        });
        Ok(works)
    }

    /// Among several folders, each is one `student`'s unless a platform made it.
    fn open(&self, path: &Path, student: Student, is_alone: bool) -> io::Result<Export> {
        let whole = Submission { students: vec![student], ..Submission::open(path, self.ignored)? };
        let export = Export::of(whole.entries.clone());
        let has_ids =
            export.submissions.iter().flat_map(|it| &it.students).any(|it| !it.id.is_empty());
        let is_class =
            has_ids || is_alone && (export.submissions.len() == 1 || whole.holds_a_class());
        if is_class && !self.is_one_submission {
            return Ok(export);
        } else if whole.entries.is_empty() && is_alone && !self.is_one_submission {
            return Err(io::Error::other("there is nobody's work in it"));
        }
        Ok(Export { submissions: vec![whole], warnings: Vec::new() })
    }

    fn unpack(&self, submission: Submission) -> BotWork {
        let folder = Folder::new(&submission, self.supplied).map_err(NoWork::unreadable);
        let own = folder.as_ref().map_err(NoWork::clone).and_then(|folder| self.choose(folder));
        let files = folder.iter().flat_map(|folder| &folder.files).map(|file| file.path.clone());
        BotWork {
            students: submission.students,
            own: own.map_err(|none| none.detail),
            digest: digest(files.chain(self.supplied.iter().cloned())),
            _folder: folder.ok(),
        }
    }

    fn choose(&self, folder: &Folder) -> Result<PathBuf, NoWork> {
        if self.code.is_none() && self.file.is_none() && !folder.files.is_empty() {
            return Ok(folder.path().into());
        }
        match work::candidates(folder, self.file, &Sought::Code(self.code.unwrap_or_default()))?[..]
        {
            [only] => Ok(only.path.clone()),
            ref several => Err(NoWork::ambiguous(several)),
        }
    }
}

/// Of the files' contents. One that cannot be read counts as far as it can.
pub fn digest(files: impl IntoIterator<Item = PathBuf>) -> String {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    for mut file in files.into_iter().flat_map(File::open) {
        while let Ok(length @ 1..) = file.read(&mut buffer) {
            hash.update(&buffer[..length]);
        }
        hash.update([0]);
    }
    hash.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}

/// The file, and the code beside it that it brings in, however indirectly.
pub fn with_imports(file: &Path) -> BTreeSet<PathBuf> {
    let beside = fs::read_dir(Path::new(".").join(file).with_file_name("")).into_iter().flatten();
    let mut rest: Vec<_> =
        beside.flatten().map(|entry| file.with_file_name(entry.file_name())).collect();
    rest.retain(|path| Language::of(path).is_some() && path != file);
    let (mut found, mut pending) = (BTreeSet::new(), vec![file.to_owned()]);
    while let Some(file) = pending.pop() {
        if Language::of(&file).is_some() {
            let source = import::source(&input::bytes(&file).unwrap_or_default());
            let lines = source.lines().filter(|it| it.contains("import") || it.contains("require"));
            let source = Vec::from_iter(lines).join("\n");
            pending.extend(rest.extract_if(.., |path| imports(&source, &path.to_string_lossy())));
        }
        found.insert(file);
    }
    found
}

/// Without its folders and its ending, unless another of the paths would have that name too.
fn name_among(path: &Path, paths: &[PathBuf]) -> String {
    let has_namesake =
        paths.iter().any(|other| other != path && other.file_stem() == path.file_stem());
    let whole = path.canonicalize().unwrap_or_else(|_| path.into());
    let short = if path.is_dir() { whole.file_name() } else { path.file_stem() };
    short.filter(|_| !has_namesake).unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
