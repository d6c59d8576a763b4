//! Starting a game: afresh, from a puzzle or from a record.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use board::{Cell, Mark, Position, Variant};
use game::{Game, Opening, Player, records::GameRecord};
use random::random_seed;
use text::excerpt;
use workshop::import;

use super::{games, new_game::NewGame};
use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::{FileInput, Input, Query},
        problem::{Code, Problem},
        view,
        wire::{GameBody, PlayerName},
    },
    opponent::{Computer, Method, Opponent},
    store,
};

/// A game before anyone is seated, and the computer that plays in it.
type Beginning = (Game, Option<Arc<Computer>>);

/// Start a game
///
/// If the computer is to move, the answer already holds its move.
#[utoipa::path(
    post, path = "/games", tag = "games", operation_id = "createGame", request_body = NewGame,
    responses((status = 201, description = "The new game", body = GameBody, headers(("Location" = String), ("ETag" = String)))),
)]
pub async fn create(
    State(app): AppState,
    headers: Headers,
    Input(options): Input<NewGame>,
) -> Result<Response, Problem> {
    let options = options?;
    options.check_combination()?;
    let beginning = if let Some(name) = &options.puzzle {
        from_puzzle(&app, &options, name)?
    } else {
        let variant = options.variant.unwrap_or_default().0;
        let moves = options.moves.as_ref().map_or(Ok(Vec::new()), |moves| moves.on(variant))?;
        from_moves(&app, &options, variant, &moves).await?
    };
    start(&app, &headers, options, beginning).await
}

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
    options.check_none_of(&["moves", "puzzle", "opening"], "the record gives the moves")?;
    let text = import::decode(&file).map_err(|error| Code::InvalidRecord.because(error))?;
    let record = GameRecord::read(&text, options.variant.map(|variant| variant.0));
    let GameRecord { variant, moves, .. } =
        record.map_err(|error| Code::InvalidRecord.because(error))?;
    if let Some(turn) = Position::start(variant).after(&moves).ok().and_then(|end| end.turn())
        && !options.is_between_people()
    {
        let first = if turn == Mark::X { PlayerName::Human } else { PlayerName::Computer };
        if options.first.replace(first).is_some_and(|asked| asked != first) {
            let fault = format!("you have the side to move, which is {turn}; leave it out");
            return Err(Problem::invalid("first", fault));
        }
    }
    let beginning = from_moves(&app, &options, variant, &moves).await?;
    start(&app, &headers, options, beginning).await
}

async fn from_moves(
    app: &App,
    options: &NewGame,
    variant: Variant,
    moves: &[Cell],
) -> Result<Beginning, Problem> {
    let computer = match options.is_between_people() {
        true => None,
        false => Some(app.computer(options.opponent.as_deref(), options.level, variant).await?),
    };
    let game = Game::new(variant, options.players()).after(moves);
    let mut game = game.map_err(|illegal| Problem::invalid("moves", illegal))?;
    if options.opening.is_some() {
        check_swap2(&game, computer.as_deref())
            .map_err(|fault| Problem::invalid("opening", fault))?;
        game.set_opening(Opening::SWAP2);
    }
    Ok((game, computer))
}

fn check_swap2(game: &Game, computer: Option<&Computer>) -> Result<(), &'static str> {
    Err(match game.history().len() {
        _ if game.variant().connect() != 5 => "Swap2 is for five in a row; add variant=gomoku",
        _ if computer.is_some_and(|computer| computer.method == Method::Rules) => {
            "a rulebook cannot choose a side; play search or human"
        }
        4.. => "`moves` may hold no more than its first three stones",
        1 | 2 if game.player(Mark::X) == Player::Computer => {
            "the computer places all three stones or none; give three `moves`, or leave them out"
        }
        _ => return Ok(()),
    })
}

fn from_puzzle(app: &App, options: &NewGame, name: &str) -> Result<Beginning, Problem> {
    options.check_none_of(
        &["opponent", "first", "moves", "level", "opening"],
        "the puzzle settles it",
    )?;
    let (variant, name) = (options.variant.map(|variant| variant.0), name.trim());
    let puzzle = app.roster.puzzles().find(name, variant.unwrap_or(Variant::GOMOKU), store::now());
    let fault = match (puzzle, variant) {
        (Some(puzzle), _) if variant.is_none_or(|variant| variant == puzzle.variant) => {
            return Ok((puzzle.game(), Some(Arc::clone(&puzzle.defender))));
        }
        (_, Some(variant)) => format!("there is no puzzle \"{}\" on {variant}", excerpt(name)),
        (_, None) => format!("there is no puzzle \"{}\"", excerpt(name)),
    };
    Err(Problem::invalid("puzzle", format_args!("{fault}; use daily, or an id from GET /puzzles")))
}

async fn start(
    app: &App,
    headers: &Headers,
    options: NewGame,
    (mut game, computer): Beginning,
) -> Result<Response, Problem> {
    let opponent = Opponent {
        computer,
        seed: options.seed.unwrap_or_else(random_seed),
        think_ms: app.think_ms(options.think_ms)?,
        level: options.level.map(|level| level.0),
    };
    let tokens = options.tokens(&game);
    let seated = tokens.iter().flatten().cloned().collect::<Vec<_>>();
    if !seated.is_empty() {
        game.put_online(options.online(&tokens, app.config.first_move_time));
    }
    let game = app.with_reply(game, &opponent).await?;
    let stored = app.store.create(game, opponent).await?;
    let response = games::show_with_tokens(headers.view(), &stored, &seated);
    Ok(view::created(format!("/games/{}", stored.id), response))
}
