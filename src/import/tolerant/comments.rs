//! Comments: where they begin and end, which rule each explains, and which hide a rule.

use std::ops::RangeInclusive;

use super::{notation::Notation, scan::Scanner, token::Source};
use crate::pattern::Rule;

/// How comments begin and end. One that does not end runs to the end of the file.
const FORMS: [(&str, &str); 7] = [
    ("#", "\n"),
    ("//", "\n"),
    ("--", "\n"),
    ("% ", "\n"),
    ("/*", "*/"),
    ("<!--", "-->"),
    ("=begin", "=end"),
];
const DEEPEST_INDENT: usize = 80;
const DOCSTRINGS: [&str; 2] = ["\"\"\"", "'''"];

#[derive(Clone, Copy)]
pub struct Comment<'a> {
    pub body: &'a str,
    /// A docstring, a directive or a column's heading explains no rule.
    pub may_explain: bool,
}

/// The delimiters of the comment with which `text` begins.
pub fn opening(text: &str, notation: &Notation) -> Option<(&'static str, &'static str)> {
    let (opening, closing) = FORMS.into_iter().find(|(opening, _)| text.starts_with(opening))?;
    let body = &text[opening.len()..];
    let is_prose = || {
        let mut start = body.trim_start_matches(' ').chars().take(3);
        start.any(|c| c.is_alphabetic() && !notation.is_cell(c))
    };
    let is_comment = match opening {
        // A table's column of row numbers is often headed `#`.
        "#" if body.starts_with([',', ';']) => false,
        // The middle row of `XX_/*../...`.
        "/*" if body
            .chars()
            .take_while(|&c| c != '*' && c != ' ' && notation.is_cell(c))
            .take(3)
            .count()
            == 2 =>
        {
            body.chars().nth(2).is_some_and(char::is_alphabetic)
        }
        "--" => body.starts_with(' ') && is_prose(),
        "% " => is_prose(),
        _ => !text.starts_with(|c| notation.is_cell(c)) || (body.starts_with(' ') && is_prose()),
    };
    is_comment.then_some((opening, closing))
}

/// The comment with which `text` begins, and what follows it. `previous` is the last character of
/// the code before it.
pub fn take<'a>(
    text: &'a str,
    notation: &Notation,
    is_line_start: bool,
    previous: char,
) -> Option<(Comment<'a>, &'a str)> {
    let string = text.strip_prefix('r').unwrap_or(text);
    if let Some(quotes) =
        DOCSTRINGS.iter().find(|&quotes| is_line_start && string.starts_with(quotes))
    {
        let (body, after) = string[quotes.len()..].split_once(quotes)?;
        // Where a value is due, only a string around members of a list is meant to hide them.
        let is_value = matches!(previous, '(' | '[' | ',') && !body.contains(['[', '(']);
        return (!is_value && previous != '=')
            .then_some((Comment { body, may_explain: false }, after));
    }
    let (opening, closing) = opening(text, notation)?;
    let inside = &text[opening.len()..];
    let (body, after) = inside.split_at(inside.find(closing).unwrap_or(inside.len()));
    let is_directive = ["!", "include", "define", " -*-"].iter().any(|word| body.starts_with(word));
    let after = after.strip_prefix(closing).filter(|_| closing != "\n").unwrap_or(after);
    Some((Comment { body, may_explain: !is_directive }, after))
}

/// A file's comments, in order.
pub struct Comments<'a, 's> {
    source: &'s Source<'a>,
    all: Vec<Comment<'a>>,
    /// The lines of each rule that they hide, in order.
    hidden: Vec<RangeInclusive<u32>>,
}

impl<'a, 's> Comments<'a, 's> {
    pub fn new(source: &'s Source<'a>, all: Vec<Comment<'a>>, notation: &Notation) -> Self {
        // The comments alone, each on its own line number, are scanned as the file was.
        let (mut text, mut line) = (String::new(), 1);
        for Comment { body, .. } in &all {
            match source.line(body).saturating_sub(line) {
                0 => text.push_str(" # "),
                gap => text.extend((0..gap).map(|_| '\n')),
            }
            text.push_str(body);
            line = source.last_line(body);
        }
        let alone = Source::new(&text);
        let found = Scanner::commentary(&alone, notation);
        let rules = found.drafts.iter().filter(|draft| draft.is_whole).map(|draft| draft.place);
        let mut hidden: Vec<_> =
            rules.map(|rule| alone.line(rule)..=alone.last_line(rule)).collect();
        hidden.sort_by_key(|lines| *lines.start());
        Self { source, all, hidden }
    }

    pub fn lines_with_rules(&self) -> Vec<u32> {
        let mut lines: Vec<_> = self.hidden.iter().map(|lines| *lines.start()).collect();
        lines.dedup();
        lines
    }

    /// What the comments on `rule` say, or else those just above it. The rules on either side of it
    /// keep their own.
    pub fn reason(&self, previous: Option<&str>, rule: &str, next: Option<&str>) -> Option<String> {
        let source = self.source;
        let before = |place| self.all.partition_point(|comment| source.start(comment.body) < place);
        let (first, end) = (
            before(source.start(rule)),
            next.map_or(self.all.len(), |next| before(source.start(next))),
        );
        let last_line = source.last_line(rule);
        let on = self.all[first..end]
            .iter()
            .take_while(|comment| source.line(comment.body) <= last_line);
        self.words(on).or_else(|| {
            let earliest = previous.map_or(0, |previous| before(source.end(previous)).min(first));
            let mut line = source.line(rule);
            let above = self.all[earliest..first].iter().rev().take_while(|comment| {
                let is_next = source.last_line(comment.body) + 1 >= line;
                line = source.line(comment.body);
                is_next && self.begins_line(comment) && self.explains(comment)
            });
            self.words(self.all[first - above.count()..first].iter())
        })
    }

    fn words<'c>(&self, comments: impl Iterator<Item = &'c Comment<'c>>) -> Option<String> {
        let is_decoration = |c: char| c.is_whitespace() || "#/*-=~".contains(c);
        let lines = comments
            .filter(|comment| self.explains(comment))
            .flat_map(|comment| comment.body.lines());
        let lines = lines.map(|line| line.trim_matches(is_decoration));
        let said: Vec<_> = lines
            .filter(|line| line.contains(|c: char| !c.is_ascii_punctuation()))
            .take(Rule::MAX_REASON)
            .collect();
        (!said.is_empty()).then(|| said.join(" "))
    }

    fn begins_line(&self, comment: &Comment) -> bool {
        let before = self.source.text[..self.source.start(comment.body)].chars().rev();
        before
            .take_while(|&c| c != '\n')
            .take(DEEPEST_INDENT)
            .all(|c| c.is_whitespace() || "#/*-%<!".contains(c))
    }

    fn explains(&self, comment: &Comment) -> bool {
        let (first, last) = (self.source.line(comment.body), self.source.last_line(comment.body));
        let next = self.hidden.get(self.hidden.partition_point(|lines| *lines.end() < first));
        comment.may_explain && next.is_none_or(|lines| *lines.start() > last)
    }
}
