//! Doubts whatever has the shape of the file's rules, and was not read as one.

use std::collections::HashSet;

use super::{
    findings::{DoubtAt, DoubtCause, Findings},
    keyboard::fold,
    rule::alphabet::Alphabet,
    source::SourceText,
};

/// Rules seldom come in more layouts than this, and each costs a pass over the file.
const MAX_SHAPES: usize = 8;
/// So many lines from the first rule or the last, a thing still stands among them.
const NEARBY_LINES: u32 = 3;

/// A text as its punctuation alone, and where each sign of that came from.
#[derive(Default)]
struct Outline {
    signs: String,
    offsets: Vec<usize>,
}

impl Outline {
    /// A digit becomes `9`, and anything else that could be a cell becomes `a`.
    fn of(text: &str) -> Self {
        let (mut outline, mut is_after_space) = (Self::default(), false);
        for (offset, c) in text.char_indices().map(|(offset, c)| (offset, fold(c))) {
            let sign = match c {
                _ if c.is_whitespace() => {
                    is_after_space = true;
                    continue;
                }
                '"' => '\'',
                '\'' | ',' | ';' | '|' | '/' | ':' | '(' | ')' | '[' | ']' | '{' | '}' => c,
                '1'..='9' => '9',
                _ => 'a',
            };
            let is_word = |c| matches!(c, 'a' | '9');
            if std::mem::take(&mut is_after_space)
                && is_word(sign)
                && outline.signs.ends_with(is_word)
            {
                outline.push(' ', offset);
            }
            outline.push(sign, offset);
        }
        outline
    }

    fn push(&mut self, sign: char, offset: usize) {
        self.signs.push(sign);
        self.offsets.push(offset);
    }
}

pub fn doubts<'a>(
    findings: &Findings<'a>,
    source: &SourceText<'a>,
    alphabet: &Alphabet,
) -> Vec<DoubtAt<'a>> {
    let rules =
        || findings.rules.iter().filter(|rule| rule.readings.is_ok()).map(|rule| rule.place);
    let lines = || rules().flat_map(|rule| [source.line(rule), source.last_line(rule)]);
    let (Some(first), Some(last)) = (lines().min(), lines().max()) else { return Vec::new() };
    let mut shapes = HashSet::new();
    for shape in rules().map(|rule| Outline::of(rule).signs).filter(|shape| shape.contains('9')) {
        if shapes.len() < MAX_SHAPES {
            shapes.insert(shape);
        }
    }

    let read =
        findings.rules.iter().map(|rule| rule.place).chain(findings.unplayed.iter().copied());
    let mut taken: Vec<_> =
        read.chain(findings.comments.iter().map(|comment| comment.body)).collect();
    taken.sort_by_key(|slice| source.start(slice));
    taken.push(&source.text[source.text.len()..]);
    let (mut doubts, mut reached) = (Vec::new(), 0);
    for next in taken {
        let gap = source.text.get(reached..source.start(next)).unwrap_or_default();
        reached = reached.max(source.end(next));
        let Outline { signs, offsets } = Outline::of(gap);
        for (at, shape) in shapes.iter().flat_map(|shape| signs.match_indices(shape.as_str())) {
            let (before, after) = (&signs[..at], &signs[at + shape.len()..]);
            let end = offsets[at + shape.len() - 1];
            let place = &gap[offsets[at]..gap.ceil_char_boundary(end + 1)];
            let is_near = (first.saturating_sub(NEARBY_LINES)..=last + NEARBY_LINES)
                .contains(&source.line(place));
            let wildcards = place.matches(&*alphabet.usual.any).count();
            let is_whole = !before.ends_with(['a', '9']) && !after.starts_with(['a', '9']);
            if is_whole && (is_near || wildcards >= 2) {
                doubts.push(DoubtAt { place, cause: DoubtCause::PassedOver });
            }
        }
    }
    doubts
}
