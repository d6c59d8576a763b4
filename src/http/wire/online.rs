use std::time::Duration;

use board::Mark;
use game::{ClockReading, Game, Name, Offer, OfferKind, TimeControl};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    player::RegisteredBody,
    variant::{OpeningRule, VariantBody},
};
use crate::service::{self, StoredGame};

/// What each person calls themselves or what a record calls them, or null.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schema(as = Names)]
pub struct NamesBody<'a> {
    #[schema(required)]
    x: Option<&'a str>,
    #[schema(required)]
    o: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = TimeControl)]
pub struct TimeControlBody {
    /// Each side's time, from 100 ms to 24 hours.
    #[schema(examples(300_000))]
    initial_ms: u64,
    /// What a move adds, up to an hour.
    #[schema(examples(3000))]
    increment_ms: u64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockBody {
    #[serde(flatten)]
    control: TimeControlBody,
    /// The milliseconds that X had left as the answer was made.
    #[serde(rename = "X")]
    x: u64,
    /// The milliseconds that O had left as the answer was made.
    #[serde(rename = "O")]
    o: u64,
    /// Whose time is running. The clocks start once each side has moved.
    #[schema(required)]
    running: Option<Mark>,
    /// Until then, the milliseconds left for the side to move before the game is aborted.
    #[schema(required)]
    first_move_ms: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Offer)]
pub struct OfferBody {
    kind: OfferName,
    by: Mark,
}

/// What each side may offer now.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schema(as = CanOffer)]
pub struct CanOfferBody {
    x: Vec<OfferName>,
    o: Vec<OfferName>,
}

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = OfferKind)]
pub enum OfferName {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Lobby)]
pub struct LobbyBody<'a> {
    /// Each client's newest, then each one's second, and so on.
    games: Vec<ListedGame<'a>>,
}

#[derive(Serialize, ToSchema)]
struct ListedGame<'a> {
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    variant: VariantBody,
    #[schema(required)]
    opening: Option<OpeningRule>,
    #[schema(required)]
    clock: Option<ClockBody>,
    names: NamesBody<'a>,
    registered: RegisteredBody,
    /// Only a player can join a rated game.
    rated: bool,
    /// The mark that whoever joins will play.
    #[schema(required)]
    free_seat: Option<Mark>,
}

impl<'a> NamesBody<'a> {
    pub fn of(game: &'a Game) -> Self {
        let [x, o] = Mark::BOTH.map(|mark| game.name(mark).map(Name::as_str));
        Self { x, o }
    }
}

impl ClockBody {
    pub fn of(game: &Game) -> Option<Self> {
        let ClockReading { control, left, running, first_move_left } =
            game.read_clock(service::now())?;
        let ([x, o], first_move_ms) = (left.map(millis), first_move_left.map(millis));
        Some(Self { control: control.into(), x, o, running, first_move_ms })
    }
}

impl CanOfferBody {
    pub fn of(game: &Game) -> Self {
        let [x, o] = Mark::BOTH.map(|by| {
            let kinds = OfferKind::ALL.into_iter();
            kinds.filter(|&kind| game.can_offer(Offer { kind, by })).map(OfferName::from).collect()
        });
        Self { x, o }
    }
}

impl<'a> LobbyBody<'a> {
    pub fn new(games: &'a [StoredGame]) -> Self {
        let listed = |StoredGame { id, game, .. }: &'a StoredGame| ListedGame {
            id: *id,
            variant: game.variant().into(),
            opening: OpeningRule::of(game),
            clock: ClockBody::of(game),
            names: NamesBody::of(game),
            registered: RegisteredBody::of(game),
            rated: game.is_rated(),
            free_seat: game.seats().free(),
        };
        Self { games: games.iter().map(listed).collect() }
    }
}

impl From<TimeControl> for TimeControlBody {
    fn from(control: TimeControl) -> Self {
        Self { initial_ms: millis(control.initial()), increment_ms: millis(control.increment()) }
    }
}

impl From<Offer> for OfferBody {
    fn from(Offer { kind, by }: Offer) -> Self {
        Self { kind: kind.into(), by }
    }
}

impl From<OfferKind> for OfferName {
    fn from(kind: OfferKind) -> Self {
        match kind {
            OfferKind::Draw => Self::Draw,
            OfferKind::Takeback => Self::Takeback,
            OfferKind::Rematch => Self::Rematch,
        }
    }
}

impl From<OfferName> for OfferKind {
    fn from(name: OfferName) -> Self {
        match name {
            OfferName::Draw => Self::Draw,
            OfferName::Takeback => Self::Takeback,
            OfferName::Rematch => Self::Rematch,
        }
    }
}

fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
