//! Tells what one word or one string is: cells, a number, both, or just text.

use smallvec::{SmallVec, smallvec};

use super::{
    notation::{Notation, Symbol, fold},
    token::{Kind, Token, count_cells, is_digit, is_number},
};

pub type Tokens<'a> = SmallVec<[Token<'a>; 4]>;

/// A word without spaces. Cells may have their move stuck to them, as in `XX_......3`.
pub fn word<'a>(word: &'a str, notation: &Notation) -> Tokens<'a> {
    let cells = |text| Token::of_cells(text, Kind::Cells, notation);
    if is_constant(word) && !notation.has_digits {
        return smallvec![Token::new(word, Kind::Number)];
    }
    if word.chars().all(|c| notation.is_cell(c)) {
        return smallvec![cells(word)];
    }
    let number = word.strip_suffix('.').unwrap_or(word);
    let may_be_a_rule = notation.has_digits && word.len() > 9;
    if is_number(number) && !may_be_a_rule {
        return smallvec![Token::new(number, Kind::Number)];
    }
    if !is_mostly_cells(word, notation) {
        return smallvec![Token::new(word, Kind::Text)];
    }
    let starts_a_number = |c| is_digit(c) && !notation.is_cell(c);
    let (mut tokens, mut rest) = (Tokens::new(), word);
    while let Some(start) = rest.find(starts_a_number) {
        let (before, digits) = rest.split_at(start);
        // A final `10` is one number, though zero is a cell.
        let is_last = digits.len() == 2 && digits.chars().all(is_digit) && !notation.has_digits;
        let end = digits.find(|c| !starts_a_number(c)).filter(|_| !is_last);
        let (number, after) = digits.split_at(end.unwrap_or(digits.len()));
        tokens.extend((!before.is_empty()).then(|| cells(before)));
        tokens.push(Token::new(number, Kind::Number));
        rest = after;
    }
    tokens.extend((!rest.is_empty()).then(|| cells(rest)));
    tokens
}

/// Whether cells outnumber the other letters and signs. `foo` and `box` are words all the same.
pub fn is_mostly_cells(text: &str, notation: &Notation) -> bool {
    let counts = |&c: &char| {
        !(fold(c).is_whitespace() || notation.is_separator(c) || "'\"[]()\\".contains(c))
            && (notation.is_cell(c) || !is_digit(c))
    };
    let cells = text.chars().filter(counts).filter(|&c| notation.is_cell(c));
    2 * cells.count() > text.chars().filter(counts).count() && !text.chars().all(char::is_lowercase)
}

/// A string in which spaces are cells, such as `"XX ......"` or `"XX  ... ... 3"`. If the string
/// has another sign for a blank, its spaces only part the rows.
pub fn spaced<'a>(string: &'a str, notation: &Notation) -> Option<Tokens<'a>> {
    let space = notation.symbol(' ')?;
    let has_other = string.chars().any(|c| fold(c) != ' ' && notation.symbol(c) == Some(space));
    if has_other || string.len() > 64 || !string.chars().any(|c| fold(c) == ' ') {
        return None;
    }
    let token = |text| Token::of_cells(text, Kind::SpacedCells, notation);
    let is_pure = |token: &Token| token.cells(notation).all(|(_, c)| notation.is_cell(c));
    let nine = |text: &'a str| -> Option<Tokens<'a>> {
        let rows = match text.as_bytes() {
            [_, _, _, b' ', _, _, _, b' ', _, _, _] => {
                smallvec![token(&text[..3]), token(&text[4..7]), token(&text[8..])]
            }
            _ => smallvec![token(text)],
        };
        Some(rows).filter(|rows: &Tokens| count_cells(rows) == 9 && rows.iter().all(is_pure))
    };
    let number = |text| Token::new(text, Kind::Number);
    let is_gap = |c| fold(c) == ' ' || notation.is_separator(c);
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
        let (whole, unspaced) = (token(string), Token::of_cells(string, Kind::Cells, notation));
        let has_star = string.chars().any(|c| notation.symbol(c) == Some(Symbol::Star));
        let is_parted = matches!(unspaced.count, 1 | 3 | 9..) || has_star;
        let is_cells = is_pure(&whole) || (whole.count == 9 && is_mostly_cells(string, notation));
        let is_padded = unspaced.count == 1 && whole.count == 2;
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

pub fn ends_word(c: char, notation: &Notation) -> bool {
    let c = fold(c);
    matches!(c, '\'' | '"' | '`' | '\\' | '(' | ')' | '[' | ']' | '{' | '}')
        || c.is_whitespace()
        || notation.is_separator(c)
}

/// As in `0x1ff`, `0b0110` and `0.0001`, whose characters are mostly cells.
fn is_constant(word: &str) -> bool {
    let digits = ["0x", "0b", "0o"].iter().find_map(|prefix| word.strip_prefix(prefix));
    let is_radix = digits.is_some_and(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()));
    word.len() > 4 && (is_radix || (word.contains('.') && is_number(word)))
}

/// `text` without any lines at its start that only lay a page out: `---+---+---`, or a Markdown
/// fence. Three dashes alone are a row of blanks.
pub fn without_rulers(text: &str) -> &str {
    let is_drawn = |c| matches!(c, '-' | '+' | '=' | '|' | ':' | ' ' | '─'..='╿');
    let is_ruler = |line: &&str| {
        let line = line.trim();
        let is_fence =
            line.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphanumeric));
        let is_row = !line.contains('+') && line.matches('-').count() == 3;
        is_fence || (line.len() > 2 && line.chars().all(is_drawn) && !is_row)
    };
    &text[text.split_inclusive('\n').take_while(is_ruler).map(str::len).sum()..]
}

/// Whether a line is a `line` rule of format 1.
pub fn is_line_rule(line: &str) -> bool {
    let terms = line.strip_prefix("line ").and_then(|rest| rest.split('#').next());
    terms.is_some_and(|terms| {
        terms.contains(['*', '&']) && terms.chars().all(|c| "XO_.*|&()= ".contains(c))
    })
}
