use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use pattern::format::{MAX_BYTES, Unreadable};

/// How files that are not plain text begin, and what they are.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "an Excel, Word or zip file"),
    (b"\xd0\xcf\x11\xe0", "an Excel or Word file"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "rich text"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
];

/// The text of a file, without a byte-order mark and with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    if bytes.len() > MAX_BYTES {
        return Err(Unreadable::whole("A file may hold at most 1 MiB, and this is larger."));
    }
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Unreadable::no_rules(format!(
            "This is {kind}. Save it as plain text or CSV, in UTF-8."
        )));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let mut text = if encoding == UTF_8 {
        utf8_or_latin(&bytes[mark..])
    } else {
        encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
    };
    if text.contains('\r') {
        // Python's csv module ends rows with the first of these on Windows.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // A file that was saved twice, or joined from two, has more than one mark.
    if text.contains('\u{feff}') {
        text = text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n");
    }
    Ok(text)
}

/// In UTF-16, every other byte of ordinary text is zero.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes.as_chunks::<2>().0;
    let mostly_zero =
        |side: usize| 2 * pairs.iter().filter(|pair| pair[side] == 0).count() > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// Bytes that are not UTF-8 are taken as Windows writes them, which covers Latin-1.
fn utf8_or_latin(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let text = "café\n‘X’ 9\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', "\r\r\n").into_bytes(),
            b"caf\xe9\n\x91X\x92 9\n".to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), text, "{bytes:?}");
        }
    }

    #[test]
    fn a_workbook_is_refused_by_name() {
        assert!(decode(b"PK\x03\x04\x14\0").unwrap_err().to_string().contains("Excel"));
    }
}
