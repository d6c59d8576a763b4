//! `tictactell play`: a game in the terminal.

mod commands;

use std::{io, sync::Arc};

use board::{Mark, Position, Variant};
use engine::Level;
use game::{
    Game, Opening, Player,
    records::{parse_moves, variant_of_moves},
};
use random::random_seed;
use text::excerpt;

use self::commands::{PlayLoop, ask};
use super::{Failure, patterns::Patterns, terminal::say, threads::Threads};
use crate::{
    opponent::{Computer, ComputerSettings, Roster},
    service,
};

#[derive(clap::Args)]
pub struct Play {
    /// Such as classic, perfect, threats or search [default: perfect in tic-tac-toe, else search]
    #[arg(long)]
    opponent: Option<String>,
    /// How well search plays, from 1 to 8 [default: full strength]
    #[arg(long)]
    level: Option<Level>,
    /// tictactoe, gomoku, renju, or width,height,connect such as 4,4,3 or 15,15,5,exact
    /// [default: that of --moves, else tictactoe]
    #[arg(long)]
    variant: Option<Variant>,
    /// Begin with the Swap2 opening, on a five-in-a-row board
    #[arg(long, value_parser = ["swap2"], ignore_case = true, conflicts_with = "moves")]
    opening: Option<String>,
    /// Moves already played by both sides, such as h8i9j10, 1,5 or "renju: h8i9"
    #[arg(long)]
    moves: Option<String>,
    /// Solve a puzzle: daily, or its id
    #[arg(long, conflicts_with_all = ["opponent", "level", "opening", "moves"])]
    puzzle: Option<String>,
    /// Settles ties, so that a game can be played again [default: random]
    #[arg(long)]
    seed: Option<u32>,
    /// The most that `search` may think about one move
    #[arg(long, value_name = "MS", default_value_t = ComputerSettings::DEFAULT_THINK_MS)]
    think_ms: u16,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    patterns: Patterns,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let roster = self.patterns.roster()?;
        let (game, computer) = if let Some(name) = &self.puzzle {
            let puzzle = roster.puzzles().find(
                name,
                self.variant.unwrap_or(Variant::GOMOKU),
                service::now(),
            );
            let puzzle = puzzle
                .ok_or_else(|| format!("there is no puzzle \"{}\" on this board", excerpt(name)))?;
            (puzzle.game(), Arc::clone(&puzzle.defender))
        } else {
            let saved = self.moves.as_deref().and_then(variant_of_moves);
            let variant = self.variant.or(saved).unwrap_or(Variant::TICTACTOE);
            let computer = self.computer(&roster, variant)?;
            let Some(game) = self.game(variant, &computer)? else { return Ok(()) };
            (game, computer)
        };
        let (seed, think_ms) = (self.seed.unwrap_or_else(random_seed), self.think_ms);
        let settings =
            ComputerSettings { opponent: Some(computer), seed, think_ms, level: self.level };
        Ok(PlayLoop { game, settings, roster, engine: self.threads.engine() }.run()?)
    }

    fn computer(&self, roster: &Roster, variant: Variant) -> Result<Arc<Computer>, String> {
        let needs_search = self.level.is_some() || self.opening.is_some();
        let name = self.opponent.as_deref().or(needs_search.then_some(Computer::SEARCH));
        let Some(name) = name.map(str::to_lowercase) else {
            return Ok(roster.default_for(&Position::start(variant)));
        };
        if needs_search && name != Computer::SEARCH {
            return Err("--level and --opening are for the opponent search".into());
        }
        let computer = roster.computer(&name, variant);
        computer.filter(|computer| computer.rulebook.boards.include(variant)).ok_or_else(|| {
            let (name, choices) = (excerpt(&name), roster.choices(variant));
            format!("no opponent \"{name}\" plays {variant}; choose from {choices}")
        })
    }

    /// Asks who goes first, unless the player leaves instead.
    fn game(&self, variant: Variant, computer: &Computer) -> Result<Option<Game>, Failure> {
        if self.opening.is_some() && variant.connect() != 5 {
            return Err("Swap2 is for five in a row; add --variant gomoku".into());
        }
        let moves = parse_moves(self.moves.as_deref().unwrap_or_default(), variant);
        let moves = moves.map_err(|error| format!("--moves: {}", error.explanation()))?;
        let game = |players| {
            Game::new(variant, players).after(&moves).map_err(|error| format!("--moves: {error}"))
        };
        game([Player::Human; 2])?;

        let level = self.level.map(|level| format!(" at level {level}")).unwrap_or_default();
        say(&format!("You play {}{level} on {variant}. Type a move, or help.\n", computer.name()))?;
        let Some(human) = choose_mark()? else { return Ok(None) };
        let game = game(
            Mark::BOTH.map(|mark| if mark == human { Player::Human } else { Player::Computer }),
        )?;
        Ok(Some(if self.opening.is_some() { game.with_opening(Opening::SWAP2) } else { game }))
    }
}

fn choose_mark() -> io::Result<Option<Mark>> {
    while let Some(answer) = ask("Do you want to go first? (y/n) ")? {
        match answer.to_lowercase().as_str() {
            "y" | "yes" => return Ok(Some(Mark::X)),
            "n" | "no" => return Ok(Some(Mark::O)),
            _ => say("Please type y or n.\n")?,
        }
    }
    Ok(None)
}
