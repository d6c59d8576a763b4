//! Finds the rules in a file of any language, without knowing the language.
//!
//! `scan` cuts the text into tokens and sets comments aside. `brackets` and `lines` gather the
//! tokens into rules, in the order of the file. `outline` then looks at what is left.

mod brackets;
mod comments;
mod header;
mod layout;
mod lines;
mod outline;
mod scan;

use pattern::format::ErrorAt;

use self::{outline::Outline, scan::Scanner};
use super::{
    findings::Findings,
    rule::{alphabet::Alphabet, parsed::ParsedRule},
    source::SourceText,
};

/// `unparsed` is why the file is not Python, which is an error if it was meant to be.
pub fn read<'a>(
    source: &SourceText<'a>,
    alphabet: &Alphabet,
    unparsed: Option<ErrorAt<'a>>,
    is_notebook: bool,
) -> Findings<'a> {
    let scanned = Scanner::run(source.text, true, source, alphabet);
    let outline = Outline::new(&scanned, source);
    let code = outline.code();
    let doubts = outline.doubts(code.is_some());
    let unparsed = unparsed.filter(|(place, _)| is_notebook || outline.is_python(place));
    let slip = outline.slip(unparsed.is_some());
    let mut rules = scanned.rules;
    if let Some(slip) = slip {
        // Any other error may only follow from this one.
        rules.retain(|rule| rule.readings.is_ok());
        rules.push(slip);
    } else if let Some((place, detail)) = unparsed {
        let is_explained = rules.iter().any(|rule| {
            rule.readings.is_err()
                && (source.line(rule.extent)..=source.last_line(rule.extent))
                    .contains(&source.line(place))
        });
        rules.extend((!is_explained).then(|| ParsedRule::refused(place, &detail)));
    }
    Findings { rules, comments: scanned.comments, unplayed: scanned.examples, doubts, code }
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
