//! What `repair` and `shrink` share: a list goes in, a search runs, and a list comes out.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use pattern::{ReadAs, Rulebook, format::write};
use workshop::{Report, RewriteError, SearchProgress, WarningCode};

use super::{
    exit::Exit,
    judge_flags::NotationFlags,
    output::{print, remark},
};
use crate::judge::{
    Diagnostic,
    input::{self, ListFile},
};

/// A run shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Rewrite {
    /// A list of patterns, or the name of a built-in rulebook; - is standard input
    file: PathBuf,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: ListFormat,
    #[command(flatten)]
    notation: NotationFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ListFormat {
    /// A rulebook file, with names and reasons
    Text,
    /// A list to paste back into a program, in the notation that was read
    Python,
}

impl ListFormat {
    pub fn write(self, rulebook: &Rulebook, notation: ReadAs) -> Result<String, Diagnostic> {
        match self {
            Self::Text => write::download(rulebook).map_err(Diagnostic::new),
            Self::Python => write::python(rulebook, notation).map_err(Diagnostic::new),
        }
    }
}

impl Rewrite {
    /// `summary` compares the rulebook that was given with the one that was found.
    pub(super) fn run(
        &self,
        search: impl FnOnce(&Rulebook, &mut dyn FnMut(SearchProgress)) -> Result<Rulebook, RewriteError>,
        summary: impl FnOnce(&Rulebook, &Rulebook) -> String,
    ) -> Result<Exit, Diagnostic> {
        let options = self.notation.notation().options().map_err(Diagnostic::new)?;
        let input =
            ListFile::new(input::name(&self.file), input::bytes(&self.file), &options, false);
        let given = input.rulebook()?;
        warn_of_misreading(&input, given);
        if given.origin.check_list().is_err() {
            remark("Nothing was written, since it is not certain what the list holds.\n");
            return Ok(Exit::Flawed);
        }
        let found = with_progress(|progress| search(given, progress)).map_err(Diagnostic::new)?;
        print(&self.format.write(&found, given.origin.read_as)?)?;
        remark(&(summary(given, &found) + "\n"));
        if given.origin.is_certain() {
            return Ok(Exit::Sound);
        }
        remark(
            "That is true of the list alone. Your code was not run, and is not in the result.\n",
        );
        Ok(Exit::Flawed)
    }
}

/// These mean that the search may start from another list than its author meant.
fn warn_of_misreading(input: &ListFile, rulebook: &Rulebook) {
    let mut warnings = Report::new(String::new(), rulebook).warnings;
    warnings.retain(|warning| {
        matches!(
            warning.code,
            WarningCode::MarksSwapped | WarningCode::RuleInComment | WarningCode::Doubt(_)
        )
    });
    remark(&input.show(&warnings));
}

/// Draws a bar on standard error while `work` runs, if that is a terminal.
fn with_progress<T>(work: impl FnOnce(&mut dyn FnMut(SearchProgress)) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left, best so far: {msg}");
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let start = Instant::now();
    let result = work(&mut |SearchProgress { done, total, rules }| {
        if start.elapsed() > PATIENCE {
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            bar.set_message(format!("{rules} rules"));
        }
    });
    bar.finish_and_clear();
    result
}
