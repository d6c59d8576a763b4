//! A player's games, by the page or as one file.

use std::sync::Arc;

use axum::{body::Body, extract::State, response::Response};
use futures_util::stream;
use game::{
    PlayerId,
    records::{GameRecord, RecordFormat},
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::NamedPlayer;
use crate::{
    http::{
        AppState,
        headers::Headers,
        input::{Query, SgfInput},
        problem::Problem,
        view,
        wire::PlayerGamesBody,
    },
    service::{self, Cursor, PlayerList, Service, StoredGame},
};

const USUAL_PAGE: usize = 20;
const LARGEST_PAGE: usize = 100;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GamesQuery {
    /// An earlier answer's `next`.
    #[param(nullable = false)]
    after: Option<String>,
    /// By default 20.
    #[param(nullable = false, minimum = 1, maximum = 100)]
    limit: Option<u32>,
    /// Every game, as one file.
    #[param(inline, nullable = false)]
    format: Option<SgfInput>,
}

/// List a player's games, newest first
///
/// With their own token these are all of them, and else only the rated ones.
#[utoipa::path(
    get, path = "/players/{name}/games", tag = "players", operation_id = "listPlayerGames", params(NamedPlayer, GamesQuery),
    responses((status = 200, description = "A page of games", body = PlayerGamesBody)),
)]
pub async fn list(
    State(app): AppState,
    NamedPlayer(player): NamedPlayer,
    headers: Headers,
    Query(query): Query<GamesQuery>,
) -> Result<Response, Problem> {
    let is_own = headers.player(&app).await?.is_some_and(|asker| asker.id == player.id);
    let list = if is_own { PlayerList::All } else { PlayerList::Rated };
    let after =
        query.after.filter(|after| !after.is_empty()).map(|after| after.parse().map(Cursor));
    let after = after
        .transpose()
        .map_err(|_| Problem::invalid("after", "give an earlier answer's `next`"))?;
    let limit = query.limit.map_or(USUAL_PAGE, |limit| limit as usize);
    if !(1..=LARGEST_PAGE).contains(&limit) {
        return Err(Problem::invalid(
            "limit",
            format_args!("it must be from 1 to {LARGEST_PAGE}, not {limit}"),
        ));
    }
    Ok(view::negotiated(match query.format {
        Some(SgfInput::Sgf) => {
            view::text(collection(Arc::clone(&app.service), player.id, list, after))
        }
        None => {
            let page = app.service.games_of(player.id, list, after, limit).await?;
            view::json(&PlayerGamesBody::new(&player, &page.games, page.next))
        }
    }))
}

/// A page at a time, however many there are. If the store fails, the connection is cut.
fn collection(
    service: Arc<Service>,
    player: PlayerId,
    list: PlayerList,
    after: Option<Cursor>,
) -> Body {
    let sgf = |stored: &StoredGame| {
        GameRecord::of(&stored.game, stored.created_at).write(RecordFormat::Sgf).ok()
    };
    Body::from_stream(stream::try_unfold(
        (service, Some(after)),
        move |(service, next)| async move {
            let Some(after) = next else { return Ok::<_, service::Error>(None) };
            let page = service.games_of(player, list, after, LARGEST_PAGE).await?;
            let text: String = page.games.iter().filter_map(sgf).collect();
            Ok(Some((text, (service, page.next.map(Some)))))
        },
    ))
}
