use std::ops::Range;

use pattern::format::span_of;

/// A file, and where its slices lie in it.
pub struct SourceText<'a> {
    pub text: &'a str,
    line_ends: Vec<u32>,
}

impl<'a> SourceText<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_ends: text.match_indices('\n').map(|(at, _)| at as u32).collect() }
    }

    pub fn span(&self, slice: &str) -> Range<usize> {
        span_of(slice, self.text)
    }

    pub fn start(&self, slice: &str) -> usize {
        self.span(slice).start
    }

    pub fn end(&self, slice: &str) -> usize {
        self.span(slice).end
    }

    /// The line on which `slice` starts, counted from 1.
    pub fn line(&self, slice: &str) -> u32 {
        let start = self.start(slice);
        self.line_ends.partition_point(|&end| (end as usize) < start) as u32 + 1
    }

    /// The line that holds this byte, trimmed.
    pub fn line_at(&self, at: usize) -> &'a str {
        let line = self.line_ends.partition_point(|&end| (end as usize) < at);
        let start = self.line_ends[..line].last().map_or(0, |&end| end as usize + 1);
        self.text[start..self.line_ends.get(line).map_or(self.text.len(), |&end| end as usize)]
            .trim()
    }

    pub fn contains(&self, outer: &str, inner: &str) -> bool {
        self.join(outer, inner).len() == outer.len()
    }

    pub fn last_line(&self, slice: &str) -> u32 {
        self.line(&slice[slice.len()..])
    }

    /// The two slices and all between them.
    pub fn join(&self, a: &str, b: &str) -> &'a str {
        &self.text[self.start(a).min(self.start(b))..self.end(a).max(self.end(b))]
    }

    /// The slice and one more character on each side.
    pub fn widened(&self, slice: &str) -> &'a str {
        let start = self.text.floor_char_boundary(self.start(slice).saturating_sub(1));
        &self.text[start..self.text.ceil_char_boundary(self.end(slice) + 1)]
    }

    /// What lies after `a` and before `b`.
    pub fn between(&self, a: &str, b: &str) -> &'a str {
        self.text.get(self.end(a)..self.start(b)).unwrap_or_default()
    }
}
