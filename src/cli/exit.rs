//! How a command that judges someone's work ends.

use std::process::ExitCode;

use workshop::Verdict;

use super::output::remark;
use crate::judge::Diagnostic;

/// Best first. Its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Sound,
    Flawed,
    Failed,
    /// A sequential test ran out of games.
    Undecided,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unbeatable | Verdict::NoLossFound | Verdict::Passed => Self::Sound,
            Verdict::Beatable | Verdict::NotProved | Verdict::Failed => Self::Flawed,
            Verdict::Unreadable | Verdict::Missing | Verdict::Ambiguous => Self::Failed,
        }
    }
}

/// Says why the command stopped, if it did.
pub fn code(outcome: Result<Exit, Diagnostic>) -> ExitCode {
    let exit = outcome.unwrap_or_else(|Diagnostic(message)| {
        remark(&message);
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}
