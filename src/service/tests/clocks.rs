use futures_util::future::join_all;
use game::{Ending, GameStatus, OfferKind};

use super::*;

const X_LOSES: GameStatus = GameStatus::Ended(Ending::Timeout { loser: Mark::X });

fn time_of_x(stored: &StoredGame) -> Duration {
    stored.game.read_clock(now()).unwrap().left[Mark::X as usize]
}

#[tokio::test(start_paused = true)]
async fn a_flag_falls_once_and_on_time_however_many_watch() {
    let service = service();
    let _up = upkeep(&service);
    let (stored, spectator) = (running(&service, 10 * SECOND).await, spectator());
    let mut watches =
        join_all((0..4).map(|_| watch_changes(&service, stored.id, &spectator))).await;
    let heard = join_all(watches.iter_mut().map(next)).await;
    assert!(now().since(stored.game.deadline().unwrap()) <= SECOND / 1000);
    let ended = service.game(stored.id).await.unwrap();
    assert_eq!((ended.game.status(), ended.game.version()), (X_LOSES, stored.game.version() + 1));
    assert!(heard.iter().all(|heard| contents(heard.as_ref().unwrap()) == contents(&ended)));
}

#[tokio::test(start_paused = true)]
async fn an_unwatched_game_is_found_to_have_ended_at_its_deadline() {
    let service = service();
    let _up = upkeep(&service);
    let stored = running(&service, SECOND).await;
    sleep(60 * SECOND).await;
    assert!(play(&service, &stored, 2).await.is_err());
    let ended = service.game(stored.id).await.unwrap();
    assert_eq!((ended.game.status(), ended.ended_at), (X_LOSES, stored.game.deadline()));
}

#[tokio::test(start_paused = true)]
async fn each_outage_is_charged_to_nobody_and_revives_no_game() {
    let service = service();
    let (long, short) = (running(&service, 20 * SECOND).await, running(&service, 2 * SECOND).await);
    for up_for in [5, 10] {
        let up = upkeep(&service);
        sleep(5 * SECOND).await;
        drop(up);
        sleep(100 * SECOND).await;
        let charged = 20 * SECOND - time_of_x(&service.game(long.id).await.unwrap());
        assert!(charged.abs_diff(up_for * SECOND) <= 2 * SECOND, "{charged:?}");
    }
    assert_eq!(service.game(short.id).await.unwrap().game.status(), X_LOSES);

    let _up = upkeep(&service);
    let present = service.game(long.id).await.unwrap();
    let moved = play(&service, &present, 2).await.unwrap();
    sleep(3 * SECOND).await;
    assert_eq!(time_of_x(&service.game(long.id).await.unwrap()), time_of_x(&moved));
    assert!(time_of_x(&moved) >= 10 * SECOND);
}

#[tokio::test(start_paused = true)]
async fn watchers_are_shown_the_time_that_an_outage_gave_back() {
    let service = service();
    let up = upkeep(&service);
    let stored = running(&service, 60 * SECOND).await;
    let mut watch = watch_changes(&service, stored.id, &spectator()).await;
    sleep(SECOND).await;
    drop(up);
    sleep(30 * SECOND).await;
    let _up = upkeep(&service);
    let heard = next(&mut watch).await.unwrap();
    assert!(heard.game.version() == stored.game.version() && time_of_x(&heard) >= 59 * SECOND);
}

#[tokio::test(start_paused = true)]
async fn the_time_for_a_first_move_suits_the_game_unless_it_is_given() {
    let suited = service();
    let config = Config { first_move_time: Some(SECOND), ..suited.config };
    let given = Service::new(Box::new(MemoryStore::new(ROOMY)), Roster::built_in(), config);
    for (service, is_listed, time, first_move) in [
        (&suited, true, 60, 30),
        (&suited, false, 60, 300),
        (&suited, true, 600, 60),
        (&suited, false, 6000, 600),
        (&given, false, 6000, 1),
    ] {
        let stored =
            joined(service, NewGame { is_listed, ..waiting(Variant::GOMOKU, time * SECOND) }).await;
        assert_eq!(stored.game.deadline(), Some(now().plus(first_move * SECOND)));
    }
}

#[tokio::test(start_paused = true)]
async fn watchers_see_an_offer_of_a_rematch_lapse() {
    let service = service();
    let ended = act(&service, &running(&service, 60 * SECOND).await, Mark::X, Action::Resign)
        .await
        .unwrap();
    act(&service, &ended, Mark::X, Action::Offer(OfferKind::Rematch)).await.unwrap();
    let lapsed = next(&mut watch_changes(&service, ended.id, &spectator()).await).await.unwrap();
    assert_eq!((lapsed.game.offers().open, lapsed.ended_at), (None, ended.ended_at));
    assert_eq!(now().since(ended.ended_at.unwrap()).as_secs(), 300);
}
