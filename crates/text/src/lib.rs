//! Keeps what people wrote harmless and short wherever it is shown.

use std::path::Path;

/// The most characters of someone's input that a message repeats.
const EXCERPT: usize = 40;

/// Whether a character could move a terminal's cursor, break a line or reorder its neighbours.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as one trimmed line of at most `limit` characters, ending in `…` if it was cut.
pub fn one_line(text: &str, limit: usize) -> String {
    let mut chars = text.trim().chars().map(|c| match c {
        _ if !is_unsafe(c) => c,
        _ if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    });
    let mut line: String = chars.by_ref().take(limit).collect();
    if chars.next().is_some() {
        line.pop();
        line.push('…');
    }
    line
}

/// The start of someone's input, fit to quote in a message.
pub fn excerpt(text: &str) -> String {
    one_line(text, EXCERPT)
}

/// As in `1 rule` and `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A file's path, fit to show.
pub fn path_name(path: &Path) -> String {
    one_line(&path.to_string_lossy(), 4096)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_breaks_do_not_survive() {
        assert_eq!(one_line(" a\x1b[2J\r\nb\u{202e} ", 20), "a\u{fffd}[2J  b\u{fffd}");
    }

    #[test]
    fn a_cut_is_shown_and_counts_towards_the_limit() {
        assert_eq!(one_line("éééé", 4), "éééé");
        assert_eq!(one_line("ééééé", 4), "ééé…");
    }
}
