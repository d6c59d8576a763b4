//! Which rule each comment explains, and which comments hide a rule.

use std::ops::RangeInclusive;

use pattern::Rule;

use super::{findings::Comment, rule::alphabet::Alphabet, source::SourceText, tolerant};

const DEEPEST_INDENT: usize = 80;

/// A file's comments, in order.
pub struct Comments<'a, 's> {
    source: &'s SourceText<'a>,
    all: Vec<Comment<'a>>,
    /// The lines of each rule that they hide, in order.
    hidden: Vec<RangeInclusive<u32>>,
}

impl<'a, 's> Comments<'a, 's> {
    pub fn new(source: &'s SourceText<'a>, all: Vec<Comment<'a>>, alphabet: &Alphabet) -> Self {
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
        let alone = SourceText::new(&text);
        let found = tolerant::rules_in_prose(&alone, alphabet);
        let rules = found.iter().filter(|rule| rule.is_whole).map(|rule| rule.place);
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
