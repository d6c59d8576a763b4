use std::{fmt, ops::Range};

use crate::NotebookLayout;

/// A slice of the file, and what is wrong with it.
pub type ErrorAt<'a> = (&'a str, String);

/// One error in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Counted from 1.
    pub line: u32,
    /// In characters, counted from 1.
    pub column: u32,
    /// What is wrong there, and what to write instead.
    pub detail: String,
    /// The bytes that are wrong in the decoded text. `None` if it is the file as a whole.
    pub span: Option<Range<usize>>,
}

/// Why a file is not a rulebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// The first [`Unreadable::MAX_ERRORS`], in the file's order. Never empty.
    pub errors: Vec<ReadError>,
    /// How many there are in all.
    pub count: usize,
    /// Turns an error's line into the place to show.
    pub notebook: NotebookLayout,
    /// The `--call` to try, if the file has no list but a function that looks like a bot.
    pub call: Option<String>,
    /// Whether nothing in the file looks like a rule, as against rules with errors.
    pub has_no_rules: bool,
}

impl Unreadable {
    pub const MAX_ERRORS: usize = 100;

    /// An error that has no one place.
    pub fn whole(detail: impl Into<String>) -> Self {
        let error = ReadError { line: 1, column: 1, detail: detail.into(), span: None };
        Self::new(vec![error], 1)
    }

    pub fn no_rules(detail: impl Into<String>) -> Self {
        Self { has_no_rules: true, ..Self::whole(detail) }
    }

    fn new(errors: Vec<ReadError>, count: usize) -> Self {
        Self { errors, count, notebook: NotebookLayout::default(), call: None, has_no_rules: false }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(ReadError { line, column, detail, span }) = self.errors.first() else {
            return Ok(());
        };
        let place = self.notebook.place(*line).to_string();
        match (self.count, span) {
            (_, None) => f.write_str(detail),
            (1, _) => {
                let (initial, rest) = place.split_at(1);
                write!(f, "{}{rest}, column {column}: {detail}", initial.to_uppercase())
            }
            (count, _) => {
                write!(f, "{count} errors, the first at {place}, column {column}: {detail}")
            }
        }
    }
}

impl std::error::Error for Unreadable {}

/// Gathers the errors of one text, in any order, and keeps the earliest.
pub struct ErrorList<'a> {
    text: &'a str,
    earliest: Vec<(Range<usize>, String)>,
    count: usize,
}

impl<'a> ErrorList<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, earliest: Vec::new(), count: 0 }
    }

    /// `place` must be a slice of the text.
    pub fn add(&mut self, place: &str, detail: impl fmt::Display) {
        self.count += 1;
        let span = span_of(place, self.text);
        let rank = self.earliest.partition_point(|(other, _)| other.start <= span.start);
        if rank < Unreadable::MAX_ERRORS {
            self.earliest.insert(rank, (span, detail.to_string()));
            self.earliest.truncate(Unreadable::MAX_ERRORS);
        }
    }

    pub fn into_result(self) -> Result<(), Unreadable> {
        let (mut line, mut column, mut reached) = (1, 1, 0);
        let locate = |(span, detail): (Range<usize>, String)| {
            for c in self.text[reached..span.start].chars() {
                (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            reached = span.start;
            ReadError { line, column, detail, span: Some(span) }
        };
        let errors: Vec<_> = self.earliest.into_iter().map(locate).collect();
        if errors.is_empty() { Ok(()) } else { Err(Unreadable::new(errors, self.count)) }
    }
}

/// Where a slice of `text` lies in it.
pub fn span_of(slice: &str, text: &str) -> Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}
