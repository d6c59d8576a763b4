use board::WinRule;

use super::*;

async fn lobby(service: &Service, variant: Option<Variant>) -> Vec<Uuid> {
    service.lobby(variant).await.unwrap().iter().map(|stored| stored.id).collect()
}

async fn list(service: &Service, by: u8, variant: Variant) -> StoredGame {
    service.create(client(by), listed(variant)).await.unwrap()
}

#[tokio::test(start_paused = true)]
async fn each_clients_newest_game_comes_before_anyones_second() {
    let service = service();
    let (rare, second) = (
        list(&service, 2, Variant::TICTACTOE).await.id,
        list(&service, 2, Variant::GOMOKU).await.id,
    );
    let mut flood = Vec::new();
    for _ in 0..120 {
        sleep(SECOND / 100).await;
        flood.insert(0, list(&service, 1, Variant::GOMOKU).await);
    }
    service.create(client(3), waiting(Variant::GOMOKU, SECOND)).await.unwrap();
    let ids: Vec<_> = flood.iter().map(|stored| stored.id).collect();
    assert_eq!(
        lobby(&service, None).await,
        [&[ids[0], second, ids[1], rare], &ids[2..98]].concat()
    );
    assert_eq!(lobby(&service, Some(Variant::TICTACTOE)).await, [rare]);
    assert!(lobby(&service, Variant::new(15, 15, 5, WinRule::Exact).ok()).await.is_empty());

    service.join(flood[0].clone(), &spectator(), seat(Mark::O)).await.unwrap();
    service.leave(flood[1].clone(), &player(Mark::X)).await.unwrap();
    assert_eq!(
        lobby(&service, Some(Variant::GOMOKU)).await,
        [&[ids[2], second], &ids[3..101]].concat()
    );
}

#[tokio::test(start_paused = true)]
async fn a_game_is_listed_for_a_minute_after_its_creator_last_asked_and_can_still_be_joined() {
    let service = service();
    let stored = list(&service, 1, Variant::GOMOKU).await;
    for _ in 0..2 {
        sleep(60 * SECOND).await;
        assert_eq!(lobby(&service, None).await, [stored.id]);
        sleep(5 * SECOND).await;
        assert!(lobby(&service, None).await.is_empty());
        service.keep_listed(&stored).await;
    }
    service.join(stored.clone(), &spectator(), seat(Mark::O)).await.unwrap();
    sleep(5 * SECOND).await;
    service.keep_listed(&stored).await;
    assert!(lobby(&service, None).await.is_empty(), "a late sign lists no game that has begun");
}

#[tokio::test(start_paused = true)]
async fn only_its_creators_watch_keeps_a_game_listed() {
    let elsewhere = Caller { client: client(7), ..player(Mark::X) };
    let without_token = Caller { identity: Identity::default(), ..player(Mark::X) };
    for (caller, stays) in [(elsewhere, true), (without_token, true), (spectator(), false)] {
        let service = service();
        let id = list(&service, 1, Variant::GOMOKU).await.id;
        let mut watch = watch_changes(&service, id, &caller).await;
        assert!(timeout(300 * SECOND, watch.next()).await.is_err());
        drop(watch);
        sleep(59 * SECOND).await;
        assert_eq!(lobby(&service, None).await == [id], stays);
        sleep(7 * SECOND).await;
        assert!(lobby(&service, None).await.is_empty());
    }
}
