//! Starting a game.

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;

use super::games;
use crate::{
    board::Mark,
    game::{Clock, Game, Online, Player, Seat, Token},
    http::{
        App, AppState,
        headers::Headers,
        input::{ClockInput, Input, MovesInput, NameInput, VariantInput},
        problem::Problem,
        view,
        wire::{GameBody, PlayerName},
    },
    opponent::Opponent,
    random::random_seed,
    store,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"opponent": "classic"})))]
pub struct NewGame {
    /// A rulebook's name or id, `search`, or `human`. By default `perfect` in tic-tac-toe, and else `search`.
    opponent: Option<String>,
    /// Who plays X: by default the human.
    first: Option<PlayerName>,
    variant: Option<VariantInput>,
    /// Settles ties. Random by default.
    #[schema(format = Int64, maximum = 4294967295_u64)]
    seed: Option<u32>,
    moves: Option<MovesInput>,
    /// The most that `search` may think about one move: by default 200.
    think_ms: Option<u64>,
    /// Whether changing a game against the computer needs a token, so that its id can be shared.
    protected: Option<bool>,
    seat: Option<SeatChoice>,
    name: Option<NameInput>,
    /// Whether the game waits in the lobby. Needs `seat` and `clock`.
    listed: Option<bool>,
    clock: Option<ClockInput>,
}

/// Between two people: the creator's mark. The game then waits for someone to join.
#[derive(Clone, Copy, Deserialize, ToSchema)]
enum SeatChoice {
    X,
    O,
    #[serde(rename = "random")]
    Random,
}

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
    start(&app, &headers, options?).await
}

async fn start(app: &App, headers: &Headers, options: NewGame) -> Result<Response, Problem> {
    options.check_combination()?;
    let VariantInput(variant) = options.variant.unwrap_or_default();
    let think_ms = app.think_ms(options.think_ms)?;
    let opening = options.moves.as_ref().map_or(Ok(Vec::new()), |moves| moves.on(variant))?;
    let computer = match options.is_between_people() {
        true => None,
        false => Some(app.computer(options.opponent.as_deref(), variant).await?),
    };
    let opponent = Opponent { computer, seed: options.seed.unwrap_or_else(random_seed), think_ms };

    let game = Game::new(variant, options.players()).after(&opening);
    let mut game = game.map_err(|illegal| Problem::invalid("moves", illegal))?;
    let tokens = options.tokens();
    if tokens.iter().any(Option::is_some) {
        game.put_online(options.online(&tokens, app));
    }
    let game = app.with_reply(game, &opponent).await?;
    let stored = app.store.create(game, opponent).await?;
    let response = games::show_with_tokens(headers.view(), &stored, &tokens);
    Ok(view::created(format!("/games/{}", stored.id), response))
}

impl NewGame {
    fn is_between_people(&self) -> bool {
        self.opponent.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case(Opponent::HUMAN))
    }

    fn check_combination(&self) -> Result<(), Problem> {
        const NEEDS_PEOPLE: &str = "it is for a game between two people; add opponent=human";
        const NEEDS_SEAT: &str = "it needs a `seat`: X, O or random";
        let (is_listed, has_seat) = (self.listed == Some(true), self.seat.is_some());
        let has_name = matches!(self.name, Some(NameInput(Some(_))));
        let (field, fault) = match self.is_between_people() {
            true if self.first.is_some() => {
                ("first", "between two people X moves first; leave it out, or choose a `seat`")
            }
            false if has_seat => ("seat", NEEDS_PEOPLE),
            false if self.clock.is_some() => ("clock", NEEDS_PEOPLE),
            _ if has_name && !has_seat => ("name", NEEDS_SEAT),
            _ if is_listed && !has_seat => ("listed", NEEDS_SEAT),
            _ if is_listed && self.clock.is_none() => {
                ("listed", "it needs a `clock`, such as 5+3, so that a stranger cannot hold it up")
            }
            _ => return Ok(()),
        };
        Err(Problem::invalid(field, fault))
    }

    fn players(&self) -> [Player; 2] {
        match self.first {
            _ if self.is_between_people() => [Player::Human; 2],
            Some(PlayerName::Computer) => [Player::Computer, Player::Human],
            Some(PlayerName::Human) | None => [Player::Human, Player::Computer],
        }
    }

    /// By mark, those that the creator gets.
    fn tokens(&self) -> [Option<Token>; 2] {
        let seat = self.seat.map(|seat| match seat {
            SeatChoice::X => Mark::X,
            SeatChoice::O => Mark::O,
            SeatChoice::Random => Mark::BOTH[random_seed() as usize % 2],
        });
        let is_guarded = self.is_between_people() || self.protected == Some(true);
        let is_creator = |mark: Mark| {
            self.players()[mark as usize] == Player::Human && seat.is_none_or(|seat| seat == mark)
        };
        Mark::BOTH.map(|mark| (is_guarded && is_creator(mark)).then(Token::random))
    }

    fn online(self, tokens: &[Option<Token>; 2], app: &App) -> Online {
        let (name, now) = (self.name.and_then(|NameInput(name)| name), store::now());
        let clock = |ClockInput(control)| Clock::new(control, app.config.first_move_time, now);
        Online {
            seats: tokens.each_ref().map(|token| Some(Seat::new(token.as_ref()?, name.clone()))),
            is_joinable: self.seat.is_some(),
            listed_at: (self.listed == Some(true)).then_some(now),
            clock: self.clock.map(clock),
            ..Online::default()
        }
    }
}
