//! `tictactell play`: a game in the terminal.

use std::io::{self, BufRead, Read, Write};

use clap::Args;

use super::{Failure, patterns::Patterns};
use crate::{
    board::{Cell, Mark, Variant},
    engine::{Engine, StopSignal},
    game::{Action, Game, Player, Request},
    opponent::{Opponent, drawing},
    random::random_seed,
    store,
    text::excerpt,
};

const MAX_LINE: u64 = 1024;

#[derive(Args)]
pub struct Play {
    /// Such as classic, perfect, threats or search [default: perfect in tic-tac-toe, else search]
    #[arg(long)]
    opponent: Option<String>,
    /// tictactoe, gomoku, or width,height,connect such as 4,4,3 or 15,15,5,exact
    #[arg(long, default_value = "tictactoe")]
    variant: Variant,
    /// Settles ties, so that a game can be played again [default: random]
    #[arg(long)]
    seed: Option<u32>,
    /// The most that `search` may think about one move
    #[arg(long, value_name = "MS", default_value_t = Opponent::DEFAULT_THINK_MS)]
    think_ms: u16,
    #[command(flatten)]
    patterns: Patterns,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let (roster, variant) = (self.patterns.roster()?, self.variant);
        let computer = match self.opponent {
            None => roster.default_for(variant),
            Some(name) => {
                let computer = roster.computer(&name.to_lowercase(), variant);
                computer.filter(|computer| computer.rulebook.boards.include(variant)).ok_or_else(
                    || {
                        format!(
                            "no opponent \"{}\" plays {variant}; choose from {}",
                            excerpt(&name),
                            roster.choices(variant)
                        )
                    },
                )?
            }
        };
        say(&format!("You play {} on {variant}. Type a move, undo, or quit.\n", computer.name()))?;
        let Some(human) = choose_mark()? else { return Ok(()) };
        let seed = self.seed.unwrap_or_else(random_seed);
        let opponent = Opponent { computer: Some(computer), seed, think_ms: self.think_ms };
        let players =
            Mark::BOTH.map(|mark| if mark == human { Player::Human } else { Player::Computer });
        Ok(play(Game::new(variant, players), &opponent, human)?)
    }
}

fn choose_mark() -> io::Result<Option<Mark>> {
    while let Some(answer) = ask("Do you want to go first? (y/n) ")? {
        match answer.as_str() {
            "y" | "yes" => return Ok(Some(Mark::X)),
            "n" | "no" => return Ok(Some(Mark::O)),
            _ => say("Please type y or n.\n")?,
        }
    }
    Ok(None)
}

fn play(mut game: Game, opponent: &Opponent, human: Mark) -> io::Result<()> {
    let mut engine = Engine::default();
    loop {
        opponent.reply(&mut game, &mut engine, &StopSignal::default());
        say(&format!("\n{}{}\n", drawing::game(&game, opponent), drawing::status(&game)))?;
        if game.status().is_over() {
            return Ok(());
        }
        loop {
            let Some(answer) = ask("> ")? else { return Ok(()) };
            match obey(&mut game, human, &answer) {
                Ok(()) => break,
                Err(refusal) => say(&format!("{refusal}\n"))?,
            }
        }
    }
}

fn obey(game: &mut Game, by: Mark, answer: &str) -> Result<(), Failure> {
    let action = match answer {
        "undo" => Action::Undo,
        "resign" => Action::Resign,
        cell => Action::Move(Cell::parse(cell, game.variant())?),
    };
    Ok(game.apply(&Request { by, action, version: None }, store::now())?)
}

/// The answer in lower case, or `None` at the end of input or on `quit`.
fn ask(prompt: &str) -> io::Result<Option<String>> {
    say(prompt)?;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == MAX_LINE as usize
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    let answer =
        String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
    if line.is_empty() || ["q", "quit", "exit"].contains(&answer.as_str()) {
        say("\nGoodbye.\n")?;
        return Ok(None);
    }
    Ok(Some(answer))
}

fn say(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}
