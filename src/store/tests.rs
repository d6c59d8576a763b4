//! One set of tests for both stores.

#[path = "../../tests/support/valkey.rs"]
#[allow(dead_code, reason = "the fault tests use the rest")]
mod server;

use futures_util::future::join_all;
use tokio::time::sleep;

use super::*;
use crate::{
    board::{Cell, Mark, Variant},
    game::{Action, Request, Settings},
    import,
    opponent::Roster,
};

const LONG: Duration = Duration::from_secs(3600);
const BRIEF: Duration = Duration::from_secs(3);
const ROOMY: Capacity = Capacity { games: usize::MAX, bytes: usize::MAX };

macro_rules! for_both_stores {
    ($($test:ident: $ttl:expr),* $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test]
            async fn in_memory() {
                $test(Store::in_memory($ttl, ROOMY)).await;
            }

            #[tokio::test]
            #[ignore = "needs valkey-server"]
            async fn in_valkey() {
                let valkey = server::Valkey::start();
                $test(Store::in_valkey($ttl, valkey.url().parse().unwrap()).await).await;
            }
        }
    )*};
}

for_both_stores! {
    a_game_comes_back_whole: LONG,
    one_of_racing_changes_is_saved: LONG,
    a_watcher_hears_of_changes_and_deletion: LONG,
    a_change_renews_a_game_and_keeps_its_upload: BRIEF,
}

fn game_against(computer: Option<Arc<Computer>>) -> Game {
    Game::new(
        Settings { variant: Variant::TICTACTOE, computer, human: Mark::X, seed: 7, think_ms: 5 },
        &[],
    )
    .unwrap()
}

fn after(mut game: Game, index: usize) -> Game {
    let action = Action::Move(Cell::from_index(index));
    game.apply(&Request { by: Mark::X, action, version: Some(game.version().into()) }).unwrap();
    game.reply();
    game
}

fn upload(rule: &str) -> Computer {
    let rulebook = import::read(rule.as_bytes(), &import::Options::default()).unwrap();
    Computer::uploaded(RulebookId::of(&rulebook), Arc::new(rulebook))
}

async fn a_game_comes_back_whole(store: Store) {
    for opponent in ["perfect", "search", "human"] {
        let mut game =
            after(game_against(Roster::built_in().computer(opponent, Variant::TICTACTOE)), 0);
        let tokens = game.protect();
        let created = store.create(game).await.unwrap();
        let loaded = store.load(created.id).await.unwrap().unwrap();
        let summary = |Stored { game, expires_at, .. }: &Stored| {
            let moves: Vec<_> = game.record().history.iter().collect();
            format!(
                "{:?}",
                (
                    moves,
                    game.last_reply(),
                    game.record().receipt,
                    game.settings().opponent(),
                    expires_at
                )
            )
        };
        assert_eq!(summary(&loaded), summary(&created));
        assert_eq!(loaded.game.player(tokens.of(Mark::X)), Ok(Mark::X));
    }
    assert!(store.load(Uuid::new_v4()).await.unwrap().is_none());
}

async fn one_of_racing_changes_is_saved(store: Store) {
    let Stored { id, game, .. } = store.create(game_against(None)).await.unwrap();
    let outcomes =
        join_all((0..9).map(|index| store.replace(id, 0, after(game.clone(), index)))).await;
    let saved: Vec<_> = outcomes.into_iter().filter_map(Result::unwrap).collect();
    assert_eq!(saved.len(), 1);
    assert_eq!(store.load(id).await.unwrap().unwrap().game.position(), saved[0].game.position());

    store.delete(id).await.unwrap();
    assert!(
        store.replace(id, 1, game).await.unwrap().is_none(),
        "a change does not revive a deleted game"
    );
}

async fn a_watcher_hears_of_changes_and_deletion(store: Store) {
    let Stored { id, game, .. } = store.create(game_against(None)).await.unwrap();
    let mut watch = store.watch(id);
    store.replace(id, 0, after(game, 4)).await.unwrap();
    while !matches!(watch.next().await, Notice::Changed(stored) if stored.game.version() == 1) {}
    store.delete(id).await.unwrap();
    while !matches!(watch.next().await, Notice::Reload) {}
    assert!(store.load(id).await.unwrap().is_none());
}

async fn a_change_renews_a_game_and_keeps_its_upload(store: Store) {
    let unused = store.save_upload(upload("... ._. ... 5")).await.unwrap().computer.rulebook_id();
    let computer = store.save_upload(upload("... ... .._ 9")).await.unwrap().computer;
    let used = computer.rulebook_id();
    let idle = store.create(game_against(None)).await.unwrap().id;
    let Stored { id, game, .. } = store.create(game_against(Some(computer))).await.unwrap();

    sleep(BRIEF * 2 / 3).await;
    store.replace(id, 0, after(game, 0)).await.unwrap().unwrap();
    sleep(BRIEF / 2).await;
    assert!(
        store.load(idle).await.unwrap().is_none()
            && store.use_upload(unused).await.unwrap().is_none()
    );
    assert!(
        store.load(id).await.unwrap().is_some() && store.use_upload(used).await.unwrap().is_some()
    );
}

#[tokio::test]
async fn the_sweeper_gives_back_every_byte() {
    let store = Store::in_memory(Duration::from_millis(300), ROOMY);
    let computer = store.save_upload(upload("... ... .._ 9")).await.unwrap().computer;
    for computer in [Some(computer), Roster::built_in().computer("search", Variant::TICTACTOE)] {
        let Stored { id, game, .. } = store.create(game_against(computer)).await.unwrap();
        store.replace(id, 0, after(game, 0)).await.unwrap();
    }
    while store.usage().is_some_and(|usage| usage.games + usage.uploads > 0) {
        sleep(Duration::from_millis(20)).await;
    }
    assert_eq!(store.usage(), Some(Usage { games: 0, uploads: 0, bytes: 0 }));
}

#[tokio::test]
async fn an_upload_counts_towards_the_size_once() {
    let store = Store::in_memory(
        LONG,
        Capacity { bytes: upload("... ._. ... 5").rulebook.footprint(), ..ROOMY },
    );
    store.save_upload(upload("... ._. ... 5")).await.unwrap();
    store.save_upload(upload("... ._. ... 5")).await.unwrap();
    assert_eq!(store.save_upload(upload("... ... .._ 9")).await.err(), Some(StoreError::Full));
    assert_eq!(store.create(game_against(None)).await.err(), Some(StoreError::Full));
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn a_full_valkey_refuses_new_games_and_lets_live_ones_go_on() {
    let valkey = server::Valkey::start();
    let store = Store::in_valkey(LONG, valkey.url().parse().unwrap()).await;
    let Stored { id, game, .. } = store.create(game_against(None)).await.unwrap();
    valkey.command(&["CONFIG", "SET", "maxmemory", "1"]).unwrap();
    assert_eq!(store.create(game.clone()).await.err(), Some(StoreError::Full));
    assert_eq!(store.save_upload(upload("... ._. ... 5")).await.err(), Some(StoreError::Full));
    assert!(store.replace(id, 0, after(game, 0)).await.unwrap().is_some());
}
