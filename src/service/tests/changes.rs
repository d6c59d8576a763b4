use game::{OfferKind, Opening, Refusal, Swap2Choice};
use proptest::prelude::*;

use super::*;
use crate::{
    service::document::{Encoding, GameDocument},
    store::Kind,
};

const REMATCH: Action = Action::Offer(OfferKind::Rematch);

fn any_action() -> impl Strategy<Value = Action> {
    use {Action::*, OfferKind::*};
    let others = vec![
        Offer(Draw),
        Offer(Takeback),
        REMATCH,
        CloseOffer,
        Choose(Swap2Choice::Place),
        Choose(Swap2Choice::Take(Mark::X)),
    ];
    prop_oneof![
        20 => (0..30_usize).prop_map(|index| Move(Cell::from_index(index))),
        20 => prop::sample::select(others),
        1 => Just(Resign),
    ]
}

proptest! {
    #![proptest_config(random::seeded(16, 64))]

    #[test]
    fn whatever_happens_a_game_comes_back_whole_in_either_encoding(
        opening in prop::sample::select(vec![Opening::Free, Opening::SWAP2]),
        steps in prop::collection::vec((0..2_usize, any_action(), 0..9000_u64), 0..60),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
        runtime.unwrap().block_on(async {
            let (service, new) = (service(), waiting(Variant::RENJU, 20 * SECOND));
            let id = joined(&service, NewGame { game: new.game.with_opening(opening), ..new }).await.id;
            for (side, action, millis) in steps {
                sleep(Duration::from_millis(millis)).await;
                let before = service.game(id).await.unwrap();
                let version = Some(before.game.version().into());
                let acted = service.act(before.clone(), &player(Mark::BOTH[side]), action, version).await;
                let after = acted.unwrap_or(before);
                assert_eq!(contents(&service.game(id).await.unwrap()), contents(&after));
                let json = GameDocument::write(&after, Encoding::Json);
                let read = GameDocument::read(&json, Encoding::Json).unwrap().open(id, None, json.clone());
                assert_eq!(contents(&read.unwrap()), contents(&after));
            }
        });
    }
}

#[tokio::test(start_paused = true)]
async fn a_game_against_any_computer_comes_back_whole() {
    let service = service();
    let uploaded = service.save_upload(client(1), upload("... ._. ... 5")).await.unwrap().computer;
    let named = |name| service.roster.computer(name, Variant::TICTACTOE);
    for opponent in [named("perfect"), named("search"), Some(uploaded)] {
        let created = service.create(client(1), against(opponent)).await.unwrap();
        let played = play(&service, &created, 0).await.unwrap();
        service.rulebooks.clear();
        assert_eq!(played.game.history().len(), 2);
        assert_eq!(contents(&service.game(played.id).await.unwrap()), contents(&played));
    }
    assert!(is_gone(&service, Uuid::new_v4()).await);
}

#[tokio::test(start_paused = true)]
async fn a_change_that_comes_second_is_judged_by_the_game_that_the_first_left() {
    let service = service();
    let seen = running(&service, 60 * SECOND).await;
    act(&service, &seen, Mark::O, Action::Offer(OfferKind::Draw)).await.unwrap();
    play(&service, &seen, 2).await.expect("an offer does not change the board");
    assert!(matches!(
        play(&service, &seen, 3).await,
        Err(Error::Refused(Refusal::StaleVersion(_), _))
    ));
    let resigned = act(&service, &seen, Mark::O, Action::Resign).await.unwrap();
    assert_eq!(
        (resigned.game.history().len(), resigned.game.status().winner()),
        (3, Some(Mark::X))
    );
}

#[tokio::test(start_paused = true)]
async fn a_rematch_accepted_twice_makes_one_game() {
    let service = service();
    let ended = act(&service, &running(&service, 60 * SECOND).await, Mark::X, Action::Resign)
        .await
        .unwrap();
    let offered = act(&service, &ended, Mark::X, REMATCH).await.unwrap();
    let accept = async || {
        act(&service, &offered, Mark::O, REMATCH).await.unwrap().game.offers().next_game.unwrap()
    };
    let id = accept().await;
    assert_eq!(
        (accept().await, service.statistics().usage.unwrap().of(Kind::Game).records),
        (id, 2)
    );
    let rematch = service.game(id).await.unwrap().game;
    assert_eq!(rematch.seats().mark_of(player(Mark::O).identity), Some(Mark::X));
    assert_eq!(rematch.clock().unwrap().left, [60 * SECOND; 2]);
}

#[tokio::test(start_paused = true)]
async fn a_game_goes_once_both_have_left_and_its_watchers_hear_of_each_change_once() {
    let service = service();
    let stored = running(&service, 60 * SECOND).await;
    let mut watch = watch_changes(&service, stored.id, &spectator()).await;
    let ended = act(&service, &stored, Mark::X, Action::Resign).await.unwrap();
    assert_eq!(contents(&next(&mut watch).await.unwrap()), contents(&ended));
    for _ in 0..2 {
        service.leave(ended.clone(), &player(Mark::X)).await.unwrap();
    }
    assert_eq!(next(&mut watch).await.unwrap().game.status().winner(), Some(Mark::O));
    service.leave(ended.clone(), &player(Mark::O)).await.unwrap();
    assert!(next(&mut watch).await.is_none() && is_gone(&service, ended.id).await);
}

#[tokio::test(start_paused = true)]
async fn a_game_knows_when_it_began_and_ended_until_its_end_is_undone() {
    let (service, began) = (service(), now());
    let mut stored = service
        .create(client(1), against(service.roster.computer("classic", Variant::TICTACTOE)))
        .await
        .unwrap();
    for index in [0, 1, 3] {
        assert_eq!(stored.ended_at, None);
        sleep(SECOND).await;
        stored = play(&service, &stored, index).await.unwrap();
    }
    assert_eq!((stored.created_at, stored.ended_at), (Some(began), Some(now())));
    assert_eq!(act(&service, &stored, Mark::X, Action::Undo).await.unwrap().ended_at, None);
}
