//! Finds the rules in a file of any language, without knowing the language.
//!
//! `scan` cuts the text into tokens and sets comments aside. `brackets` and `lines` gather the
//! tokens into rules, in the order of the file. `uses` then doubts code that may change the list.

mod brackets;
mod comments;
mod header;
mod layout;
mod lines;
mod scan;
mod uses;

use self::scan::Scanner;
use super::{
    findings::Findings,
    rule::{alphabet::Alphabet, parsed::ParsedRule},
    source::SourceText,
};

pub fn read<'a>(source: &SourceText<'a>, alphabet: &Alphabet) -> Findings<'a> {
    let scanned = Scanner::run(source.text, true, source, alphabet);
    let mut code = source.text.as_bytes().to_vec();
    for hidden in
        scanned.strings.iter().copied().chain(scanned.comments.iter().map(|comment| comment.body))
    {
        code[source.start(hidden)..source.end(hidden)].fill(b' ');
    }
    let doubts = uses::doubts(&String::from_utf8_lossy(&code), &scanned.rules, source);
    Findings {
        rules: scanned.rules,
        comments: scanned.comments,
        unplayed: scanned.examples,
        doubts,
    }
}

/// The rules in what a string holds, which is a slice of `source`.
pub fn rules_in_string<'a>(
    string: &'a str,
    source: &SourceText<'a>,
    alphabet: &Alphabet,
) -> Vec<ParsedRule<'a>> {
    Scanner::run(string, true, source, alphabet).rules
}

/// The rules in a text that is made of comments.
pub fn rules_in_prose<'a>(source: &SourceText<'a>, alphabet: &Alphabet) -> Vec<ParsedRule<'a>> {
    Scanner::run(source.text, false, source, alphabet).rules
}
