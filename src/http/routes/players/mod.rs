//! `/players`: registering, and finding one another.

pub mod games;
pub mod me;

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Path, State},
    http::request::Parts,
    response::Response,
};
use board::Variant;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    http::{
        App, AppState,
        headers::Headers,
        input::{Input, Query, TokenInput, VariantInput},
        problem::Problem,
        view,
        wire::{ProfileBody, ProfilesBody, RegistrationBody},
    },
    service::{self, Profile},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
pub struct NewPlayer {
    /// In any script. It must differ from every other by more than case or look.
    #[schema(min_length = 2, max_length = 40)]
    name: String,
    /// Whether a program plays under this name.
    bot: Option<bool>,
    secret: Option<TokenInput>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PlayersQuery {
    /// `gomoku`, which is the default, `renju` or `tictactoe`.
    #[param(value_type = String, required = false)]
    variant: Option<VariantInput>,
    /// `true` lists instead the bots that are connected now.
    #[param(nullable = false)]
    bot: Option<bool>,
}

#[derive(IntoParams)]
#[into_params(names("name"), parameter_in = Path)]
pub struct NamedPlayer(
    /// In any letter case, or `me` for the player whose token is sent.
    #[param(value_type = String)]
    Profile,
);

/// Register a player
#[utoipa::path(
    post, path = "/players", tag = "players", operation_id = "register", request_body = NewPlayer,
    responses((status = 201, description = "The player, and their token", body = RegistrationBody, headers(("Location" = String)))),
)]
pub async fn register(
    State(app): AppState,
    headers: Headers,
    Input(fields): Input<NewPlayer>,
) -> Result<Response, Problem> {
    let NewPlayer { name, bot, secret } = fields?;
    let (is_bot, secret) = (bot == Some(true), TokenInput::or_random(secret));
    let name = name.parse().map_err(|fault| Problem::invalid("name", fault))?;
    app.registrations.iter().try_for_each(|limit| limit.spend(headers.client))?;
    let (player, token) = app.service.register(headers.client, name, is_bot, &secret).await?;
    let escaped: String =
        form_urlencoded::byte_serialize(player.name.as_str().as_bytes()).collect();
    let path = format!("/players/{}", escaped.replace('+', "%20"));
    Ok(view::created(path, view::json(&RegistrationBody::new(&player, &token))))
}

/// List the best players, or the bots that are connected
///
/// The best hundred among those with a rated game, best first.
#[utoipa::path(
    get, path = "/players", tag = "players", operation_id = "listPlayers", params(PlayersQuery),
    responses((status = 200, description = "The players", body = ProfilesBody)),
)]
pub async fn list(
    State(app): AppState,
    Query(query): Query<PlayersQuery>,
) -> Result<Response, Problem> {
    let players = match query.bot {
        Some(true) => app.service.connected_bots().await?,
        _ => app.service.leaders(query.variant.map_or(Variant::GOMOKU, |it| it.0)).await?,
    };
    Ok(view::negotiated(view::json(&ProfilesBody::new(&players))))
}

/// Read a player
#[utoipa::path(
    get, path = "/players/{name}", tag = "players", operation_id = "getPlayer", params(NamedPlayer),
    responses((status = 200, description = "The player", body = ProfileBody)),
)]
pub async fn read(NamedPlayer(player): NamedPlayer) -> Response {
    view::negotiated(view::json(&ProfileBody::from(&player)))
}

impl FromRequestParts<Arc<App>> for NamedPlayer {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Problem> {
        let name = Path::<String>::from_request_parts(parts, app).await;
        let Path(name) = name.map_err(|_| service::Error::NoSuchPlayer)?;
        if !name.eq_ignore_ascii_case("me") {
            return Ok(Self(app.service.player_named(&name).await?));
        }
        let headers = Headers::from_request_parts(parts, app).await.map_err(Problem::internal)?;
        headers.me(app).await.map(Self)
    }
}
