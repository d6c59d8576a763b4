use futures_util::future::join_all;
use tokio::sync::Barrier;

use super::*;

for_both_stores! {
    a_game_comes_back_whole: HOUR,
    a_stale_change_or_deletion_does_nothing: HOUR,
    a_watcher_hears_of_each_change_once_and_of_deletion: HOUR,
    a_rematch_accepted_twice_makes_one_game: HOUR,
}

async fn a_game_comes_back_whole(one: Store, two: Store) {
    let uploaded = one.save_upload(upload("... ._. ... 5")).await.unwrap().computer;
    let named = |name| Roster::built_in().computer(name, Variant::TICTACTOE);
    for (game, computer) in [
        (against_the_computer(), named("perfect")),
        (against_the_computer(), named("search")),
        (against_the_computer(), Some(uploaded)),
        (two_people(), None),
        (joined(&listed(Variant::GOMOKU, HOUR)), None),
    ] {
        let created = one.create(after_move(&game, 0), against(computer)).await.unwrap();
        assert_eq!(contents(&two.load(created.id).await.unwrap().unwrap()), contents(&created));
    }
    assert!(two.load(Uuid::new_v4()).await.unwrap().is_none());
}

async fn a_stale_change_or_deletion_does_nothing(one: Store, two: Store) {
    let created = keep(&one, two_people()).await;
    let moved = save(&one, &created, after_move(&created.game, 0)).await;
    assert!(two.replace(&created, after_move(&created.game, 1)).await.unwrap().is_none());
    assert_eq!(two.delete(&created).await, Ok(false));
    assert_eq!(contents(&two.load(moved.id).await.unwrap().unwrap()), contents(&moved));

    assert_eq!(two.delete(&moved).await, Ok(true));
    assert!(one.replace(&moved, after_move(&moved.game, 1)).await.unwrap().is_none());
    assert!(one.load(moved.id).await.unwrap().is_none());
}

async fn a_watcher_hears_of_each_change_once_and_of_deletion(one: Store, two: Store) {
    let mut stored = keep(&one, two_people()).await;
    let mut watch = watch_changes(&two, stored.id).await;
    for (index, store) in [&one, &two, &two, &one].into_iter().enumerate() {
        stored = save(store, &stored, after_move(&stored.game, index)).await;
        assert_eq!(contents(&next(&mut watch).await.unwrap()), contents(&stored));
    }
    one.delete(&stored).await.unwrap();
    assert!(next(&mut watch).await.is_none());
    assert!(two.watch(stored.id).await.unwrap().is_none());
}

async fn rematch_on_offer(store: &Store) -> Stored {
    let ended = after(&two_people(), Mark::X, Action::Resign);
    keep(store, after(&ended, Mark::X, Action::OfferRematch(Uuid::nil()))).await
}

async fn a_rematch_accepted_twice_makes_one_game(one: Store, two: Store) {
    let offered = rematch_on_offer(&one).await;
    let ids = [Uuid::new_v4(), Uuid::new_v4()];
    let [first, second] = ids.map(|id| after(&offered.game, Mark::O, Action::OfferRematch(id)));
    save(&one, &offered, first).await;
    assert!(two.replace(&offered, second).await.unwrap().is_none());

    let rematch = two.load(ids[0]).await.unwrap().unwrap();
    let token = |stored: &Stored, mark: Mark| {
        stored.game.online().unwrap().seats[mark as usize].as_ref().unwrap().token_hash
    };
    assert_eq!(token(&rematch, Mark::X), token(&offered, Mark::O));
    assert!(two.load(ids[1]).await.unwrap().is_none());
    save(&two, &rematch, after_move(&rematch.game, 0)).await;
}

/// Threads that start together each add to the version until they have had their share of saves.
/// Two saves from one version would leave the total short.
async fn no_racing_change_is_lost(stores: [Store; 2], saves_each: u32) {
    const RACERS: u32 = 4;
    let id = keep(&stores[0], two_people()).await.id;
    let start = Arc::new(Barrier::new(RACERS as usize));
    let race = |store: Store, start: Arc<Barrier>| async move {
        start.wait().await;
        let mut saves = 0;
        while saves < saves_each {
            let before = store.load(id).await.unwrap().unwrap();
            let action = before.game.offer().map_or(Action::OfferDraw, |_| Action::CloseOffer);
            let saved = store.replace(&before, after(&before.game, Mark::X, action)).await;
            saves += u32::from(saved.unwrap().is_some());
        }
    };
    let racers = stores.iter().cycle().take(RACERS as usize);
    let racers = racers.map(|store| tokio::spawn(race(store.clone(), Arc::clone(&start))));
    for ended in timeout(120 * SECOND, join_all(racers)).await.unwrap() {
        ended.unwrap();
    }
    assert_eq!(stores[0].load(id).await.unwrap().unwrap().game.version(), RACERS * saves_each);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn no_racing_change_is_lost_in_memory() {
    let store = Store::in_memory(HOUR, ROOMY);
    no_racing_change_is_lost([store.clone(), store], 50_000).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
#[ignore = "needs valkey-server"]
async fn no_racing_change_is_lost_in_valkey() {
    let valkey = server::Valkey::start();
    let stores = [replica_of(&valkey, HOUR).await, replica_of(&valkey, HOUR).await];
    no_racing_change_is_lost(stores, 50).await;
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn another_game_at_the_same_version_is_not_taken_for_the_one_that_was_loaded() {
    let valkey = server::Valkey::start();
    let store = replica_of(&valkey, HOUR).await;
    let created = keep(&store, two_people()).await;
    let key = format!("tictactell:game:{}", created.id);
    valkey.run(&format!("COPY {key} backup"));
    let lost = save(&store, &created, after_move(&created.game, 0)).await;
    valkey.run(&format!("COPY backup {key} REPLACE"));
    save(&store, &created, after_move(&created.game, 8)).await;

    assert!(store.replace(&lost, after_move(&lost.game, 1)).await.unwrap().is_none());
    assert_eq!(store.delete(&lost).await, Ok(false));
}

/// `fill` leaves the store no room.
async fn a_full_store_refuses_only_what_is_new(store: Store, fill: impl FnOnce()) {
    let (live, offered) = (keep(&store, two_people()).await, rematch_on_offer(&store).await);
    let waiting = keep(&store, listed(Variant::GOMOKU, HOUR)).await;
    fill();
    assert_eq!(store.create(two_people(), against(None)).await.err(), Some(StoreError::Full));
    assert_eq!(store.save_upload(upload("... ._. ... 5")).await.err(), Some(StoreError::Full));
    let accepted = after(&offered.game, Mark::O, Action::OfferRematch(Uuid::new_v4()));
    assert_eq!(store.replace(&offered, accepted).await.err(), Some(StoreError::Full));
    assert_eq!(contents(&store.load(offered.id).await.unwrap().unwrap()), contents(&offered));

    save(&store, &live, after_move(&live.game, 0)).await;
    save(&store, &waiting, joined(&waiting.game)).await;
    assert_eq!(store.check().await, Ok(()));
}

#[tokio::test]
async fn full_memory_refuses_only_what_is_new() {
    let store = Store::in_memory(HOUR, Capacity { games: 3, bytes: 2000 });
    a_full_store_refuses_only_what_is_new(store, || ()).await;
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn a_full_valkey_refuses_only_what_is_new() {
    let valkey = server::Valkey::start();
    let fill = || valkey.run("CONFIG SET maxmemory 1");
    a_full_store_refuses_only_what_is_new(replica_of(&valkey, HOUR).await, fill).await;
}

#[tokio::test]
async fn an_upload_counts_towards_the_size_once() {
    let bytes = upload("... ._. ... 5").rulebook.footprint();
    let store = Store::in_memory(HOUR, Capacity { bytes, ..ROOMY });
    store.save_upload(upload("... ._. ... 5")).await.unwrap();
    store.save_upload(upload("... ._. ... 5")).await.unwrap();
    assert_eq!(store.save_upload(upload("... ... .._ 9")).await.err(), Some(StoreError::Full));
    assert_eq!(store.create(two_people(), against(None)).await.err(), Some(StoreError::Full));
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn a_stored_rulebook_is_compiled_by_a_job_worker() {
    let valkey = server::Valkey::start();
    let saved = replica_of(&valkey, HOUR).await.save_upload(upload("... ._. ... 5")).await;
    let id = saved.unwrap().computer.rulebook_id();
    let (jobs, roster) = (Arc::new(Jobs::new(1)), Arc::new(Roster::built_in()));
    let fresh =
        Store::in_valkey(HOUR, valkey.url().parse().unwrap(), Arc::clone(&jobs), roster).await;

    let (release, released) = std::sync::mpsc::channel();
    let occupy = jobs.run(move || released.recv_timeout(60 * SECOND));
    let requests = join_all((0..8).map(|_| fresh.use_upload(id)));
    let release_once_one_waits = async {
        while jobs.waiting() == 0 {
            tokio::time::sleep(SECOND / 100).await;
        }
        assert_eq!(jobs.waiting(), 1);
        release.send(()).unwrap();
    };
    let all = async { tokio::join!(occupy, requests, release_once_one_waits) };
    let (_, found, ()) = timeout(60 * SECOND, all).await.unwrap();
    let rulebooks: Vec<_> =
        found.into_iter().map(|it| Arc::clone(&it.unwrap().unwrap().computer.rulebook)).collect();
    assert!(rulebooks.iter().all(|rulebook| Arc::ptr_eq(rulebook, &rulebooks[0])));
}
