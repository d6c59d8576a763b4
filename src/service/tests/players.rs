use game::{Ending, GameStatus, PlayerId};

use super::*;
use crate::store::{Change, Kind, Rank};

async fn register(service: &Service, name: &str) -> Profile {
    service.register(client(1), name.parse().unwrap(), false, &SeatToken::random()).await.unwrap().0
}

fn seat_of(player: &Profile) -> Seat {
    Seat::registered(&TOKENS[0].parse().unwrap(), player.id, player.name.clone())
}

/// `player` has X against `random`, with `time` on the clock.
async fn solo(service: &Service, player: &Profile, time: Option<Duration>) -> StoredGame {
    let new = against(service.roster.computer("random", Variant::TICTACTOE));
    let clock = time.map(|time| TimeControl::from_millis(time.as_millis() as u64, 1000).unwrap());
    let game = new.game.with_seats([Some(seat_of(player)), None]);
    service.create(client(1), NewGame { game, clock, ..new }).await.unwrap()
}

async fn play_any(service: &Service, stored: &StoredGame) -> StoredGame {
    let free = stored.game.position().legal_moves().cells(Variant::TICTACTOE).next().unwrap();
    play(service, stored, free.index()).await.unwrap()
}

async fn listed_ids(service: &Service, player: PlayerId, list: PlayerList) -> Vec<Uuid> {
    service.games_of(player, list, None, 9).await.unwrap().games.iter().map(|it| it.id).collect()
}

fn kept_records(service: &Service) -> u64 {
    service.statistics().usage.unwrap().kept().records
}

#[tokio::test(start_paused = true)]
async fn a_game_that_is_left_unfinished_expires_with_its_place_in_every_list() {
    let service = service();
    let (_up, ann) = (upkeep(&service), register(&service, "Ann").await);
    let ended =
        act(&service, &solo(&service, &ann, None).await, Mark::X, Action::Resign).await.unwrap();
    let before = kept_records(&service);
    let unfinished = solo(&service, &ann, None).await;
    sleep(TTL / 2).await;
    play_any(&service, &unfinished).await;
    sleep(TTL - SECOND).await;
    assert_eq!(listed_ids(&service, ann.id, PlayerList::All).await, [unfinished.id, ended.id]);
    sleep(2 * SECOND).await;
    assert_eq!(listed_ids(&service, ann.id, PlayerList::All).await, [ended.id]);
    assert_eq!(kept_records(&service), before);
    for index in ["due".into(), format!("open:{}", ann.id.0.simple())] {
        assert_eq!(service.store.members(&index, Rank::TOP, 9, now()).await, Ok(vec![]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_clock_runs_against_the_computer_and_an_outage_puts_its_flag_off() {
    let service = service();
    let (up, ann) = (upkeep(&service), register(&service, "Ann").await);
    let stored = play_any(&service, &solo(&service, &ann, Some(10 * SECOND)).await).await;
    sleep(3 * SECOND).await;
    let stored = play_any(&service, &stored).await;
    assert_eq!(stored.game.read_clock(now()).unwrap().left, [8 * SECOND, 11 * SECOND]);

    drop(up);
    sleep(100 * TTL).await;
    let _up = upkeep(&service);
    // Without `game`, which would let the flag fall by looking.
    let status = async || service.load(stored.id).await.unwrap().game.status();
    sleep(5 * SECOND).await;
    assert!(!status().await.is_over());
    sleep(6 * SECOND).await;
    assert_eq!(status().await, GameStatus::Ended(Ending::Timeout { loser: Mark::X }));
}

#[tokio::test(start_paused = true)]
async fn a_deletion_that_was_cut_short_is_finished() {
    let service = service();
    let (_up, ann) = (upkeep(&service), register(&service, "Ann").await);
    let stored = solo(&service, &ann, None).await;
    let record = service.store.get(Kind::Player.key(ann.id.0), now()).await.unwrap();
    let first_half = [
        Change::Write { key: Kind::Player.key(ann.id.0), expected: record, record: None },
        Change::Insert {
            index: "retired".into(),
            member: ann.id.0.to_string(),
            rank: Rank::permanent(now().0),
        },
    ];
    service.commit(first_half.into()).await.unwrap();
    sleep(20 * SECOND).await;
    assert!(is_gone(&service, stored.id).await);
}

#[tokio::test(start_paused = true)]
async fn a_stream_that_falls_behind_still_learns_of_every_open_game() {
    let service = service();
    let ann = register(&service, "Ann").await;
    let mut watch = service.watch_player(ann.clone()).await.unwrap();
    let mut unheard = std::collections::HashSet::new();
    for _ in 0..50 {
        unheard.insert(solo(&service, &ann, None).await.id);
    }
    while let Ok(Some(GameNews::Changed(stored))) = timeout(SECOND, watch.next()).await {
        unheard.remove(&stored.id);
    }
    assert!(unheard.is_empty());
}
