use std::sync::Arc;

use board::{Cell, Mark, Variant, WinRule};
use engine::Level;
use game::{
    ActionKind, Cause, Ending, Game, GameState, History, Move, Opening, Percent, Player, Receipt,
    SearchSummary, Swap2, Timestamp,
};
use pattern::{Rulebook, format::RulebookId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{from_json, online::OnlineDocument, to_json};
use crate::{
    opponent::{Computer, Method, Opponent, PuzzleGoal},
    store::{StoreError, Stored},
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
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<EndingDocument>,
    #[serde(skip_serializing_if = "Option::is_none")]
    online: Option<OnlineDocument>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<OpeningDocument>,
    /// Only where `variant` cannot say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<WinRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ComputerDocument {
    searches: bool,
    rulebook: Box<str>,
    rulebook_id: String,
    /// Format 2 adds this: the puzzle's id, the length of its win, and the moves before its start.
    #[serde(skip_serializing_if = "Option::is_none")]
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
    Resigned { by: Mark },
    Timeout { loser: Mark },
    Aborted,
    DrawAgreed,
}

impl GameDocument {
    pub fn write(Stored { game, opponent, expires_at, .. }: &Stored) -> String {
        let GameState { variant, players: _, history, opening, version, ending, receipt, online } =
            game.state();
        let Opponent { computer, seed, think_ms, level } = opponent;
        let (resigned, ending) = match *ending {
            Some(Ending::Resigned { by }) => (Some(by), None),
            other => (None, other.map(EndingDocument)),
        };
        let mut document = Self {
            format: 1,
            variant: (
                variant.width(),
                variant.height(),
                variant.connect(),
                variant.rule() == WinRule::Exact,
            ),
            computer: computer.as_deref().map(ComputerDocument::of),
            human: game.lone_human().unwrap_or(Mark::X),
            seed: *seed,
            think_ms: *think_ms,
            version: *version,
            moves: history
                .iter()
                .map(|played| (played.cell.number(), CauseDocument::of(played.cause)))
                .collect(),
            resigned,
            receipt: receipt.map(|Receipt { by, kind }| (by, ActionDocument(kind))),
            keys: online.as_ref().map(|online| {
                online.seats.each_ref().map(|seat| seat.as_ref().map(|seat| seat.token_hash.0))
            }),
            expires_at_ms: expires_at.0,
            ending,
            online: online.as_deref().and_then(OnlineDocument::of),
            opening: (*opening != Opening::Free).then_some(OpeningDocument(*opening)),
            rule: Some(variant.rule()).filter(|&rule| rule == WinRule::Renju),
            level: level.map(Level::get),
        };
        if document.needs_format_2() {
            document.format = 2;
        }
        to_json(&document)
    }

    pub fn read(json: &str) -> Result<Self, StoreError> {
        from_json(json)
    }

    pub fn variant(&self) -> Result<Variant, StoreError> {
        let (width, height, connect, exact) = self.variant;
        Variant::new(width, height, connect, self.rule.unwrap_or(WinRule::exact_if(exact)))
            .map_err(StoreError::unreadable)
    }

    /// The computer's name as an opponent, and the id of its rulebook.
    pub fn computer(&self) -> Result<Option<(&str, RulebookId)>, StoreError> {
        let Some(computer) = &self.computer else { return Ok(None) };
        let name = if computer.searches { Computer::SEARCH } else { &computer.rulebook };
        let id = computer.rulebook_id.parse();
        Ok(Some((name, id.map_err(|()| StoreError::unreadable("a rulebook's id is malformed"))?)))
    }

    /// `rulebook` is the one that [`Self::computer`] names.
    pub fn open(
        self,
        id: Uuid,
        rulebook: Option<(RulebookId, Arc<Rulebook>)>,
    ) -> Result<Stored, StoreError> {
        let variant = self.variant()?;
        let computer = self.computer.zip(rulebook);
        let computer =
            computer.map(|(computer, (id, rulebook))| computer.open(id, rulebook)).transpose()?;
        let level = |number| {
            Level::new(number).ok_or_else(|| StoreError::unreadable("there is no such level"))
        };
        let level = self.level.map(level).transpose()?;
        let player = |mark| {
            if computer.is_some() && mark != self.human { Player::Computer } else { Player::Human }
        };
        let mut history = History::default();
        for (number, cause) in self.moves {
            history.push(Move { cell: cell(number, variant)?, cause: cause.open(variant)? });
        }
        let online = self.keys.map(|keys| self.online.unwrap_or_default().open(keys));
        let resignation = self.resigned.map(|by| Ending::Resigned { by });
        let state = GameState {
            variant,
            players: Mark::BOTH.map(player),
            history,
            opening: self.opening.map_or(Opening::Free, |OpeningDocument(opening)| opening),
            version: self.version,
            ending: resignation.or(self.ending.map(|EndingDocument(ending)| ending)),
            receipt: self.receipt.map(|(by, ActionDocument(kind))| Receipt { by, kind }),
            online: online.transpose()?.map(Box::new),
        };
        Ok(Stored {
            id,
            game: Game::open(state).map_err(StoreError::unreadable)?,
            opponent: Opponent { computer, seed: self.seed, think_ms: self.think_ms, level },
            expires_at: Timestamp(self.expires_at_ms),
            document: None,
        })
    }

    fn needs_format_2(&self) -> bool {
        let is_old =
            |kind| matches!(kind, ActionKind::Move | ActionKind::Undo | ActionKind::Resign);
        self.receipt.is_some_and(|(_, ActionDocument(kind))| !is_old(kind))
            || self.ending.is_some()
            || self.online.is_some()
            || self.opening.is_some()
            || self.rule.is_some()
            || self.level.is_some()
    }
}

impl ComputerDocument {
    fn of(computer: &Computer) -> Self {
        Self {
            searches: computer.method != Method::Rules,
            rulebook: computer.rulebook_name.clone(),
            rulebook_id: computer.rulebook_id().to_string(),
            puzzle: computer.puzzle().map(|goal| (goal.id.to_string(), goal.win_in, goal.start)),
        }
    }

    fn open(self, id: RulebookId, rulebook: Arc<Rulebook>) -> Result<Arc<Computer>, StoreError> {
        let method = match self.puzzle {
            Some((id, win_in, start)) => {
                let id = id.parse().map_err(StoreError::unreadable)?;
                Method::Puzzle(PuzzleGoal { id, win_in, start })
            }
            None if self.searches => Method::Search,
            None => Method::Rules,
        };
        Ok(Arc::new(Computer::new(method, &self.rulebook, rulebook).with_id(id)))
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

fn cell(number: u16, variant: Variant) -> Result<Cell, StoreError> {
    Cell::from_number(number.into(), variant).map_err(StoreError::unreadable)
}
