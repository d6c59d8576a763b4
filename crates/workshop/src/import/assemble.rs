//! Makes a rulebook of what a reader found.

use std::sync::Arc;

use pattern::{
    Doubt, Origin, Pattern, Rule, Rulebook,
    format::{ErrorList, Heading, TOO_MANY_RULES, Unreadable},
};
use text::one_line;

use super::{
    findings::{DoubtAt, DoubtCause, Findings},
    options::Options,
    reasons::Comments,
    rule::{alphabet::Alphabet, disambiguate::disambiguate, parsed::ParsedRule, word::unescape},
    source::SourceText,
};

/// `errors` may already hold some.
pub fn rulebook<'a>(
    findings: Findings<'a>,
    source: &SourceText<'a>,
    (options, alphabet): (&Options, &Alphabet),
    mut errors: ErrorList,
) -> Result<Rulebook, Unreadable> {
    let Findings { rules, comments, unplayed, doubts, code } = findings;
    if let Some(extra) = rules.get(Rulebook::MAX_RULES) {
        errors.add(extra.extent, TOO_MANY_RULES);
    }
    let (grids, read_as) = disambiguate(&rules, alphabet, options.base, &mut errors);
    errors.into_result()?;

    let comments = Comments::new(source, comments, alphabet);
    let mut rules_in_comments = comments.lines_with_rules();
    rules_in_comments.extend(unplayed.iter().map(|rule| source.line(rule)));
    rules_in_comments.sort_unstable();
    rules_in_comments.dedup();

    let doubts = doubts.into_iter().map(|doubt| (source.line(doubt.place), doubt));
    let mut doubts: Vec<_> = doubts.collect();
    doubts.sort_by_key(|&(line, _)| line);
    doubts.dedup_by_key(|&mut (line, doubt)| (line, doubt.code()));
    doubts.truncate(Doubt::MAX_COUNT - 2);
    let code = code.filter(|_| !options.list_only);
    doubts
        .extend(code.map(|place| (source.line(place), DoubtAt { place, cause: DoubtCause::Code })));
    let doubts = (doubts.into_iter())
        .map(|(line, doubt)| Doubt { code: doubt.code(), line, detail: doubt.detail() })
        .collect();

    let headings = headings(&rules, &comments, source);
    let rules: Vec<_> = (1..)
        .zip(rules.iter().zip(headings).zip(grids))
        .map(|(number, ((rule, heading), grid))| {
            let is_symmetric = options.symmetric || rule.words.is_symmetric;
            let pattern = if is_symmetric { Pattern::Symmetric(grid) } else { Pattern::Grid(grid) };
            heading.rule(pattern, number, source.line(rule.place))
        })
        .collect();

    let mut rulebook = Rulebook::new(rules);
    rulebook.origin = Origin { read_as, rules_in_comments, doubts, ..Origin::default() };
    Ok(rulebook)
}

/// A comment goes with a rule by where they stand in the file, in whatever order rules are played.
fn headings(rules: &[ParsedRule], comments: &Comments, source: &SourceText) -> Vec<Heading> {
    let mut extents: Vec<_> = rules.iter().map(|rule| rule.extent).collect();
    extents.sort_by_key(|extent| source.start(extent));
    extents.dedup_by_key(|extent| source.start(extent));
    let commented: Vec<_> = (0..extents.len())
        .map(|at| {
            let (previous, next) = (extents[..at].last().copied(), extents.get(at + 1).copied());
            shown(comments.reason(previous, extents[at], next), Rule::MAX_REASON)
        })
        .collect();
    let heading = |rule: &ParsedRule| {
        let at = extents.partition_point(|other| source.start(other) < source.start(rule.extent));
        let own = |words: Option<&str>, limit| {
            // An escape takes at most twelve bytes for one character.
            let start = words.map(|words| &words[..words.floor_char_boundary(12 * (limit + 1))]);
            shown(start.map(unescape), limit)
        };
        let reason = match rule.words.reason {
            None => commented[at].clone(),
            reason => own(reason, Rule::MAX_REASON),
        };
        Heading { name: own(rule.words.name, Rule::MAX_NAME), reason }
    };
    rules.iter().map(heading).collect()
}

fn shown(words: Option<String>, limit: usize) -> Option<Arc<str>> {
    words.map(|words| one_line(&words, limit)).filter(|words| !words.is_empty()).map(Arc::from)
}
