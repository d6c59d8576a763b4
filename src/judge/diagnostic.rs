//! Errors and warnings as a compiler shows them.

use std::{fmt::Display, ops::Range};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use pattern::{
    NotebookLayout,
    format::{ReadError, Unreadable},
};
use text::{counted, is_unsafe};
use workshop::Warning;

/// How many characters are shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 48;
const LONGEST_FAULT: usize = 160;
const MAX_WARNINGS: usize = 20;

/// Why a command stopped, ready to print.
pub struct Diagnostic(pub String);

/// The text to which lines and spans refer.
pub struct SourceFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub notebook: &'a NotebookLayout,
}

impl Diagnostic {
    pub fn new(cause: impl Display) -> Self {
        Self(error(&cause.to_string()))
    }
}

impl From<String> for Diagnostic {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

impl SourceFile<'_> {
    pub fn errors(&self, unreadable: &Unreadable) -> Diagnostic {
        let show = |ReadError { line, column, detail, span }: &ReadError| {
            let Some(span) = span else { return error(&format!("{}: {detail}", self.name)) };
            let (name, line) = self.place(*line);
            let (snippet, shown_column) = snippet(&name, self.text, span.clone(), line);
            let shown = render(Level::ERROR.primary_title(detail).element(snippet));
            // The renderer counts columns from where a long line was cut.
            let place = |column| format!("{name}:{line}:{column}");
            shown.replacen(&place(shown_column), &place(*column as usize), 1) + "\n"
        };
        let mut shown: String = unreadable.errors.iter().map(show).collect();
        let (name, count, listed) = (self.name, unreadable.count, unreadable.errors.len());
        if count > listed {
            shown += &error(&format!(
                "{name} has {count} errors, of which these are the first {listed}."
            ));
        } else if count > 1 {
            shown += &error(&format!("{name} has {count} errors."));
        }
        Diagnostic(shown)
    }

    pub fn warnings(&self, warnings: &[Warning]) -> String {
        let show = |Warning { code, line, detail, .. }: &Warning| {
            let mut lines = self.text.split_inclusive('\n');
            let start: usize = lines.by_ref().take(*line as usize - 1).map(str::len).sum();
            let whole = lines.next().unwrap_or_default().trim_end();
            let span = start + whole.len() - whole.trim_start().len()..start + whole.len();
            let ((name, line), title) =
                (self.place(*line), Level::WARNING.primary_title(detail).id(code.to_string()));
            // The start of a long line is likely to be some other rule.
            let group = if span.len() <= LONGEST_FAULT {
                title.element(snippet(&name, self.text, span, line).0)
            } else {
                title.element(Origin::path(&name).line(line as usize))
            };
            render(group) + "\n"
        };
        let mut shown: String = warnings.iter().take(MAX_WARNINGS).map(show).collect();
        if let Some(more @ 1..) = warnings.len().checked_sub(MAX_WARNINGS) {
            shown += &format!("And {}, which `--json` lists.\n\n", counted(more, "more warning"));
        }
        shown
    }

    /// The file or the notebook's cell, and the line within that.
    fn place(&self, line: u32) -> (String, u32) {
        let place = self.notebook.place(line);
        let cell = place.notebook_cell.map(|cell| format!(" cell {cell}"));
        (format!("{}{}", self.name, cell.unwrap_or_default()), place.line)
    }
}

fn error(message: &str) -> String {
    render(Group::with_title(Level::ERROR.primary_title(message)))
}

/// The lines of `span`, cut to fit a terminal and with nothing in them that could act on it.
/// Also returns the column at which the span then starts.
fn snippet<'a>(
    name: &'a str,
    text: &str,
    span: Range<usize>,
    line: u32,
) -> (Snippet<'a, Annotation<'a>>, usize) {
    let mut before = near(text[..span.start].chars().rev().take_while(|&c| c != '\n'), CONTEXT);
    before = before.chars().rev().collect();
    let fault = near(text[span.clone()].chars(), LONGEST_FAULT);
    let is_cut = text[span.clone()].chars().nth(LONGEST_FAULT).is_some();
    let after = near(text[span.end..].chars().take_while(|&c| c != '\n' && !is_cut), CONTEXT);
    let marked = before.len()..before.len() + fault.len();
    let column = before.chars().count() + 1;
    let snippet = Snippet::source(before + &fault + &after).path(name).line_start(line as usize);
    (snippet.fold(false).annotation(AnnotationKind::Primary.span(marked)), column)
}

fn near(chars: impl Iterator<Item = char>, limit: usize) -> String {
    let safe =
        |c| if is_unsafe(c) && !matches!(c, '\n' | '\t') { char::REPLACEMENT_CHARACTER } else { c };
    let shown = |(index, c)| if index < limit { safe(c) } else { '…' };
    chars.take(limit + 1).enumerate().map(shown).collect()
}

fn render(group: Group) -> String {
    Renderer::styled().render(&[group]) + "\n"
}
