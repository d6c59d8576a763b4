//! One submission's files in a temporary folder of their own, which is all that its code may read.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use bytesize::ByteSize;
use tempfile::TempDir;
use text::{excerpt, one_line};

use super::{
    export::{Entry, Submission, is_litter, list_zip},
    file_name::{numbered, shortened},
};

/// For all of a student's own zips together.
const ZIP_LIMIT: ByteSize = ByteSize::mib(100);
const MAX_NAME: usize = 250;

/// It is removed when this is dropped.
pub struct Folder {
    root: TempDir,
    /// The student's own, without litter and installed packages.
    pub files: Vec<OwnFile>,
    /// A sentence for each file that could not be put there.
    pub failures: Vec<String>,
}

#[derive(Clone)]
pub struct OwnFile {
    pub path: PathBuf,
    /// Its path within the student's work, fit to show.
    pub name: String,
    /// Another that it has there.
    pub alias: Option<String>,
}

impl Folder {
    /// The course's `supplied` files take the place of any that the student has by their names.
    pub fn new(submission: &Submission, supplied: &[PathBuf]) -> io::Result<Self> {
        let root = TempDir::with_prefix("tictactell-")?;
        let mut folder = Self { root, files: Vec::new(), failures: Vec::new() };
        let (zips, mut entries): (Vec<_>, Vec<_>) =
            submission.entries.iter().cloned().partition(Entry::is_zip);
        let is_whole = zips.len() == 1 && entries.iter().all(Entry::is_folder);
        let mut room = ZIP_LIMIT.as_u64();
        for zip in &zips {
            match unzip(zip, &mut room) {
                Ok(inner) if is_whole => entries.extend(inner),
                Ok(inner) => entries.extend(inner.into_iter().map(|mut entry| {
                    entry.path = format!("{}/{}", zip.path, entry.path);
                    entry
                })),
                Err(error) => folder.fail(zip, &error),
            }
        }
        for entry in &entries {
            if let Err(error) = folder.add(entry) {
                folder.fail(entry, &error);
            }
        }
        folder.add_aliases();
        folder.supply(supplied)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        self.root.path()
    }

    fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let parts: Vec<_> = entry.path.split_terminator('/').map(shortened).collect();
        // On Windows, a part such as `C:` would leave the folder too.
        if parts.iter().any(|part| Path::new(part).file_name() != Some(part.as_ref())) {
            return Err(io::Error::other("it lies outside the student's folder"));
        }
        let wanted = self.path().join(parts.join("/"));
        if entry.is_folder() {
            return fs::create_dir_all(wanted);
        }
        fs::create_dir_all(wanted.parent().unwrap_or(self.path()))?;
        let (mut file, path) = create(&wanted, entry.is_executable)?;
        entry.copy(u64::MAX, &mut file).inspect_err(|_| drop(fs::remove_file(&path)))?;
        if !parts.iter().any(|part| is_litter(part) || part == "node_modules") {
            let name = path.strip_prefix(self.path()).unwrap_or(&path).to_string_lossy();
            let name = one_line(&name.replace('\\', "/"), MAX_NAME);
            self.files.push(OwnFile { path, name, alias: entry.alias.clone() });
        }
        Ok(())
    }

    fn add_aliases(&self) {
        for OwnFile { path, alias, .. } in &self.files {
            // It fails only if the name is taken or too long, and then nothing can mean this file.
            alias.as_ref().map(|alias| fs::hard_link(path, path.with_file_name(alias)));
        }
    }

    /// Into every folder that has a file of the student's, since a program looks beside itself.
    fn supply(&mut self, supplied: &[PathBuf]) -> io::Result<()> {
        let names: Vec<_> = supplied.iter().filter_map(|file| file.file_name()).collect();
        self.files.retain(|file| !names.iter().any(|name| file.path.ends_with(name)));
        let mut folders: Vec<_> = self.files.iter().filter_map(|it| it.path.parent()).collect();
        folders.push(self.root.path());
        folders.sort_unstable();
        folders.dedup();
        for folder in folders {
            for (file, name) in supplied.iter().zip(&names) {
                fs::copy(file, folder.join(name))?;
            }
        }
        Ok(())
    }

    fn fail(&mut self, entry: &Entry, error: &io::Error) {
        let error = one_line(&error.to_string(), MAX_NAME);
        self.failures.push(format!("Cannot open {}: {error}.", excerpt(&entry.path)));
    }
}

/// A zip inside this one stays packed, so that the limit holds for the whole.
fn unzip(zip: &Entry, room: &mut u64) -> io::Result<Vec<Entry>> {
    let mut file = tempfile::tempfile()?;
    zip.copy(u64::MAX, &mut file)?;
    let entries = list_zip(file, ByteSize::b(*room))?;
    *room -= entries.iter().map(|entry| entry.size).sum::<u64>();
    Ok(entries)
}

/// Under a number if the name is taken, as it may be where the disk ignores case.
fn create(wanted: &Path, is_executable: bool) -> io::Result<(File, PathBuf)> {
    const MAX_NAMESAKES: usize = 100;

    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o755 } else { 0o644 },
    );
    let name = wanted.file_name().unwrap_or_default().to_string_lossy();
    let mut path = wanted.to_owned();
    for number in 2..=MAX_NAMESAKES {
        match options.open(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path.set_file_name(numbered(&name, number));
            }
            file => return Ok((file?, path)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
