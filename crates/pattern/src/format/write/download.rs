//! A file in format 1 that is small enough to upload again.

use std::{iter, sync::Arc};

use text::one_line;

use super::{Spacing, WrittenFile, caveat};
use crate::{
    Rule, Rulebook, UncertainList,
    format::{Heading, MAX_BYTES},
};

/// The lengths to which names and reasons are cut, in turn. At 0 they take their defaults.
const WORD_LIMITS: [usize; 5] = [256, 128, 64, 24, 0];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAFile {
    #[error(transparent)]
    Uncertain(#[from] UncertainList),
    #[error(
        "As text, this rulebook's line rules alone would pass the 1 MiB that an upload may hold. \
         Keep the file that you uploaded."
    )]
    TooLarge,
}

/// [`super::text`] if that fits in an upload. Else the spacing goes, and after it as little of the
/// names and reasons as will do, which the file then says. The patterns always stay whole.
pub fn download(rulebook: &Rulebook) -> Result<String, NotAFile> {
    rulebook.origin.check_list()?;
    let whole = [Spacing::Roomy, Spacing::Tight].into_iter();
    let whole = whole.map(|spacing| WrittenFile::of(rulebook, spacing).text);
    let cut = WORD_LIMITS.into_iter().map(|limit| {
        let text = WrittenFile::of(&with_shorter_words(rulebook, limit), Spacing::Tight).text;
        format!("# Names and reasons are cut to {limit} characters, to fit in 1 MiB.\n{text}")
    });
    let mut files = iter::chain(whole, cut).map(|text| text + caveat(rulebook));
    files.find(|text| text.len() <= MAX_BYTES).ok_or(NotAFile::TooLarge)
}

fn with_shorter_words(rulebook: &Rulebook, limit: usize) -> Rulebook {
    let cut = |words: Option<Arc<str>>| {
        words.filter(|_| limit > 0).map(|words| one_line(&words, limit).into())
    };
    let mut number = 1;
    let rules = rulebook.rules().iter().map(|rule| {
        let Heading { name, reason } = Heading::of(rule, number);
        let heading = Heading { name: cut(name), reason: cut(reason) };
        let shorter = heading.rule(rule.pattern.clone(), number, rule.line);
        number += usize::from(!rule.added);
        Rule { added: rule.added, ..shorter }
    });
    rulebook.with_rules(rules.collect())
}
