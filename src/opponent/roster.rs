use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use board::{Position, Variant, WinRule};
use pattern::{
    Boards, Rule, Rulebook,
    format::{RulebookId, built_in},
};
use text::one_line;
use workshop::{Report, import};

use super::{Computer, ComputerSettings, Method, puzzle::PuzzleCatalogue, shapes};

/// The opponents that have a name: the built-in rulebooks, a teacher's own, and `search`.
#[derive(Debug)]
pub struct Roster {
    entries: Vec<Arc<RosterEntry>>,
    /// By the length of the winning line, which settles the shapes that name its moves.
    searchers: [OnceLock<Arc<Computer>>; Variant::MAX_SIDE + 1],
    renju_searcher: OnceLock<Arc<Computer>>,
    puzzles: OnceLock<PuzzleCatalogue>,
}

#[derive(Debug)]
pub struct RosterEntry {
    pub computer: Arc<Computer>,
    /// The file with its comments, for a built-in rulebook.
    pub file: Option<&'static str>,
    report: OnceLock<Report>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", one_line(&.path.to_string_lossy(), Rule::MAX_REASON))]
pub struct InvalidFolder {
    path: PathBuf,
    problem: String,
}

impl Roster {
    const SEARCH_ABOUT: &str =
        "Looks ahead on any board, names the shape of its move and proves its wins.";

    pub fn built_in() -> Self {
        let entries = built_in::all()
            .map(|(name, file, rulebook)| RosterEntry::new(name, Some(file), rulebook))
            .collect();
        let searchers = [const { OnceLock::new() }; _];
        Self { entries, searchers, renju_searcher: OnceLock::new(), puzzles: OnceLock::new() }
    }

    /// Adds each file in `folder` under its name, in place of a built-in rulebook of that name.
    pub fn with_folder(mut self, folder: &Path) -> Result<Self, InvalidFolder> {
        let invalid = |path: &Path, problem| InvalidFolder { path: path.into(), problem };
        for path in rulebook_files(folder).map_err(|error| invalid(folder, error.to_string()))? {
            self.add_file(&path).map_err(|problem| invalid(&path, problem))?;
        }
        Ok(self)
    }

    fn add_file(&mut self, path: &Path) -> Result<(), String> {
        let name = one_line(
            &path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase(),
            Rule::MAX_NAME,
        );
        if [Computer::SEARCH, ComputerSettings::HUMAN].contains(&name.as_str())
            || name.parse::<RulebookId>().is_ok()
        {
            return Err(format!("\"{name}\" means another kind of opponent; rename the file"));
        }
        let entry = RosterEntry::new(&name, None, Arc::new(read_rulebook(path)?));
        // It may be far larger than a built-in one, so it is proved now and not on a request thread.
        entry.report();
        match self.entries.iter_mut().find(|known| known.name() == name) {
            Some(known) if known.file.is_none() => {
                return Err(format!("another file is also called \"{name}\"; rename one"));
            }
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
        Ok(())
    }

    /// The built-in rulebooks from the weakest, then a teacher's.
    pub fn entries(&self) -> &[Arc<RosterEntry>] {
        &self.entries
    }

    /// `name` must be in lower case.
    pub fn entry(&self, name: &str) -> Option<&Arc<RosterEntry>> {
        self.entries.iter().find(|entry| entry.name() == name)
    }

    /// `name` must be in lower case. The computer may not be able to play on this board.
    pub fn computer(&self, name: &str, variant: Variant) -> Option<Arc<Computer>> {
        if name == Computer::SEARCH {
            return Some(self.searcher(variant));
        }
        self.entry(name).map(|entry| Arc::clone(&entry.computer))
    }

    /// `perfect` is proved only for the positions that turns can reach.
    pub fn default_for(&self, position: &Position) -> Arc<Computer> {
        let (variant, is_proved) = (position.variant(), position.tictactoe_index().is_some());
        match self.entry("perfect").filter(|perfect| is_proved && perfect.plays(variant)) {
            Some(perfect) => Arc::clone(&perfect.computer),
            None => self.searcher(variant),
        }
    }

    /// The name and description of each opponent, or of each that plays `variant`.
    pub fn opponents(&self, variant: Option<Variant>) -> impl Iterator<Item = (&str, &str)> {
        let playing = self
            .entries
            .iter()
            .filter(move |entry| variant.is_none_or(|variant| entry.plays(variant)));
        playing
            .map(|entry| (entry.name(), entry.about()))
            .chain([(Computer::SEARCH, Self::SEARCH_ABOUT)])
    }

    /// The names of the opponents that play `variant`, for a message.
    pub fn choices(&self, variant: Variant) -> String {
        self.opponents(Some(variant)).map(|(name, _)| name).collect::<Vec<_>>().join(", ")
    }

    /// `search`, with the shapes that name its moves on this board.
    pub fn searcher(&self, variant: Variant) -> Arc<Computer> {
        let named = |name, shapes| Arc::new(Computer::new(Method::Search, name, shapes));
        let boards = Boards::Connect(variant.connect() as u8);
        let threats =
            self.entry("threats").filter(|entry| entry.computer.rulebook.boards == boards);
        Arc::clone(if variant.rule() == WinRule::Renju {
            self.renju_searcher
                .get_or_init(|| named(Computer::SEARCH, shapes::renju_rulebook().into()))
        } else {
            self.searchers[variant.connect()].get_or_init(|| match threats {
                Some(threats) => named(threats.name(), Arc::clone(&threats.computer.rulebook)),
                None => named(Computer::SEARCH, shapes::rulebook(variant.connect()).into()),
            })
        })
    }

    /// The first call reads them.
    pub fn puzzles(&self) -> &PuzzleCatalogue {
        self.puzzles.get_or_init(|| PuzzleCatalogue::new(|variant| self.searcher(variant)))
    }
}

impl RosterEntry {
    fn new(name: &str, file: Option<&'static str>, rulebook: Arc<Rulebook>) -> Arc<Self> {
        Arc::new(Self {
            computer: Arc::new(Computer::new(Method::Rules, name, rulebook)),
            file,
            report: OnceLock::new(),
        })
    }

    pub fn name(&self) -> &str {
        self.computer.name()
    }

    pub fn about(&self) -> &str {
        self.computer.rulebook.about.as_deref().unwrap_or("One of this server's own rulebooks.")
    }

    /// The first call makes the proof.
    pub fn report(&self) -> &Report {
        self.report.get_or_init(|| Report::new(self.name().to_owned(), &self.computer.rulebook))
    }

    fn plays(&self, variant: Variant) -> bool {
        self.computer.rulebook.boards.include(variant)
    }
}

/// In order of name, without folders, or what editors and file managers leave behind.
fn rulebook_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_litter = name.starts_with(['.', '~'])
            || name.ends_with('~')
            || ["thumbs.db", "desktop.ini"].contains(&&*name);
        let is_notes = name.starts_with("readme") || name.ends_with(".md");
        if !is_litter && !is_notes && entry.path().is_file() {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

pub fn read_rulebook(path: &Path) -> Result<Rulebook, String> {
    let bytes = fs::File::open(path).and_then(import::load).map_err(|error| error.to_string())?;
    import::read(&bytes, &import::Options::default()).map_err(|unreadable| unreadable.to_string())
}
