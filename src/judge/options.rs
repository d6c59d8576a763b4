//! How someone's work is to be read or run, and what is asked of it.

use std::time::Duration;

use board::Mark;
use workshop::import;

use crate::bot::{AdapterOptions, Confinement, Marks};

#[derive(Clone)]
pub struct JudgeOptions {
    pub method: Method,
    /// The computer's mark in each seat that is judged.
    pub seats: &'static [Mark],
    pub notation: Notation,
    /// Whether a list is played by its first match alone, with no fallback.
    pub strict: bool,
    /// The longest wait for one answer.
    pub timeout: Duration,
    /// How often a random program is asked about a position.
    pub tries: u32,
    pub seed: u64,
    /// Whether a program is also asked about positions that its own games never reach.
    pub all_positions: bool,
    pub confinement: Confinement,
    /// Statements that are run at the start of each game, before the call.
    pub setup: Option<String>,
    /// Whether a long check shows how far it has got, on a terminal.
    pub shows_progress: bool,
}

#[derive(Clone)]
pub enum Method {
    /// Read a list, and run nothing.
    Read,
    /// Run the file, and ask this expression for each move, or for a list.
    Call(String),
    /// Run the file, and try this call to a function that matches a pattern against a board.
    Matcher(String),
    /// Run this command, and speak to it by lines.
    Program(String),
}

/// What the author says of their marks and numbering. The rest is deduced.
#[derive(Clone, Default)]
pub struct Notation {
    pub computer: Option<String>,
    pub opponent: Option<String>,
    pub blank: Option<String>,
    pub any: Option<String>,
    pub base: Option<u8>,
    pub symmetric: bool,
    /// Whether a list is judged whatever code stands around it.
    pub list_only: bool,
}

impl JudgeOptions {
    /// The expression that is evaluated in the file, if one is.
    pub fn expression(&self) -> Option<&str> {
        match &self.method {
            Method::Call(call) | Method::Matcher(call) => Some(call),
            Method::Read | Method::Program(_) => None,
        }
    }

    /// Whether one file is judged, and not a command that is run in a folder.
    pub fn needs_file(&self) -> bool {
        !matches!(&self.method, Method::Program(command) if !command.contains("{file}"))
    }

    /// Whether the call is just a name, and so a list's.
    pub fn calls_list(&self) -> bool {
        let is_name = |call: &str| call.chars().all(|c| c.is_alphanumeric() || c == '_');
        matches!(&self.method, Method::Call(call) if is_name(call))
    }

    /// Finds what is wrong whatever the file.
    pub fn check(&self) -> Result<(), String> {
        match self.method {
            Method::Read => self.notation.options().map(drop),
            Method::Call(_) | Method::Program(_)
                if self.notation.list_only
                    && (!self.calls_list() || self.expression() == Some("auto")) =>
            {
                Err("`--list-only` judges a list and no code. Leave it out to run the code.".into())
            }
            _ => self.notation.marks().check().and_then(|()| self.confinement.check()),
        }
    }

    pub(super) const fn adapter(&self) -> AdapterOptions<'_> {
        AdapterOptions {
            shows_progress: self.shows_progress,
            timeout: self.timeout,
            seed: self.seed,
            confinement: &self.confinement,
        }
    }
}

impl Notation {
    /// For a list.
    pub fn options(&self) -> Result<import::Options, String> {
        let sign = |flag, mark: &Option<String>| {
            let sign = mark.as_deref().map(str::parse).transpose();
            sign.map_err(|error| format!("In a list, `--{flag}` {error}"))
        };
        let options = import::Options {
            computer: sign("computer", &self.computer)?,
            opponent: sign("opponent", &self.opponent)?,
            blank: sign("blank", &self.blank)?,
            any: sign("any", &self.any)?,
            base: self.base,
            symmetric: self.symmetric,
            list_only: self.list_only,
        };
        options.check().map_err(|error| error.to_string())?;
        Ok(options)
    }

    pub(super) fn marks(&self) -> Marks<'_> {
        Marks {
            computer: self.computer.as_deref(),
            opponent: self.opponent.as_deref(),
            blank: self.blank.as_deref(),
        }
    }
}
