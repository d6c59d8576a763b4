//! Errors and warnings as a compiler shows them.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::output::counted;
use crate::{
    format::{ReadError, Unreadable},
    text::is_unsafe,
    workshop::Warning,
};

/// How many characters are shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 48;
const LONGEST_FAULT: usize = 160;
const MAX_WARNINGS: usize = 20;

pub fn error(message: &str) -> String {
    render(Group::with_title(Level::ERROR.primary_title(message)))
}

pub fn errors(name: &str, text: &str, unreadable: &Unreadable) -> String {
    let show = |ReadError { line, column, detail, span }: &ReadError| {
        let Some(span) = span else { return error(&format!("{name}: {detail}")) };
        let (snippet, shown_column) = snippet(name, text, span.clone(), *line);
        let shown = render(Level::ERROR.primary_title(detail).element(snippet));
        // The renderer counts columns from where a long line was cut.
        let place = |column| format!("{name}:{line}:{column}");
        shown.replacen(&place(shown_column), &place(*column as usize), 1) + "\n"
    };
    let mut shown: String = unreadable.errors.iter().map(show).collect();
    let (count, listed) = (unreadable.count, unreadable.errors.len());
    if count > listed {
        shown +=
            &error(&format!("{name} has {count} errors, of which these are the first {listed}."));
    } else if count > 1 {
        shown += &error(&format!("{name} has {count} errors."));
    }
    shown
}

pub fn warnings(name: &str, text: &str, warnings: &[Warning]) -> String {
    let show = |Warning { code, line, detail, .. }: &Warning| {
        let mut lines = text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(*line as usize - 1).map(str::len).sum();
        let whole = lines.next().unwrap_or_default().trim_end();
        let span = start + whole.len() - whole.trim_start().len()..start + whole.len();
        let title = Level::WARNING.primary_title(detail).id(code.to_string());
        // The start of a long line is likely to be some other rule.
        let group = if span.len() <= LONGEST_FAULT {
            title.element(snippet(name, text, span, *line).0)
        } else {
            title.element(Origin::path(name).line(*line as usize))
        };
        render(group) + "\n"
    };
    let mut shown: String = warnings.iter().take(MAX_WARNINGS).map(show).collect();
    if let Some(more @ 1..) = warnings.len().checked_sub(MAX_WARNINGS) {
        shown += &format!("And {}, which `--json` lists.\n\n", counted(more, "more warning"));
    }
    shown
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
