//! The games, a line of JSON each, in the order in which they ended. All else is made from it.

use std::{
    collections::{BTreeMap, HashSet},
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Write},
    iter,
    path::{Path, PathBuf},
};

use board::Variant;

use super::played_game::PlayedGame;

/// Far more than the longest game takes.
const MAX_LINE: u64 = 1 << 20;

/// It is locked for as long as this lasts.
pub struct Journal {
    path: PathBuf,
    file: File,
}

/// Puts games back into the schedule's order, keeping only those that came early.
#[derive(Default)]
pub struct InOrder {
    next: u64,
    early: BTreeMap<u64, PlayedGame>,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another tournament is running there"),
            TryLockError::Error(error) => error,
        })?;
        Ok(Self { path: path.into(), file })
    }

    pub fn is_empty(&self) -> io::Result<bool> {
        Ok(self.file.metadata()?.len() == 0)
    }

    /// Takes away a last line that a crash left unfinished, so that the next begins on its own.
    pub fn mend(&self) -> io::Result<()> {
        let (mut length, mut whole) = (0, 0);
        for line in self.lines()? {
            let line = line?;
            length += line.len() as u64;
            whole = if line.ends_with(b"\n") { length } else { whole };
        }
        self.file.set_len(whole)
    }

    /// A line that is damaged is passed over, and so its game is played again.
    pub fn games(
        &self,
        variant: Variant,
    ) -> io::Result<impl Iterator<Item = io::Result<PlayedGame>>> {
        let game = move |line: Vec<u8>| PlayedGame::parse(&line, variant);
        Ok(self.lines()?.filter_map(move |line| line.map(game).transpose()))
    }

    pub fn append(&mut self, game: &PlayedGame) -> io::Result<()> {
        self.file.write_all((serde_json::to_string(game)? + "\n").as_bytes())
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    fn lines(&self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        let mut file = BufReader::new(File::open(&self.path)?);
        Ok(iter::from_fn(move || {
            let mut line = Vec::new();
            let read = file.by_ref().take(MAX_LINE).read_until(b'\n', &mut line);
            read.map(|length| (length > 0).then_some(line)).transpose()
        }))
    }
}

impl InOrder {
    /// Gives the games that this one lets through. A second game with the same index is dropped.
    pub fn push(&mut self, game: PlayedGame) -> Vec<PlayedGame> {
        if game.index >= self.next {
            self.early.entry(game.index).or_insert(game);
        }
        let ready = Vec::from_iter((self.next..).map_while(|index| self.early.remove(&index)));
        self.next += ready.len() as u64;
        ready
    }

    /// The first index that it lacks.
    pub const fn next(&self) -> u64 {
        self.next
    }

    /// The later indices that it has.
    pub fn early(&self) -> HashSet<u64> {
        self.early.keys().copied().collect()
    }

    pub fn len(&self) -> u64 {
        self.next + self.early.len() as u64
    }
}
