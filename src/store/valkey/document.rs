//! The stored form of games and rulebooks.
//!
//! Every later release must read format 1, so these types stand apart from those of the game.
//! `tests/fixtures/store/` holds a frozen example.

use std::sync::Arc;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{
    board::{Cell, Mark, TicTacToeIndex, Variant},
    format::{self, RulebookId, write},
    game::{Cause, Change, Game, History, Keys, Move, Receipt, Record, SearchSummary, Settings},
    opponent::{Computer, Method},
    pattern::{Origin, Rulebook},
    store::{StoreError, Stored, Timestamp},
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct GameDocument {
    format: u32,
    /// Width, height, connect and exact.
    variant: (usize, usize, usize, bool),
    computer: Option<ComputerDocument>,
    human: Mark,
    seed: u32,
    think_ms: u16,
    version: u32,
    moves: Vec<(u16, CauseDocument)>,
    resigned: Option<Mark>,
    receipt: Option<(Mark, ChangeDocument)>,
    keys: Option<[Option<[u8; 32]>; 2]>,
    expires_at_ms: u64,
}

#[derive(Serialize, Deserialize)]
struct ComputerDocument {
    searches: bool,
    rulebook: Box<str>,
    rulebook_id: String,
}

/// Rules count from 0, and cells from 1.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum CauseDocument {
    Given,
    Rule(u16),
    Fallback,
    Search { shape: Option<u16>, depth: u32, nodes: u64, forced_win: bool, line: Vec<u16> },
}

#[derive(Serialize, Deserialize)]
struct ChangeDocument(#[serde(with = "ChangeName")] Change);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Change", rename_all = "snake_case")]
enum ChangeName {
    Move,
    Undo,
    Resign,
}

#[derive(Serialize, Deserialize)]
pub struct RulebookDocument {
    format: u32,
    /// In the strict grammar, so that changes to the tolerant reader cannot touch it.
    text: String,
    /// Where each rule stood in the file that it came from.
    lines: Vec<u32>,
    origin: Origin,
}

impl GameDocument {
    pub fn write(stored: &Stored) -> String {
        let Record { settings, history, version, resigned, receipt, keys } = stored.game.record();
        let variant = settings.variant;
        to_json(&Self {
            format: FORMAT,
            variant: (variant.width(), variant.height(), variant.connect(), variant.is_exact()),
            computer: settings.computer.as_ref().map(|computer| ComputerDocument {
                searches: computer.method == Method::Search,
                rulebook: computer.rulebook_name.clone(),
                rulebook_id: computer.rulebook_id().to_string(),
            }),
            human: settings.human,
            seed: settings.seed,
            think_ms: settings.think_ms,
            version: *version,
            moves: history
                .iter()
                .map(|played| (played.cell.number(), CauseDocument::of(played.cause)))
                .collect(),
            resigned: *resigned,
            receipt: receipt.map(|Receipt { by, change }| (by, ChangeDocument(change))),
            keys: keys.as_ref().map(|keys| keys.0),
            expires_at_ms: stored.expires_at.0,
        })
    }

    pub fn read(json: &str) -> Result<Self, StoreError> {
        from_json(json, |document: &Self| document.format)
    }

    pub fn rulebook_id(&self) -> Result<Option<RulebookId>, StoreError> {
        let id = self.computer.as_ref().map(|computer| computer.rulebook_id.parse());
        id.transpose().map_err(|()| StoreError::unreadable("the rulebook's id is malformed"))
    }

    /// `rulebook` is the one that [`Self::rulebook_id`] names.
    pub fn open(
        self,
        id: Uuid,
        rulebook: Option<(RulebookId, Arc<Rulebook>)>,
    ) -> Result<Stored, StoreError> {
        let (width, height, connect, exact) = self.variant;
        let variant =
            Variant::new(width, height, connect, exact).map_err(StoreError::unreadable)?;
        let computer = self.computer.zip(rulebook).map(|(computer, (id, rulebook))| {
            let method = if computer.searches { Method::Search } else { Method::Rules };
            Arc::new(Computer::new(method, &computer.rulebook, rulebook).with_id(id))
        });
        let mut history = History::default();
        for (number, cause) in self.moves {
            history.push(Move { cell: cell(number, variant)?, cause: cause.open(variant)? });
        }
        let record = Record {
            settings: Settings {
                variant,
                computer,
                human: self.human,
                seed: self.seed,
                think_ms: self.think_ms,
            },
            history,
            version: self.version,
            resigned: self.resigned,
            receipt: self.receipt.map(|(by, ChangeDocument(change))| Receipt { by, change }),
            keys: self.keys.map(|keys| Box::new(Keys(keys))),
        };
        let game = Game::open(record).map_err(StoreError::unreadable)?;
        Ok(Stored { id, game, expires_at: Timestamp(self.expires_at_ms) })
    }
}

impl CauseDocument {
    fn of(cause: Cause) -> Self {
        match cause {
            Cause::Given => Self::Given,
            Cause::Rule(rule) => Self::Rule(rule),
            Cause::Fallback => Self::Fallback,
            Cause::Search { shape, summary } => {
                let SearchSummary { depth, nodes, forced_win, ref line } = *summary;
                Self::Search {
                    shape,
                    depth,
                    nodes,
                    forced_win,
                    line: line.iter().map(|cell| cell.number()).collect(),
                }
            }
        }
    }

    fn open(self, variant: Variant) -> Result<Cause, StoreError> {
        Ok(match self {
            Self::Given => Cause::Given,
            Self::Rule(rule) => Cause::Rule(rule),
            Self::Fallback => Cause::Fallback,
            Self::Search { shape, depth, nodes, forced_win, line } => {
                let line = line
                    .into_iter()
                    .map(|number| cell(number, variant))
                    .collect::<Result<_, _>>()?;
                Cause::Search {
                    shape,
                    summary: Arc::new(SearchSummary { depth, nodes, forced_win, line }),
                }
            }
        })
    }
}

impl RulebookDocument {
    pub fn write(rulebook: &Rulebook) -> String {
        let lines = rulebook.rules().iter().map(|rule| rule.line).collect();
        to_json(&Self {
            format: FORMAT,
            text: write::text(rulebook),
            lines,
            origin: rulebook.origin.clone(),
        })
    }

    /// The rulebook comes back compiled.
    pub fn read(json: &str) -> Result<Rulebook, StoreError> {
        let document = from_json(json, |document: &Self| document.format)?;
        let written = format::strict(&document.text).map_err(StoreError::unreadable)?;
        let mut rules = written.rules().to_vec();
        rules.iter_mut().zip(document.lines).for_each(|(rule, line)| rule.line = line);
        let mut rulebook = written.with_rules(rules);
        rulebook.origin = document.origin;
        rulebook.verdict(TicTacToeIndex::START);
        Ok(rulebook)
    }
}

fn cell(number: u16, variant: Variant) -> Result<Cell, StoreError> {
    Cell::from_number(number.into(), variant).map_err(StoreError::unreadable)
}

fn to_json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("a document has only strings for keys")
}

fn from_json<T: DeserializeOwned>(json: &str, format: impl Fn(&T) -> u32) -> Result<T, StoreError> {
    let document = serde_json::from_str(json).map_err(StoreError::unreadable)?;
    match format(&document) {
        FORMAT => Ok(document),
        later => Err(StoreError::unreadable(format_args!("format {later} needs a later release"))),
    }
}
