//! The grammar of `format: 1`. Files written in it must load for ever.

mod grid;
mod lines;

use std::{mem, sync::Arc};

use board::Variant;
use text::{excerpt, one_line};

use self::lines::LetScope;
use super::{ErrorAt, ErrorList, Heading, Unreadable};
use crate::{Boards, Pattern, Rule, Rulebook};

/// Reads a text in format 1, of any length.
pub fn strict(text: &str) -> Result<Rulebook, Unreadable> {
    let mut reader = StrictReader::new(text);
    let mut lines = statements(text);
    if let Err((place, detail)) = check_version(lines.next().map_or(text, |(_, line)| line)) {
        reader.errors.add(place, detail);
        return reader.finish();
    }
    for (number, line) in lines {
        if let Err((place, detail)) = reader.statement(number, line) {
            reader.errors.add(place, detail);
        }
    }
    reader.finish()
}

/// What follows each `#` that begins a comment.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !has_free_text(line.trim_start()));
    lines.filter_map(|line| Some(line.split_once('#')?.1))
}

/// Whether a text begins by naming a format. `format: 9 cells and a move` is only a title.
pub fn is_declared(text: &str) -> bool {
    statements(text).next().and_then(|(_, line)| version(line)).is_some_and(|value| {
        let is_version =
            value.trim_start_matches(['v', '-']).starts_with(|c: char| c.is_ascii_digit());
        is_version && (value.starts_with('1') || !value.contains(' '))
    })
}

/// Whether a `#` on this line is just a character.
fn has_free_text(line: &str) -> bool {
    line.starts_with('[') || line.starts_with("about")
}

/// The trimmed lines that are neither blank nor comments, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn version(line: &str) -> Option<&str> {
    let (key, value) = uncommented(line).split_once(':')?;
    key.trim_end().eq_ignore_ascii_case("format").then(|| value.trim())
}

fn check_version(line: &str) -> Result<(), ErrorAt<'_>> {
    match version(line) {
        Some("1") => Ok(()),
        Some(value) if value.starts_with('1') && value.contains([':', '[']) => Err((
            value,
            "`format: 1` must stand on a line of its own. If this came through `curl -d`, which \
             strips line breaks, use `--data-binary`."
                .into(),
        )),
        Some(value) => {
            Err((value, format!("This release reads format 1, not format `{}`.", excerpt(value))))
        }
        None => Err((line, "The file must begin with `format: 1`.".into())),
    }
}

fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code).trim_end()
}

struct StrictReader<'a> {
    errors: ErrorList<'a>,
    about: Option<String>,
    boards: Boards,
    headers: Vec<&'a str>,
    heading: Heading,
    names: LetScope<'a>,
    rules: Vec<Rule>,
    /// How many of the rules a repair did not add.
    authored: usize,
    is_full: bool,
}

impl<'a> StrictReader<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            errors: ErrorList::new(text),
            about: None,
            boards: Boards::default(),
            headers: vec!["format"],
            heading: Heading::default(),
            names: LetScope::default(),
            rules: Vec::new(),
            authored: 0,
            is_full: false,
        }
    }

    fn statement(&mut self, number: u32, line: &'a str) -> Result<(), ErrorAt<'a>> {
        if line.starts_with('[') {
            self.heading = heading(line)?;
            return Ok(());
        }
        let (word, rest) =
            line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
        if let Some(value) = rest.trim_start().strip_prefix(':') {
            return self.header(word, value.trim());
        }
        if word == "let" && rest.starts_with(char::is_whitespace) {
            return self.names.define(uncommented(rest), &mut self.errors);
        }
        let (code, added) = without_last_word(uncommented(line), "new");
        let pattern = if word == "line" {
            Pattern::Line(self.names.rule(&code[word.len()..], &mut self.errors)?)
        } else {
            grid::pattern(code, self.boards, &mut self.errors)?
        };
        self.push(line, number, pattern, added)
    }

    fn header(&mut self, key: &'a str, value: &'a str) -> Result<(), ErrorAt<'a>> {
        if self.headers.contains(&key) {
            return Err((key, format!("`{key}:` was given already. Keep one.")));
        }
        match key {
            "about" => self.about = words(value, "`about`", Rule::MAX_REASON)?,
            "boards" => self.boards = boards(uncommented(value))?,
            _ => {
                let key_shown = excerpt(key);
                return Err((
                    key,
                    format!("`{key_shown}:` is no header. Use `about:` or `boards:`."),
                ));
            }
        }
        self.headers.push(key);
        if self.rules.is_empty() {
            Ok(())
        } else {
            Err((key, format!("`{key}:` must come before the first rule.")))
        }
    }

    fn push(
        &mut self,
        place: &'a str,
        line: u32,
        pattern: Pattern,
        added: bool,
    ) -> Result<(), ErrorAt<'a>> {
        if self.rules.len() < Rulebook::MAX_RULES {
            self.rules.push(Rule { added, ..self.heading.rule(pattern, self.authored + 1, line) });
            self.authored += usize::from(!added);
        } else if !mem::replace(&mut self.is_full, true) {
            return Err((place, super::TOO_MANY_RULES.into()));
        }
        Ok(())
    }

    fn finish(self) -> Result<Rulebook, Unreadable> {
        self.errors.into_result()?;
        if self.rules.is_empty() {
            return Err(Unreadable::no_rules(super::NO_RULES));
        }
        let mut rulebook = Rulebook::new(self.rules);
        rulebook.about = self.about;
        rulebook.boards = self.boards;
        rulebook.definitions = self.names.into_definitions();
        Ok(rulebook)
    }
}

/// `code` without `word` at its end, and whether it was there.
fn without_last_word<'a>(code: &'a str, word: &str) -> (&'a str, bool) {
    match code.rsplit_once(char::is_whitespace) {
        Some((rest, last)) if last == word => (rest.trim_end(), true),
        _ => (code, false),
    }
}

/// `[name] reason`. In the name, a backslash takes the next character as it is.
fn heading(line: &str) -> Result<Heading, ErrorAt<'_>> {
    let mut name = String::new();
    let mut chars = line[1..].chars();
    loop {
        match chars.next() {
            Some(']') => break,
            Some('\\') => name.extend(chars.next()),
            Some(c) => name.push(c),
            None => return Err((line, "This heading needs a `]`: write `[name] reason`.".into())),
        }
    }
    let reason = chars.as_str();
    let written = &line[..line.len() - reason.len()];
    let name = words(&name, "A name", Rule::MAX_NAME).map_err(|(_, detail)| (written, detail))?;
    let reason = words(reason.trim(), "A reason", Rule::MAX_REASON)?;
    Ok(Heading { name: name.map(Arc::from), reason: reason.map(Arc::from) })
}

/// Free text made safe to show, unless there is none.
fn words<'a>(text: &'a str, what: &str, limit: usize) -> Result<Option<String>, ErrorAt<'a>> {
    match text.trim().chars().count() {
        0 => Ok(None),
        length if length <= limit => Ok(Some(one_line(text, limit))),
        length => Err((
            text,
            format!("{what} may have at most {limit} characters, and this has {length}."),
        )),
    }
}

fn boards(value: &str) -> Result<Boards, ErrorAt<'_>> {
    let is_possible = |&n: &u8| (Variant::MIN_SIDE..=Variant::MAX_SIDE).contains(&n.into());
    let boards = match value {
        "tictactoe" => Some(Boards::TicTacToe),
        "any" => Some(Boards::Any),
        "gomoku" => Some(Boards::Connect(5)),
        _ => (value.strip_prefix("connect"))
            .and_then(|number| number.trim().parse().ok().filter(is_possible))
            .map(Boards::Connect),
    };
    boards.ok_or_else(|| {
        let choices = "`tictactoe`, `any`, `gomoku`, or `connect` and a number from 3 to 26";
        (value, format!("`{}` names no boards. Use {choices}.", excerpt(value)))
    })
}
