//! `--out`: the settings that it belongs to, its journal, and its other files.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use text::{one_line, path_name};

use super::{
    Tally, Tournament,
    journal::{InOrder, Journal},
    played_game::PlayedGame,
    report::{self, SGF},
};

const JOURNAL: &str = "games.jsonl";
const SETTINGS: &str = "settings.json";

/// All that decides the games, under the words by which a message names each.
pub type Settings = BTreeMap<String, String>;

pub struct OutFolder {
    path: PathBuf,
    settings: Settings,
    journal: Journal,
    /// Grows as the games end, for those who cannot wait. The report puts it in order.
    sgf: Option<File>,
}

impl OutFolder {
    /// Refuses a folder that has the games of other settings, or files that would be overwritten.
    pub fn open(path: &Path, settings: Settings) -> Result<Self, String> {
        let name = path_name(path);
        let ours = report::FILES.into_iter().chain([SETTINGS]);
        if !path.join(JOURNAL).exists()
            && let Some(file) = ours.into_iter().find(|file| path.join(file).exists())
        {
            return Err(format!(
                "{name} holds no tournament, but has its own {file}. Give `--out` another folder."
            ));
        }
        let journal = fs::create_dir_all(path).and_then(|()| Journal::open(&path.join(JOURNAL)));
        let journal = journal.map_err(|error| failed(path, &error))?;
        if !journal.is_empty().map_err(|error| failed(path, &error))? {
            let read = |file: &Path| Ok(serde_json::from_slice(&fs::read(file)?)?);
            let file = path.join(SETTINGS);
            let earlier: Settings = read(&file).map_err(|error| failed(&file, &error))?;
            if let Some(change) = change(&earlier, &settings) {
                return Err(format!(
                    "{name} holds the games of other settings: {change}. Give `--out` another folder."
                ));
            }
        }
        Ok(Self { path: path.into(), settings, journal, sgf: None })
    }

    /// Gives `each` the games that are there, in any order.
    pub(super) fn resume(
        &self,
        tournament: &Tournament,
        mut each: impl FnMut(PlayedGame),
    ) -> Result<(), String> {
        let mut replay = || {
            self.journal.mend()?;
            let mut sgf = BufWriter::new(File::create(self.path.join(SGF))?);
            for game in self.journal.games(tournament.variant)? {
                let game = game?;
                if game.index < tournament.schedule.games() {
                    sgf.write_all(report::sgf(tournament, &game).as_bytes())?;
                    each(game);
                }
            }
            sgf.flush()
        };
        replay().map_err(|error| failed(&self.path, &error))
    }

    /// The settings reach the disk before any game does.
    pub(super) fn begin(&mut self) -> Result<(), String> {
        let mut begin = || {
            if self.journal.is_empty()? {
                let file = File::create(self.path.join(SETTINGS))?;
                serde_json::to_writer_pretty(BufWriter::new(&file), &self.settings)?;
                file.sync_all()?;
            }
            self.sgf = Some(File::options().append(true).open(self.path.join(SGF))?);
            Ok(())
        };
        begin().map_err(|error| failed(&self.path, &error))
    }

    pub(super) fn append(
        &mut self,
        tournament: &Tournament,
        game: &PlayedGame,
    ) -> Result<(), String> {
        let record = |sgf: &mut File| sgf.write_all(report::sgf(tournament, game).as_bytes());
        (self.journal.append(game).and_then(|()| self.sgf.iter_mut().try_for_each(record)))
            .map_err(|error| failed(&self.path, &error))
    }

    pub(super) fn sync(&self) -> Result<(), String> {
        self.journal.sync().map_err(|error| failed(&self.path, &error))
    }

    /// Gives `each` the games that `tally` has counted, in order.
    pub(super) fn for_each_game(
        &self,
        tally: &Tally,
        mut each: impl FnMut(PlayedGame) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut queue = InOrder::default();
        for game in self.journal.games(tally.tournament.variant)? {
            let mut counted = queue.push(game?).into_iter().filter(|game| game.index < tally.games);
            counted.try_for_each(&mut each)?;
        }
        Ok(())
    }

    /// Makes the file of that name anew.
    pub(super) fn write(
        &self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        let path = self.path.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            let mut file = BufWriter::new(File::create(&path)?);
            content(&mut file)?;
            file.flush()
        };
        write().map_err(|error| failed(&path, &error))
    }
}

/// The first difference, in words.
fn change(earlier: &Settings, now: &Settings) -> Option<String> {
    let key = now.keys().chain(earlier.keys()).find(|&key| earlier.get(key) != now.get(key))?;
    let change = match (earlier.get(key), now.get(key)) {
        (Some(old), Some(new)) if key.starts_with("--") => format!("{key} was {old}, and is {new}"),
        (Some(_), Some(_)) => format!("{key} has changed"),
        (Some(_), None) => format!("{key} is missing"),
        (None, _) => format!("{key} is new"),
    };
    Some(one_line(&change, 500))
}

fn failed(path: &Path, error: &io::Error) -> String {
    format!("{}: {error}.", path_name(path))
}
