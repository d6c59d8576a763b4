//! Chooses the file to judge among a student's.

use std::io;

use globset::GlobMatcher;
use text::one_line;
use workshop::{Verdict, import};

use super::{
    export::may_be_work,
    folder::{Folder, OwnFile},
};
use crate::{bot::Language, judge::input};

const MAX_NAMES: usize = 250;
/// What a call is given, and so does not look for in the file.
const GIVEN: &str = " board board10 rows numbered me other pattern size moves time_left";

/// What the work is.
pub enum Sought<'a> {
    /// A file on which this code is run.
    Code(&'a str),
    List(import::Options),
}

/// Why there is nothing to judge.
#[derive(Clone)]
pub struct NoWork {
    pub verdict: Verdict,
    pub detail: String,
}

/// The files that could be the work, of which there is at least one.
pub fn candidates<'a>(
    folder: &'a Folder,
    glob: Option<&GlobMatcher>,
    sought: &Sought,
) -> Result<Vec<&'a OwnFile>, NoWork> {
    let is_code = |file: &&OwnFile| Language::of(&file.path).is_some();
    let mut files = Vec::from_iter(&folder.files);
    let all = names(&files);
    files.retain(|file| match glob {
        Some(glob) => {
            let last = file.name.rsplit('/').next();
            [Some(&*file.name), last, file.alias.as_deref()]
                .into_iter()
                .flatten()
                .any(|name| glob.is_match(name))
        }
        None if matches!(sought, Sought::Code(_)) => is_code(file),
        None => may_be_work(&file.name),
    });
    if files.len() > 1 && glob.is_none() {
        let likely: Vec<_> = files.iter().copied().filter(|it| is_likely(it, sought)).collect();
        if !likely.is_empty() {
            files = likely;
        } else if files.iter().any(is_code) {
            files.retain(is_code);
        }
    }
    let (verdict, detail) = match files.is_empty() {
        false => return Ok(files),
        true if !folder.failures.is_empty() => {
            (Verdict::Unreadable, "No file that could be opened could be the work.".into())
        }
        true if all.is_empty() => (Verdict::Missing, "Nothing was handed in.".into()),
        true => (Verdict::Missing, format!("No file could be the work. There is only: {all}")),
    };
    Err(NoWork { verdict, detail })
}

impl NoWork {
    pub fn unreadable(error: io::Error) -> Self {
        Self { verdict: Verdict::Unreadable, detail: format!("Cannot open it: {error}.") }
    }

    pub fn ambiguous(files: &[&OwnFile]) -> Self {
        let detail =
            format!("Several files could be the work, so choose with --file: {}", names(files));
        Self { verdict: Verdict::Ambiguous, detail }
    }
}

pub fn source(file: &OwnFile) -> String {
    import::source(&input::bytes(&file.path).unwrap_or_default())
}

/// Whether it defines something that the call names, or else holds a list.
fn is_likely(file: &OwnFile, sought: &Sought) -> bool {
    let call = match sought {
        Sought::Code(call) => call,
        Sought::List(options) => {
            let read = import::read(&input::bytes(&file.path).unwrap_or_default(), options);
            return read.err().is_none_or(|unreadable| !unreadable.has_no_rules);
        }
    };
    let is_given = |name: &str| GIVEN.split(' ').any(|given| given == name);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let names: Vec<_> = call.split(|c| !is_word(c)).filter(|name| !is_given(name)).collect();
    source(file).lines().any(|line| {
        let keywords = ["export ", "default ", "async ", "const ", "let ", "var "];
        let line = keywords.iter().fold(line, |line, word| line.trim_start_matches(word));
        let declared = ["def ", "class ", "function "].iter().find_map(|it| line.strip_prefix(it));
        let rest = declared.unwrap_or(line);
        let (name, after) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(rest.len()));
        names.contains(&name) && (declared.is_some() || after.trim_start().starts_with(['=', ':']))
    })
}

fn names(files: &[&OwnFile]) -> String {
    one_line(&files.iter().map(|file| &*file.name).collect::<Vec<_>>().join(", "), MAX_NAMES)
}
