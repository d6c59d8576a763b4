//! Starting a game from a record.

use axum::{extract::State, response::Response};
use board::Mark;
use game::records::GameRecord;
use workshop::import;

use super::{
    create::{from_moves, start},
    new_game::NewGame,
};
use crate::http::{
    AppState,
    headers::Headers,
    input::{FileInput, Query},
    problem::{Code, Problem},
    wire::{GameBody, PlayerName},
};

/// Start a game from a record
///
/// The body is a move string such as `h8i9j10`, a Piskvork file or SGF. If the game is unfinished,
/// the person has the side to move. Without `variant` it is the record's own, and else `gomoku`.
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
    Query(mut options): Query<NewGame>,
    FileInput(file): FileInput,
) -> Result<Response, Problem> {
    options.check_combination()?;
    options
        .check_none_of(&["setup", "moves", "puzzle", "opening"], "the record gives the moves")?;
    let text = import::decode(&file).map_err(|error| Code::InvalidRecord.because(error))?;
    let record = GameRecord::read(&text, options.variant.map(|variant| variant.0));
    let record = record.map_err(|error| Code::InvalidRecord.because(error))?;
    let (setup, moves) = (record.start(), record.moves);
    if let Some(turn) = setup.position().after(&moves).ok().and_then(|end| end.turn())
        && !options.is_between_people()
    {
        let first = if turn == Mark::X { PlayerName::Human } else { PlayerName::Computer };
        if options.first.replace(first).is_some_and(|asked| asked != first) {
            let fault = format!("you have the side to move, which is {turn}; leave it out");
            return Err(Problem::invalid("first", fault));
        }
    }
    let beginning = from_moves(&app, &options, setup, &moves, Mark::X).await?;
    start(&app, &headers, options, beginning).await
}
