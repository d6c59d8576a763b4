//! The flags that say how to read, run and judge someone's work.

use std::{num::NonZero, time::Duration};

use board::Mark;
use text::excerpt;
use workshop::import::Options;

use crate::cli::program::{AdapterOptions, Marks};

#[derive(clap::Args)]
#[command(next_help_heading = "Notation")]
pub struct NotationFlags {
    /// The computer's mark; O alone swaps the two [default: X, or for a program X going first and O second]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    computer: Option<String>,
    /// Its opponent's mark [default: O or 0]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    opponent: Option<String>,
    /// A blank cell. With --call also a number, None, '', or the cell's own index or number
    /// [default: _ or - or a space]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
    /// A cell that may hold anything [default: . or ?]
    #[arg(long, value_name = "CHAR")]
    any: Option<char>,
    /// The number of the top left cell [default: whichever the moves plainly count from]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub base: Option<u8>,
    /// Let each rule stand for its rotations and reflections too
    #[arg(long)]
    symmetric: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Programs, which run with your own rights")]
pub struct ProgramFlags {
    /// Run the Python, notebook or JavaScript file, and ask this expression for each move, such as
    /// 'best_move(board, me, other)'. It also sees board10, rows and numbered
    #[arg(long, value_name = "EXPRESSION", group = "way")]
    pub call: Option<String>,
    /// Run this command, which reads lines such as `X___O___X O` and answers each with a cell from 1
    #[arg(long, value_name = "COMMAND", group = "way")]
    pub program: Option<String>,
    /// The longest wait for one answer, in seconds or with a unit such as 500ms
    #[arg(long, default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// How often a random program is asked about a position [default: 50, or 5 for --program]
    #[arg(long)]
    tries: Option<NonZero<u32>>,
    /// Seeds the program's random numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also ask about positions that its own games never reach, to count its mistakes
    #[arg(long)]
    pub all_positions: bool,
}

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// Judge only the games in which the computer has this seat
    #[arg(long)]
    seat: Option<SeatFlag>,
    /// Judge a list as the pattern lab's matcher plays it: a taken cell or no match loses the game
    #[arg(long, conflicts_with_all = ["program", "matcher", "computer", "opponent", "blank", "any", "base", "symmetric"])]
    pub strict: bool,
    /// Run the file, and try this call to the lab's matcher, such as 'match_lists(board, pattern)'
    #[arg(long, value_name = "EXPRESSION", group = "way")]
    pub matcher: Option<String>,
    #[command(flatten)]
    pub notation: NotationFlags,
    #[command(flatten)]
    pub program: ProgramFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SeatFlag {
    First,
    Second,
}

impl NotationFlags {
    /// For a list, where each mark is one character.
    pub fn options(&self) -> Result<Options, String> {
        let character = |flag, mark: &Option<String>| {
            let fault =
                |mark| format!("In a list `--{flag}` is one character, not \"{}\".", excerpt(mark));
            mark.as_deref().map(|mark| mark.parse().map_err(|_| fault(mark))).transpose()
        };
        let options = Options {
            computer: character("computer", &self.computer)?,
            opponent: character("opponent", &self.opponent)?,
            blank: character("blank", &self.blank)?,
            any: self.any,
            base: self.base,
            symmetric: self.symmetric,
        };
        options.check().map_err(|error| error.to_string())?;
        Ok(options)
    }

    pub fn marks(&self) -> Marks<'_> {
        Marks {
            computer: self.computer.as_deref(),
            opponent: self.opponent.as_deref(),
            blank: self.blank.as_deref(),
        }
    }
}

impl ProgramFlags {
    pub fn tries(&self) -> u32 {
        self.tries.map_or(if self.program.is_some() { 5 } else { 50 }, NonZero::get)
    }

    pub const fn adapter<'a>(&self, call: &'a str) -> AdapterOptions<'a> {
        AdapterOptions { call, timeout: self.timeout, seed: self.seed }
    }
}

impl JudgeFlags {
    /// The computer's mark in each seat that is judged.
    pub const fn seats(&self) -> &'static [Mark] {
        match self.seat {
            Some(SeatFlag::First) => &[Mark::X],
            Some(SeatFlag::Second) => &[Mark::O],
            None => &Mark::BOTH,
        }
    }

    /// The expression that is evaluated in the file, if one is.
    pub fn expression(&self) -> Option<&str> {
        self.program.call.as_deref().or(self.matcher.as_deref())
    }

    /// Whether `--call` is just a name, and so a list's.
    pub fn calls_list(&self) -> bool {
        let is_name = |call: &str| call.chars().all(|c| c.is_alphanumeric() || c == '_');
        self.program.call.as_deref().is_some_and(is_name)
    }

    /// Finds what is wrong whatever the file.
    pub fn check(&self) -> Result<(), String> {
        match (self.expression(), &self.program.program) {
            (None, None) => self.notation.options().map(drop),
            _ => self.notation.marks().check(),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = bare.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| (1..=86_400_000).contains(&time.as_millis()))
        .ok_or("give a time from 1ms to 24h, such as 30 or 500ms".into())
}
