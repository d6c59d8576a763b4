//! A list as someone gave it, and what the reader made of it.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use pattern::{
    Rulebook,
    format::{Unreadable, built_in},
};
use text::path_name;
use workshop::{
    Warning,
    import::{self, Options},
};

use super::diagnostic::{Diagnostic, SourceFile};

pub struct ListFile {
    /// Fit to print.
    pub name: String,
    bytes: Vec<u8>,
    pub rulebook: Result<Rulebook, Unreadable>,
}

impl ListFile {
    /// For a `strict` list, only the plain notation is taken.
    pub fn new(name: String, bytes: io::Result<Vec<u8>>, options: &Options, strict: bool) -> Self {
        let rulebook = match &bytes {
            Ok(bytes) if strict => import::read_plain(bytes, options.list_only),
            Ok(bytes) => import::read(bytes, options),
            Err(error) => Err(Unreadable::whole(format!("Cannot read it: {error}."))),
        };
        Self { name, bytes: bytes.unwrap_or_default(), rulebook }
    }

    /// The rulebook, or else all its errors as a compiler would show them.
    pub fn rulebook(&self) -> Result<&Rulebook, Diagnostic> {
        self.rulebook.as_ref().map_err(|unreadable| {
            let (text, notebook) = (import::source(&self.bytes), &unreadable.notebook);
            SourceFile { name: &self.name, text: &text, notebook }.errors(unreadable)
        })
    }

    pub fn show(&self, warnings: &[Warning]) -> String {
        let Ok(rulebook) = &self.rulebook else { return String::new() };
        let (text, notebook) = (import::source(&self.bytes), &rulebook.origin.notebook);
        SourceFile { name: &self.name, text: &text, notebook }.warnings(warnings)
    }
}

pub fn name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path_name(path) }
}

/// `-` is standard input. A built-in rulebook's name stands for it, unless a file has that name.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    match File::open(path) {
        _ if path == "-" => import::load(io::stdin()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let (_, file, _) = built_in::all().find(|(name, ..)| path == *name).ok_or(error)?;
            Ok(file.into())
        }
        file => import::load(file?),
    }
}
