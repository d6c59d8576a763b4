//! Where games are kept, for `serve` and `backup`.

use std::{fmt, fs, path::PathBuf, time::Duration};

use bytesize::ByteSize;
use clap::Args;
use etcetera::BaseStrategy;

use super::Failure;
use crate::store::{Address, Capacity, MemoryStore, Store, ValkeyStore, file::FileStore};

#[derive(Args)]
#[command(next_help_heading = "Store")]
pub struct Storage {
    #[command(flatten)]
    store: StoreFlag,
    /// How long a game lasts after its last change, such as 30m [default: 30d in a file, else 24h]
    #[arg(long, env = "TICTACTELL_GAME_TTL", value_name = "TIME", value_parser = time_span)]
    game_ttl: Option<Duration>,
    /// The most games that a file or memory holds
    #[arg(long, env = "TICTACTELL_MAX_GAMES", value_name = "N", default_value_t = 2_000_000)]
    max_games: u64,
    /// The most that games and uploads take in a file or memory
    #[arg(long, env = "TICTACTELL_MAX_STORE_BYTES", value_name = "SIZE", default_value = "1GiB")]
    max_store_bytes: ByteSize,
    /// The most that players and their games take, beside that [default: 1GiB in memory, else 16GiB]
    #[arg(long, env = "TICTACTELL_MAX_KEPT_BYTES", value_name = "SIZE")]
    max_kept_bytes: Option<ByteSize>,
}

#[derive(Args)]
pub struct StoreFlag {
    /// The path of a SQLite file, `memory`, or a redis:// or rediss:// URL for Valkey or Redis
    /// [default: tictactell/PORT.db in your data folder; with --port 0, memory]
    // A string, because clap would repeat a value that it cannot parse, password and all.
    #[arg(long, env = "TICTACTELL_STORE", hide_env_values = true)]
    store: Option<String>,
}

pub enum Place {
    Memory,
    File(PathBuf),
    Valkey(Box<Address>),
}

impl Storage {
    /// Makes the default file's folder, but never one that was typed, and so may be mistyped.
    pub fn place(&self, port: u16) -> Result<Place, Failure> {
        let place = self.store.place(port)?;
        if let (None, Place::File(file)) = (self.store.given(), &place)
            && let Some(folder) = file.parent()
        {
            fs::create_dir_all(folder).map_err(|error| cannot_keep(&place, error))?;
        }
        Ok(place)
    }

    pub fn ttl(&self, place: &Place) -> Duration {
        let days = if let Place::File(_) = place { 30 } else { 1 };
        self.game_ttl.unwrap_or(Duration::from_hours(24 * days))
    }

    pub async fn open(&self, place: &Place) -> Result<Box<dyn Store>, Failure> {
        let suited = ByteSize::gib(if let Place::Memory = place { 1 } else { 16 });
        let capacity = Capacity {
            games: self.max_games,
            bytes: self.max_store_bytes.as_u64(),
            kept_bytes: self.max_kept_bytes.unwrap_or(suited).as_u64(),
        };
        Ok(match place {
            Place::Memory => Box::new(MemoryStore::new(capacity)),
            Place::File(path) => Box::new(
                FileStore::open(path, capacity).map_err(|error| cannot_keep(place, error))?,
            ),
            Place::Valkey(address) => {
                Box::new(ValkeyStore::start(Address::clone(address), capacity).await)
            }
        })
    }
}

impl StoreFlag {
    /// `port` is the one that was asked for.
    pub fn place(&self, port: u16) -> Result<Place, Failure> {
        Ok(match self.given() {
            None if port == 0 => Place::Memory,
            None => {
                let folders = etcetera::choose_base_strategy()
                    .map_err(|error| format!("{error}; give --store"))?;
                Place::File(folders.data_dir().join("tictactell").join(format!("{port}.db")))
            }
            Some(name) if name.eq_ignore_ascii_case("memory") => Place::Memory,
            Some(url) if is_address(url) => Place::Valkey(Box::new(url.parse()?)),
            Some(path) => Place::File(path.into()),
        })
    }

    /// An empty variable is how compose files and shells say that there is none.
    fn given(&self) -> Option<&str> {
        self.store.as_deref().map(str::trim).filter(|store| !store.is_empty())
    }
}

/// As in "Games are kept …".
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => f.write_str("in memory, until the server stops"),
            Self::File(path) => write!(f, "in {}", text::one_line(&path.to_string_lossy(), 1000)),
            Self::Valkey(address) => write!(f, "in Valkey at {address}"),
        }
    }
}

/// A mistyped URL, such as `valkey:6379`, must not become a file. One letter is a Windows drive.
fn is_address(store: &str) -> bool {
    store
        .split_once(':')
        .is_some_and(|(scheme, _)| scheme.len() != 1 && !scheme.contains(['/', '\\']))
}

fn cannot_keep(place: &Place, cause: impl fmt::Display) -> String {
    format!("cannot keep games {place}: {cause}")
}

pub fn time_span(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    let span = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    (Duration::from_millis(1)..=LONGEST)
        .contains(&span)
        .then_some(span)
        .ok_or("give a time from 1ms to 99years".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_an_address_is_a_path() {
        let place = |store: &str| {
            StoreFlag { store: Some(store.into()) }.place(0).map(|place| place.to_string()).ok()
        };
        for path in ["games.db", "./a:b", "/data/a:b.db", "C:\\games.db"] {
            assert_eq!(place(path), Some(format!("in {path}")));
        }
        for mistyped in ["valkey:6379", "redis:/host", "postgres://ada:s3cret@host", ":s3cret@host"]
        {
            assert_eq!(place(mistyped), None, "{mistyped}");
        }
        assert_eq!(place(" redis://:s3cret@host "), Some("in Valkey at host:6379".into()));
        assert!(place("Memory").is_some() && place("Memory") == place(""));
    }
}
