//! A bot's own folder: which of its files it may read, and the likeness of it in which it runs.

use std::{
    collections::{HashSet, VecDeque},
    ffi::OsStr,
    fs, io,
    os::unix::{ffi::OsStrExt, fs::symlink},
    path::{Path, PathBuf},
};

use bytesize::ByteSize;

/// No further subfolder is opened after this many entries, since the folder may be someone's home.
const MAX_ENTRIES: usize = 2000;
/// A subfolder with more files than this is linked as a whole.
const HEAP: usize = 500;
/// So much is copied, and can therefore be written to. The rest is linked.
const MAX_COPIES: usize = 100;
const MAX_COPIED: ByteSize = ByteSize::mib(16);

/// What may still be copied.
struct Allowance {
    copies: usize,
    bytes: u64,
}

impl Allowance {
    /// Copies a file, or makes an empty folder for a folder, and says whether it did.
    fn copy(&mut self, path: &Path, file: &fs::Metadata, place: &Path) -> io::Result<bool> {
        if self.copies == 0 || file.len() > self.bytes {
            return Ok(false);
        } else if file.is_dir() {
            fs::create_dir(place)?;
        } else if file.is_file() && fs::File::open(path).is_ok() {
            fs::copy(path, place)?;
        } else {
            return Ok(false);
        }
        (self.copies, self.bytes) = (self.copies - 1, self.bytes - file.len());
        Ok(true)
    }
}

/// Fills `work` with copies of what is in `own` or links to it, and gives the paths in `own` that
/// may be read. Hidden files are left out, no link is followed, and `source` is never a copy.
pub fn mirror(
    own: &Path,
    source: Option<&OsStr>,
    hidden: &HashSet<PathBuf>,
    work: &Path,
) -> io::Result<Vec<PathBuf>> {
    let source = source.map(|name| own.join(name));
    let (mut readable, mut seen) = (Vec::new(), 0);
    let mut allowance = Allowance { copies: MAX_COPIES, bytes: MAX_COPIED.as_u64() };
    // Each with its likeness, unless a link stands for it. Nearer files come first.
    let mut folders = VecDeque::from([(own.to_owned(), Some(work.to_owned()))]);
    while let Some((folder, likeness)) = folders.pop_front().filter(|_| seen < MAX_ENTRIES) {
        let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name());
            let is_source = source.as_ref() == Some(&path);
            let Ok(file) = entry.metadata() else { continue };
            if is_hidden(&entry, hidden) && !is_source {
                continue;
            }
            seen += 1;
            let is_whole = file.is_file()
                || file.is_dir() && (holds_packages(&path) || is_heap(&path, hidden, &mut seen));
            let may_copy = !is_source && (file.is_file() || !is_whole);
            let copy = match likeness.as_ref().map(|likeness| likeness.join(&name)) {
                Some(place) if may_copy && allowance.copy(&path, &file, &place)? => Some(place),
                Some(place) => symlink(&path, place).map(|()| None)?,
                None => None,
            };
            if is_whole {
                readable.push(path);
            } else if file.is_dir() {
                folders.push_back((path, copy));
            }
        }
    }
    Ok(readable)
}

/// Node also looks for packages above a file.
pub fn packages_above(own: &Path) -> Vec<PathBuf> {
    let above = own.ancestors().skip(1).map(|folder| folder.join("node_modules"));
    above.filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_dir())).collect()
}

/// Makes `place` lead to `path`. If it is a folder already, it gains what it lacks.
pub fn link(path: &Path, place: &Path) -> io::Result<()> {
    match place.symlink_metadata() {
        Ok(there) if there.is_dir() => {
            let mut entries = fs::read_dir(path).into_iter().flatten().flatten();
            entries.try_for_each(|entry| link(&entry.path(), &place.join(entry.file_name())))
        }
        Ok(_) => Ok(()),
        Err(_) => {
            place.parent().map(fs::create_dir_all).transpose()?;
            symlink(path, place)
        }
    }
}

/// Whether it has very many files and nothing else, as a compiler leaves beside an engine. A link and
/// a right for each would cost more than a quick game. They are added to `seen`.
fn is_heap(folder: &Path, hidden: &HashSet<PathBuf>, seen: &mut usize) -> bool {
    let count = |count, entry: fs::DirEntry| {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        (is_file && !is_hidden(&entry, hidden)).then_some(count + 1)
    };
    let files = fs::read_dir(folder).into_iter().flatten().flatten().try_fold(0, count);
    files.filter(|&files| files > HEAP).inspect(|files| *seen += files).is_some()
}

fn is_hidden(entry: &fs::DirEntry, hidden: &HashSet<PathBuf>) -> bool {
    entry.file_name().as_bytes().starts_with(b".") || hidden.contains(&entry.path())
}

fn holds_packages(folder: &Path) -> bool {
    folder.ends_with("node_modules") || folder.join("pyvenv.cfg").exists()
}
