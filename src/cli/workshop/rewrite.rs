//! What `repair` and `shrink` share: a list goes in, a search runs, and a list comes out.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{
    Status, diagnostic,
    input::{Input, Notation},
    output::{Failure, print, remark},
};
use crate::{
    format::write,
    pattern::Rulebook,
    workshop::{Report, RewriteError, SearchProgress, WarningCode},
};

/// A run shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Rewrite {
    /// A list of patterns, or the name of a built-in rulebook; - is standard input
    file: PathBuf,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    notation: Notation,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A rulebook file, with names and reasons
    Text,
    /// A list to paste back into a program, in the notation that was read
    Python,
}

impl Rewrite {
    /// `summary` compares the rulebook that was given with the one that was found.
    pub(super) fn run(
        &self,
        search: impl FnOnce(&Rulebook, &mut dyn FnMut(SearchProgress)) -> Result<Rulebook, RewriteError>,
        summary: impl FnOnce(&Rulebook, &Rulebook) -> String,
    ) -> Result<Status, Failure> {
        let input = Input::read(&self.file, &self.notation.options()?);
        let given = input.rulebook()?;
        warn_of_misreading(&input, given);
        let found = with_progress(|progress| search(given, progress)).map_err(Failure::new)?;
        print(&match self.format {
            Format::Text => write::text(&found),
            Format::Python => {
                write::python_in(&found, given.origin.read_as).map_err(Failure::new)?
            }
        })?;
        remark(&(summary(given, &found) + "\n"));
        Ok(Status::Unbeatable)
    }
}

/// These two mean that the search starts from another list than its author meant.
fn warn_of_misreading(input: &Input, rulebook: &Rulebook) {
    let mut warnings = Report::new(String::new(), rulebook).warnings;
    warnings.retain(|warning| {
        matches!(warning.code, WarningCode::MarksSwapped | WarningCode::RuleInComment)
    });
    remark(&diagnostic::warnings(&input.name, &input.text(), &warnings));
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
