//! The files of a folder or a zip, listed without touching the disk with their names.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use bytesize::ByteSize;
use encoding_rs::UTF_8;
use parking_lot::Mutex;
use zip::ZipArchive;

const CLASS_LIMIT: ByteSize = ByteSize::gib(2);
const MAX_ZIPPED: usize = 100_000;
const MAX_DEPTH: usize = 32;
const LITTER: [&str; 6] =
    ["__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"];

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts, and after the last if it is a folder.
    pub path: String,
    /// The path that the platform gave it, where that may be the student's own after all.
    pub alias: Option<String>,
    pub is_executable: bool,
    /// In bytes.
    pub size: u64,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Folder,
    OnDisk(PathBuf),
    Zipped(Arc<Mutex<ZipArchive<File>>>, usize),
    /// Why it cannot be had.
    Refused(String),
}

impl Entry {
    fn new(path: String, content: Content) -> Self {
        Self { path, alias: None, is_executable: false, size: 0, content }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    pub fn is_zip(&self) -> bool {
        self.path.to_ascii_lowercase().ends_with(".zip")
    }

    /// The first part of its path.
    pub fn top(&self) -> &str {
        self.path.split_once('/').map_or(&self.path, |(top, _)| top)
    }

    pub fn is_loose_file(&self) -> bool {
        !self.path.contains('/')
    }

    /// Whether its top is a folder or a zip.
    pub fn is_in_bundle(&self) -> bool {
        !self.is_loose_file() || self.is_zip()
    }

    /// Renames its top, or with `""` takes it out of that folder. The folder itself gives `None`.
    pub fn with_top(self, top: &str) -> Option<Self> {
        let path = format!("{top}{}", &self.path[self.top().len()..]);
        let path = path.trim_start_matches('/').to_owned();
        (!path.is_empty()).then_some(Self { path, ..self })
    }

    /// Copies at most `limit` bytes, and no more than it declares.
    pub fn copy(&self, limit: u64, to: &mut impl Write) -> io::Result<()> {
        // One more than is declared, so that a zip's reader comes to the end and checks the sum.
        let limit = limit.min(self.size.saturating_add(1));
        match &self.content {
            Content::Folder => Ok(0),
            Content::OnDisk(path) => io::copy(&mut File::open(path)?.take(limit), to),
            Content::Zipped(zip, index) => {
                io::copy(&mut zip.lock().by_index(*index)?.take(limit), to)
            }
            Content::Refused(cause) => Err(io::Error::other(&**cause)),
        }
        .map(drop)
    }

    pub fn text(&self, limit: ByteSize) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.copy(limit.as_u64(), &mut bytes)?;
        Ok(UTF_8.decode(&bytes).0.into_owned())
    }
}

/// What is hidden, and what tools leave behind. A student with no first name may be `. Singh`.
pub fn is_litter(name: &str) -> bool {
    let is_student = name.starts_with(". ") || name.contains("_assignsubmission_");
    (name.starts_with('.') && name != ".." && !is_student)
        || name.starts_with("._")
        || name.starts_with("~$")
        || name.ends_with("-checkpoint.ipynb")
        || LITTER.contains(&name)
}

/// In order of path, and without litter.
pub fn list(path: &Path, ignored: &[PathBuf]) -> io::Result<Vec<Entry>> {
    if !path.is_dir() {
        return list_zip(File::open(path)?, CLASS_LIMIT);
    }
    let mut entries = Vec::new();
    walk(&path.canonicalize()?, "", ignored, &mut entries)?;
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

fn walk(folder: &Path, prefix: &str, ignored: &[PathBuf], all: &mut Vec<Entry>) -> io::Result<()> {
    for item in fs::read_dir(folder)? {
        let item = item?;
        let (name, on_disk) = (item.file_name().to_string_lossy().into_owned(), item.path());
        if is_litter(&name) || ignored.contains(&on_disk) {
            continue;
        }
        let path = format!("{prefix}{name}");
        let entry = match item.metadata() {
            Ok(about) if about.is_file() => Entry {
                is_executable: is_executable(&about),
                size: about.len(),
                ..Entry::new(path, Content::OnDisk(on_disk))
            },
            Ok(about) if about.is_dir() => {
                let path = path + "/";
                let content = if path.matches('/').count() >= MAX_DEPTH {
                    too_deep()
                } else {
                    let walked = walk(&on_disk, &path, ignored, all);
                    walked.map_or_else(|it| Content::Refused(it.to_string()), |()| Content::Folder)
                };
                Entry::new(path, content)
            }
            Ok(_) => Entry::new(path, not_plain()),
            Err(error) => Entry::new(path, Content::Refused(error.to_string())),
        };
        all.push(entry);
    }
    Ok(())
}

/// In order of path, and without litter. It is refused if it unpacks to more than `limit`.
pub fn list_zip(file: File, limit: ByteSize) -> io::Result<Vec<Entry>> {
    let too_large =
        || io::Error::other(format!("a zip may unpack to at most {limit} and 100,000 files"));
    let shared = Arc::new(Mutex::new(ZipArchive::new(file)?));
    let mut zip = shared.lock();
    if zip.len() > MAX_ZIPPED {
        return Err(too_large());
    }
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let item = zip.by_index_raw(index)?;
        // macOS writes UTF-8 without saying so, and old Windows tools write backslashes.
        let name = String::from_utf8(item.name_raw().to_vec())
            .unwrap_or_else(|_| item.mangled_name().unwrap_or_default().to_string_lossy().into());
        let parts: Vec<_> = name.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")).collect();
        let kept = parts.iter().take_while(|part| !is_litter(part)).take(MAX_DEPTH).count();
        let path = parts[..kept].join("/");
        entries.push(match kept {
            0 => continue,
            MAX_DEPTH => Entry::new(path, too_deep()),
            // A folder that holds only litter is still someone's.
            _ if kept < parts.len() || item.is_dir() => Entry::new(path + "/", Content::Folder),
            _ if item.is_symlink() => Entry::new(path, not_plain()),
            _ => Entry {
                is_executable: item.unix_mode().is_some_and(|mode| mode & 0o111 != 0),
                size: item.size(),
                ..Entry::new(path, Content::Zipped(Arc::clone(&shared), index))
            },
        });
    }
    if entries.iter().map(|entry| entry.size).fold(0, u64::saturating_add) > limit.as_u64() {
        return Err(too_large());
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

fn too_deep() -> Content {
    Content::Refused(format!("it is {MAX_DEPTH} folders deep"))
}

/// A link could lead to another student's work.
fn not_plain() -> Content {
    Content::Refused("it is a link, and not a plain file".into())
}

fn is_executable(about: &fs::Metadata) -> bool {
    cfg_select! {
        unix => { std::os::unix::fs::MetadataExt::mode(about) & 0o111 != 0 }
        _ => { about.is_dir() }
    }
}
