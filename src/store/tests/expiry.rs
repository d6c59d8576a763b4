use tokio::time::sleep;

use super::*;

const BRIEF: Duration = Duration::from_secs(3);

for_both_stores! {
    a_change_renews_a_game_and_keeps_its_upload: BRIEF,
    a_watcher_hears_of_expiry: SECOND,
}

async fn a_change_renews_a_game_and_keeps_its_upload(store: Store, _: Store) {
    let unused = store.save_upload(upload("... ._. ... 5")).await.unwrap().computer.rulebook_id();
    let computer = store.save_upload(upload("... ... .._ 9")).await.unwrap().computer;
    let used = computer.rulebook_id();
    let idle = keep(&store, two_people()).await.id;
    let played = store.create(against_the_computer(), against(Some(computer))).await.unwrap();
    let id = played.id;

    sleep(BRIEF / 2).await;
    save(&store, &played, after_move(&played.game, 0)).await;
    drop(played);
    sleep(BRIEF * 2 / 3).await;
    assert!(store.load(idle).await.unwrap().is_none());
    assert!(store.use_upload(unused).await.unwrap().is_none());
    assert!(store.load(id).await.unwrap().is_some());
    assert!(store.use_upload(used).await.unwrap().is_some());
}

async fn a_watcher_hears_of_expiry(one: Store, two: Store) {
    let Stored { id, expires_at, .. } = keep(&one, two_people()).await;
    assert!(next(&mut watch_changes(&two, id).await).await.is_none());
    assert!(now() >= expires_at);
}

#[tokio::test(start_paused = true)]
async fn the_sweeper_gives_back_every_byte() {
    let store = Store::in_memory(HOUR, ROOMY);
    let computer = store.save_upload(upload("... ... .._ 9")).await.unwrap().computer;
    store.create(against_the_computer(), against(Some(computer))).await.unwrap();
    let mut long = keep(&store, joined(&listed(Variant::GOMOKU, 60 * SECOND))).await;
    for index in 0..12 {
        long = save(&store, &long, after_move(&long.game, index)).await;
    }
    sleep(HOUR - SECOND).await;
    assert!(store.usage().is_some_and(|usage| (usage.games, usage.uploads) == (2, 1)));
    sleep(HOUR / 10).await;
    assert_eq!(store.usage(), Some(Usage { games: 0, uploads: 0, bytes: 0 }));
}
