//! A game as an answer, and the way from a player's wish to one.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use board::Mark;
use game::{Action, Identity, SeatToken, records::RuleSource};

use crate::{
    http::{App, headers::Headers, problem::Problem, view::View, wire::GameBody},
    opponent::drawing,
    service::{self, StoredGame},
};

/// `wish` is an action and the version that the player saw. A wrong token is told before a wrong wish.
pub async fn act(
    app: &App,
    stored: StoredGame,
    headers: &Headers,
    wish: Result<(Action, Option<u64>), Problem>,
) -> Result<Response, Problem> {
    let caller = headers.caller(app).await?;
    stored.game.seats().authorize(caller.identity)?;
    let (action, version) = wish?;
    let stored = app.service.act(stored, &caller, action, version).await?;
    Ok(show(headers.view(), &stored, &[]))
}

/// `tokens` are those that the caller has just been given.
pub fn show(view: View, stored: &StoredGame, tokens: &[SeatToken]) -> Response {
    show_read_as(view, stored, tokens, None)
}

/// The same, and where an imported game's `rule` came from.
pub fn show_read_as(
    view: View,
    stored: &StoredGame,
    tokens: &[SeatToken],
    rule: Option<RuleSource>,
) -> Response {
    let holds = |token: &SeatToken, mark| {
        stored.game.seats().mark_of(Identity::of_token(token.as_str())) == Some(mark)
    };
    let tokens = Mark::BOTH.map(|mark| tokens.iter().find(|token| holds(token, mark)));
    let as_text = || match rule {
        Some(RuleSource::Assumed) => {
            draw(stored, tokens) + &drawing::assumed_rule(stored.game.variant(), "variant=")
        }
        _ => draw(stored, tokens),
    };
    let response = view.show(|| GameBody::new(stored).with_tokens(tokens).read_as(rule), as_text);
    ([(header::ETAG, etag(stored, view, None))], response).into_response()
}

pub fn etag(stored: &StoredGame, view: View, you: Option<Mark>) -> String {
    let view = match (view, you) {
        (View::Text, _) => ".text",
        (View::Json, Some(Mark::X)) => ".x",
        (View::Json, Some(Mark::O)) => ".o",
        (View::Json, None) => "",
    };
    format!("\"{}{view}\"", stored.fingerprint())
}

pub fn draw(
    StoredGame { id, game, settings, rating_change, .. }: &StoredGame,
    tokens: [Option<&SeatToken>; 2],
) -> String {
    let token = |mark| Some(format!("Token for {mark}: {}\n", tokens[mark as usize]?.as_str()));
    let tokens: String = Mark::BOTH.into_iter().filter_map(token).collect();
    let ratings = rating_change.map(|[x, o]| format!("Ratings: X {x:+}, O {o:+}.\n"));
    format!(
        "Game {id} against {}{}, version {}\n{tokens}\n{}{}{}\n{}",
        settings.opponent_name(),
        settings.level.map(|level| format!(" at level {level}")).unwrap_or_default(),
        game.version(),
        drawing::game(game, settings),
        drawing::people(game, service::now()),
        drawing::status(game),
        ratings.unwrap_or_default(),
    )
}
