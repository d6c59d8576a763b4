use std::sync::Arc;

use board::CellMask;

use crate::{Need, Pattern, Rule};

/// The name and reason that a file gives to some rules. What it leaves out has a default.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub name: Option<Arc<str>>,
    pub reason: Option<Arc<str>>,
}

impl Heading {
    /// The shortest heading that gives `rule` its words.
    pub fn of(rule: &Rule, number: usize) -> Self {
        let unless = |words: &Arc<str>, default: &str| (**words != *default).then(|| words.clone());
        Self {
            name: unless(&rule.name, &default_name(number)),
            reason: unless(&rule.reason, default_reason(&rule.pattern)),
        }
    }

    /// `number` counts the author's own rules up to this one, so that a repair renames none.
    pub fn rule(&self, pattern: Pattern, number: usize, line: u32) -> Rule {
        Rule {
            name: self.name.clone().unwrap_or_else(|| default_name(number).into()),
            reason: self.reason.clone().unwrap_or_else(|| default_reason(&pattern).into()),
            line,
            added: false,
            pattern,
        }
    }

    /// Whether `rule` would get its own words under this heading.
    pub fn covers(&self, rule: &Rule, number: usize) -> bool {
        let reason = self.reason.as_deref().unwrap_or_else(|| default_reason(&rule.pattern));
        let has_name = match &self.name {
            Some(name) => *name == rule.name,
            None => *rule.name == default_name(number),
        };
        has_name && *rule.reason == *reason
    }
}

fn default_name(number: usize) -> String {
    format!("rule-{number}")
}

/// Only what the pattern itself shows to be true.
fn default_reason(pattern: &Pattern) -> &'static str {
    let fills_a_line_of = |need| {
        pattern.grid().is_some_and(|grid| {
            let fills = |line: &CellMask| {
                line.contains(grid.cell())
                    && line.cells().all(|cell| cell == grid.cell() || grid.need(cell) == need)
            };
            CellMask::LINES.iter().any(fills)
        })
    };
    if fills_a_line_of(Need::Mine) {
        "Completes a line."
    } else if fills_a_line_of(Need::Theirs) {
        "Stops {opponent} from completing a line."
    } else {
        "The board fits this pattern."
    }
}
