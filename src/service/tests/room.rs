//! How long things last, and who has room for more.

use futures_util::future::join_all;
use game::OfferKind;

use super::*;
use crate::{service::clients::MANY_GAMES, store::Kind};

fn is_full<T>(outcome: Result<T>) -> bool {
    matches!(outcome, Err(Error::Store(StoreError::Full)))
}

#[tokio::test(start_paused = true)]
async fn a_change_renews_a_game_and_keeps_its_upload() {
    let service = service();
    let save = async |rule| service.save_upload(client(1), upload(rule)).await.unwrap().computer;
    let (unused, used) = (save("... ._. ... 5").await, save("... ... .._ 9").await);
    let create =
        async || service.create(client(1), against(Some(Arc::clone(&used)))).await.unwrap();
    let (idle, played) = (create().await, create().await);
    sleep(TTL / 2).await;
    play(&service, &played, 0).await.unwrap();
    sleep(TTL * 2 / 3).await;
    service.rulebooks.clear();
    assert!(is_gone(&service, idle.id).await && service.game(played.id).await.is_ok());
    assert!(service.use_upload(unused.rulebook_id()).await.unwrap().is_none());
    assert!(service.use_upload(used.rulebook_id()).await.unwrap().is_some());
}

#[tokio::test(start_paused = true)]
async fn a_game_outlasts_its_clocks_and_its_watchers_hear_of_its_expiry() {
    let service = service();
    let _up = upkeep(&service);
    assert!(running(&service, 2 * TTL).await.expires_at >= now().plus(5 * TTL));
    let new = NewGame { clock: None, ..waiting(Variant::GOMOKU, SECOND) };
    let stored = service.create(client(1), new).await.unwrap();
    assert!(next(&mut watch_changes(&service, stored.id, &spectator()).await).await.is_none());
    assert_eq!(now().since(stored.created_at.unwrap()).as_secs(), TTL.as_secs());
    sleep(TTL / 10).await;
    assert_eq!(service.statistics().usage.unwrap().of(Kind::Game).records, 1);
}

#[tokio::test(start_paused = true)]
async fn a_full_store_refuses_only_what_is_new_and_counts_it() {
    let service = service_on(MemoryStore::new(Capacity { games: 2, bytes: 1000, ..ROOMY }));
    let (live, other) =
        (running(&service, 60 * SECOND).await, running(&service, 60 * SECOND).await);
    assert!(is_full(service.create(client(1), listed(Variant::GOMOKU)).await));
    assert!(is_full(service.save_upload(client(1), upload(&"... ._. ... 5\n".repeat(20))).await));
    play(&service, &live, 2).await.unwrap();

    let ended = act(&service, &other, Mark::X, Action::Resign).await.unwrap();
    let offered = act(&service, &ended, Mark::X, Action::Offer(OfferKind::Rematch)).await.unwrap();
    assert!(is_full(act(&service, &offered, Mark::O, Action::Offer(OfferKind::Rematch)).await));
    assert_eq!(contents(&service.game(offered.id).await.unwrap()), contents(&offered));
    let Statistics { refused_games, refused_uploads, .. } = service.statistics();
    assert_eq!(
        (refused_games, refused_uploads, service.lobby(None).await.unwrap().len()),
        (2, 1, 0)
    );
}

#[tokio::test(start_paused = true)]
async fn a_runaway_client_leaves_the_last_tenth_to_others_for_a_day() {
    let store = Box::new(MemoryStore::new(Capacity { games: 2 * MANY_GAMES as u64, ..ROOMY }));
    let service =
        Service::new(store, Roster::built_in(), Config { ttl: 1000 * TTL, ..service().config });
    let create = |by| service.create(client(by), waiting(Variant::TICTACTOE, SECOND));
    let made = join_all((0..2 * MANY_GAMES).map(|_| create(1))).await;
    assert_eq!(made.iter().filter(|made| made.is_ok()).count(), 2 * MANY_GAMES * 9 / 10);
    create(2).await.unwrap();
    sleep(Duration::from_hours(23)).await;
    assert!(is_full(create(1).await));
    sleep(Duration::from_hours(1)).await;
    create(1).await.unwrap();
}

#[tokio::test]
async fn requests_that_need_one_stored_rulebook_share_its_compiling() {
    let service = service();
    let id = service
        .save_upload(client(1), upload("... ._. ... 5"))
        .await
        .unwrap()
        .computer
        .rulebook_id();
    service.rulebooks.clear();
    let found = join_all((0..8).map(|_| service.use_upload(id))).await;
    let rulebooks: Vec<_> =
        found.into_iter().map(|it| Arc::clone(&it.unwrap().unwrap().computer.rulebook)).collect();
    assert!(rulebooks.iter().all(|rulebook| Arc::ptr_eq(rulebook, &rulebooks[0])));
}
