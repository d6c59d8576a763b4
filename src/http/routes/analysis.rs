//! What to play: on any board, or in a game.

use std::{sync::Arc, time::Duration};

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;

use super::games::GameId;
use crate::{
    board::{Mark, Position, Variant},
    game::Settings,
    http::{
        App, Shared,
        input::{Given, Input, schema},
        problem::Problem,
        wire::AnalysisBody,
    },
    opponent::{Analysis, Computer, drawing},
    random::random_seed,
    store::Stored,
};

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"board": "XX_/_O_/___"})))]
struct Question {
    #[schema(schema_with = schema::board, required)]
    board: Given,
    /// Who is to move if both have as many marks: by default X. Otherwise it is the side with fewer.
    #[schema(value_type = Mark, required = false)]
    turn: Given,
    #[schema(schema_with = schema::variant, required = false)]
    variant: Given,
    /// Whose `reply` to show. By default `perfect` in tic-tac-toe, and else `search`.
    #[schema(value_type = String, required = false)]
    opponent: Given,
    /// Settles ties. Random by default.
    #[schema(value_type = u64, maximum = 4294967295_u64, required = false)]
    seed: Given,
    /// The most that `search` may think: by default 200.
    #[schema(value_type = u16, required = false)]
    think_ms: Given,
}

/// Analyse a board
#[utoipa::path(
    post, path = "/analysis", tag = "boards", request_body = Question,
    responses((status = 200, description = "The analysis", content((AnalysisBody = "application/json"), (String = "text/plain")))),
)]
pub async fn analyse(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let question: Question = input.fields()?.read()?;
    let variant = question.variant.variant()?.unwrap_or(Variant::TICTACTOE);
    let board = question.board.board(variant)?;
    let turn = question.turn.one_of("turn", &[("X", Mark::X), ("O", Mark::O)])?.unwrap_or(Mark::X);
    let seed = question.seed.whole("seed", u32::MAX)?.unwrap_or_else(random_seed);
    let think = Duration::from_millis(app.think_ms(&question.think_ms)?.into());
    let computer = app.computer(question.opponent.name("opponent")?.as_deref(), variant).await?;
    Ok(show(&input, &work_out(&app, Position::new(board, turn)?, computer, seed, think).await?))
}

/// Get a hint
///
/// An analysis for the side to move, by the variant's default opponent.
#[utoipa::path(
    get, path = "/games/{id}/hint", tag = "games", params(GameId),
    responses((status = 200, description = "The analysis", content((AnalysisBody = "application/json"), (String = "text/plain")))),
)]
pub async fn hint(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let Stored { game, .. } = app.game(&input).await?;
    let &Settings { variant, seed, .. } = game.settings();
    let analysis = match game.standing().turn() {
        Some(_) => {
            work_out(
                &app,
                game.position().clone(),
                app.roster.default_for(variant),
                seed,
                game.settings().think(),
            )
            .await?
        }
        None => Analysis::of_finished(&game),
    };
    Ok(show(&input, &analysis))
}

async fn work_out(
    app: &App,
    position: Position,
    computer: Arc<Computer>,
    seed: u32,
    think: Duration,
) -> Result<Analysis, Problem> {
    let is_quick = position.turn().is_none() || computer.is_quick(position.variant());
    app.jobs.run_unless(is_quick, move || Analysis::new(position, computer, seed, think)).await
}

fn show(input: &Input, analysis: &Analysis) -> Response {
    input.view().show(|| AnalysisBody::new(analysis), || drawing::analysis(analysis))
}
