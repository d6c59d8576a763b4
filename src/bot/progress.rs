//! Shows what a bot is being asked, once a check has taken long enough to wonder about.

use std::{fmt::Write, time::Duration};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use text::one_line;

const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(200);
const MAX_LABEL: usize = 50;

/// A line on standard error, if that is a terminal. It goes when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    label: String,
}

impl Progress {
    pub fn new(is_shown: bool) -> Self {
        let bar = if is_shown { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        let line = |state: &ProgressState, out: &mut dyn Write| {
            if state.elapsed() > PATIENCE {
                write!(out, "{} s, {} positions", state.elapsed().as_secs(), state.pos()).ok();
            }
        };
        let style = ProgressStyle::with_template("{line}{msg}").expect("the template is fixed");
        let bar =
            bar.with_style(style.with_key("line", line)).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(TICK);
        }
        Self { bar, label: String::new() }
    }

    /// `label` is a board such as `X___O___X`, or else words.
    pub fn doing(&mut self, label: &str) {
        if self.label != label {
            label.clone_into(&mut self.label);
            self.bar.inc(label.chars().all(|c| "XO_".contains(c)).into());
        }
        if self.bar.elapsed() > PATIENCE {
            self.bar.set_message(format!(": {}", one_line(label, MAX_LABEL)));
        }
    }
}
