use std::collections::BTreeMap;

use board::Mark;
use engine::Level;
use game::{Game, Identity, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    online::{NamesBody, TimeControlBody},
    status::{EndedBy, StatusName},
    variant::VariantBody,
};
use crate::service::{Cursor, PlayerToken, Profile, Rating, StoredGame};

#[derive(Serialize, ToSchema)]
#[schema(as = Registration)]
pub struct RegistrationBody<'a> {
    #[schema(examples("Ada"))]
    name: &'a str,
    bot: bool,
    /// To send as `Authorization: Bearer <token>`. It is shown only now.
    token: &'a str,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Profile)]
pub struct ProfileBody<'a> {
    #[schema(examples("Ada"))]
    name: &'a str,
    bot: bool,
    created_at: Timestamp,
    /// By variant, for those that they have played rated.
    ratings: BTreeMap<&'a str, RatingBody>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
struct RatingBody {
    /// Glicko-2, from 1500.
    rating: i32,
    /// How unsure that is, from 350.
    deviation: u32,
    games: u64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Profiles)]
pub struct ProfilesBody<'a> {
    players: Vec<ProfileBody<'a>>,
}

/// Whether each name is a registered player's, and not a guest's or a record's.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schema(as = Registered)]
pub struct RegisteredBody {
    x: bool,
    o: bool,
}

/// The points that each side gained. A level's rating is fixed.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schema(as = RatingChange)]
pub struct RatingChangeBody {
    x: i32,
    o: i32,
}

#[derive(Serialize, ToSchema)]
#[schema(as = PlayerGames)]
pub struct PlayerGamesBody<'a> {
    games: Vec<GameSummary<'a>>,
    /// To pass as `after`, or null on the last page.
    #[schema(required)]
    next: Option<String>,
}

/// Its fields are those of a game.
#[derive(Serialize, ToSchema)]
struct GameSummary<'a> {
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    version: u32,
    variant: VariantBody,
    opponent: &'a str,
    #[schema(required)]
    level: Option<u8>,
    names: NamesBody<'a>,
    registered: RegisteredBody,
    #[schema(required)]
    challenge: Option<&'a str>,
    /// The mark of the player whose list this is.
    #[schema(required)]
    mark: Option<Mark>,
    status: StatusName,
    #[schema(required)]
    turn: Option<Mark>,
    /// Who must act, which during Swap2 need not be `turn`.
    #[schema(required)]
    actor: Option<Mark>,
    #[schema(required)]
    winner: Option<Mark>,
    #[schema(required)]
    ended_by: Option<EndedBy>,
    /// How many moves have been made.
    plies: usize,
    #[schema(required)]
    clock: Option<TimeControlBody>,
    rated: bool,
    #[schema(required)]
    rating_change: Option<RatingChangeBody>,
    #[schema(required)]
    created_at: Option<Timestamp>,
    #[schema(required)]
    ended_at: Option<Timestamp>,
}

impl<'a> RegistrationBody<'a> {
    pub fn new(player: &'a Profile, token: &'a PlayerToken) -> Self {
        Self { name: player.name.as_str(), bot: player.is_bot, token: token.as_str() }
    }
}

impl<'a> From<&'a Profile> for ProfileBody<'a> {
    fn from(player: &'a Profile) -> Self {
        let body = |(variant, rating): (&'a String, &Rating)| {
            let deviation = rating.glicko.deviation.round() as u32;
            (
                variant.as_str(),
                RatingBody { rating: rating.points(), deviation, games: rating.games },
            )
        };
        Self {
            name: player.name.as_str(),
            bot: player.is_bot,
            created_at: player.created_at,
            ratings: player.ratings.iter().map(body).collect(),
        }
    }
}

impl<'a> ProfilesBody<'a> {
    pub fn new(players: &'a [Profile]) -> Self {
        Self { players: players.iter().map(ProfileBody::from).collect() }
    }
}

impl RegisteredBody {
    pub fn of(game: &Game) -> Self {
        let [x, o] = Mark::BOTH.map(|mark| game.seats().player(mark).is_some());
        Self { x, o }
    }
}

impl From<[i32; 2]> for RatingChangeBody {
    fn from([x, o]: [i32; 2]) -> Self {
        Self { x, o }
    }
}

impl<'a> PlayerGamesBody<'a> {
    pub fn new(player: &Profile, games: &'a [StoredGame], next: Option<Cursor>) -> Self {
        let summary = |stored @ StoredGame { game, settings, .. }: &'a StoredGame| GameSummary {
            id: stored.id,
            version: game.version(),
            variant: game.variant().into(),
            opponent: settings.opponent_name(),
            level: settings.level.map(Level::get),
            names: NamesBody::of(game),
            registered: RegisteredBody::of(game),
            challenge: game.seats().challenged.as_ref().map(|it| it.name.as_str()),
            mark: game.seats().place_of(Identity::of_player(player.id)),
            status: game.status().into(),
            turn: game.status().turn(),
            actor: game.actor(),
            winner: game.status().winner(),
            ended_by: EndedBy::of(game.status()),
            plies: game.history().len(),
            clock: game.clock().map(|clock| clock.control.into()),
            rated: game.is_rated(),
            rating_change: stored.rating_change.map(RatingChangeBody::from),
            created_at: stored.created_at,
            ended_at: stored.ended_at,
        };
        Self {
            games: games.iter().map(summary).collect(),
            next: next.map(|Cursor(at)| at.to_string()),
        }
    }
}
