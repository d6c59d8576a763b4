use serde::Serialize;
use utoipa::{
    ToSchema,
    openapi::{ArrayBuilder, Ref, schema::AnyOfBuilder},
};
use uuid::Uuid;

use super::{Cells, Rows, as_list, listed, reply::ReplyBody};
use crate::{
    board::{Cell, Mark, Square, Status, Variant},
    game::{Game, Standing, Tokens},
    store::{Stored, Timestamp},
};

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameBody<'a> {
    /// The key to the game. No route lists games.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    variant: VariantBody,
    /// A rulebook's name or id, `search` or `human`.
    #[schema(examples("classic"))]
    opponent: &'a str,
    players: Players,
    /// Settles ties among a rulebook's moves.
    #[schema(format = Int64)]
    seed: u32,
    /// The most that `search` may think about one move.
    #[schema(examples(200))]
    think_ms: u16,
    /// Starts at 0, and rises by one with each move and its reply, undo or resignation.
    #[schema(examples(2))]
    version: u32,
    status: StatusName,
    /// Null once the game is over.
    #[schema(required)]
    turn: Option<Mark>,
    #[schema(required)]
    winner: Option<Mark>,
    /// Every cell of every winning line, ascending.
    #[serde(serialize_with = "as_list")]
    #[schema(value_type = Vec<Cell>, examples(json!([])))]
    winning_cells: Cells,
    /// The rows from the top, in `X`, `O` and `_`.
    #[schema(value_type = Vec<String>, examples(json!(["XXO", "_O_", "___"])))]
    board: Rows,
    /// Every move so far, X's first.
    #[serde(serialize_with = "as_list")]
    #[schema(value_type = Vec<Cell>, examples(json!([1, 5, 2, 3])))]
    moves: Cells,
    #[serde(serialize_with = "as_list")]
    #[schema(value_type = Vec<Cell>, examples(json!([4, 6, 7, 8, 9])))]
    legal_moves: Cells,
    can_undo: bool,
    /// When the game is forgotten, unless it changes first.
    #[schema(value_type = String, format = DateTime)]
    expires_at: Timestamp,
    /// The last move, if the computer chose it.
    #[schema(required)]
    reply: Option<ReplyBody<'a>>,
    /// Only in the answer that creates a game between two people, or a protected one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    tokens: Option<TokensBody<'a>>,
}

/// The size of the board and the line that wins.
#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
struct VariantBody {
    #[schema(minimum = 3, maximum = 26)]
    width: usize,
    #[schema(minimum = 3, maximum = 26)]
    height: usize,
    /// How many in a row win: at most the longer side.
    #[schema(minimum = 3, maximum = 26)]
    connect: usize,
    /// Whether a longer line does not win. A request may leave it out; an answer never does.
    #[schema(required = false, default = false)]
    exact: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
struct Players {
    x: Player,
    o: Player,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    Human,
    Computer,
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

/// Expect new values.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Status)]
pub enum StatusName {
    Playing,
    Won,
    Draw,
    Resigned,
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
    #[schema(value_type = String, examples("b2"))]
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
    pub fn new(Stored { id, game, expires_at }: &'a Stored) -> Self {
        let (settings, position, standing) = (game.settings(), game.position(), game.standing());
        let player = |mark| settings.computer_as(mark).map_or(Player::Human, |_| Player::Computer);
        Self {
            id: *id,
            variant: settings.variant.into(),
            opponent: settings.opponent(),
            players: Players { x: player(Mark::X), o: player(Mark::O) },
            seed: settings.seed,
            think_ms: settings.think_ms,
            version: game.version(),
            status: standing.into(),
            turn: standing.turn(),
            winner: standing.winner(),
            winning_cells: listed(position.winning_cells(), settings.variant),
            board: Rows::of(position.board()),
            moves: game.record().history.cells().collect(),
            legal_moves: standing
                .turn()
                .map(|_| listed(position.legal_moves(), settings.variant))
                .unwrap_or_default(),
            can_undo: game.can_undo(),
            expires_at: *expires_at,
            reply: game.last_reply().map(ReplyBody::from),
            tokens: None,
        }
    }

    pub fn with_tokens(self, tokens: Option<&'a Tokens>) -> Self {
        Self {
            tokens: tokens
                .map(|tokens| TokensBody { x: tokens.of(Mark::X), o: tokens.of(Mark::O) }),
            ..self
        }
    }
}

impl<'a> MovesBody<'a> {
    pub fn new(game: &'a Game) -> Self {
        let told = |(ply, cell): (usize, Cell)| match game.explain(ply) {
            Some(explanation) => MoveBody::Chosen(Box::new(explanation.into())),
            None => MoveBody::Given(PlainMove {
                cell,
                square: cell.square(game.settings().variant),
                mark: Mark::at_ply(ply),
            }),
        };
        Self { moves: game.record().history.cells().enumerate().map(told).collect() }
    }
}

impl From<Variant> for VariantBody {
    fn from(variant: Variant) -> Self {
        Self {
            width: variant.width(),
            height: variant.height(),
            connect: variant.connect(),
            exact: variant.is_exact(),
        }
    }
}

impl From<Standing> for StatusName {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::OnTheBoard(Status::Playing { .. }) => Self::Playing,
            Standing::OnTheBoard(Status::Won { .. }) => Self::Won,
            Standing::OnTheBoard(Status::Draw) => Self::Draw,
            Standing::Resigned { .. } => Self::Resigned,
        }
    }
}
