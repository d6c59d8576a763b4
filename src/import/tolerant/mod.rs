//! Finds the rules in a file of any language, without knowing the language.
//!
//! 1. `scan` cuts the text into cells, numbers and other words, and sets comments aside.
//! 2. `nest` and `lines` gather them into records, by brackets where there are any.
//! 3. `census` tells which were meant as rules, and `reading` finds each way to read those.
//! 4. `settle` chooses among the readings by what the whole file shows, or reports the doubt.

mod census;
mod comments;
mod draft;
mod header;
mod lines;
mod nest;
mod notation;
mod reading;
mod record;
mod scan;
mod settle;
#[cfg(test)]
mod tests;
mod token;
mod word;

use std::sync::Arc;

pub(super) use self::notation::Notation;
use self::{
    comments::Comments,
    draft::Draft,
    scan::{Found, Scanner},
    token::Source,
};
use super::Options;
use crate::{
    format::{Faults, Heading, NO_RULES, TOO_MANY_RULES, Unreadable},
    pattern::{Origin, Pattern, Rule, Rulebook},
    text::one_line,
};

pub fn tolerant(text: &str, options: &Options) -> Result<Rulebook, Unreadable> {
    let (source, notation) = (Source::new(text), Notation::new(options));
    let Found { mut drafts, comments, examples } = Scanner::program(&source, &notation);
    drafts.sort_by_key(|draft| source.start(draft.extent));
    let comments = Comments::new(&source, comments, &notation);
    let mut rules_in_comments = comments.lines_with_rules();
    rules_in_comments.extend(examples.iter().map(|example| source.line(example)));
    rules_in_comments.sort_unstable();
    rules_in_comments.dedup();
    if drafts.is_empty() {
        return Err(no_rules(rules_in_comments.first()));
    }

    let mut faults = Faults::new(text);
    if let Some(extra) = drafts.get(Rulebook::MAX_RULES) {
        faults.add(extra.extent, TOO_MANY_RULES);
    }
    let (grids, read_as) = settle::settle(&drafts, &notation, options.base, &mut faults);
    faults.into_result()?;

    let rule = |(index, (draft, grid)): (usize, (&Draft, _))| {
        let next = drafts.get(index + 1).map(|next| next.extent);
        let previous = index.checked_sub(1).map(|index| drafts[index].extent);
        let reason = (draft.words.reason.map(word::unescape))
            .or_else(|| comments.reason(previous, draft.extent, next));
        let heading = Heading {
            name: shown(draft.words.name.map(word::unescape), Rule::MAX_NAME),
            reason: shown(reason, Rule::MAX_REASON),
        };
        let is_symmetric = options.symmetric || draft.words.is_symmetric;
        let pattern = if is_symmetric { Pattern::Symmetric(grid) } else { Pattern::Grid(grid) };
        heading.rule(pattern, index + 1, source.line(draft.place))
    };
    let mut rulebook = Rulebook::new(drafts.iter().zip(grids).enumerate().map(rule).collect());
    rulebook.origin = Origin { read_as, rules_in_comments, ..Origin::default() };
    Ok(rulebook)
}

/// The lines on which these slices of `text`, its comments, hold a rule.
pub fn rules_in_comments(text: &str, bodies: Vec<&str>) -> Vec<u32> {
    let comments = bodies.into_iter().map(|body| comments::Comment { body, may_explain: false });
    let (source, notation) = (Source::new(text), Notation::new(&Options::default()));
    Comments::new(&source, comments.collect(), &notation).lines_with_rules()
}

fn shown(words: Option<String>, limit: usize) -> Option<Arc<str>> {
    words.map(|words| one_line(&words, limit)).filter(|words| !words.is_empty()).map(Arc::from)
}

fn no_rules(commented: Option<&u32>) -> Unreadable {
    let Some(&line) = commented else {
        return Unreadable::whole(format!(
            "{NO_RULES} If your list uses other characters, name them with the options \
             `computer`, `opponent`, `blank` and `any`."
        ));
    };
    let mut unreadable = Unreadable::whole(format!(
        "There are no rules here, except inside a comment on line {line}. If the file came \
         through `curl -d`, which strips line breaks, use `--data-binary`."
    ));
    unreadable.errors[0].line = line;
    unreadable
}
