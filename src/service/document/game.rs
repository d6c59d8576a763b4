use std::sync::Arc;

use board::{Cell, Mark, Variant, WinRule};
use bytes::Bytes;
use engine::Level;
use game::{
    ActionKind, Cause, Ending, Game, GameState, Move, Opening, Percent, Player, Receipt,
    SearchSummary, Swap2, Timestamp, Versions,
};
use pattern::{Rulebook, format::RulebookId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Encoding, FORMAT, origin::OriginDocument, people::PeopleDocument};
use crate::{
    opponent::{Computer, ComputerSettings, Method, PuzzleGoal},
    service::{Error, Result, StoredGame},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameDocument {
    format: u32,
    /// Width, height, connect and exact.
    variant: (usize, usize, usize, bool),
    computer: Option<ComputerDocument>,
    /// The person's mark, in a game against the computer.
    human: Mark,
    seed: u32,
    think_ms: u16,
    version: u32,
    moves: Vec<(u16, CauseDocument)>,
    resigned: Option<Mark>,
    receipt: Option<(Mark, ActionDocument)>,
    /// The hashes of the tokens, by mark.
    keys: Option<[Option<[u8; 32]>; 2]>,
    expires_at_ms: u64,

    // Format 2 adds these.
    ending: Option<EndingDocument>,
    online: Option<Box<PeopleDocument>>,
    opening: Option<OpeningDocument>,
    /// Only where `variant` cannot say it.
    rule: Option<WinRule>,
    level: Option<u8>,

    // Format 3 adds these.
    created_at_ms: Option<u64>,
    ended_at_ms: Option<u64>,
    origin: Option<Box<OriginDocument>>,
}

/// The rulebook that a game needs.
pub struct WantedRulebook<'a> {
    /// The computer's name as an opponent.
    pub opponent: &'a str,
    pub variant: Variant,
    pub id: RulebookId,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ComputerDocument {
    searches: bool,
    rulebook: Box<str>,
    rulebook_id: Uuid,
    /// Format 2 adds this: the puzzle's id, the length of its win, and the moves before its start.
    puzzle: Option<(String, u8, u8)>,
}

#[derive(Serialize, Deserialize)]
struct OpeningDocument(#[serde(with = "OpeningName")] Opening);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Opening", rename_all = "snake_case")]
enum OpeningName {
    Free,
    Fixed(u8),
    Swap2(#[serde(with = "Swap2Name")] Swap2),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Swap2", rename_all = "snake_case")]
enum Swap2Name {
    Three,
    Five,
    ChosenAtThree(Option<Percent>),
    ChosenAtFive(Option<Percent>),
}

/// Rules count from 0, and cells from 1.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum CauseDocument {
    Given,
    Rule(u16),
    Fallback,
    Search { shape: Option<u16>, depth: u32, nodes: u64, forced_win: bool, line: Vec<u16> },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct ActionDocument(#[serde(with = "ActionName")] ActionKind);

#[derive(Serialize, Deserialize)]
#[serde(remote = "ActionKind", rename_all = "snake_case")]
enum ActionName {
    Move,
    Undo,
    Resign,
    // Format 2 adds these.
    OfferDraw,
    OfferTakeback,
    OfferRematch,
    CloseOffer,
    ChooseX,
    ChooseO,
    ChoosePlace,
}

#[derive(Serialize, Deserialize)]
struct EndingDocument(#[serde(with = "EndingName")] Ending);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ending", rename_all = "snake_case", deny_unknown_fields)]
enum EndingName {
    Resigned {
        by: Mark,
    },
    Timeout {
        loser: Mark,
    },
    #[serde(rename = "aborted")]
    NoFirstMove,
    DrawAgreed,
    // Format 3 adds these.
    DrawOnTime {
        late: Mark,
    },
    CalledOff {
        by: Mark,
    },
    Foul,
    Declined,
    AsRecorded {
        winner: Option<Mark>,
    },
}

impl GameDocument {
    pub fn write(stored: &StoredGame, encoding: Encoding) -> Bytes {
        let state @ GameState { variant, seats, versions, .. } = stored.game.state();
        let ComputerSettings { opponent, seed, think_ms, level } = &stored.settings;
        let (resigned, ending) = match state.ending {
            Some(Ending::Resigned { by }) => (Some(by), None),
            other => (None, other.map(EndingDocument)),
        };
        let keys = seats.taken.each_ref().map(|seat| seat.as_ref().map(|seat| seat.token_hash.0));
        let keys = (keys != [None; 2] || seats.have_swapped).then_some(keys);
        let played = |Move { cell, cause }: &Move| (cell.number(), CauseDocument::of(cause));
        encoding.encode(&Self {
            format: FORMAT,
            variant: (
                variant.width(),
                variant.height(),
                variant.connect(),
                variant.rule() == WinRule::Exact,
            ),
            computer: opponent.as_deref().map(ComputerDocument::of),
            human: seats.lone_human().unwrap_or(Mark::X),
            seed: *seed,
            think_ms: *think_ms,
            version: versions.current,
            moves: state.history.iter().map(played).collect(),
            resigned,
            receipt: versions.receipt.map(|Receipt { by, kind }| (by, ActionDocument(kind))),
            keys,
            expires_at_ms: stored.expires_at.0,
            ending,
            online: (keys.is_some() || state.clock.is_some())
                .then(|| PeopleDocument::of(stored).into()),
            opening: (state.opening != Opening::Free).then_some(OpeningDocument(state.opening)),
            rule: Some(variant.rule()).filter(|&rule| rule == WinRule::Renju),
            level: level.map(Level::get),
            created_at_ms: stored.created_at.map(|moment| moment.0),
            ended_at_ms: stored.ended_at.map(|moment| moment.0),
            origin: OriginDocument::of(state).map(Box::new),
        })
    }

    pub fn read(record: &[u8], encoding: Encoding) -> Result<Self> {
        encoding.decode(record)
    }

    /// `None` between two people.
    pub fn rulebook(&self) -> Result<Option<WantedRulebook<'_>>> {
        let Some(computer) = &self.computer else { return Ok(None) };
        let opponent = if computer.searches { Computer::SEARCH } else { &computer.rulebook };
        Ok(Some(WantedRulebook { opponent, variant: self.variant()?, id: computer.rulebook_id() }))
    }

    /// `rulebook` is the one that [`Self::rulebook`] asks for, and `record` is what was read.
    pub fn open(
        self,
        id: Uuid,
        rulebook: Option<Arc<Rulebook>>,
        record: Bytes,
    ) -> Result<StoredGame> {
        let variant = self.variant()?;
        let opponent = self
            .computer
            .zip(rulebook)
            .map(|(computer, rulebook)| computer.open(rulebook))
            .transpose()?;
        let level =
            |number| Level::new(number).ok_or_else(|| Error::unreadable("there is no such level"));
        let level = self.level.map(level).transpose()?;
        let player = |mark| {
            if opponent.is_some() && mark != self.human { Player::Computer } else { Player::Human }
        };
        let played = |(number, cause): (u16, CauseDocument)| {
            Ok(Move { cell: cell(number, variant)?, cause: cause.open(variant)? })
        };
        let resignation = self.resigned.map(|by| Ending::Resigned { by });
        let receipt = self.receipt.map(|(by, ActionDocument(kind))| Receipt { by, kind });
        let mut state = GameState {
            history: self.moves.into_iter().map(played).collect::<Result<_>>()?,
            opening: self.opening.map_or(Opening::Free, |OpeningDocument(opening)| opening),
            ending: resignation.or(self.ending.map(|EndingDocument(ending)| ending)),
            versions: Versions { current: self.version, receipt, ..Versions::default() },
            ..GameState::new(variant, Mark::BOTH.map(player))
        };
        if let Some(origin) = self.origin {
            origin.open(&mut state)?;
        }
        let rating_change = self.online.as_ref().and_then(|people| people.rating_change);
        let listing = match (self.keys, self.online) {
            (None, None) => None,
            (keys, people) => {
                people.unwrap_or_default().open(keys.unwrap_or_default(), &mut state)?
            }
        };
        Ok(StoredGame {
            id,
            game: Game::open(state).map_err(Error::unreadable)?,
            settings: ComputerSettings {
                opponent,
                seed: self.seed,
                think_ms: self.think_ms,
                level,
            },
            created_at: self.created_at_ms.map(Timestamp),
            ended_at: self.ended_at_ms.map(Timestamp),
            expires_at: Timestamp(self.expires_at_ms),
            rating_change,
            listing,
            record: Some(record),
        })
    }

    fn variant(&self) -> Result<Variant> {
        let (width, height, connect, exact) = self.variant;
        Variant::new(width, height, connect, self.rule.unwrap_or(WinRule::exact_if(exact)))
            .map_err(Error::unreadable)
    }
}

impl ComputerDocument {
    fn of(computer: &Computer) -> Self {
        Self {
            searches: computer.method != Method::Rules,
            rulebook: computer.rulebook_name.clone(),
            rulebook_id: Uuid::from_u128(computer.rulebook_id().into()),
            puzzle: computer.puzzle().map(|goal| (goal.id.to_string(), goal.win_in, goal.start)),
        }
    }

    fn rulebook_id(&self) -> RulebookId {
        self.rulebook_id.as_u128().into()
    }

    fn open(self, rulebook: Arc<Rulebook>) -> Result<Arc<Computer>> {
        let id = self.rulebook_id();
        let method = match self.puzzle {
            Some((id, win_in, start)) => {
                let id = id.parse().map_err(Error::unreadable)?;
                Method::Puzzle(PuzzleGoal { id, win_in, start })
            }
            None if self.searches => Method::Search,
            None => Method::Rules,
        };
        Ok(Arc::new(Computer::new(method, &self.rulebook, rulebook).with_id(id)))
    }
}

impl CauseDocument {
    fn of(cause: &Cause) -> Self {
        match *cause {
            Cause::Given => Self::Given,
            Cause::Rule(rule) => Self::Rule(rule),
            Cause::Fallback => Self::Fallback,
            Cause::Search { shape, ref summary } => {
                let SearchSummary { depth, nodes, forced_win, ref line } = **summary;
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

    fn open(self, variant: Variant) -> Result<Cause> {
        Ok(match self {
            Self::Given => Cause::Given,
            Self::Rule(rule) => Cause::Rule(rule),
            Self::Fallback => Cause::Fallback,
            Self::Search { shape, depth, nodes, forced_win, line } => {
                let line = cells(&line, variant)?.into();
                Cause::Search {
                    shape,
                    summary: Arc::new(SearchSummary { depth, nodes, forced_win, line }),
                }
            }
        })
    }
}

pub(super) fn cell(number: u16, variant: Variant) -> Result<Cell> {
    Cell::from_number(number.into(), variant).map_err(Error::unreadable)
}

pub(super) fn cells(numbers: &[u16], variant: Variant) -> Result<Vec<Cell>> {
    numbers.iter().map(|&number| cell(number, variant)).collect()
}
