//! Who there is to play.

use std::sync::Arc;

use axum::{extract::State, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    board::Variant,
    http::{
        App, Shared,
        input::{Given, Input},
        problem::{Code, Problem},
        view,
    },
    opponent::Computer,
    text::excerpt,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Keeps those that play this board: `tictactoe`, `gomoku`, or sizes such as `4,4,3`.
    #[param(value_type = String, required = false)]
    variant: Given,
}

#[derive(Serialize, ToSchema)]
struct Opponents<'a> {
    opponents: Vec<Opponent<'a>>,
}

#[derive(Serialize, ToSchema)]
struct Opponent<'a> {
    /// What to send as a game's `opponent`.
    #[schema(examples("classic"))]
    id: &'a str,
    about: &'a str,
}

/// List the computer opponents, weakest first
#[utoipa::path(
    get, path = "/opponents", tag = "games", operation_id = "listOpponents", params(Filter),
    responses((status = 200, description = "The opponents", body = Opponents)),
)]
pub async fn list(State(app): Shared, input: Input) -> Result<Response, Problem> {
    let filter: Filter = input.query().read()?;
    let opponents = app
        .roster
        .opponents(filter.variant.variant()?)
        .map(|(id, about)| Opponent { id, about })
        .collect();
    Ok(view::json(&Opponents { opponents }))
}

impl App {
    /// The opponent or upload that `name` means, or with no name the board's default.
    pub(super) async fn computer(
        &self,
        name: Option<&str>,
        variant: Variant,
    ) -> Result<Arc<Computer>, Problem> {
        let Some(name) = name else { return Ok(self.roster.default_for(variant)) };
        let computer = match name.parse() {
            Ok(id) => self.store.use_upload(id).await?.map(|upload| upload.computer),
            Err(()) => self.roster.computer(name, variant),
        };
        let fault = match computer {
            Some(computer) if computer.rulebook.boards.include(variant) => return Ok(computer),
            Some(_) => format!("\"{}\" cannot play {variant}", excerpt(name)),
            None => format!("There is no computer opponent \"{}\"", excerpt(name)),
        };
        let choices = self.roster.choices(variant);
        Err(Code::UnknownOpponent.because(format_args!(
            "{fault}. Choose from {choices}, or give the id of an upload that has not expired."
        )))
    }
}
