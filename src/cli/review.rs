//! `tictactell review`: every move of a recorded game, judged.

use std::{fs::File, io, path::PathBuf};

use board::{Mark, Variant};
use game::{Game, Player, records::GameRecord};
use text::{one_line, path_name};
use workshop::import;

use super::{Failure, terminal::say, threads::Threads};
use crate::opponent::{Reviewer, Roster};

#[derive(clap::Args)]
pub struct ReviewFile {
    /// A move string such as h8i9j10, a Piskvork file or SGF; - is standard input
    file: PathBuf,
    /// tictactoe, gomoku, renju, or width,height,connect [default: the record's, else gomoku]
    #[arg(long)]
    variant: Option<Variant>,
    /// Write SGF, with the comments, and the better moves as variations
    #[arg(long)]
    sgf: bool,
    #[command(flatten)]
    threads: Threads,
}

impl ReviewFile {
    pub fn run(self) -> Result<(), Failure> {
        let record = self.read().map_err(|error| format!("{}: {error}", path_name(&self.file)))?;
        let game = Game::set_up(record.start(), [Player::Human; 2]).after(&record.moves)?;
        let searcher = Roster::built_in().searcher(record.variant);
        let review = Reviewer::new(&game, searcher).finish(&mut self.threads.engine());
        if self.sgf {
            return Ok(say(&record.write_annotated(&review.annotations()))?);
        }
        let name = |mark: Mark| {
            Some(format!("{mark}: {}\n", one_line(record.names[mark as usize].as_ref()?, 80)))
        };
        let names: String = Mark::BOTH.into_iter().filter_map(name).collect();
        let winner = game.status().winner().or(record.resigned.map(Mark::other));
        Ok(say(&format!("A game on {}\n{names}\n{}", record.variant, review.to_text(winner)))?)
    }

    fn read(&self) -> Result<GameRecord, Failure> {
        let bytes = match self.file.to_str() {
            Some("-") => import::load(io::stdin())?,
            _ => import::load(File::open(&self.file)?)?,
        };
        Ok(GameRecord::read(&import::decode(&bytes)?, self.variant)?)
    }
}
