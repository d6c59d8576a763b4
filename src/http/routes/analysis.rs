//! What to play: on any board, or in a game.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use board::{Mark, Position};
use engine::Limits;
use game::{Game, Player, Refusal};
use random::random_seed;
use serde::Deserialize;
use utoipa::ToSchema;

use super::games::GameId;
use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::{BoardInput, Input, LevelInput, MovesInput, VariantInput},
        problem::Problem,
        wire::AnalysisBody,
    },
    opponent::{Analysis, Computer, Opponent, drawing},
    store::Stored,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"board": "XX_/_O_/___"})))]
pub struct Question {
    /// Give this or `moves`.
    board: Option<BoardInput>,
    moves: Option<MovesInput>,
    /// Who is to move if both have as many marks: by default X. Otherwise it is the side with fewer.
    turn: Option<Mark>,
    variant: Option<VariantInput>,
    /// Whose `reply` to show. By default `perfect` in tic-tac-toe, and else `search`.
    opponent: Option<String>,
    level: Option<LevelInput>,
    /// Settles ties. Random by default.
    #[schema(format = Int64, maximum = 4294967295_u64)]
    seed: Option<u32>,
    /// The most that `search` may think: by default 200.
    think_ms: Option<u64>,
}

/// Analyse a board
#[utoipa::path(
    post, path = "/analysis", tag = "boards", request_body = Question,
    responses((status = 200, description = "The analysis", body = AnalysisBody)),
)]
pub async fn analyse(
    State(app): AppState,
    headers: Headers,
    Input(question): Input<Question>,
) -> Result<Response, Problem> {
    let Question { board, moves, turn, variant, opponent, level, seed, think_ms } = question?;
    let VariantInput(variant) = variant.unwrap_or_default();
    let (board, mover) = match (board, moves) {
        (Some(board), None) => (board.on(variant)?, turn.unwrap_or(Mark::X)),
        (None, Some(moves)) => {
            let game = Game::new(variant, [Player::Human; 2]).after(&moves.on(variant)?);
            let game = game.map_err(|illegal| Problem::invalid("moves", illegal))?;
            (game.position().board().clone(), Mark::X)
        }
        (Some(_), Some(_)) => {
            return Err(Problem::invalid("moves", "give this or `board`, not both"));
        }
        (None, None) => {
            return Err(Problem::invalid("board", "it is missing; give this or `moves`"));
        }
    };
    let (seed, think_ms) = (seed.unwrap_or_else(random_seed), app.think_ms(think_ms)?);
    let computer = app.computer(opponent.as_deref(), level, variant).await?;
    let limits =
        Opponent { computer: None, seed, think_ms, level: level.map(|level| level.0) }.limits();
    let position = Position::new(board, mover)?;
    let note = turn.filter(|asked| position.turn() == Some(asked.other())).map(|asked| {
        format!("`turn` says {asked}, but by the count of the marks {} is to move.", asked.other())
    });
    let analysis = work_out(&app, position, computer, limits).await?;
    Ok(show(&headers, &analysis, note.as_deref()))
}

/// Get a hint
///
/// An analysis for the side to move, by the variant's default opponent. In a puzzle it is a right move.
#[utoipa::path(
    get, path = "/games/{id}/hint", tag = "games", params(GameId),
    responses((status = 200, description = "The analysis", body = AnalysisBody)),
)]
pub async fn hint(
    State(app): AppState,
    stored: Stored,
    headers: Headers,
) -> Result<Response, Problem> {
    let Stored { game, opponent, .. } = &stored;
    if game.status().is_over() {
        return Ok(show(&headers, &Analysis::of_finished(game), None));
    }
    if game.online().is_some_and(|online| online.is_joinable) {
        let why = "A game that strangers may play has no hints. Review it once it has ended.";
        return Err(Problem::refused(Refusal::InProgress(why), stored));
    }
    let analysis = work_out(
        &app,
        game.position().clone(),
        opponent.adviser(game, &app.roster),
        opponent.hint_limits(),
    )
    .await?;
    Ok(show(&headers, &analysis, None))
}

async fn work_out(
    app: &App,
    position: Position,
    computer: Arc<Computer>,
    limits: Limits,
) -> Result<Analysis, Problem> {
    let is_quick = position.turn().is_none() || computer.is_quick(position.variant());
    let job =
        move |engine: &mut _, stop: &_| Analysis::new(position, computer, &limits, engine, stop);
    Ok(app.jobs.search_unless(is_quick, job).await?)
}

fn show(headers: &Headers, analysis: &Analysis, note: Option<&str>) -> Response {
    let as_text =
        || drawing::analysis(analysis) + &note.map_or(String::new(), |note| format!("{note}\n"));
    headers.view().show(|| AnalysisBody::new(analysis, note), as_text)
}
