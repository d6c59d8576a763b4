//! Finds the students in an export, and the file to judge in each one's work.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bytesize::ByteSize;
use globset::GlobMatcher;
use text::{one_line, path_name};
use workshop::{Verdict, import};

use super::archive::{is_zip, unpack};
use crate::{
    bot::Language,
    judge::{JudgeOptions, Method, input},
};

const CLASS_LIMIT: ByteSize = ByteSize::gib(2);
const STUDENT_LIMIT: ByteSize = ByteSize::mib(100);
const MAX_DEPTH: usize = 12;
const MAX_NAMES: usize = 250;
const LITTER: &str = "__macosx __pycache__ node_modules venv site-packages thumbs.db desktop.ini";
/// The endings of files that may hold a list. So may one with no ending.
const TEXT_FILES: &str = "py pyw ipynb js mjs cjs ts json txt csv tsv md \
                          c h cc cpp cs java rb rs go php pl lua yaml yml toml";

pub struct Submission {
    pub student: String,
    pub path: PathBuf,
    /// Where its zips are unpacked.
    scratch: PathBuf,
}

/// A file, and its name within the student's work.
type Candidate = (PathBuf, String);

impl Submission {
    /// In order of name.
    pub fn all(export: &Path, scratch: &Path) -> io::Result<Vec<Self>> {
        let mut folder = export.canonicalize()?;
        if folder.is_file() {
            folder = scratch.join("class");
            unpack(export, &folder, CLASS_LIMIT)?;
        }
        let mut paths = entries(&folder)?;
        if let [wrapper] = &paths[..]
            && wrapper.is_dir()
        {
            paths = entries(wrapper)?;
        }
        if paths.is_empty() {
            return Err(io::Error::other("there is nobody's work in it"));
        }
        let name = |path: &Path, is_whole: bool| {
            let name = if is_whole || path.is_dir() { path.file_name() } else { path.file_stem() };
            one_line(&name.unwrap_or_default().to_string_lossy(), MAX_NAMES)
        };
        let mut class: Vec<Self> = Vec::new();
        for (number, path) in paths.iter().enumerate() {
            let is_shared =
                paths.iter().filter(|other| name(other, false) == name(path, false)).count() > 1;
            class.push(Self {
                student: name(path, is_shared),
                path: path.clone(),
                scratch: scratch.join(number.to_string()),
            });
        }
        class.sort_by_cached_key(|submission| {
            (submission.student.to_lowercase(), submission.student.clone())
        });
        Ok(class)
    }

    /// The file to judge, or the verdict and the note for having none.
    pub fn work(
        &self,
        glob: Option<&GlobMatcher>,
        options: &JudgeOptions,
    ) -> Result<Candidate, (Verdict, String)> {
        let mut files = Vec::new();
        let is_plain_file = self.path.is_file() && !is_zip(&self.path);
        let own_name = self.path.file_name().filter(|_| is_plain_file).unwrap_or_default();
        self.gather(&self.path, Path::new(&own_name), 0, &mut files)
            .map_err(|error| (Verdict::Unreadable, format!("Cannot open it: {error}.")))?;
        if glob.is_none()
            && matches!(&options.method, Method::Program(command) if !command.contains("{file}"))
            && self.path.is_dir()
        {
            return Ok((self.path.clone(), String::new()));
        }
        let all = names(&files);
        files.retain(|(path, name)| match glob {
            Some(glob) => {
                glob.is_match(name) || path.file_name().is_some_and(|name| glob.is_match(name))
            }
            None if options.expression().is_some() => Language::of(path).is_some(),
            None => path.extension().is_none_or(|ending| {
                TEXT_FILES.split(' ').any(|known| ending.eq_ignore_ascii_case(known))
            }),
        });
        if files.len() > 1 && glob.is_none() {
            let likely: Vec<_> =
                files.iter().filter(|(path, _)| is_likely(path, options)).cloned().collect();
            let is_code = |(path, _): &Candidate| Language::of(path).is_some();
            match likely.len() {
                0 if files.iter().any(is_code) => files.retain(is_code),
                0 => {}
                _ => files = likely,
            }
        }
        match &files[..] {
            [only] => Ok(only.clone()),
            [] if all.is_empty() => Err((Verdict::Missing, "Nothing was handed in.".into())),
            [] => {
                Err((Verdict::Missing, format!("No file could be the work. There is only: {all}")))
            }
            _ => Err((
                Verdict::Ambiguous,
                format!(
                    "Several files could be the work, so choose with --file: {}",
                    names(&files)
                ),
            )),
        }
    }

    fn gather(
        &self,
        path: &Path,
        name: &Path,
        depth: usize,
        files: &mut Vec<Candidate>,
    ) -> io::Result<()> {
        let mut folder = path.to_owned();
        // A zip inside a zip is passed over, so that the limit holds for the whole.
        if is_zip(path) && !path.starts_with(&self.scratch) {
            folder = self.scratch.join(name);
            unpack(path, &folder, STUDENT_LIMIT)?;
        } else if path.is_file() {
            files.push((folder, path_name(name)));
            return Ok(());
        }
        for entry in if depth < MAX_DEPTH { entries(&folder)? } else { Vec::new() } {
            self.gather(
                &entry,
                &name.join(entry.file_name().unwrap_or_default()),
                depth + 1,
                files,
            )?;
        }
        Ok(())
    }
}

/// The plain files and folders, without hidden ones and what tools leave behind.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, kind) = (entry.file_name().to_string_lossy().to_lowercase(), entry.file_type()?);
        let is_litter = name.starts_with(['.', '~'])
            || name.ends_with("-checkpoint.ipynb")
            || LITTER.split(' ').any(|litter| litter == name);
        paths.extend((!is_litter && (kind.is_file() || kind.is_dir())).then(|| entry.path()));
    }
    paths.sort();
    Ok(paths)
}

/// Whether it defines something that the call names, or else holds a list.
fn is_likely(path: &Path, options: &JudgeOptions) -> bool {
    let bytes = input::bytes(path).unwrap_or_default();
    let Some(call) = options.expression() else {
        let read = import::read(&bytes, &options.notation.options().unwrap_or_default());
        return read.err().is_none_or(|unreadable| !unreadable.has_no_rules);
    };
    let (source, given) = (
        import::source(&bytes),
        ["", "board", "board10", "rows", "numbered", "me", "other", "pattern"],
    );
    let mut names =
        call.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !given.contains(name));
    names.any(|name| {
        let forms = [
            format!("def {name}("),
            format!("class {name}"),
            format!("function {name}("),
            format!("{name} = "),
        ];
        source
            .lines()
            .map(|line| line.trim_start_matches("export ").trim_start_matches("const "))
            .any(|line| forms.iter().any(|form| line.starts_with(form)))
    })
}

fn names(files: &[Candidate]) -> String {
    one_line(&files.iter().map(|(_, name)| &**name).collect::<Vec<_>>().join(", "), MAX_NAMES)
}
