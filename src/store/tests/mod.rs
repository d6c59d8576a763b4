//! One set of tests for both stores. Memory runs on paused time, which Valkey cannot.

mod changes;
mod clocks;
mod expiry;
mod lobby;
#[path = "../../../tests/support/valkey.rs"]
#[allow(dead_code, reason = "the fault tests use the rest")]
mod server;

use board::{Cell, Mark};
use game::{Action, Clock, Online, Player, Request, Seat, SeatToken, TimeControl};
use tokio::time::timeout;
use workshop::import;

use super::*;

const HOUR: Duration = Duration::from_hours(1);
const SECOND: Duration = Duration::from_secs(1);
const ROOMY: Capacity = Capacity { games: usize::MAX, bytes: usize::MAX };

/// Runs each test on two handles to one store, with games that last this long.
macro_rules! for_both_stores {
    ($($test:ident: $ttl:expr),* $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test(start_paused = true)]
            async fn in_memory() {
                let store = Store::in_memory($ttl, ROOMY);
                $test(store.clone(), store).await;
            }

            #[tokio::test]
            #[ignore = "needs valkey-server"]
            async fn in_valkey() {
                let valkey = server::Valkey::start();
                $test(replica_of(&valkey, $ttl).await, replica_of(&valkey, $ttl).await).await;
            }
        }
    )*};
}
use for_both_stores;

async fn replica_of(valkey: &server::Valkey, ttl: Duration) -> Store {
    let (jobs, roster) = (Arc::new(Jobs::new(1)), Arc::new(Roster::built_in()));
    Store::in_valkey(ttl, valkey.url().parse().unwrap(), jobs, roster).await
}

fn against(computer: Option<Arc<Computer>>) -> Opponent {
    Opponent { computer, seed: 7, think_ms: 5, level: None }
}

fn upload(rule: &str) -> Computer {
    let rulebook = import::read(rule.as_bytes(), &import::Options::default()).unwrap();
    Computer::uploaded(RulebookId::of(&rulebook), Arc::new(rulebook))
}

fn seat() -> Seat {
    Seat::new(&SeatToken::random(), None)
}

fn two_people() -> Game {
    let mut game = Game::new(Variant::TICTACTOE, [Player::Human; 2]);
    game.put_online(Online { seats: [Some(seat()), Some(seat())], ..Online::default() });
    game
}

fn against_the_computer() -> Game {
    Game::new(Variant::TICTACTOE, [Player::Human, Player::Computer])
}

/// A listed game in which each side has `time`, and as long for its first move.
fn listed(variant: Variant, time: Duration) -> Game {
    let control = TimeControl::from_millis(time.as_millis() as u64, 0).unwrap();
    let mut game = Game::new(variant, [Player::Human; 2]);
    game.put_online(Online {
        seats: [Some(seat()), None],
        is_joinable: true,
        listed_at: Some(now()),
        clock: Some(Clock::new(control, time, now())),
        ..Online::default()
    });
    game
}

fn joined(game: &Game) -> Game {
    let mut game = game.clone();
    game.join(seat(), now()).unwrap();
    game
}

fn after(game: &Game, by: Mark, action: Action) -> Game {
    let mut game = game.clone();
    game.apply(&Request { by, action, version: Some(game.version().into()) }, now()).unwrap();
    game
}

fn after_move(game: &Game, index: usize) -> Game {
    after(game, game.status().turn().unwrap(), Action::Move(Cell::from_index(index)))
}

async fn keep(store: &Store, game: Game) -> Stored {
    store.create(game, against(None)).await.unwrap()
}

async fn save(store: &Store, before: &Stored, game: Game) -> Stored {
    store.replace(before, game).await.unwrap().expect("nothing else changed the game")
}

async fn next(watch: &mut Watch) -> Option<Arc<Stored>> {
    timeout(60 * SECOND, watch.next()).await.expect("the watcher hears")
}

/// A watch that is past the present game.
async fn watch_changes(store: &Store, id: Uuid) -> Watch {
    let mut watch = store.watch(id).await.unwrap().unwrap();
    next(&mut watch).await.unwrap();
    watch
}

/// All that is kept of a game.
fn contents(stored: &Stored) -> String {
    let Opponent { computer, seed, think_ms, level } = &stored.opponent;
    let computer = computer.as_ref().map(|it| (it.method, &it.rulebook_name, it.rulebook_id()));
    format!(
        "{:?}",
        (stored.id, stored.game.state(), computer, seed, think_ms, level, stored.expires_at)
    )
}
