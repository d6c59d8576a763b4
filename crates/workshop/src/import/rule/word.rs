//! Tells what one word or one string is: cells, a number, both, or just text.

use smallvec::{SmallVec, smallvec};

use super::{
    alphabet::{Alphabet, Symbol},
    token::{Token, TokenKind, count_cells, is_digit, is_number},
};
use crate::import::keyboard::fold;

/// The letters that may stand before a string's quote, as in `r"…"`.
pub const STRING_PREFIXES: [&str; 7] = ["r", "b", "f", "u", "L", "rb", "br"];

pub type WordTokens<'a> = SmallVec<[Token<'a>; 4]>;

/// The word with which `text` begins, and the rest.
pub fn split<'a>(text: &'a str, alphabet: &Alphabet) -> (&'a str, &'a str) {
    let is_end = |&(at, c): &(usize, char)| {
        let (word, rest) = text.split_at(at);
        match fold(c) {
            '\'' => {
                !word.ends_with(char::is_alphabetic)
                    || STRING_PREFIXES.contains(&word)
                    || word.len() == 1 && !rest[c.len_utf8()..].starts_with(char::is_alphabetic)
            }
            '+' => {
                !(word.strip_suffix('E').is_some_and(|word| word.ends_with(is_digit))
                    || alphabet.is_cell(c))
            }
            '#' => !alphabet.is_cell(c),
            '-' => rest.starts_with("->"),
            _ => ends_word(c, alphabet),
        }
    };
    text.split_at(text.char_indices().skip(1).find(is_end).map_or(text.len(), |(at, _)| at))
}

/// What a string holds. `None` if it is several words that should be scanned in their turn.
pub fn string<'a>(string: &'a str, alphabet: &Alphabet) -> Option<WordTokens<'a>> {
    let token = if string.is_empty() {
        Token::new(string, TokenKind::Empty)
    } else if let Some(tokens) = spaced(string, alphabet) {
        return Some(tokens);
    } else if is_number(string.trim()) {
        return Some(word(string.trim(), alphabet));
    } else if string.chars().nth(1).is_none() {
        Token::of_cells(string, TokenKind::Cells, alphabet)
    } else if !string.chars().any(|c| ends_word(c, alphabet)) {
        return Some(word(string, alphabet));
    } else if is_mostly_cells(string, alphabet) && is_balanced(string) {
        return None;
    } else {
        Token::new(string, TokenKind::Text)
    };
    Some(smallvec![token])
}

/// What a string holds, where it is known to be one rule or a part of one.
pub fn quoted<'a>(text: &'a str, alphabet: &Alphabet) -> WordTokens<'a> {
    const LONGEST: usize = 200;
    let text = without_anchors(text, alphabet);
    let words = || {
        let words = text.split("\\n").flat_map(|line| line.split(|c| ends_word(c, alphabet)));
        words.filter(|part| !part.is_empty()).flat_map(|part| word(part, alphabet)).collect()
    };
    let tokens = match text.len() {
        LONGEST.. => smallvec![Token::new(text, TokenKind::Text)],
        _ => string(text, alphabet).unwrap_or_else(words),
    };
    tokens.into_iter().map(|token| Token { is_quoted: true, ..token }).collect()
}

/// A stray bracket in a string must not pair with one outside it.
fn is_balanced(string: &str) -> bool {
    string.matches(['(', '[', '{']).count() == string.matches([')', ']', '}']).count()
}

/// A regex without its `^` and `$`.
pub fn without_anchors<'a>(string: &'a str, alphabet: &Alphabet) -> &'a str {
    let is_anchor = |anchor| move |c| c == anchor && string.len() > 9 && !alphabet.is_cell(c);
    let string = string.strip_prefix(is_anchor('^')).unwrap_or(string);
    string.strip_suffix(is_anchor('$')).unwrap_or(string)
}

/// A word without spaces. Cells may have their move stuck to them, as in `XX_......3`.
pub fn word<'a>(word: &'a str, alphabet: &Alphabet) -> WordTokens<'a> {
    let cells = |text| Token::of_cells(text, TokenKind::Cells, alphabet);
    if is_constant(word) && !alphabet.has_digits {
        return smallvec![Token::new(word, TokenKind::Number)];
    }
    if alphabet.word(word).is_some() || word.chars().all(|c| alphabet.is_cell(c)) {
        return smallvec![cells(word)];
    }
    let number = word.strip_suffix('.').unwrap_or(word);
    let may_be_a_rule = alphabet.has_digits && word.len() > 9;
    if is_number(number) && !may_be_a_rule {
        return smallvec![Token::new(number, TokenKind::Number)];
    }
    if !is_mostly_cells(word, alphabet) {
        return smallvec![Token::new(word, TokenKind::Text)];
    }
    let starts_a_number = |c| is_digit(c) && !alphabet.is_cell(c);
    let (mut tokens, mut rest) = (WordTokens::new(), word);
    while let Some(start) = rest.find(starts_a_number) {
        let (before, digits) = rest.split_at(start);
        // A final `10` is one number, though zero is a cell.
        let is_last = digits.len() == 2 && digits.chars().all(is_digit) && !alphabet.has_digits;
        let end = digits.find(|c| !starts_a_number(c)).filter(|_| !is_last);
        let (number, after) = digits.split_at(end.unwrap_or(digits.len()));
        tokens.extend((!before.is_empty()).then(|| cells(before)));
        tokens.push(Token::new(number, TokenKind::Number));
        rest = after;
    }
    tokens.extend((!rest.is_empty()).then(|| cells(rest)));
    tokens
}

/// Whether cells outnumber the other letters and signs. `foo` and `box` are words all the same.
fn is_mostly_cells(text: &str, alphabet: &Alphabet) -> bool {
    let counts = |&c: &char| {
        !(fold(c).is_whitespace() || alphabet.is_separator(c) || "'\"[]()\\".contains(c))
            && (alphabet.is_cell(c) || !is_digit(c))
    };
    let cells = text.chars().filter(counts).filter(|&c| alphabet.is_cell(c));
    2 * cells.count() > text.chars().filter(counts).count() && !text.chars().all(char::is_lowercase)
}

/// A string in which spaces are cells, such as `"XX ......"` or `"XX  ... ... 3"`. If the string
/// has another sign for a blank, its spaces only part the rows.
pub fn spaced<'a>(string: &'a str, alphabet: &Alphabet) -> Option<WordTokens<'a>> {
    let space = alphabet.symbol(' ')?;
    let has_other = string.chars().any(|c| fold(c) != ' ' && alphabet.symbol(c) == Some(space));
    if has_other || string.len() > 64 || !string.chars().any(|c| fold(c) == ' ') {
        return None;
    }
    let token = |text| Token::of_cells(text, TokenKind::SpacedCells, alphabet);
    let is_pure = |token: &Token| token.cells(alphabet).all(|(_, c)| alphabet.is_cell(c));
    let nine = |text: &'a str| -> Option<WordTokens<'a>> {
        let rows = match text.as_bytes() {
            [_, _, _, b' ', _, _, _, b' ', _, _, _] => {
                smallvec![token(&text[..3]), token(&text[4..7]), token(&text[8..])]
            }
            _ => smallvec![token(text)],
        };
        Some(rows).filter(|rows: &WordTokens| count_cells(rows) == 9 && rows.iter().all(is_pure))
    };
    let number = |text| Token::new(text, TokenKind::Number);
    let is_gap = |c| fold(c) == ' ' || alphabet.is_separator(c);
    let move_last = || {
        let (at, _) = string.char_indices().next_back().filter(|&(_, c)| is_digit(c))?;
        let cells = &string[..at];
        let mut tokens = nine(cells).or_else(|| nine(cells.strip_suffix(is_gap)?))?;
        tokens.push(number(&string[at..]));
        Some(tokens)
    };
    let move_first = || {
        let cells = string.strip_prefix(is_digit)?;
        let mut tokens = nine(cells).or_else(|| nine(cells.strip_prefix(is_gap)?))?;
        tokens.insert(0, number(&string[..string.len() - cells.len()]));
        Some(tokens)
    };
    let miscounted_or_a_row = || {
        let (whole, unspaced) =
            (token(string), Token::of_cells(string, TokenKind::Cells, alphabet));
        let has_star = string.chars().any(|c| alphabet.symbol(c) == Some(Symbol::Star));
        let is_parted = matches!(unspaced.count, 1 | 3 | 9..) || has_star;
        let is_cells = is_pure(&whole)
            || ((8..=10).contains(&whole.count) && is_mostly_cells(string, alphabet));
        // As in `"X "`, and in `", "`, which is what a lost quote leaves between two strings.
        let is_padded = (unspaced.count == 1 && whole.count == 2)
            || (unspaced.count == 0 && string.contains([',', ':']));
        (is_cells && !is_padded && (matches!(whole.count, 1 | 3 | 9) || !is_parted))
            .then(|| smallvec![whole])
    };
    nine(string).or_else(move_last).or_else(move_first).or_else(miscounted_or_a_row)
}

/// The text that a string literal or a quoted field stands for.
pub fn unescape(string: &str) -> String {
    let plain = string.replace("\"\"", "\\\"").replace("\\'", "'");
    serde_json::from_str(&format!("\"{plain}\"")).unwrap_or_else(|_| string.to_owned())
}

fn ends_word(c: char, alphabet: &Alphabet) -> bool {
    let c = fold(c);
    matches!(c, '\'' | '"' | '`' | '\\' | '(' | ')' | '[' | ']' | '{' | '}')
        || c.is_whitespace()
        || alphabet.is_separator(c)
}

/// As in `0x1ff`, `0b0110` and `0.0001`, whose characters are mostly cells.
fn is_constant(word: &str) -> bool {
    let digits = ["0x", "0b", "0o"].iter().find_map(|prefix| word.strip_prefix(prefix));
    let is_radix = digits.is_some_and(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()));
    word.len() > 4 && (is_radix || (word.contains('.') && is_number(word)))
}
