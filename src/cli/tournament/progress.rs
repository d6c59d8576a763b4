//! A bar on standard error, if that is a terminal.

use std::{cell::Cell, time::Duration};

use contest::Sprt;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use text::counted;

use crate::{
    cli::output::remark,
    tournament::{Observer, Tally, Tournament},
};

const TICK: Duration = Duration::from_millis(250);

/// It goes when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    has_begun: Cell<bool>,
}

impl Progress {
    pub fn new(tournament: &Tournament) -> Self {
        let bar =
            ProgressBar::new(tournament.schedule.games()).with_finish(ProgressFinish::AndClear);
        let progress = Self { bar, has_begun: Cell::new(false) };
        progress.show("{spinner} Starting each bot once");
        if !progress.bar.is_hidden() {
            progress.bar.enable_steady_tick(TICK);
        }
        progress
    }

    pub fn finish_games(&self) {
        self.show("{spinner} Looking for the mistakes in each loss");
    }

    fn show(&self, template: &str) {
        self.bar.set_style(ProgressStyle::with_template(template).expect("the template is fixed"));
    }
}

impl Observer for Progress {
    fn warn(&self, warning: &str) {
        self.bar.suspend(|| remark(&format!("warning: {warning}\n")));
    }

    fn resume(&self, finished: u64) {
        let games = counted(finished as usize, "game");
        let note = format!("Keeping {games} from an earlier run. Another `--out` starts afresh.\n");
        self.bar.suspend(|| remark(&note));
    }

    fn advance(&self, finished: u64, tally: &Tally) {
        self.bar.set_position(finished);
        let test = tally.tournament.sprt.zip(tally.match_scores());
        if !self.has_begun.replace(true) {
            // The games of an earlier run say nothing of this one's pace.
            self.bar.reset_eta();
            self.show(match test {
                Some(_) => "{pos} games, at most {eta} left: {wide_msg}",
                None => "{wide_bar} {pos} of {len} games, {eta} left",
            });
        }
        if let Some((sprt, scores)) = test.filter(|_| !self.bar.is_hidden()) {
            let (score, ratio) = (100.0 * scores.score(), sprt.log_likelihood_ratio(scores));
            self.bar.set_message(format!("{score:.1}%, ratio {ratio:+.2} of ±{:.2}", Sprt::BOUND));
        }
    }
}
