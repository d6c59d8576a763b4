//! Where comments begin and end.

use crate::import::{findings::Comment, rule::alphabet::Alphabet};

/// How comments begin and end. One that does not end runs to the end of the file.
const FORMS: [(&str, &str); 7] = [
    ("#", "\n"),
    ("//", "\n"),
    ("--", "\n"),
    ("% ", "\n"),
    ("/*", "*/"),
    ("<!--", "-->"),
    ("=begin", "=end"),
];

const DOCSTRINGS: [&str; 2] = ["\"\"\"", "'''"];

/// The delimiters of the comment with which `text` begins.
pub fn opening(text: &str, alphabet: &Alphabet) -> Option<(&'static str, &'static str)> {
    let (opening, closing) = FORMS.into_iter().find(|(opening, _)| text.starts_with(opening))?;
    let body = &text[opening.len()..];
    let is_prose = || {
        let mut start = body.trim_start_matches(' ').chars().take(3);
        start.any(|c| c.is_alphabetic() && !alphabet.is_cell(c))
    };
    let is_comment = match opening {
        // A table's column of row numbers is often headed `#`.
        "#" if body.starts_with([',', ';']) => false,
        // The middle row of `XX_/*../...`.
        "/*" if body
            .chars()
            .take_while(|&c| c != '*' && c != ' ' && alphabet.is_cell(c))
            .take(3)
            .count()
            == 2 =>
        {
            body.chars().nth(2).is_some_and(char::is_alphabetic)
        }
        "--" => body.starts_with(' ') && is_prose(),
        "% " => is_prose(),
        _ => !text.starts_with(|c| alphabet.is_cell(c)) || (body.starts_with(' ') && is_prose()),
    };
    is_comment.then_some((opening, closing))
}

/// The comment with which `text` begins, and what follows it. `previous` is the last character of
/// the code before it.
pub fn take<'a>(
    text: &'a str,
    alphabet: &Alphabet,
    is_line_start: bool,
    previous: char,
) -> Option<(Comment<'a>, &'a str)> {
    let string = text.strip_prefix('r').unwrap_or(text);
    if let Some(quotes) =
        DOCSTRINGS.iter().find(|&quotes| is_line_start && string.starts_with(quotes))
    {
        let (body, after) = string[quotes.len()..].split_once(quotes)?;
        // Where a value is due, only a string around members of a list is meant to hide them.
        let is_value = matches!(previous, '(' | '[' | ',') && !body.contains(['[', '(']);
        return (!is_value && previous != '=').then_some((Comment::docstring(body), after));
    }
    let (opening, closing) = opening(text, alphabet)?;
    let inside = &text[opening.len()..];
    let (body, after) = inside.split_at(inside.find(closing).unwrap_or(inside.len()));
    let after = after.strip_prefix(closing).filter(|_| closing != "\n").unwrap_or(after);
    Some((Comment::new(body), after))
}
