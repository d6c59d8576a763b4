//! A file for each resource, and the table of routes with the errors that each can give.

mod analysis;
mod checks;
mod games;
mod lobby;
mod matching;
mod opponents;
mod players;
mod puzzles;
mod rulebooks;
mod service;

use std::sync::Arc;

use utoipa_axum::{router::OpenApiRouter, routes};

use self::games::{
    choice, create, decline, events, hint, import, join, moves, offers, resign, review, undo,
};
use super::{
    App,
    openapi::{self, with_errors},
    problem::Code,
};

#[rustfmt::skip]
pub fn api() -> OpenApiRouter<Arc<App>> {
    use Code::*;
    const GAME: &[Code] = &[GameNotFound, StoreUnavailable];
    const CHANGE: &[Code] = &[Unauthorized, InvalidRequest, PreconditionFailed, StaleVersion];
    const TURN: &[Code] = &[NotStarted, GameOver, NotYourTurn];
    const CELL: &[Code] = &[InvalidCell, CellTaken, ForbiddenMove];
    const PLAYER: &[Code] = &[Unauthorized, StoreUnavailable];
    const SEATING: &[Code] = &[Unauthorized, PlayerNotFound, TooManyChallenges, StoreFull];
    const RULEBOOK: &[Code] = &[RulebookNotFound, InvalidRequest, StoreUnavailable];
    const OPPONENT: &[Code] = &[InvalidRequest, UnknownOpponent, StoreUnavailable];

    OpenApiRouter::with_openapi(openapi::outline())
        .routes(with_errors(routes!(create::create), &[OPPONENT, SEATING]))
        .routes(with_errors(routes!(games::read), &[GAME, &[Unauthorized, InvalidRequest]]))
        .routes(with_errors(routes!(games::delete), &[GAME, &[Unauthorized, PreconditionFailed, GameInProgress, GameRated]]))
        .routes(with_errors(routes!(moves::play), &[GAME, CHANGE, TURN, CELL]))
        .routes(with_errors(routes!(choice::choose), &[GAME, CHANGE, TURN]))
        .routes(with_errors(routes!(moves::list), &[GAME]))
        .routes(with_errors(routes!(undo::undo), &[GAME, CHANGE, &[CannotUndo]]))
        .routes(with_errors(routes!(resign::resign), &[GAME, CHANGE, &[NotStarted, GameOver]]))
        .routes(with_errors(routes!(hint::hint), &[GAME, &[GameInProgress]]))
        .routes(with_errors(routes!(events::watch), &[GAME, &[Unauthorized]]))
        .routes(with_errors(routes!(opponents::list), &[&[InvalidRequest]]))
        .routes(with_errors(routes!(review::progress), &[GAME]))
        .routes(with_errors(routes!(review::review), &[GAME, &[InvalidRequest, GameInProgress]]))
        .routes(with_errors(routes!(puzzles::list), &[&[InvalidRequest]]))
        .routes(with_errors(routes!(import::import), &[OPPONENT, SEATING, &[InvalidRecord]]))
        .routes(with_errors(routes!(lobby::lobby), &[&[InvalidRequest, StoreUnavailable]]))
        .routes(with_errors(routes!(join::join), &[GAME, &[Unauthorized, InvalidRequest, PreconditionFailed, GameFull, GameOver, StoreFull]]))
        .routes(with_errors(routes!(decline::decline), &[GAME, &[Unauthorized, PreconditionFailed, CannotOffer]]))
        .routes(with_errors(routes!(offers::make), &[GAME, CHANGE, &[CannotOffer, StoreFull]]))
        .routes(with_errors(routes!(offers::close), &[GAME, CHANGE, &[CannotOffer]]))
        .routes(with_errors(routes!(players::register), &[&[InvalidRequest, NameTaken, StoreFull, StoreUnavailable]]))
        .routes(with_errors(routes!(players::list), &[&[InvalidRequest, StoreUnavailable]]))
        .routes(with_errors(routes!(players::read), &[PLAYER, &[PlayerNotFound]]))
        .routes(with_errors(routes!(players::games::list), &[PLAYER, &[PlayerNotFound, InvalidRequest]]))
        .routes(with_errors(routes!(players::me::read), &[PLAYER]))
        .routes(with_errors(routes!(players::me::delete), &[PLAYER]))
        .routes(with_errors(routes!(players::me::watch), &[PLAYER]))
        .routes(with_errors(routes!(players::me::renew_token), &[PLAYER]))
        .routes(with_errors(routes!(matching::compare), &[&[InvalidRequest]]))
        .routes(with_errors(routes!(analysis::analyse), &[OPPONENT, &[ImpossibleBoard]]))
        .routes(with_errors(routes!(rulebooks::list), &[]))
        .routes(with_errors(routes!(rulebooks::upload), &[&[InvalidRequest, InvalidRulebook, StoreFull, StoreUnavailable]]))
        .routes(with_errors(routes!(rulebooks::read), &[RULEBOOK]))
        .routes(with_errors(routes!(rulebooks::repair), &[RULEBOOK, &[StoreFull]]))
        .routes(with_errors(routes!(checks::check), &[&[InvalidRequest, StoreFull, StoreUnavailable]]))
        .routes(with_errors(routes!(service::health), &[&[StoreUnavailable]]))
        .routes(with_errors(routes!(service::metrics), &[]))
        .routes(with_errors(routes!(service::openapi), &[]))
}
