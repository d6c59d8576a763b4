//! Turns a file into a rulebook.
//!
//! A file in format 1 is read strictly. JSON is read by `json`, Python and notebooks by `python`,
//! and all else by `tolerant`. Each gives its findings, of which `assemble` makes the rulebook.

mod assemble;
mod bot;
mod decode;
mod findings;
mod json;
mod keyboard;
mod leftovers;
mod naming;
pub mod notebook;
mod options;
mod plain;
mod python;
mod reasons;
mod refusal;
mod rule;
mod source;
mod stray_moves;
#[cfg(test)]
mod tests;
mod tolerant;
mod values;

use std::io::{self, Read};

pub use decode::decode;
pub use options::Options;
pub use pattern::format::MAX_BYTES;
use pattern::{
    NotebookLayout, Rulebook,
    format::{self, ErrorList, Unreadable},
};

use self::{findings::Comment, reasons::Comments, rule::alphabet::Alphabet, source::SourceText};

/// Which ways of writing a cell are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spellings {
    All,
    Plain,
}

/// The bytes for [`read`]. One more than a rulebook may hold is enough to refuse it.
pub fn load(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file as it was saved. The options should have passed [`Options::check`].
pub fn read(bytes: &[u8], options: &Options) -> Result<Rulebook, Unreadable> {
    read_spelt(bytes, options, Spellings::All)
}

/// Reads only what a strict matcher can play: `X`, `O`, `_` and `.`, and moves from 1.
pub fn read_plain(bytes: &[u8]) -> Result<Rulebook, Unreadable> {
    let options = Options { base: Some(1), any: Some('.'), ..Options::default() };
    let rulebook = read_spelt(bytes, &options, Spellings::Plain)?;
    plain::check_patterns(&rulebook)?;
    Ok(rulebook)
}

/// The text to which lines and spans refer: the decoded file, or a notebook's code.
pub fn source(bytes: &[u8]) -> String {
    text_of(bytes).map(|(text, _)| text).unwrap_or_default()
}

fn text_of(bytes: &[u8]) -> Result<(String, Option<NotebookLayout>), Unreadable> {
    let text = decode(bytes)?;
    Ok(match notebook::code_cells(&text).as_deref().map(notebook::joined) {
        Some((code, layout)) => (code, Some(layout)),
        None => (text, None),
    })
}

fn read_spelt(
    bytes: &[u8],
    options: &Options,
    spellings: Spellings,
) -> Result<Rulebook, Unreadable> {
    let (text, layout) = text_of(bytes)?;
    let (source, alphabet) = (SourceText::new(&text), Alphabet::new(options));
    if layout.is_none() && format::is_declared(&text) {
        return read_format_1(&source, options, &alphabet);
    }
    let mut findings = json::read(&source, &alphabet)
        .or_else(|| python::read(&source, &alphabet, layout.is_some()))
        .unwrap_or_else(|| tolerant::read(&source, &alphabet));
    findings.doubts.extend(leftovers::doubts(&findings, &source, &alphabet));
    let notebook = layout.unwrap_or_default();
    let rulebook =
        refusal::check_for_list(&mut findings, &source, &alphabet, &notebook).and_then(|()| {
            let mut errors = ErrorList::new(&text);
            if spellings == Spellings::Plain {
                plain::check_cells(&findings.rules, &mut errors);
            }
            assemble::rulebook(findings, &source, (options, &alphabet), errors)
        });
    match rulebook {
        Ok(mut rulebook) => {
            rulebook.origin.notebook = notebook;
            Ok(rulebook)
        }
        Err(unreadable) => Err(Unreadable { notebook, ..unreadable }),
    }
}

fn read_format_1(
    source: &SourceText,
    options: &Options,
    alphabet: &Alphabet,
) -> Result<Rulebook, Unreadable> {
    if let Some(option) = options.first_unusual() {
        return Err(Unreadable::whole(format!(
            "A file in format 1 has one notation, so the option `{option}` does not apply. Leave \
             it out and change the file instead."
        )));
    }
    let mut rulebook = format::strict(source.text)?;
    let comments = format::comments(source.text).map(Comment::docstring).collect();
    rulebook.origin.rules_in_comments =
        Comments::new(source, comments, alphabet).lines_with_rules();
    Ok(rulebook)
}
