//! Starting a game from a record.

use axum::{extract::State, response::Response};
use board::Mark;
use game::{
    Game,
    records::{GameRecord, ReadOptions},
};

use super::{
    create::{computer, start},
    new_game::NewGame,
};
use crate::http::{
    AppState,
    headers::Headers,
    input::{FileInput, Query},
    problem::Problem,
    wire::GameBody,
};

/// Start a game from a record
///
/// The body is a move string such as `h8i9j10`, a Piskvork file, SGF, PlayOK's text or a RenjuNet
/// `.rif`. If the game is unfinished, the person has the side to move. Without `variant` it is the
/// record's own, and else one that `read_as` calls assumed.
#[utoipa::path(
    post, path = "/games/import", tag = "coach", operation_id = "importGame", params(NewGame),
    request_body(content(
        (String = "text/plain", example = "h8i9j10"),
        (FileInput = "application/octet-stream"),
    )),
    responses((status = 201, description = "The new game", body = GameBody, headers(("Location" = String), ("ETag" = String)))),
)]
pub async fn import(
    State(app): AppState,
    headers: Headers,
    Query(options): Query<NewGame>,
    FileInput(file): FileInput,
) -> Result<Response, Problem> {
    let player = headers.player(&app).await?;
    options.check_combination(player.is_some())?;
    options.check_none_of(
        &["setup", "moves", "puzzle", "opening", "rated"],
        "the record gives the moves",
    )?;
    let wanted = ReadOptions {
        variant: options.variant.map(|variant| variant.0),
        game: options.game.map(|number| number as usize),
    };
    let (record, rule) = GameRecord::read(&file, wanted)?;
    let setup = record.start();
    let end = setup.position().after(&record.moves).map_err(Problem::internal)?;
    let turn = end.turn().filter(|_| record.ending.is_none());
    if record.ending.is_some() {
        options.check_none_of(&["seat", "challenge"], "the record's game has ended")?;
    }
    let players = options.players(turn.unwrap_or(Mark::X));
    let game = Game::from_record(record, players).map_err(Problem::internal)?;
    if let Some(turn) = turn.filter(|_| game.awaits_reply()) {
        let fault = format!("you have the side to move, which is {turn}; leave it out");
        return Err(Problem::invalid("first", fault));
    }
    let computer = computer(&app, &options, &setup).await?;
    // Whoever opens a finished game did not play it.
    let player = player.filter(|_| !game.has_recorded_result());
    start(&app, &headers, player, options, (game, computer), Some(rule)).await
}
