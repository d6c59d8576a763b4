//! Turns a rulebook into a file: exactly, in format 1, or as a Python list for a program.

mod download;
pub mod expand;
mod python;

use std::{fmt::Display, sync::Arc};

pub use download::download;
pub use python::python;

use super::Heading;
use crate::{Boards, Origin, Rule, Rulebook};

/// Keeps a download from passing for the program that its list stood in.
fn caveat(rulebook: &Rulebook) -> &'static str {
    let alone = "# This is the list alone. The code around it was not run, and is not here.\n";
    if rulebook.origin.is_certain() { "" } else { alone }
}

/// The file in format 1 that reads back as this rulebook. Ids are made from it, so it must not
/// change. It may be too long to upload: [`download`] never is.
pub fn text(rulebook: &Rulebook) -> String {
    WrittenFile::of(rulebook, Spacing::Roomy).text
}

/// The rulebook as if it had been read from [`text`], but still in its author's notation.
pub fn renumbered(rulebook: &Rulebook) -> Rulebook {
    let rules = rulebook.rules().iter().zip(WrittenFile::of(rulebook, Spacing::Roomy).rule_lines);
    let mut renumbered =
        rulebook.with_rules(rules.map(|(rule, line)| Rule { line, ..rule.clone() }).collect());
    renumbered.origin = Origin { read_as: rulebook.origin.read_as, ..Origin::default() };
    renumbered
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Roomy,
    /// No empty line, no space beside a sign, and no default spelt out.
    Tight,
}

struct WrittenFile {
    spacing: Spacing,
    text: String,
    lines: u32,
    rule_lines: Vec<u32>,
}

impl WrittenFile {
    fn of(rulebook: &Rulebook, spacing: Spacing) -> Self {
        let mut file = Self { spacing, text: String::new(), lines: 0, rule_lines: Vec::new() };
        file.line("format: 1");
        if let Some(about) = &rulebook.about {
            file.line(format_args!("about: {about}"));
        }
        if rulebook.boards != Boards::default() {
            file.line(format_args!("boards: {}", rulebook.boards));
        }
        if !rulebook.definitions.is_empty() {
            file.gap();
            rulebook.definitions.iter().for_each(|definition| file.code(definition));
        }
        file.rules(rulebook.rules());
        file
    }

    /// Rules in a row share a heading, so a long reason is written no more often than it was read.
    fn rules(&mut self, rules: &[Rule]) {
        let (mut heading, mut number) = (Heading::default(), 1);
        for (index, rule) in rules.iter().enumerate() {
            if !heading.covers(rule, number) {
                heading = match self.spacing {
                    Spacing::Roomy => next_heading(&heading, rule, number, rules.get(index + 1)),
                    Spacing::Tight => Heading::of(rule, number),
                };
                self.gap();
                self.heading(&heading);
            } else if index == 0 {
                self.gap();
            }
            self.code(format_args!("{}{}", rule.pattern, if rule.added { " new" } else { "" }));
            self.rule_lines.push(self.lines);
            number += usize::from(!rule.added);
        }
    }

    fn heading(&mut self, Heading { name, reason }: &Heading) {
        let name = name.as_deref().unwrap_or_default().replace('\\', r"\\").replace(']', r"\]");
        match reason {
            Some(reason) => self.line(format_args!("[{name}] {reason}")),
            None => self.line(format_args!("[{name}]")),
        }
    }

    fn gap(&mut self) {
        if self.spacing == Spacing::Roomy {
            self.line("");
        }
    }

    fn code(&mut self, code: impl Display) {
        match self.spacing {
            Spacing::Roomy => self.line(code),
            Spacing::Tight => self.line(code.to_string().replace(" | ", "|").replace(" & ", "&")),
        }
    }

    fn line(&mut self, line: impl Display) {
        self.text += &line.to_string();
        self.text.push('\n');
        self.lines += 1;
    }
}

/// Spells out a default name or reason beside a given one, unless that could cost more headings.
fn next_heading(last: &Heading, rule: &Rule, number: usize, next: Option<&Rule>) -> Heading {
    let mut heading = Heading::of(rule, number);
    if heading.name.is_some() && heading.name != last.name {
        heading.reason = Some(Arc::clone(&rule.reason));
    } else if heading.reason.is_some() && next.is_none_or(|next| next.reason != rule.reason) {
        heading.name = Some(Arc::clone(&rule.name));
    }
    heading
}
