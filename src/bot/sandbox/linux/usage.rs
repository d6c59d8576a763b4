//! The limits of one bot, and what its processes use between them.

use std::{
    collections::HashMap,
    fs, io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use bytesize::ByteSize;
use nix::unistd::{Pid, getpgid};

pub const MEMORY: ByteSize = ByteSize::gib(2);
pub const PROCESSES: usize = 32;
pub const THREADS: u64 = 256;
pub const DISK: ByteSize = ByteSize::mib(256);
pub const FILE_SIZE: ByteSize = ByteSize::mib(64);
pub const OPEN_FILES: u64 = 1024;
/// What an empty file counts as, so that the limit of disk is also one of files.
const LEAST_FILE: u64 = 16 << 10;

/// The folders in `/proc` of a bot's processes.
pub struct Usage(Vec<PathBuf>);

impl Usage {
    /// A bot cannot leave its process group.
    pub fn of(group: Pid) -> io::Result<Self> {
        let is_member = |entry: &fs::DirEntry| {
            let pid = entry.file_name().to_str().and_then(|name| name.parse().ok());
            pid.is_some_and(|pid| getpgid(Some(Pid::from_raw(pid))) == Ok(group))
        };
        let members = fs::read_dir("/proc")?.flatten().filter(is_member);
        Ok(Self(members.map(|entry| entry.path()).collect()))
    }

    /// The folders of their threads.
    pub fn threads(&self) -> impl Iterator<Item = PathBuf> {
        let tasks = self.0.iter().flat_map(|process| fs::read_dir(process.join("task")));
        tasks.flatten().flatten().map(|thread| thread.path())
    }

    /// The limit of processes, threads or memory that it has passed.
    pub fn excess(&self) -> Option<String> {
        if self.0.len() > PROCESSES {
            return Some(format!("{PROCESSES} processes"));
        }
        let (mut threads, mut kibibytes) = (0, 0);
        for status in self.read("status") {
            threads += field(&status, "Threads:");
            kibibytes += field(&status, "RssAnon:") + field(&status, "VmPTE:");
        }
        if threads > THREADS {
            return Some(format!("{THREADS} threads"));
        }
        (ByteSize::kib(kibibytes) > MEMORY).then(|| format!("{MEMORY} of memory"))
    }

    /// The limit of disk, if it has passed that or hides files in a folder that cannot be read.
    pub fn excess_of_disk(&self, jail: &Path) -> Option<String> {
        let used = size_of_tree(jail).map(|size| size + self.size_of_deleted_files(jail));
        used.ok().is_none_or(|used| used > DISK.as_u64()).then(|| format!("{DISK} of disk"))
    }

    /// A file keeps its room for as long as it is open or mapped.
    fn size_of_deleted_files(&self, jail: &Path) -> u64 {
        let mut sizes = HashMap::new();
        let jail = jail.to_string_lossy();
        for maps in self.read("maps") {
            let lines = maps.lines().filter(|it| it.ends_with("(deleted)") && it.contains(&*jail));
            let inodes = lines.filter_map(|line| line.split_whitespace().nth(4)?.parse().ok());
            // The size of a file that is only mapped cannot be had.
            sizes.extend(inodes.map(|inode: u64| (inode, FILE_SIZE.as_u64())));
        }
        let open = self.0.iter().flat_map(|process| fs::read_dir(process.join("fd"))).flatten();
        let files = open.flatten().flat_map(|entry| fs::metadata(entry.path()));
        sizes.extend(files.filter(|file| file.nlink() == 0).map(|file| (file.ino(), file.len())));
        sizes.values().sum()
    }

    /// That file of each process that is still there. A bot chooses some of the bytes.
    fn read(&self, name: &str) -> impl Iterator<Item = String> {
        let files = self.0.iter().flat_map(move |process| fs::read(process.join(name)));
        files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }
}

pub fn threads_of_system() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let threads = load.split([' ', '/']).nth(4).and_then(|count| count.parse().ok());
    threads.ok_or_else(|| io::Error::other("/proc/loadavg has no count of threads"))
}

fn field(status: &str, name: &str) -> u64 {
    let value = status.lines().find_map(|line| line.strip_prefix(name));
    value.and_then(|value| value.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

/// Stops counting once it is past the limit.
fn size_of_tree(root: &Path) -> io::Result<u64> {
    let (mut folders, mut size) = (vec![root.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            entries => entries?,
        };
        for entry in entries.flatten() {
            let file = match entry.metadata() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                file => file?,
            };
            // The links to a bot's own files are not its doing, and may be many.
            size += if file.is_symlink() { LEAST_FILE / 8 } else { file.len().max(LEAST_FILE) };
            if size > DISK.as_u64() {
                return Ok(size);
            }
            folders.extend(file.is_dir().then(|| entry.path()));
        }
    }
    Ok(size)
}
