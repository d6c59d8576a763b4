//! Lines and fields that only make sense whole.

use pattern::Need;

use crate::import::rule::{
    alphabet::{Alphabet, Symbol},
    token::{TokenKind, value},
    word::{WordTokens, spaced},
};

/// The field with which `text` begins, and the rest, if it is nine cells by counting its spaces:
/// `XX ......,3`. Where a space may also part the cells from the move, the move must point at one.
pub fn spaced_field<'a>(text: &'a str, alphabet: &Alphabet) -> Option<(WordTokens<'a>, &'a str)> {
    const LONGEST: usize = 16;
    let is_end = |&(_, c): &(usize, char)| "\n\t,;|#".contains(c);
    let end = text.char_indices().take(LONGEST).find(is_end).map_or(text.len(), |(at, _)| at);
    let (field, after) = text.split_at_checked(end).filter(|_| (9..LONGEST).contains(&end))?;
    let tokens = spaced(field, alphabet).or_else(|| spaced(field.trim_end(), alphabet))?;
    let (numbers, cells): (WordTokens, WordTokens) =
        tokens.iter().copied().partition(|token| token.kind == TokenKind::Number);
    let cells: Vec<char> =
        cells.iter().flat_map(|token| token.cells(alphabet)).map(|(_, c)| c).collect();
    let is_plain = match numbers.first().and_then(|number| value(number.text)) {
        Some(number) => {
            (1..).zip(&cells).any(|(cell, &c)| c == ' ' && (number == cell || number + 1 == cell))
        }
        None => !field.contains('*') && field.len() == 9 && !after.starts_with('#'),
    };
    let has_wildcard = cells.iter().any(|&c| alphabet.symbol(c) == Some(Symbol::Cell(Need::Any)));
    let is_row = field.split_whitespace().count() > 2
        && field.split_whitespace().all(|word| word.len() == 1);
    (cells.len() == 9 && is_plain && has_wildcard && !is_row && field.trim().len() > 5)
        .then_some((tokens, after))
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
