//! Turns a file's bytes into text.

use encoding_rs::UTF_8;
use pattern::format::{MAX_BYTES, Unreadable};

/// How files that are not plain text begin, and what they are.
const DOCUMENTS: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "an Excel, Word or zip file"),
    (b"\xd0\xcf\x11\xe0", "an Excel or Word file"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "rich text"),
];

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Every line ends in `\n`,
/// and any other byte becomes U+FFFD, which is never a cell.
pub fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    if bytes.len() > MAX_BYTES {
        return Err(Unreadable::whole("A file may hold at most 1 MiB, and this is larger."));
    }
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Unreadable::no_rules(format!(
            "This is {kind}. Save it as plain text or CSV, in UTF-8."
        )));
    }
    let (text, ..) = UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(Unreadable::whole(
            "This is not text in UTF-8. Save it as plain text, in UTF-8.",
        ));
    }
    // Python's csv module ends rows with the first of these on Windows.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // A file that was saved twice, or joined from two, has more than one mark.
    Ok(text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "‘X’ 9\ncafé\n";

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        for bytes in [
            marked.replace('\n', "\r\n").into_bytes(),
            TEXT.replace('\n', "\r").into_bytes(),
            TEXT.replace('\n', "\r\r\n").into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), TEXT, "{bytes:?}");
        }
    }

    #[test]
    fn an_old_code_page_loses_only_its_accents() {
        assert_eq!(decode(b"9 # caf\xe9").unwrap(), "9 # caf\u{fffd}");
    }

    #[test]
    fn wide_text_without_a_mark_is_refused() {
        assert!(decode(&utf16(TEXT, u16::to_le_bytes)).unwrap_err().to_string().contains("UTF-8"));
    }

    #[test]
    fn a_workbook_is_refused_by_name() {
        assert!(decode(b"PK\x03\x04\x14\0").unwrap_err().to_string().contains("Excel"));
    }
}
