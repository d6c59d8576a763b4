use board::WinRule;
use tokio::time::sleep;

use super::*;

for_both_stores! {
    the_lobby_holds_the_newest_that_wait: HOUR,
    expired_games_make_room_for_older_ones: SECOND / 10,
}

async fn lobby(store: &Store, variant: Option<Variant>) -> Vec<Uuid> {
    store.lobby(variant).await.unwrap().iter().map(|stored| stored.id).collect()
}

async fn the_lobby_holds_the_newest_that_wait(one: Store, two: Store) {
    let rare = keep(&one, listed(Variant::TICTACTOE, HOUR)).await.id;
    let mut games = Vec::new();
    for store in [&one, &two].repeat(51) {
        games.insert(0, keep(store, listed(Variant::GOMOKU, HOUR)).await);
    }
    keep(&one, two_people()).await;
    let ids: Vec<_> = games.iter().map(|stored| stored.id).collect();
    assert_eq!(lobby(&two, None).await, ids[..100]);
    assert_eq!(lobby(&two, Some(Variant::TICTACTOE)).await, [rare]);
    assert!(lobby(&two, Some(Variant::new(15, 15, 5, WinRule::Exact).unwrap())).await.is_empty());

    save(&one, &games[0], joined(&games[0].game)).await;
    save(&two, &games[1], joined(&games[1].game)).await;
    one.delete(&games[2]).await.unwrap();
    assert_eq!(lobby(&two, Some(Variant::GOMOKU)).await, ids[3..]);
    assert_eq!(lobby(&two, None).await, [&ids[3..], &[rare]].concat());
}

async fn expired_games_make_room_for_older_ones(one: Store, two: Store) {
    let lasting = keep(&one, listed(Variant::GOMOKU, HOUR)).await.id;
    for _ in 0..LOBBY_SIZE {
        keep(&one, listed(Variant::GOMOKU, SECOND / 5)).await;
    }
    sleep(SECOND).await;
    assert_eq!(lobby(&two, None).await, [lasting]);
}

#[tokio::test(start_paused = true)]
async fn a_game_leaves_the_lobby_after_ten_minutes_and_can_still_be_joined() {
    let store = Store::in_memory(HOUR, ROOMY);
    let waiting = keep(&store, listed(Variant::GOMOKU, SECOND)).await;
    sleep(599 * SECOND).await;
    assert_eq!(lobby(&store, None).await, [waiting.id]);
    sleep(SECOND).await;
    assert!(lobby(&store, None).await.is_empty());
    save(&store, &waiting, joined(&waiting.game)).await;
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn valkey_reads_no_game_that_the_lobby_does_not_show() {
    let valkey = server::Valkey::start();
    let store = replica_of(&valkey, HOUR).await;
    valkey.run("ZADD tictactell:game:lobby 1 listed-long-ago");
    for _ in 0..20 {
        keep(&store, two_people()).await;
        keep(&store, listed(Variant::GOMOKU, HOUR)).await;
    }
    valkey.run("CONFIG RESETSTAT");
    assert_eq!(lobby(&store, None).await.len(), 20);
    assert_eq!(valkey.statistic("cmdstat_hget:calls="), 20);
}
