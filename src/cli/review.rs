//! `tictactell review`: every move of a recorded game, judged.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use board::Variant;
use game::{
    Game, Player,
    records::{GameRecord, MAX_DATABASE_BYTES, ReadOptions, RuleSource},
};
use text::path_name;

use super::{Failure, terminal::say, threads::Threads};
use crate::{
    opponent::{Reviewer, Roster, drawing},
    service,
};

#[derive(clap::Args)]
pub struct ReviewFile {
    /// A move string such as h8i9j10, a Piskvork file, SGF, PlayOK's text or a RenjuNet .rif;
    /// - is standard input
    file: PathBuf,
    /// tictactoe, gomoku, renju, or width,height,connect [default: the record's, else gomoku]
    #[arg(long)]
    variant: Option<Variant>,
    /// Which of the file's several games, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// Write SGF, with the comments, and the better moves as variations
    #[arg(long)]
    sgf: bool,
    #[command(flatten)]
    threads: Threads,
}

impl ReviewFile {
    pub fn run(self) -> Result<(), Failure> {
        let (record, rule) =
            self.read().map_err(|error| format!("{}: {error}", path_name(&self.file)))?;
        let game = Game::from_record(record.clone(), [Player::Human; 2])?;
        let assumption = match rule {
            RuleSource::Assumed => drawing::assumed_rule(record.variant, "--variant "),
            RuleSource::Record | RuleSource::Query => String::new(),
        };
        let searcher = Roster::built_in().searcher(record.variant);
        let review = Reviewer::new(&game, searcher).with_threads(self.threads.count()).finish();
        if self.sgf {
            eprint!("{assumption}");
            return Ok(say(&record.write_annotated(&review.annotations()))?);
        }
        let date = record.details.date.map(|date| format!(", played {date}")).unwrap_or_default();
        let (names, status) = (drawing::people(&game, service::now()), drawing::status(&game));
        let judged = review.to_text(game.status().winner());
        Ok(say(&format!(
            "A game on {}{date}\n{assumption}{names}{status}\n\n{judged}",
            record.variant
        ))?)
    }

    fn read(&self) -> Result<(GameRecord, RuleSource), Failure> {
        let file: Box<dyn Read> = match self.file.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(&self.file)?),
        };
        let mut bytes = Vec::new();
        file.take(MAX_DATABASE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(GameRecord::read(&bytes, ReadOptions { variant: self.variant, game: self.game })?)
    }
}
