//! Who there is to play, and letting them reply.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use board::Variant;
use game::Game;
use serde::{Deserialize, Serialize};
use text::excerpt;
use utoipa::{IntoParams, ToSchema};

use crate::{
    http::{
        App, AppState,
        input::{LevelInput, Query, VariantInput},
        problem::{Code, Problem},
        view,
    },
    opponent::{Computer, Opponent},
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantFilter {
    /// Keeps those for this board: `tictactoe`, `gomoku`, or sizes such as `4,4,3`.
    #[param(value_type = String, required = false)]
    variant: Option<VariantInput>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Opponents)]
struct OpponentsBody<'a> {
    opponents: Vec<OpponentBody<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Opponent)]
struct OpponentBody<'a> {
    /// What to send as a game's `opponent`.
    #[schema(examples("classic"))]
    id: &'a str,
    about: &'a str,
}

/// List the computer opponents, weakest first
#[utoipa::path(
    get, path = "/opponents", tag = "games", operation_id = "listOpponents", params(VariantFilter),
    responses((status = 200, description = "The opponents", body = OpponentsBody)),
)]
pub async fn list(State(app): AppState, Query(filter): Query<VariantFilter>) -> Response {
    let opponents = app.roster.opponents(filter.variant());
    let opponents = opponents.map(|(id, about)| OpponentBody { id, about }).collect();
    view::json(&OpponentsBody { opponents })
}

impl VariantFilter {
    pub fn variant(&self) -> Option<Variant> {
        self.variant.map(|VariantInput(variant)| variant)
    }
}

impl App {
    /// The opponent or upload that `name` means, or with no name the board's default.
    pub(super) async fn computer(
        &self,
        name: Option<&str>,
        level: Option<LevelInput>,
        variant: Variant,
    ) -> Result<Arc<Computer>, Problem> {
        let name = name.or(level.and(Some(Computer::SEARCH)));
        let Some(name) = name else { return Ok(self.roster.default_for(variant)) };
        let name = name.trim().to_lowercase();
        if level.is_some() && name != Computer::SEARCH {
            return Err(Problem::invalid(
                "level",
                "it is for the opponent search; leave one of them out",
            ));
        }
        let computer = match name.parse() {
            Ok(id) => self.store.use_upload(id).await?.map(|upload| upload.computer),
            Err(()) => self.roster.computer(&name, variant),
        };
        let fault = match computer {
            Some(computer) if computer.rulebook.boards.include(variant) => return Ok(computer),
            Some(_) => format!("\"{}\" cannot play {variant}", excerpt(&name)),
            None => format!("There is no computer opponent \"{}\"", excerpt(&name)),
        };
        let choices = self.roster.choices(variant);
        Err(Code::UnknownOpponent.because(format_args!(
            "{fault}. Choose from {choices}, or give the id of an upload that has not expired."
        )))
    }

    pub(super) fn think_ms(&self, asked: Option<u64>) -> Result<u16, Problem> {
        let most = self.config.max_think_ms;
        let Some(asked) = asked else { return Ok(Opponent::DEFAULT_THINK_MS.min(most)) };
        u16::try_from(asked).ok().filter(|&asked| asked <= most).ok_or_else(|| {
            Problem::invalid("think_ms", format_args!("it must be from 0 to {most}, not {asked}"))
        })
    }

    /// `game` once the computer has moved, if it is its turn.
    pub(super) async fn with_reply(
        &self,
        mut game: Game,
        opponent: &Opponent,
    ) -> Result<Game, Problem> {
        let (is_quick, opponent) = (opponent.replies_quickly(&game), opponent.clone());
        let job = move |engine: &mut _, stop: &_| {
            opponent.reply(&mut game, engine, stop);
            game
        };
        Ok(self.jobs.search_unless(is_quick, job).await?)
    }
}
