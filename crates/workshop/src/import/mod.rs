//! Turns a file into a rulebook.
//!
//! A file in format 1 is read strictly. Python, notebooks and JSON are read by `python`, and all
//! else by `tolerant`. Each gives its findings, of which `assemble` makes the rulebook.

mod assemble;
mod decode;
mod findings;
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
    NotebookLayout, ReadAs, Rulebook,
    format::{self, ErrorList, Unreadable, legend},
};

use self::{findings::Comment, reasons::Comments, rule::alphabet::Alphabet, source::SourceText};
use crate::marks;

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
pub fn read_plain(bytes: &[u8], list_only: bool) -> Result<Rulebook, Unreadable> {
    let options = Options { list_only, ..Options::default() }.or(ReadAs::default());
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
    let source = SourceText::new(&text);
    if layout.is_none() && format::is_declared(&text) {
        return read_format_1(&source, options);
    }
    let legend = legend::read(&text);
    let stated = legend.map_or(options.clone(), |legend| options.or(legend));
    let alphabet = Alphabet::new(&stated, legend.map(|it| it.style.layout.is_move_first));
    let mut findings = match python::read(&source, &alphabet, layout.is_some()) {
        Ok(Some(findings)) => findings,
        other => tolerant::read(&source, &alphabet, other.err(), layout.is_some()),
    };
    findings.doubts.extend(leftovers::doubts(&findings, &source, &alphabet));
    let notebook = layout.unwrap_or_default();
    let read = refusal::check_for_list(&findings, &source, &alphabet, &notebook).and_then(|()| {
        let mut errors = ErrorList::new(&text);
        if spellings == Spellings::Plain {
            plain::check_cells(&findings.rules, &mut errors);
        }
        assemble::rulebook(findings, &source, (&stated, &alphabet), errors)
    });
    let mut rulebook = read.map_err(|it| Unreadable { notebook: notebook.clone(), ..it })?;
    let is_unsettled = options.computer.or(options.opponent).is_none();
    let doubt = stray_moves::doubt(rulebook.rules(), rulebook.origin.read_as, options)
        .or_else(|| is_unsettled.then(|| marks::doubt(&rulebook, legend.is_some()))?);
    rulebook.origin.doubts.extend(doubt);
    rulebook.origin.doubts.sort_by_key(|doubt| doubt.line);
    rulebook.origin.notebook = notebook;
    Ok(rulebook)
}

fn read_format_1(source: &SourceText, options: &Options) -> Result<Rulebook, Unreadable> {
    if let Some(option) = options.first_unusual() {
        return Err(Unreadable::whole(format!(
            "A file in format 1 has one notation, so the option `{option}` does not apply. Leave \
             it out and change the file instead."
        )));
    }
    let mut rulebook = format::strict(source.text)?;
    let comments = format::comments(source.text).map(Comment::docstring).collect();
    rulebook.origin.rules_in_comments =
        Comments::new(source, comments, &Alphabet::new(options, None)).lines_with_rules();
    Ok(rulebook)
}
