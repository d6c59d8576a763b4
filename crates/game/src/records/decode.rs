//! Turns a record's bytes into text.

use encoding_rs::{Encoding, UTF_8};

use super::{InvalidRecord, renjunet};

const MAX_BYTES: usize = 1 << 20;
/// RenjuNet publishes all its games in one file.
pub const MAX_DATABASE_BYTES: usize = 128 << 20;

/// Every line of the text ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, InvalidRecord> {
    let is_database = || renjunet::is_database(&String::from_utf8_lossy(&bytes[..64]));
    if bytes.len() > MAX_DATABASE_BYTES || bytes.len() > MAX_BYTES && !is_database() {
        return Err(InvalidRecord::whole(
            "A record may hold at most 1 MiB, or a .rif 128 MiB, and this is larger.",
        ));
    }
    let (text, ..) = declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    if text.contains('\0') {
        return Err(InvalidRecord::whole("This is not text. Save it as plain text, in UTF-8."));
    }
    // A file that was saved twice, or joined from two, has more than one byte-order mark.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""))
}

/// What SGF's `CA` names. A record that was pasted still has its `CA`, but has become UTF-8.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    str::from_utf8(bytes).err()?;
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).map(Encoding::output_encoding)
}
