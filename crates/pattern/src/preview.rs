//! A pattern cut to a size that any answer can carry, since one line rule can fill a megabyte.

use std::fmt::{self, Write};

use super::{Grid, Pattern, Term};

/// What it takes to draw a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Preview {
    Grid {
        grid: Grid,
        is_symmetric: bool,
    },
    /// One for each `&` term.
    Line(Vec<TermPreview>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TermPreview {
    /// The first [`TermPreview::MAX_LINES`] alternatives with the names expanded, such as `_XX*_`.
    pub lines: Vec<String>,
    /// How many alternatives there are in all.
    pub count: usize,
}

impl TermPreview {
    pub const MAX_LINES: usize = 4;

    fn of(term: &Term) -> Self {
        let first = term.lines().iter().take(Self::MAX_LINES);
        Self { lines: first.map(|line| line.text().into()).collect(), count: term.lines().len() }
    }
}

impl Pattern {
    pub const MAX_SHORT_TEXT: usize = 500;

    pub fn preview(&self) -> Preview {
        match *self {
            Self::Grid(grid) => Preview::Grid { grid, is_symmetric: false },
            Self::Symmetric(grid) => Preview::Grid { grid, is_symmetric: true },
            Self::Line(ref rule) => Preview::Line(rule.terms.iter().map(TermPreview::of).collect()),
        }
    }

    /// Its text in at most [`Self::MAX_SHORT_TEXT`] characters, ending in `…` if it was cut.
    pub fn short_text(&self) -> String {
        let mut text = BoundedText { text: String::new(), room: Self::MAX_SHORT_TEXT };
        if write!(text, "{self}").is_err() {
            text.text.pop();
            text.text.push('…');
        }
        text.text
    }
}

/// Fails once it is full, which stops the formatting.
struct BoundedText {
    text: String,
    room: usize,
}

impl Write for BoundedText {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        for c in more.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(c);
        }
        Ok(())
    }
}
