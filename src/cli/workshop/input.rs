use std::{
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use super::{diagnostic, output::Failure};
use crate::{
    format::{Unreadable, built_in},
    import::{self, Options},
    pattern::Rulebook,
    text::one_line,
};

const LONGEST_PATH: usize = 4096;

/// The options of the tolerant reader.
#[derive(clap::Args)]
#[command(next_help_heading = "Notation")]
pub struct Notation {
    /// The computer's mark in the list; O alone swaps the two [default: X]
    #[arg(long, value_name = "CHAR")]
    computer: Option<char>,
    /// Its opponent's mark [default: O or 0]
    #[arg(long, value_name = "CHAR")]
    opponent: Option<char>,
    /// A blank cell [default: _ or - or a space]
    #[arg(long, value_name = "CHAR")]
    blank: Option<char>,
    /// A cell that may hold anything [default: . or ?]
    #[arg(long, value_name = "CHAR")]
    any: Option<char>,
    /// The number of the top left cell, 0 or 1 [default: 1, unless the list plainly counts from 0]
    #[arg(long, value_name = "0|1")]
    base: Option<u8>,
    /// Let each rule stand for its rotations and reflections too
    #[arg(long)]
    symmetric: bool,
}

impl Notation {
    pub fn options(&self) -> Result<Options, Failure> {
        let Self { computer, opponent, blank, any, base, symmetric } = *self;
        let options = Options { computer, opponent, blank, any, base, symmetric };
        options.check().map_err(Failure::new)?;
        Ok(options)
    }
}

/// A file, and what the reader made of it.
pub struct Input {
    /// Fit to print.
    pub name: String,
    bytes: Vec<u8>,
    pub rulebook: Result<Rulebook, Unreadable>,
}

impl Input {
    /// `-` is standard input. A built-in rulebook's name stands for it, unless a file has that name.
    pub fn read(path: &Path, options: &Options) -> Self {
        let (bytes, rulebook) = match bytes(path) {
            Ok(bytes) => {
                let rulebook = import::read(&bytes, options);
                (bytes, rulebook)
            }
            Err(error) => (Vec::new(), Err(Unreadable::whole(format!("Cannot read it: {error}.")))),
        };
        Self { name: name(path), bytes, rulebook }
    }

    /// The text to which the reader's lines and spans refer.
    pub fn text(&self) -> String {
        import::decode(&self.bytes).unwrap_or_default()
    }

    /// The rulebook, or else all its errors as a compiler would show them.
    pub fn rulebook(&self) -> Result<&Rulebook, Failure> {
        let shown = |unreadable| Failure(diagnostic::errors(&self.name, &self.text(), unreadable));
        self.rulebook.as_ref().map_err(shown)
    }
}

pub fn name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { one_line(&path.to_string_lossy(), LONGEST_PATH) }
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    match File::open(path) {
        _ if path == "-" => import::load(io::stdin()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let (_, file, _) = built_in::all().find(|(name, ..)| path == *name).ok_or(error)?;
            Ok(file.into())
        }
        file => import::load(file?),
    }
}
