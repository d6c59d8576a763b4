//! Opening a file only if it is ours, and copying one.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, Read},
    path::{self, Path},
};

use rusqlite::{Connection, OpenFlags};
use tempfile::NamedTempFile;

use super::Database;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"tell");
/// The layout of the tables. Each record has a format of its own.
const FORMAT: i32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is not a tictactell store")]
    NotOurs,
    #[error("it has format {0}, which needs a later release")]
    LaterFormat(i32),
    #[error("another process is serving it")]
    InUse,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

pub fn for_serving(path: &Path) -> Result<Database, OpenError> {
    check_header(private().read(true).open(path)?)?;
    // Beside the file and not on it, where it would get in the way of SQLite's own locks.
    let lock = private().open(path.canonicalize()?.with_added_extension("lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => OpenError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;
    let (connection, format) = connect(path)?;
    if format == 0 {
        connection.execute_batch(&format!(
            "BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {} COMMIT;",
            include_str!("schema.sql")
        ))?;
    }
    // `fullfsync` is what makes a sync reach the disk on macOS.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
    )?;
    // In KiB: enough for the inner pages of millions of records.
    connection.pragma_update(None, "cache_size", -(16 << 10))?;
    Ok(Database { connection, _lock: lock })
}

/// Writes a whole copy of the store as it stands at one moment, whether or not it is being served.
/// The copy appears only once it is complete, and never in place of another file.
pub fn back_up(store: &Path, copy: &Path) -> Result<(), OpenError> {
    check_header(File::open(store)?)?;
    let (connection, FORMAT) = connect(store)? else { return Err(OpenError::NotOurs) };
    let copy = path::absolute(copy)?;
    let partial = NamedTempFile::new_in(copy.parent().unwrap_or(&copy))?;
    connection
        .execute("VACUUM INTO CAST(? AS TEXT)", [partial.path().as_os_str().as_encoded_bytes()])?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(copy).map_err(io::Error::from)?;
    Ok(())
}

/// For the owner alone, since a game's id is the key to it.
fn private() -> OpenOptions {
    let mut options = File::options();
    options.write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Without SQLite, which may write to a database even to look at it. An empty file passes.
fn check_header(file: File) -> Result<(), OpenError> {
    if !file.metadata()?.is_file() {
        return Err(OpenError::NotOurs);
    }
    let mut header = Vec::new();
    file.take(100).read_to_end(&mut header)?;
    let number = |offset| Some(i32::from_be_bytes(*header.get(offset..)?.first_chunk()?));
    match (number(68), number(60)) {
        (Some(APPLICATION_ID), Some(format)) => check_format(format).map(drop),
        _ if header.is_empty() => Ok(()),
        _ => Err(OpenError::NotOurs),
    }
}

/// Also gives the format, which the write-ahead log may have raised, and which is 0 in a new file.
fn connect(path: &Path) -> Result<(Connection, i32), OpenError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path::absolute(path)?, flags)?;
    // A container may have no folder for temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    let format = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Ok((connection, check_format(format)?))
}

const fn check_format(format: i32) -> Result<i32, OpenError> {
    if format > FORMAT { Err(OpenError::LaterFormat(format)) } else { Ok(format) }
}
