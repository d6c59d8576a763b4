//! `let two = X*_ | X_* | *X_` and `line two & two`.

use std::{collections::HashMap, sync::Arc};

use text::excerpt;

use crate::{
    Alternative, Definition, InvalidLine, LineRule, Rule, Term,
    format::{ErrorAt, ErrorList},
};

/// Over all the `let`s and rules of a file, with the names expanded.
const MAX_ALTERNATIVES: usize = 10_000;
/// Four lines pass through a cell.
const MAX_TERMS: usize = 4;
const KEYWORDS: [&str; 4] = ["let", "line", "new", "symmetric"];

/// The names defined so far, and how much they and the rules have expanded to.
#[derive(Default)]
pub struct LetScope<'a> {
    definitions: Vec<Arc<Definition>>,
    by_name: HashMap<&'a str, Arc<Definition>>,
    expanded: usize,
}

impl<'a> LetScope<'a> {
    /// `code` is what follows `let`.
    pub fn define(&mut self, code: &'a str, errors: &mut ErrorList) -> Result<(), ErrorAt<'a>> {
        let Some((name, term)) = code.split_once('=') else {
            return Err((code.trim(), "This needs `=`, as in `let two = X*_ | X_*`.".into()));
        };
        let name = name.trim();
        check_name(name)?;
        if self.by_name.contains_key(name) {
            return Err((name, format!("`{name}` is defined already. Choose another name.")));
        }
        if let Some(at) = term.find('&') {
            return Err((&term[at..=at], "`&` belongs in a `line` rule, not in a `let`.".into()));
        }
        let definition = Arc::new(Definition { name: name.into(), term: self.term(term, errors) });
        self.by_name.insert(name, Arc::clone(&definition));
        self.definitions.push(definition);
        Ok(())
    }

    /// `code` is what follows `line`.
    pub fn rule(&mut self, code: &'a str, errors: &mut ErrorList) -> Result<LineRule, ErrorAt<'a>> {
        if let Some(extra) = code.split('&').nth(MAX_TERMS) {
            let limit = format!("A rule may join at most {MAX_TERMS} terms with `&`");
            return Err((extra.trim(), format!("{limit}: no more lines pass through a cell.")));
        }
        Ok(LineRule { terms: code.split('&').map(|term| self.term(term, errors)).collect() })
    }

    pub fn into_definitions(self) -> Vec<Arc<Definition>> {
        self.definitions
    }

    /// Reports and leaves out each faulty alternative, so that uses of a name add no more errors.
    fn term(&mut self, code: &str, errors: &mut ErrorList) -> Term {
        let mut alternatives = Vec::new();
        for written in code.split('|').map(str::trim) {
            match self.alternative(written) {
                Err((place, detail)) => errors.add(place, detail),
                Ok(_) if self.expanded > MAX_ALTERNATIVES => {}
                Ok(alternative) => {
                    self.expanded += alternative.lines().len();
                    if self.expanded <= MAX_ALTERNATIVES {
                        alternatives.push(alternative);
                    } else {
                        let limit = "A file may hold at most 10,000 alternatives";
                        let detail = "with its names expanded, and here it passes that";
                        errors.add(written, format_args!("{limit} {detail}."));
                    }
                }
            }
        }
        Term::new(alternatives)
    }

    fn alternative<'b>(&self, written: &'b str) -> Result<Alternative, ErrorAt<'b>> {
        if let Some(definition) = self.by_name.get(written) {
            return Ok(Alternative::Named(Arc::clone(definition)));
        }
        if written.is_empty() {
            return Err((written, "A line such as `XX*`, or a name, is missing here.".into()));
        }
        if check_name(written).is_ok() {
            return Err((written, format!("No `let` above this defines `{written}`.")));
        }
        written.parse().map(|line| Alternative::Line(Arc::new(line))).map_err(|invalid| {
            let place = match invalid {
                InvalidLine::Character { offset, .. } => {
                    written.split_inclusive(|_| true).nth(offset)
                }
                _ => None,
            };
            (place.unwrap_or(written), format!("In `{}`, {invalid}.", excerpt(written)))
        })
    }
}

fn check_name(name: &str) -> Result<(), ErrorAt<'_>> {
    let is_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    let why = if !is_word {
        "a name is a letter and then letters, digits, `-` and `_`"
    } else if name.chars().nth(Rule::MAX_NAME).is_some() {
        "a name may have at most 64 characters"
    } else if name.chars().all(|c| "XO_".contains(c)) {
        "it looks like cells"
    } else if KEYWORDS.contains(&name) {
        "it is a word of the grammar"
    } else {
        return Ok(());
    };
    Err((name, format!("`{}` cannot be a name: {why}.", excerpt(name))))
}
