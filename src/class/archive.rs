//! Unpacks a stranger's zip.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use bytesize::ByteSize;
use zip::ZipArchive;

const MAX_ENTRIES: usize = 100_000;

pub fn is_zip(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Writes plain files, and only inside `folder`. A file is cut at the size that the zip declares.
pub fn unpack(zip: &Path, folder: &Path, limit: ByteSize) -> io::Result<()> {
    let mut archive = ZipArchive::new(File::open(zip)?)?;
    let sizes =
        (0..archive.len()).map(|index| archive.by_index_raw(index).map(|entry| entry.size()));
    let total = sizes.collect::<Result<Vec<_>, _>>()?.into_iter().fold(0, u64::saturating_add);
    if total > limit.as_u64() || archive.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!(
            "a zip may unpack to at most {limit} and 100,000 files"
        )));
    }
    fs::create_dir_all(folder)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // macOS writes UTF-8 without saying so, and old Windows tools write backslashes.
        let name = String::from_utf8(entry.name_raw().to_vec())
            .unwrap_or_else(|_| entry.mangled_name().unwrap_or_default().to_string_lossy().into());
        let relative = PathBuf::from(name.replace('\\', "/"));
        if entry.is_symlink()
            || !relative
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            continue;
        }
        let (path, size) = (folder.join(relative), entry.size());
        if entry.is_dir() {
            fs::create_dir_all(path)?;
        } else {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            io::copy(&mut entry.take(size), &mut File::create(path)?)?;
        }
    }
    Ok(())
}
