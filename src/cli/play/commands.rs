//! What a player can type during a game.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::Path,
};

use board::{Cell, Mark};
use engine::{Engine, StopSignal};
use game::{
    Action, Game, Request, Swap2Choice,
    records::{GameRecord, RecordFormat},
};
use text::path_name;

use crate::{
    cli::{
        Failure,
        terminal::{read_line, say},
    },
    opponent::{Analysis, ComputerSettings, Reviewer, Roster, drawing},
    service,
};

const HELP: &str = "\
5 or h8      play that cell or square
hint         show a good move, and why
undo         take back your last move
review       judge every move so far
save         print the moves, to resume with --moves
save FILE    write them to a new file: SGF for .sgf, Piskvork for .psq
x, o, place  choose, in a Swap2 opening
resign, quit
";

pub struct PlayLoop {
    pub game: Game,
    pub settings: ComputerSettings,
    pub roster: Roster,
    pub engine: Engine,
}

impl PlayLoop {
    pub fn run(mut self) -> io::Result<()> {
        say(&self.reply())?;
        // A script that has played its game is not kept waiting for more.
        while !self.game.status().is_over() || io::stdin().is_terminal() {
            let prompt =
                if self.game.status().is_over() { "review, save, undo or quit > " } else { "> " };
            let Some(line) = ask(prompt)? else { break };
            say(&self.obey(&line).unwrap_or_else(|refusal| format!("{refusal}\n")))?;
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<String, Failure> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let action = match (word.to_lowercase().as_str(), rest.trim()) {
            ("help" | "?", "") => return Ok(HELP.to_owned()),
            ("hint", "") => return Ok(self.hint()),
            ("review", "") => return Ok(self.review()),
            ("save", "") => return Ok(self.record().write(RecordFormat::Moves)?),
            ("save", file) => return self.save(Path::new(file)),
            ("undo", "") => Action::Undo,
            ("resign", "") => Action::Resign,
            ("x", "") => Action::Choose(Swap2Choice::Take(Mark::X)),
            ("o", "") => Action::Choose(Swap2Choice::Take(Mark::O)),
            ("place", "") => Action::Choose(Swap2Choice::Place),
            _ => Action::Move(Cell::parse(line, self.game.variant())?),
        };
        let by = self.game.seats().authorize(game::Identity::default())?;
        self.game.apply(&Request { by, action, version: None }, service::now())?;
        Ok(self.reply())
    }

    fn reply(&mut self) -> String {
        self.settings.reply(&mut self.game, &mut self.engine, &StopSignal::default());
        format!("\n{}{}\n", drawing::game(&self.game, &self.settings), drawing::status(&self.game))
    }

    fn hint(&mut self) -> String {
        let Self { game, settings, roster, engine } = self;
        let (position, adviser) = (game.position().clone(), settings.adviser(game, roster));
        drawing::analysis(&match game.status().is_over() {
            true => Analysis::of_finished(game),
            false => {
                Analysis::new(position, adviser, settings.hint(), engine, &StopSignal::default())
            }
        })
    }

    fn review(&mut self) -> String {
        let reviewer = Reviewer::new(&self.game, self.roster.searcher(self.game.variant()));
        reviewer.finish().to_text(self.game.status().winner())
    }

    fn record(&self) -> GameRecord {
        GameRecord::of(&self.game, Some(service::now()))
    }

    fn save(&self, path: &Path) -> Result<String, Failure> {
        let record = self.record().write(RecordFormat::of_file(path))?;
        let saved = File::create_new(path).and_then(|mut file| file.write_all(record.as_bytes()));
        saved.map_err(|error| format!("{} was not saved: {error}.", path_name(path)))?;
        Ok(format!("Saved to {}.\n", path_name(path)))
    }
}

/// The answer, or `None` at the end of input or on `quit`.
pub fn ask(prompt: &str) -> io::Result<Option<String>> {
    say(prompt)?;
    let quits = |answer: &String| ["q", "quit", "exit"].contains(&answer.to_lowercase().as_str());
    let answer = read_line()?.filter(|answer| !quits(answer));
    if answer.is_none() {
        say("\nGoodbye.\n")?;
    }
    Ok(answer)
}
