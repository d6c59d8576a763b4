//! What to play on any board.

use axum::{extract::State, response::Response};
use board::{Mark, Position};
use engine::Means;
use game::{Game, Player, Setup};
use random::random_seed;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{BoardInput, Input, LevelInput, MovesInput, SetupInput, VariantInput},
        problem::Problem,
        wire::AnalysisBody,
    },
    opponent::{ComputerSettings, Inquiry, drawing},
};

const MAX_LINES: u32 = 10;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"board": "XX_/_O_/___"})))]
pub struct Question {
    /// Give this, or `setup` and `moves`, or one of those.
    board: Option<BoardInput>,
    setup: Option<SetupInput>,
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
    /// How many of the best moves to list, each searched with an equal part of the time.
    #[schema(minimum = 1, maximum = 10)]
    lines: Option<u32>,
    solve: Option<Solve>,
}

/// Asks whether the side to move wins by fours alone, or by fours and threes.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Solve {
    Fours,
    Threats,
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
    let Question {
        board,
        setup,
        moves,
        turn,
        variant,
        opponent,
        level,
        seed,
        think_ms,
        lines,
        solve,
    } = question?;
    let saved = moves.as_ref().and_then(MovesInput::variant);
    let VariantInput(variant) = variant.or(saved).unwrap_or_default();
    let position = match (board, setup, moves) {
        (Some(board), None, None) => Position::new(board.on(variant)?, turn.unwrap_or(Mark::X))?,
        (Some(_), setup, _) => {
            let field = if setup.is_some() { "setup" } else { "moves" };
            return Err(Problem::invalid(field, "give this or `board`, not both"));
        }
        (None, None, None) => {
            return Err(Problem::invalid("board", "it is missing; give this, `setup` or `moves`"));
        }
        (None, Some(_), _) if turn.is_some() => {
            return Err(Problem::invalid("turn", "give it inside `setup`"));
        }
        (None, setup, moves) => {
            let setup =
                setup.map_or_else(|| Ok(Setup::empty(variant)), |setup| setup.on(variant))?;
            let moves = moves.map_or(Ok(Vec::new()), |moves| moves.on(variant))?;
            let game = Game::set_up(setup, [Player::Human; 2]).after(&moves);
            game.map_err(|illegal| Problem::invalid("moves", illegal))?.position().clone()
        }
    };
    let (seed, think_ms) = (seed.unwrap_or_else(random_seed), app.think_ms(think_ms)?);
    let computer = app.computer(opponent.as_deref(), level, &position).await?;
    let limits =
        ComputerSettings { opponent: None, seed, think_ms, level: level.map(|level| level.0) }
            .limits();
    if lines.is_some_and(|lines| !(1..=MAX_LINES).contains(&lines)) {
        return Err(Problem::invalid("lines", format!("give a number from 1 to {MAX_LINES}")));
    }
    let solve = solve.map(|solve| match solve {
        Solve::Fours => Means::Fours,
        Solve::Threats => Means::Threats,
    });
    let note = turn.filter(|asked| position.turn() == Some(asked.other())).map(|asked| {
        format!("`turn` says {asked}, but by the count of the marks {} is to move.", asked.other())
    });
    let analysis = app
        .service
        .analyse(headers.client, position, computer, Inquiry { limits, lines, solve })
        .await?;
    let as_text = || {
        drawing::analysis(&analysis)
            + &note.as_ref().map_or(String::new(), |note| format!("{note}\n"))
    };
    Ok(headers.view().show(|| AnalysisBody::new(&analysis, note.as_deref()), as_text))
}
