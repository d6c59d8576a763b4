use game::{Ending, GameStatus};
use tokio::time::sleep;

use super::*;

const X_LOSES: GameStatus = GameStatus::Ended(Ending::Timeout { loser: Mark::X });

for_both_stores! {
    a_flag_falls_once_however_many_watch: HOUR,
    an_unwatched_game_is_found_to_have_ended: HOUR,
    a_move_and_a_flag_never_both_count: HOUR,
    a_game_outlasts_its_clock: SECOND / 2,
}

/// X's clock runs, with `time` on it.
fn running(time: Duration) -> Game {
    after_move(&after_move(&joined(&listed(Variant::TICTACTOE, time)), 0), 1)
}

async fn a_flag_falls_once_however_many_watch(one: Store, two: Store) {
    let created = keep(&one, running(2 * SECOND)).await;
    let mut watches = Vec::new();
    for store in [&one, &two, &one, &two] {
        watches.push(watch_changes(store, created.id).await);
    }
    let heard = futures_util::future::join_all(watches.iter_mut().map(next)).await;
    assert!(now() >= created.game.deadline().unwrap());
    let ended = one.load(created.id).await.unwrap().unwrap();
    assert_eq!((ended.game.status(), ended.game.version()), (X_LOSES, created.game.version() + 1));
    assert!(heard.iter().all(|heard| contents(heard.as_ref().unwrap()) == contents(&ended)));
}

#[tokio::test(start_paused = true)]
async fn a_flag_falls_on_the_millisecond_of_the_latest_deadline() {
    let store = Store::in_memory(HOUR, ROOMY);
    let created = keep(&store, running(10 * SECOND)).await;
    let mut watch = watch_changes(&store, created.id).await;
    sleep(4 * SECOND).await;
    let moved = save(&store, &created, after_move(&created.game, 2)).await;
    next(&mut watch).await;
    assert_eq!(next(&mut watch).await.unwrap().game.status().winner(), Some(Mark::X));
    assert!(now().since(moved.game.deadline().unwrap()) <= SECOND / 1000);
}

async fn an_unwatched_game_is_found_to_have_ended(one: Store, two: Store) {
    let timed_out = keep(&one, running(SECOND)).await;
    let unplayed = keep(&one, joined(&listed(Variant::TICTACTOE, SECOND))).await;
    sleep(SECOND).await;
    for (id, status) in [(timed_out.id, X_LOSES), (unplayed.id, GameStatus::Ended(Ending::Aborted))]
    {
        assert_eq!(two.load(id).await.unwrap().unwrap().game.status(), status);
    }
}

async fn a_move_and_a_flag_never_both_count(one: Store, two: Store) {
    let created = keep(&one, running(SECOND)).await;
    let in_time = after_move(&created.game, 2);
    sleep(SECOND).await;
    assert_eq!(two.load(created.id).await.unwrap().unwrap().game.status(), X_LOSES);
    assert!(one.replace(&created, in_time).await.unwrap().is_none());
}

async fn a_game_outlasts_its_clock(one: Store, two: Store) {
    let created = keep(&one, running(HOUR)).await;
    assert!(created.expires_at.since(now()) >= 2 * HOUR);
    sleep(SECOND).await;
    assert!(two.load(created.id).await.unwrap().is_some());
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn a_flag_waits_for_a_store_that_refuses_writes() {
    let valkey = server::Valkey::start();
    let store = replica_of(&valkey, HOUR).await;
    let created = keep(&store, running(SECOND)).await;
    valkey.run("CONFIG SET min-replicas-to-write 1");
    let mut watch = watch_changes(&store, created.id).await;
    assert!(timeout(2 * SECOND, watch.next()).await.is_err());
    assert_eq!(contents(&store.load(created.id).await.unwrap().unwrap()), contents(&created));
    valkey.run("CONFIG SET min-replicas-to-write 0");
    assert_eq!(next(&mut watch).await.unwrap().game.status(), X_LOSES);
}
