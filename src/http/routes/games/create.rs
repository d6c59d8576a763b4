//! Starting a game: afresh, from a position, from some moves or from a puzzle.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use board::{Cell, Mark, Variant};
use game::{Challenged, Game, Opening, Player, Setup, records::RuleSource};
use random::random_seed;
use text::excerpt;

use super::{answer, new_game::NewGame, request::seat};
use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::{ClockInput, Input, MovesInput},
        problem::Problem,
        view,
        wire::GameBody,
    },
    opponent::{Computer, ComputerSettings, Method},
    service::{self, Profile},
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
    let (player, options) = (headers.player(&app).await?, options?);
    options.check_combination(player.is_some())?;
    options.check_none_of(&["game"], "it is for POST /games/import")?;
    let beginning = if let Some(name) = &options.puzzle {
        from_puzzle(&app, &options, name)?
    } else {
        let saved = options.moves.as_ref().and_then(MovesInput::variant);
        let variant = options.variant.or(saved).unwrap_or_default().0;
        let moves = options.moves.as_ref().map_or(Ok(Vec::new()), |moves| moves.on(variant))?;
        let (setup, human) = match &options.setup {
            Some(setup) => {
                options.check_none_of(&["opening"], "Swap2 begins on the empty board")?;
                let setup = setup.on(variant)?;
                let to_move = setup.turn().after_plies(moves.len());
                (setup, to_move)
            }
            None => (Setup::empty(variant), Mark::X),
        };
        from_moves(&app, &options, setup, &moves, human).await?
    };
    start(&app, &headers, player, options, beginning, None).await
}

/// `human` is the mark of a person who plays the computer, unless the options say otherwise.
async fn from_moves(
    app: &App,
    options: &NewGame,
    setup: Setup,
    moves: &[Cell],
    human: Mark,
) -> Result<Beginning, Problem> {
    let computer = computer(app, options, &setup).await?;
    let game = Game::set_up(setup, options.players(human)).after(moves);
    let mut game = game.map_err(|illegal| Problem::invalid("moves", illegal))?;
    if options.opening.is_some() {
        check_swap2(&game, computer.as_deref())
            .map_err(|fault| Problem::invalid("opening", fault))?;
        game = game.with_opening(Opening::SWAP2);
    }
    Ok((game, computer))
}

/// `None` between two people.
pub async fn computer(
    app: &App,
    options: &NewGame,
    setup: &Setup,
) -> Result<Option<Arc<Computer>>, Problem> {
    if options.is_between_people() {
        return Ok(None);
    }
    app.computer(options.opponent.as_deref(), options.level, &setup.position()).await.map(Some)
}

fn check_swap2(game: &Game, computer: Option<&Computer>) -> Result<(), &'static str> {
    Err(match game.history().len() {
        _ if game.variant().connect() != 5 => "Swap2 is for five in a row; add variant=gomoku",
        _ if computer.is_some_and(|computer| computer.method == Method::Rules) => {
            "a rulebook cannot choose a side; play search or human"
        }
        4.. => "`moves` may hold no more than its first three stones",
        1 | 2 if game.seats().players[Mark::X as usize] == Player::Computer => {
            "the computer places all three stones or none; give three `moves`, or leave them out"
        }
        _ => return Ok(()),
    })
}

fn from_puzzle(app: &App, options: &NewGame, name: &str) -> Result<Beginning, Problem> {
    options.check_none_of(
        &["opponent", "first", "setup", "moves", "level", "opening", "clock", "rated"],
        "the puzzle settles it",
    )?;
    let (variant, name) = (options.variant.map(|variant| variant.0), name.trim());
    let puzzle =
        app.service.roster.puzzles().find(name, variant.unwrap_or(Variant::GOMOKU), service::now());
    let fault = match (puzzle, variant) {
        (Some(puzzle), _) if variant.is_none_or(|variant| variant == puzzle.variant) => {
            return Ok((puzzle.game(), Some(Arc::clone(&puzzle.defender))));
        }
        (_, Some(variant)) => format!("there is no puzzle \"{}\" on {variant}", excerpt(name)),
        (_, None) => format!("there is no puzzle \"{}\"", excerpt(name)),
    };
    Err(Problem::invalid("puzzle", format_args!("{fault}; use daily, or an id from GET /puzzles")))
}

/// `rule` is for a game from a record.
pub async fn start(
    app: &App,
    headers: &Headers,
    player: Option<Profile>,
    options: NewGame,
    (game, opponent): Beginning,
    rule: Option<RuleSource>,
) -> Result<Response, Problem> {
    let is_rated = options.rated == Some(true);
    if is_rated {
        check_ratable(&game).map_err(|fault| Problem::invalid("rated", fault))?;
    }
    let settings = ComputerSettings {
        opponent,
        // With a seed of their own, a player could win the same game against a level over and over.
        seed: options.seed.filter(|_| !is_rated).unwrap_or_else(random_seed),
        think_ms: app.think_ms(options.think_ms)?,
        level: options.level.map(|level| level.0),
    };
    let challenged = match options.challenged() {
        Some(name) => Some(challenged(app, name, player.as_ref()).await?),
        None => None,
    };
    let tokens = options.tokens(&game, player.is_some());
    // A player who is given both tokens takes X, and hands the other on.
    let mut sitter = player.as_ref();
    let seats = tokens.each_ref().map(|token| {
        Some(seat(
            token.as_ref()?,
            sitter.take(),
            options.name.as_ref().filter(|_| player.is_none()),
        ))
    });
    let new = service::NewGame {
        challenger: player.filter(|_| challenged.is_some()),
        game: game.with_seats(seats).with_challenge(challenged).rated_if(is_rated),
        settings,
        clock: options.clock.map(|ClockInput(control)| control),
        is_listed: options.listed == Some(true),
    };
    let stored = app.service.create(headers.client, new).await?;
    let tokens = Vec::from_iter(tokens.into_iter().flatten());
    let response = answer::show_read_as(headers.view(), &stored, &tokens, rule);
    Ok(view::created(format!("/games/{}", stored.id), response))
}

fn check_ratable(game: &Game) -> Result<(), &'static str> {
    if game.variant().name().is_none() {
        return Err("only tictactoe, gomoku and renju have ratings; leave it out");
    }
    let is_empty = game.setup().is_none() && game.history().is_empty();
    is_empty.then_some(()).ok_or("a rated game begins on the empty board; leave it out")
}

async fn challenged(app: &App, name: &str, by: Option<&Profile>) -> Result<Challenged, Problem> {
    let Profile { id, name, .. } = app.service.player_named(name).await?;
    if by.is_some_and(|challenger| challenger.id == id) {
        return Err(Problem::invalid("challenge", "that is your own name; give another player's"));
    }
    Ok(Challenged { player: id, name })
}
