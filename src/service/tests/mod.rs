//! The service on the memory store, in paused time.

mod changes;
mod clocks;
mod lobby;
mod players;
mod room;

use std::net::Ipv4Addr;

use board::{Cell, Mark, Variant};
use game::{Action, Game, Identity, Player, Seat, SeatToken, TimeControl};
use pattern::format::RulebookId;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;
use workshop::import;

use super::{watch::Watch, *};
use crate::{
    opponent::{Computer, ComputerSettings},
    store::{Capacity, MemoryStore},
};

const SECOND: Duration = Duration::from_secs(1);
const TTL: Duration = Duration::from_mins(10);
const ROOMY: Capacity = Capacity { games: u64::MAX, bytes: u64::MAX, kept_bytes: u64::MAX };
/// By mark, as a game begins.
const TOKENS: [&str; 2] = ["xxxxxxxxxxxxxxxxxxxxxx", "oooooooooooooooooooooo"];

fn service_on(store: impl Store + 'static) -> Arc<Service> {
    Service::new(
        Box::new(store),
        Roster::built_in(),
        Config { ttl: TTL, first_move_time: None, max_jobs: 1 },
    )
}

fn service() -> Arc<Service> {
    service_on(MemoryStore::new(ROOMY))
}

/// The server is up until this is dropped.
fn upkeep(service: &Arc<Service>) -> AbortOnDropHandle<()> {
    AbortOnDropHandle::new(tokio::spawn(Arc::clone(service).maintain()))
}

fn client(number: u8) -> Client {
    Client::at(Ipv4Addr::new(192, 0, 2, number).into())
}

fn player(mark: Mark) -> Caller<'static> {
    Caller { client: client(1), identity: Identity::of_token(TOKENS[mark as usize]), expects: None }
}

fn spectator() -> Caller<'static> {
    Caller { client: client(9), identity: Identity::default(), expects: None }
}

fn seat(mark: Mark) -> Seat {
    Seat::new(&TOKENS[mark as usize].parse::<SeatToken>().unwrap(), None)
}

fn upload(rule: &str) -> Computer {
    let rulebook = import::read(rule.as_bytes(), &import::Options::default()).unwrap();
    Computer::uploaded(RulebookId::of(&rulebook), Arc::new(rulebook))
}

fn against(opponent: Option<Arc<Computer>>) -> NewGame {
    let second = if opponent.is_some() { Player::Computer } else { Player::Human };
    let settings = ComputerSettings { opponent, seed: 7, think_ms: 5, level: None };
    let game = Game::new(Variant::TICTACTOE, [Player::Human, second]);
    NewGame { game, settings, clock: None, is_listed: false, challenger: None }
}

/// X waits in it, and each side has `time`.
fn waiting(variant: Variant, time: Duration) -> NewGame {
    let game = Game::new(variant, [Player::Human; 2]).with_seats([Some(seat(Mark::X)), None]);
    NewGame {
        game,
        clock: TimeControl::from_millis(time.as_millis() as u64, 0).ok(),
        ..against(None)
    }
}

fn listed(variant: Variant) -> NewGame {
    NewGame { is_listed: true, ..waiting(variant, 60 * SECOND) }
}

async fn joined(service: &Service, new: NewGame) -> StoredGame {
    let created = service.create(client(1), new).await.unwrap();
    service.join(created, &spectator(), seat(Mark::O)).await.unwrap()
}

async fn act(
    service: &Service,
    stored: &StoredGame,
    by: Mark,
    action: Action,
) -> Result<StoredGame> {
    service.act(stored.clone(), &player(by), action, None).await
}

async fn play(service: &Service, stored: &StoredGame, index: usize) -> Result<StoredGame> {
    act(service, stored, stored.game.actor().unwrap(), Action::Move(Cell::from_index(index))).await
}

/// X's clock runs, with `time` on it.
async fn running(service: &Service, time: Duration) -> StoredGame {
    let stored = joined(service, waiting(Variant::TICTACTOE, time)).await;
    play(service, &play(service, &stored, 0).await.unwrap(), 1).await.unwrap()
}

async fn next(watch: &mut Watch) -> Option<Arc<StoredGame>> {
    timeout(2 * TTL, watch.next()).await.expect("the watcher hears")
}

/// A watch that is past the present game.
async fn watch_changes(service: &Arc<Service>, id: Uuid, caller: &Caller<'_>) -> Watch {
    let mut watch = service.watch(id, caller).await.unwrap();
    next(&mut watch).await.unwrap();
    watch
}

/// All that is kept of a game.
fn contents(stored: &StoredGame) -> String {
    let StoredGame {
        id,
        game,
        settings,
        created_at,
        ended_at,
        expires_at,
        rating_change,
        listing,
        record: _,
    } = stored;
    let ComputerSettings { opponent, seed, think_ms, level } = settings;
    let opponent = opponent.as_ref().map(|it| (it.method, &it.rulebook_name, it.rulebook_id()));
    format!(
        "{:?}",
        (
            id,
            game.state(),
            (opponent, seed, think_ms, level),
            created_at,
            ended_at,
            expires_at,
            rating_change,
            listing
        )
    )
}

async fn is_gone(service: &Service, id: Uuid) -> bool {
    matches!(service.game(id).await, Err(Error::NoSuchGame))
}
