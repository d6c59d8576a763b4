//! The flags that say which games are played, and how.

use std::{path::Path, time::Duration};

use board::Variant;
use contest::{Openings, Schedule, Sprt};
use game::TimeControl;
use text::{counted, path_name};
use workshop::import;

use crate::{
    bot::{MOVE_TIME, TimeLimit},
    class::digest,
    cli::{judge_flags::seconds, marking_flags::MarkingFlags},
    judge::input,
    tournament::{Entrant, Settings, Tournament},
};

const GAMES: u32 = 2;
const SPRT_GAMES: u32 = 20_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Play")]
pub struct PlayFlags {
    /// tictactoe, gomoku, renju, or width,height,connect such as 8,8,5,exact
    #[arg(long, default_value = "gomoku")]
    pub variant: Variant,
    /// Have the entrants play each other too, as they do if there is no baseline
    #[arg(long)]
    round_robin: bool,
    /// For each pair of players; an even number [default: 2, or at most 20000 with --sprt]
    #[arg(long, value_parser = even)]
    games: Option<u32>,
    /// The time for each move, in seconds or with a unit such as 50ms [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Minutes for the game plus seconds for each move, such as 3+2
    #[arg(long, conflicts_with = "move_time")]
    clock: Option<TimeControl>,
    /// How late a move may be; on a clock, all of a game's moves together
    #[arg(long, value_name = "TIME", default_value = "100ms", value_parser = seconds)]
    grace: Duration,
    /// A file with a move string or Gomocup's offsets on each line, or `none` for the empty board
    /// [default: even ones, drawn by --seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<String>,
    /// Draws the openings, and seeds the bots' random numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop a match of two once it is clear whether the first is HIGH Elo stronger or only LOW.
    /// Exits with 0 if it is the stronger, 1 if not, and 3 if the games ran out
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

impl PlayFlags {
    pub fn openings_file(&self) -> Option<&str> {
        self.openings.as_deref()
    }

    /// `settings` gains these flags.
    pub fn tournament(
        &self,
        entrants: Vec<Entrant>,
        course: &MarkingFlags,
        settings: &mut Settings,
    ) -> Result<Tournament, String> {
        let Self { variant, grace, seed, sprt, .. } = *self;
        let baselines = entrants.iter().filter(|entrant| entrant.is_baseline).count();
        let rivals = entrants.len() - baselines;
        if rivals == 0 {
            return Err("Give an export, a folder or files with `--call`, or an `--engine`.".into());
        } else if entrants.len() == 1 {
            return Err(
                "There is only one entrant. Give it opponents, as in `--against novice,level1`."
                    .into(),
            );
        } else if sprt.is_some() && entrants.len() != 2 {
            return Err(format!(
                "`--sprt` compares two entrants, and there are {}.",
                entrants.len()
            ));
        }
        let is_round_robin = self.round_robin || baselines == 0;
        let games = self.games.unwrap_or(if sprt.is_some() { SPRT_GAMES } else { GAMES });
        let time = match self.clock {
            Some(clock) => {
                TimeLimit::Clock { initial: clock.initial(), increment: clock.increment() }
            }
            None => TimeLimit::PerMove(self.move_time.unwrap_or(MOVE_TIME)),
        };
        let openings = match self.openings.as_deref() {
            None => Openings::Even { seed },
            Some(word) if word.eq_ignore_ascii_case("none") => {
                settings.insert("--openings".into(), "none".into());
                Openings::None
            }
            Some(name) => {
                let path = course.path_of(name);
                settings.insert("the file of openings".into(), digest([path.clone()]));
                read_openings(&path, variant)
                    .map_err(|why| format!("{}: {why}", path_name(&path)))?
            }
        };
        let flags = [
            ("--variant", Some(variant.to_string())),
            ("--round-robin", is_round_robin.then(String::new)),
            ("--games", Some(games.to_string())),
            ("--move-time or --clock", Some(time.to_string())),
            ("--grace", Some(humantime::format_duration(grace).to_string())),
            ("--seed", Some(seed.to_string())),
            ("--sprt", sprt.map(|sprt| sprt.to_string())),
        ];
        settings.extend(flags.into_iter().filter_map(|(flag, value)| Some((flag.into(), value?))));
        let schedule = Schedule::new(rivals, baselines, is_round_robin, games / 2);
        Ok(Tournament { entrants, schedule, variant, openings, time, grace, seed, sprt })
    }

    /// A game that is played again is no new evidence, though the statistics take it for that.
    pub fn warning(&self, Tournament { openings, schedule, .. }: &Tournament) -> Option<String> {
        let count = match openings {
            Openings::None => 1,
            Openings::Even { .. } => return None,
            Openings::Listed(listed) => listed.len(),
        };
        let last = schedule.get(schedule.games().checked_sub(1)?)?;
        (last.round >= count as u64).then(|| {
            format!(
                "After {} each pair meets the same openings again. Bots that never vary then repeat \
                 their games, and the margins come out too narrow.",
                counted(2 * count, "game")
            )
        })
    }
}

fn read_openings(path: &Path, variant: Variant) -> Result<Openings, String> {
    let bytes = input::bytes(path).map_err(|error| error.to_string())?;
    let text = import::decode(&bytes).map_err(|error| error.to_string())?;
    Openings::parse(&text, variant).map_err(|error| error.to_string())
}

fn even(text: &str) -> Result<u32, &'static str> {
    let games = text.parse().ok().filter(|games: &u32| *games > 0 && games.is_multiple_of(2));
    games.ok_or("give an even number from 2, since each opening is played with both colours")
}
