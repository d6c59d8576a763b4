//! Ways to write a rule that are not read, named so that a refusal gives the real cause.

use super::alphabet::Alphabet;

pub const REGEX: &str = "This is regex syntax, of which only `.` is read. Write out all nine \
     cells, with a rule for each alternative.";
pub const LOST_COMMA: &str = "A comma is missing after this rule.";
pub const ROW_AND_COLUMN: &str = "This move looks like a row and a column. Write it as one \
     number, from 1 at the top left to 9 at the bottom right.";

/// Why `text`, which was meant as a rule, is none, if it shows a known cause.
pub fn known(text: &str, alphabet: &Alphabet) -> Option<&'static str> {
    let has_class = text.match_indices('[').any(|(at, _)| {
        let is_member = |c: char| c == '^' || (c != ' ' && alphabet.is_cell(c));
        let after = text[at + 1..].trim_start_matches(is_member);
        (2..=4).contains(&(text.len() - at - 1 - after.len())) && after.starts_with(']')
    });
    if text.contains(char::REPLACEMENT_CHARACTER) {
        Some("A character here is not in UTF-8. Save the file as UTF-8.")
    } else if has_quantifier(text, alphabet) || has_class || text.contains(r"\s") {
        Some(REGEX)
    } else {
        has_coordinates(text).then_some(ROW_AND_COLUMN)
    }
}

/// As in `X{2}` and `.{6}`.
pub fn has_quantifier(text: &str, alphabet: &Alphabet) -> bool {
    text.match_indices('{').any(|(at, _)| {
        text[..at].ends_with(|c| c != ' ' && alphabet.is_cell(c))
            && matches!(text.as_bytes()[at..], [_, b'0'..=b'9', b'}', ..])
    })
}

/// As in `(0, 2)` and `{"row": 0, "col": 2}`.
fn has_coordinates(text: &str) -> bool {
    let signs: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let is_pair = |signs: &[u8]| {
        matches!(signs, [b'(' | b'[' | b'{', b'0'..=b'3', b',', b'0'..=b'3', b')' | b']' | b'}'])
    };
    let has_key =
        |start| text.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(start));
    signs.windows(5).any(is_pair) || (has_key("row") && has_key("col"))
}
