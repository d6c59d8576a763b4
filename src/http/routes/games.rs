//! Finding, showing and deleting a game.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use axum::{
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use board::Mark;
use game::{
    Refusal, SeatToken,
    records::{GameRecord, RecordFormat},
};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::Query,
        problem::{Code, Problem},
        view::{self, View},
        wire::{GameBody, MovesBody},
    },
    opponent::drawing,
    store::Stored,
};

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub struct GameId(
    /// From the answer that created the game.
    #[param(value_type = String, format = "uuid")]
    pub Uuid,
);

/// Other names are let through, since clients add them to get past caches.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// The game as a record: `moves`, `psq` or `sgf`.
    #[param(value_type = String, required = false)]
    format: Option<RecordFormat>,
}

/// Read a game
///
/// With a player's token, `you` is that player's mark.
#[utoipa::path(
    get, path = "/games/{id}", tag = "games", operation_id = "getGame",
    params(GameId, GameQuery, ("If-None-Match" = Option<String>, Header, nullable = false, description = "An earlier answer's ETag")),
    responses(
        (status = 200, description = "The game", body = GameBody, headers(("ETag" = String))),
        (status = 304, description = "The game has not changed, and no clock is running"),
    ),
)]
pub async fn read(stored: Stored, headers: Headers, Query(query): Query<GameQuery>) -> Response {
    if let Some(format) = query.format {
        return view::negotiated(view::text(GameRecord::of(&stored.game).write(format)));
    }
    let (view, you) =
        (headers.view(), headers.token().and_then(|token| stored.game.seat_of(token)));
    let tag = etag(&stored, view, you);
    let response = if headers.holds(&tag) && stored.game.deadline().is_none() {
        view::negotiated(StatusCode::NOT_MODIFIED)
    } else {
        view.show(|| GameBody::new(&stored).seen_by(you), || draw(&stored, [None; 2]))
    };
    ([(header::ETAG, tag)], response).into_response()
}

/// List a game's moves, with the reason for each of the computer's
#[utoipa::path(
    get, path = "/games/{id}/moves", tag = "games", operation_id = "listMoves", params(GameId),
    responses((status = 200, description = "Every move", body = MovesBody)),
)]
pub async fn moves(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
) -> Result<Response, Problem> {
    // Each of the computer's moves is matched again, to lay its pattern over the board.
    let is_quick = stored.game.variant().is_tictactoe()
        || stored.opponent.computer.as_ref().is_none_or(|computer| computer.has_few_lines());
    let list = move || {
        let as_text = || drawing::moves(&stored.game, &stored.opponent);
        headers.view().show(|| MovesBody::new(&stored), as_text)
    };
    Ok(if is_quick { list() } else { app.jobs.run_slow(list).await? })
}

/// Delete a game
#[utoipa::path(
    delete, path = "/games/{id}", tag = "games", operation_id = "deleteGame", params(GameId),
    responses((status = 204, description = "The game is gone")),
)]
pub async fn delete(
    State(app): AppState,
    mut stored: Stored,
    headers: Headers,
) -> Result<StatusCode, Problem> {
    stored.game.authorize(headers.token())?;
    loop {
        check_precondition(&headers, &stored)?;
        if stored.game.is_contested() {
            let why = "A game between two people is kept until it ends. Finish it or resign first.";
            return Err(Problem::refused(Refusal::InProgress(why), stored));
        }
        if app.store.delete(&stored).await? {
            return Ok(StatusCode::NO_CONTENT);
        }
        stored = app.game(stored.id).await?;
    }
}

pub fn show(view: View, stored: &Stored) -> Response {
    show_with_tokens(view, stored, &[])
}

pub fn show_with_tokens(view: View, stored: &Stored, tokens: &[SeatToken]) -> Response {
    let holds = |token: &SeatToken, mark| stored.game.seat_of(token.as_str()) == Some(mark);
    let tokens = Mark::BOTH.map(|mark| tokens.iter().find(|token| holds(token, mark)));
    let response = view.show(|| GameBody::new(stored).with_tokens(tokens), || draw(stored, tokens));
    ([(header::ETAG, etag(stored, view, None))], response).into_response()
}

/// The tag of any view of the present game will do.
pub fn check_precondition(headers: &Headers, stored: &Stored) -> Result<(), Problem> {
    let fits = |tag: &str| tag.trim_matches('"').split('.').next() == Some(&fingerprint(stored));
    headers.matches(fits).then_some(()).ok_or_else(|| {
        Code::PreconditionFailed
            .because("The game is not the one that If-Match names. Look at it again, then decide.")
    })
}

pub fn not_found() -> Problem {
    Code::GameNotFound.because(
        "No game has this id. It may have expired or been deleted; start another with POST /games.",
    )
}

fn etag(stored: &Stored, view: View, you: Option<Mark>) -> String {
    let view = match (view, you) {
        (View::Text, _) => ".text",
        (View::Json, Some(Mark::X)) => ".x",
        (View::Json, Some(Mark::O)) => ".o",
        (View::Json, None) => "",
    };
    format!("\"{}{view}\"", fingerprint(stored))
}

/// More than the version, which a store that has lost a move gives to a second game.
fn fingerprint(Stored { game, expires_at, .. }: &Stored) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((game.state(), expires_at));
    format!("{}-{hash:x}", game.version())
}

fn draw(Stored { id, game, opponent, .. }: &Stored, tokens: [Option<&SeatToken>; 2]) -> String {
    let token = |mark| Some(format!("Token for {mark}: {}\n", tokens[mark as usize]?.as_str()));
    let tokens: String = Mark::BOTH.into_iter().filter_map(token).collect();
    format!(
        "Game {id} against {}{}, version {}\n{tokens}\n{}{}{}\n",
        opponent.name(),
        opponent.level.map(|level| format!(" at level {level}")).unwrap_or_default(),
        game.version(),
        drawing::game(game, opponent),
        drawing::people(game, crate::store::now()),
        drawing::status(game)
    )
}

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let Path(id) = Path::from_request_parts(parts, state).await.map_err(|_| {
            let advice = "A game's id is a UUID. Take it from the answer to POST /games.";
            Code::GameNotFound.because(advice)
        })?;
        Ok(Self(id))
    }
}

/// The game that the path names.
impl FromRequestParts<Arc<App>> for Stored {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let GameId(id) = GameId::from_request_parts(parts, app).await?;
        app.game(id).await
    }
}

impl App {
    pub(super) async fn game(&self, id: Uuid) -> Result<Stored, Problem> {
        self.store.load(id).await?.ok_or_else(not_found)
    }
}
