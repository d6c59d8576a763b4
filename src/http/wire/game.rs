use board::{Cell, Mark, Square};
use engine::Level;
use game::{Player, SeatToken, Setup, Timestamp, records::RuleSource};
use serde::{Deserialize, Serialize};
use utoipa::{
    ToSchema,
    openapi::{ArrayBuilder, Ref, schema::AnyOfBuilder},
};
use uuid::Uuid;

use super::{
    board_rows,
    coach::PuzzleProgressBody,
    online::{CanOfferBody, ClockBody, NamesBody, OfferBody},
    player::{RatingChangeBody, RegisteredBody},
    record::{ReadAsBody, RecordBody},
    reply::ReplyBody,
    status::{EndedBy, StatusName},
    variant::{ForbiddenBody, OpeningBody, VariantBody},
};
use crate::service::StoredGame;

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameBody<'a> {
    /// The key to the game.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    variant: VariantBody,
    /// A rulebook's name or id, `search` or `human`.
    #[schema(examples("classic"))]
    opponent: &'a str,
    /// How well `search` plays, from 1 to 8. Null is full strength.
    #[schema(required)]
    level: Option<u8>,
    players: Players,
    names: NamesBody<'a>,
    registered: RegisteredBody,
    /// The one player who may take the free seat, until they have.
    #[schema(required)]
    challenge: Option<&'a str>,
    rated: bool,
    /// Null until a rated game has ended and counted.
    #[schema(required)]
    rating_change: Option<RatingChangeBody>,
    /// Settles ties among a rulebook's moves.
    #[schema(format = Int64)]
    seed: u32,
    /// The most that `search` may think about one move.
    #[schema(examples(200))]
    think_ms: u16,
    /// Starts at 0, and rises by one with each change. A move and its reply are one.
    #[schema(examples(2))]
    pub version: u32,
    status: StatusName,
    /// Null unless the game is being played.
    #[schema(required)]
    turn: Option<Mark>,
    #[schema(required)]
    winner: Option<Mark>,
    /// What ended the game, once it has.
    #[schema(required)]
    ended_by: Option<EndedBy>,
    /// Every cell of every winning line, ascending.
    #[schema(examples(json!([])))]
    winning_cells: Vec<Cell>,
    /// The rows from the top, in `X`, `O` and `_`.
    #[schema(examples(json!(["XXO", "_O_", "___"])))]
    board: Vec<String>,
    /// The position before the first move, unless that is the empty board with X to move.
    #[schema(required)]
    setup: Option<SetupBody>,
    /// Every move so far, by turns.
    #[schema(examples(json!([1, 5, 2, 3])))]
    moves: Vec<Cell>,
    #[schema(examples(json!([4, 6, 7, 8, 9])))]
    legal_moves: Vec<Cell>,
    /// Under Renju, while X is to move.
    forbidden: Vec<ForbiddenBody>,
    can_undo: bool,
    /// Whether resigning now would make the game `aborted`, with no winner.
    can_abort: bool,
    can_offer: CanOfferBody,
    #[schema(required)]
    opening: Option<OpeningBody>,
    #[schema(required)]
    puzzle: Option<PuzzleProgressBody>,
    /// Null unless the game was opened from a record.
    #[schema(required)]
    record: Option<RecordBody<'a>>,
    #[schema(required)]
    clock: Option<ClockBody>,
    /// The offer that awaits an answer.
    #[schema(required)]
    offer: Option<OfferBody>,
    /// The id of the rematch, once both sides have agreed to one.
    #[schema(required, value_type = Option<String>, format = "uuid")]
    next_game: Option<Uuid>,
    /// Null if an earlier release, which did not record it, began the game.
    #[schema(required)]
    created_at: Option<Timestamp>,
    /// Null until the game has ended, or if an earlier release ended it.
    #[schema(required)]
    ended_at: Option<Timestamp>,
    /// When the game is forgotten, unless it changes first. The year 9999 for one that a player keeps.
    expires_at: Timestamp,
    /// The last move, if the computer chose it.
    #[schema(required)]
    reply: Option<ReplyBody<'a>>,
    /// Only in the answer that creates or joins a game with seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    tokens: Option<TokensBody<'a>>,
    /// Only when the game is read or watched with a player's token: that player's mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    you: Option<Mark>,
    /// Only in the answer to an import.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    read_as: Option<ReadAsBody>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct Players {
    x: PlayerName,
    o: PlayerName,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Player)]
pub enum PlayerName {
    Human,
    Computer,
}

/// Each side's stones, ascending, and who moves first from them.
#[derive(Serialize, ToSchema)]
#[schema(as = Setup)]
struct SetupBody {
    #[serde(rename = "X")]
    x: Vec<Cell>,
    #[serde(rename = "O")]
    o: Vec<Cell>,
    turn: Mark,
}

/// For each person, the secret to send as `Authorization: Bearer <token>`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schema(as = Tokens)]
struct TokensBody<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    x: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    o: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Moves)]
pub struct MovesBody<'a> {
    #[schema(schema_with = move_list, required)]
    moves: Vec<MoveBody<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum MoveBody<'a> {
    Chosen(Box<ReplyBody<'a>>),
    Given(PlainMove),
}

/// A move that a person made, or that the game was resumed with.
#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct PlainMove {
    cell: Cell,
    square: Square,
    mark: Mark,
}

/// A derived schema would say `oneOf`, which a reply fails by being a move as well.
fn move_list() -> ArrayBuilder {
    let either = AnyOfBuilder::new()
        .item(Ref::from_schema_name("Reply"))
        .item(Ref::from_schema_name("Move"));
    ArrayBuilder::new()
        .items(either)
        .description(Some("A whole reply where the computer chose the move."))
}

impl<'a> GameBody<'a> {
    pub fn new(
        StoredGame { id, game, settings, created_at, ended_at, expires_at, rating_change, .. }: &'a StoredGame,
    ) -> Self {
        let (variant, position, status) = (game.variant(), game.position(), game.status());
        let [x, o] = game.seats().players.map(|player| match player {
            Player::Human => PlayerName::Human,
            Player::Computer => PlayerName::Computer,
        });
        let legal_moves = status.turn().map(|_| position.legal_moves()).unwrap_or_default();
        Self {
            id: *id,
            variant: variant.into(),
            opponent: settings.opponent_name(),
            level: settings.level.map(Level::get),
            players: Players { x, o },
            names: NamesBody::of(game),
            registered: RegisteredBody::of(game),
            challenge: game.seats().challenged.as_ref().map(|it| it.name.as_str()),
            rated: game.is_rated(),
            rating_change: rating_change.map(RatingChangeBody::from),
            seed: settings.seed,
            think_ms: settings.think_ms,
            version: game.version(),
            status: status.into(),
            turn: status.turn(),
            winner: status.winner(),
            ended_by: EndedBy::of(status),
            winning_cells: position.winning_cells().cells(variant).collect(),
            board: board_rows(position.board()),
            setup: game.setup().map(SetupBody::from),
            moves: game.history().cells().collect(),
            legal_moves: legal_moves.cells(variant).collect(),
            forbidden: status.turn().map(|_| ForbiddenBody::all(position)).unwrap_or_default(),
            can_undo: game.can_undo(),
            can_abort: game.can_abort(),
            can_offer: CanOfferBody::of(game),
            opening: OpeningBody::of(game, settings),
            puzzle: settings.puzzle(game).map(PuzzleProgressBody::from),
            record: RecordBody::of(game),
            clock: ClockBody::of(game),
            offer: game.offers().open.map(OfferBody::from),
            next_game: game.offers().next_game,
            created_at: *created_at,
            ended_at: *ended_at,
            expires_at: *expires_at,
            reply: settings.last_reply(game).map(ReplyBody::from),
            tokens: None,
            you: None,
            read_as: None,
        }
    }

    /// `tokens` are by mark.
    pub fn with_tokens(self, tokens: [Option<&'a SeatToken>; 2]) -> Self {
        let [x, o] = tokens.map(|token| token.map(SeatToken::as_str));
        Self { tokens: x.or(o).map(|_| TokensBody { x, o }), ..self }
    }

    pub fn read_as(self, rule: Option<RuleSource>) -> Self {
        Self { read_as: rule.map(|variant| ReadAsBody { variant }), ..self }
    }

    pub fn seen_by(self, you: Option<Mark>) -> Self {
        Self { you, ..self }
    }
}

impl From<&Setup> for SetupBody {
    fn from(setup: &Setup) -> Self {
        let [x, o] = Mark::BOTH.map(|mark| setup.stones(mark).collect());
        Self { x, o, turn: setup.turn() }
    }
}

impl<'a> MovesBody<'a> {
    pub fn new(StoredGame { game, settings, .. }: &'a StoredGame) -> Self {
        let told = |(ply, cell): (usize, Cell)| match settings.explain(game, ply) {
            Some(explanation) => MoveBody::Chosen(Box::new(explanation.into())),
            None => MoveBody::Given(PlainMove {
                cell,
                square: cell.square(game.variant()),
                mark: game.mark_at(ply),
            }),
        };
        Self { moves: game.history().cells().enumerate().map(told).collect() }
    }
}
