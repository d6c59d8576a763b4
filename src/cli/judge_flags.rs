//! The flags that say how to read, run and judge someone's work.

use std::{num::NonZero, time::Duration};

use board::Mark;

use super::sandbox_flags::SandboxFlags;
use crate::judge::{Diagnostic, JudgeOptions, Method, Notation};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Notation")]
pub struct NotationFlags {
    /// The computer's mark; O alone swaps the two [default: X, or for a program X going first and O second]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    computer: Option<String>,
    /// Its opponent's mark [default: O or 0]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    opponent: Option<String>,
    /// A blank cell, such as 0, None or ''. With --call also the cell's own index, number or
    /// digit
    /// [default: _ or - or a space]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
    /// A cell that may hold anything [default: . or ?]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    any: Option<String>,
    /// The number of the top left cell [default: whichever the moves plainly count from]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
    /// Let each rule stand for its rotations and reflections too
    #[arg(long)]
    symmetric: bool,
    /// Judge the list alone, whatever the code around it does
    #[arg(long)]
    list_only: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Programs")]
struct ProgramFlags {
    /// Run the Python, notebook or JavaScript file, and ask this expression for each move, such as
    /// 'best_move(board, me, other)'. It also sees board10, rows and numbered. `auto` finds the call
    #[arg(long, value_name = "EXPRESSION", group = "way")]
    call: Option<String>,
    /// Statements to run at the start of each game, before the call, such as 'bot = Bot(me)'
    #[arg(long, value_name = "STATEMENTS", requires = "call")]
    setup: Option<String>,
    /// Run this command, which reads lines such as `X___O___X O` and answers each with a cell from 1
    #[arg(long, value_name = "COMMAND", group = "way")]
    program: Option<String>,
    /// The longest wait for one answer or one top-level statement, in seconds or with a unit such as 500ms
    #[arg(long, default_value = "30", value_parser = seconds)]
    timeout: Duration,
    /// How often a position is asked about if chance has too many outcomes to search [default: 50, or 5 for --program]
    #[arg(long)]
    tries: Option<NonZero<u32>>,
    /// Seeds the program's random numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also ask about positions that its own games never reach, to count its mistakes
    #[arg(long)]
    all_positions: bool,
}

#[derive(Clone, clap::Args)]
pub struct JudgeFlags {
    /// Judge only the games in which the computer has this seat
    #[arg(long)]
    seat: Option<SeatFlag>,
    /// Judge a list by its first match alone: a taken cell or no match loses the game
    #[arg(long, conflicts_with_all = ["program", "matcher", "computer", "opponent", "blank", "any", "base", "symmetric"])]
    strict: bool,
    /// Run the file, and try this call to its matcher, such as 'match_lists(board, pattern)'
    #[arg(long, value_name = "EXPRESSION", group = "way")]
    matcher: Option<String>,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    program: ProgramFlags,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SeatFlag {
    First,
    Second,
}

impl NotationFlags {
    pub fn notation(&self) -> Notation {
        let Self { computer, opponent, blank, any, base, symmetric, list_only } = self.clone();
        Notation { computer, opponent, blank, any, base, symmetric, list_only }
    }
}

impl JudgeFlags {
    /// Fails on what is wrong whatever the file.
    pub fn options(&self) -> Result<JudgeOptions, Diagnostic> {
        let ProgramFlags { call, setup, program, timeout, tries, seed, all_positions } =
            self.program.clone();
        let tries = tries.map_or(if program.is_some() { 5 } else { 50 }, NonZero::get);
        if setup.is_some() && call.as_deref() == Some("auto") {
            return Err(Diagnostic::new(
                "`--call auto` finds its own `--setup`, so leave that out.",
            ));
        }
        let method = (call.map(Method::Call))
            .or(program.map(Method::Program))
            .or(self.matcher.clone().map(Method::Matcher))
            .unwrap_or(Method::Read);
        let seats: &[Mark] = match self.seat {
            Some(SeatFlag::First) => &[Mark::X],
            Some(SeatFlag::Second) => &[Mark::O],
            None => &Mark::BOTH,
        };
        let (notation, strict) = (self.notation.notation(), self.strict);
        let options = JudgeOptions {
            method,
            seats,
            notation,
            strict,
            timeout,
            tries,
            seed,
            all_positions,
            setup,
            shows_progress: false,
            confinement: self.sandbox.confinement(),
        };
        options.check().map_err(Diagnostic::new)?;
        Ok(options)
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = bare.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| (1..=86_400_000).contains(&time.as_millis()))
        .ok_or("give a time from 1ms to 24h, such as 30 or 500ms".into())
}
