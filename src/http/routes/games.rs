//! Creating, reading and deleting a game.

use axum::{
    extract::State,
    http::{StatusCode, header},
    response::Response,
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    board::{Mark, Variant},
    game::{Game, Settings, Tokens},
    http::{
        App, Shared,
        input::{Given, Input, schema},
        problem::{Code, Problem},
        view::{self, View},
        wire::{GameBody, MovesBody, Player},
    },
    opponent::drawing,
    random::random_seed,
    store::Stored,
};

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub struct GameId(
    /// From the answer that created the game.
    #[param(value_type = String, format = "uuid")]
    Uuid,
);

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"opponent": "classic"})))]
struct NewGame {
    /// A rulebook's name or id, `search`, or `human`. By default `perfect` in tic-tac-toe, and else `search`.
    #[schema(value_type = String, required = false)]
    opponent: Given,
    /// Who plays X: by default the human.
    #[schema(value_type = Player, required = false)]
    first: Given,
    #[schema(schema_with = schema::variant, required = false)]
    variant: Given,
    /// Settles ties. Random by default.
    #[schema(value_type = u64, maximum = 4294967295_u64, required = false)]
    seed: Given,
    #[schema(schema_with = schema::cells, required = false)]
    moves: Given,
    /// The most that `search` may think about one move: by default 200.
    #[schema(value_type = u16, required = false)]
    think_ms: Given,
    /// Whether changing a game against the computer needs a token, so that its id can be shared.
    #[schema(value_type = bool, required = false)]
    protected: Given,
}

/// Start a game
///
/// If the computer is to move, the answer already holds its move.
#[utoipa::path(
    post, path = "/games", tag = "games", operation_id = "createGame", request_body = Option<NewGame>,
    responses((
        status = 201, description = "The new game", content((GameBody = "application/json"), (String = "text/plain")),
        headers(("Location" = String), ("ETag" = String)),
    )),
)]
pub async fn create(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let wish: NewGame = input.fields()?.read()?;
    let variant = wish.variant.variant()?.unwrap_or(Variant::TICTACTOE);
    let first =
        wish.first.one_of("first", &[("human", Player::Human), ("computer", Player::Computer)])?;
    let seed = wish.seed.whole("seed", u32::MAX)?.unwrap_or_else(random_seed);
    let think_ms = app.think_ms(&wish.think_ms)?;
    let opening = wish.moves.cells("moves", variant)?;
    let is_protected = wish.protected.flag("protected")?;
    let computer = match wish.opponent.name("opponent")?.as_deref() {
        Some(Settings::HUMAN) if first.is_some() => {
            return Err(Problem::invalid(
                "first",
                "between two people, X's token moves first; leave it out",
            ));
        }
        Some(Settings::HUMAN) => None,
        name => Some(app.computer(name, variant).await?),
    };

    let needs_tokens = is_protected || computer.is_none();
    let human = if first == Some(Player::Computer) { Mark::O } else { Mark::X };
    let settings = Settings { variant, computer, human, seed, think_ms };
    let mut game =
        Game::new(settings, &opening).map_err(|illegal| Problem::invalid("moves", illegal))?;
    let tokens = needs_tokens.then(|| game.protect());
    let stored = app.store.create(app.with_reply(game).await?).await?;
    Ok(view::created(format!("/games/{}", stored.id), show(input.view(), &stored, tokens.as_ref())))
}

/// Read a game
#[utoipa::path(
    get, path = "/games/{id}", tag = "games", operation_id = "getGame",
    params(GameId, ("If-None-Match" = Option<String>, Header, nullable = false, description = "An earlier answer's ETag")),
    responses(
        (
            status = 200, description = "The game", content((GameBody = "application/json"), (String = "text/plain")),
            headers(("ETag" = String)),
        ),
        (status = 304, description = "The game has not changed"),
    ),
)]
pub async fn read(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let (stored, view) = (app.game(&input).await?, input.view());
    Ok(view::not_modified(&input.headers, view.tag(stored.game.version()))
        .unwrap_or_else(|| show(view, &stored, None)))
}

/// List a game's moves, with the reason for each of the computer's
#[utoipa::path(
    get, path = "/games/{id}/moves", tag = "games", operation_id = "listMoves", params(GameId),
    responses((status = 200, description = "Every move", content((MovesBody = "application/json"), (String = "text/plain")))),
)]
pub async fn moves(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let Stored { game, .. } = app.game(&input).await?;
    let (view, Settings { computer, variant, .. }) = (input.view(), game.settings());
    // Each of the computer's moves is matched again, to lay its pattern over the board.
    let is_quick =
        computer.as_ref().is_none_or(|computer| variant.is_tictactoe() || computer.has_few_lines());
    app.jobs
        .run_unless(is_quick, move || view.show(|| MovesBody::new(&game), || drawing::moves(&game)))
        .await
}

/// Delete a game
#[utoipa::path(
    delete, path = "/games/{id}", tag = "games", operation_id = "deleteGame", params(GameId), security((), ("token" = [])),
    responses((status = 204, description = "The game is gone")),
)]
pub async fn delete(State(app): Shared, input: Input) -> Result<StatusCode, Problem> {
    let stored = app.game(&input).await?;
    stored.game.player(input.token())?;
    if let Err(refusal) = stored.game.check_deletable() {
        return Err(Problem::refused(refusal, stored));
    }
    app.store.delete(stored.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub fn show(view: View, stored: &Stored, tokens: Option<&Tokens>) -> Response {
    let mut response =
        view.show(|| GameBody::new(stored).with_tokens(tokens), || draw(stored, tokens));
    response.headers_mut().insert(header::ETAG, view.tag(stored.game.version()));
    response
}

fn draw(Stored { id, game, .. }: &Stored, tokens: Option<&Tokens>) -> String {
    let token = |mark| Some(format!("Token for {mark}: {}\n", tokens?.of(mark)?));
    let tokens: String = Mark::BOTH.into_iter().filter_map(token).collect();
    let (opponent, version) = (game.settings().opponent(), game.version());
    format!(
        "Game {id} against {opponent}, version {version}\n{tokens}\n{}{}\n",
        drawing::game(game),
        drawing::standing(game)
    )
}

impl GameId {
    pub fn of(input: &Input) -> Result<Uuid, Problem> {
        let unshaped = |_| {
            Code::GameNotFound
                .because("A game's id is a UUID. Take it from the answer to POST /games.")
        };
        input.id().parse().map(Self).map(|Self(id)| id).map_err(unshaped)
    }
}

impl App {
    /// The game that the path names.
    pub(super) async fn game(&self, input: &Input) -> Result<Stored, Problem> {
        let stored = self.store.load(GameId::of(input)?).await?;
        stored.ok_or_else(|| Code::GameNotFound.because("No game has this id. It may have expired or been deleted; start another with POST /games."))
    }

    /// `game` once the computer has moved, if it is its turn.
    pub(super) async fn with_reply(&self, mut game: Game) -> Result<Game, Problem> {
        let is_quick =
            game.replier().is_none_or(|computer| computer.is_quick(game.settings().variant));
        let reply = move || {
            game.reply();
            game
        };
        self.jobs.run_unless(is_quick, reply).await
    }

    pub(super) fn think_ms(&self, given: &Given) -> Result<u16, Problem> {
        Ok(given
            .whole("think_ms", self.max_think_ms)?
            .unwrap_or(Settings::DEFAULT_THINK_MS.min(self.max_think_ms)))
    }
}
