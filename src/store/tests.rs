//! One suite for every store. A store is told the time, so none of this waits for it.

#[path = "../../tests/support/ports.rs"]
mod ports;
#[path = "../../tests/support/valkey.rs"]
#[allow(dead_code, reason = "the fault tests use the rest")]
mod server;

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::{file::FileStore, *};

const NOW: Timestamp = Timestamp(1_000_000);
const HOUR: Duration = Duration::from_hours(1);
const PATIENCE: Duration = Duration::from_secs(60);
/// Uploads have a quarter of it.
const SMALL: Capacity = Capacity { games: 10, bytes: 4000, kept_bytes: 2000 };

/// Each test has two handles to one store, which in Valkey are two replicas.
macro_rules! for_every_store {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test]
            async fn in_memory() {
                let store = MemoryStore::new(SMALL);
                $test(&store, &store).await;
            }

            #[tokio::test]
            async fn in_a_file() {
                let (store, _folder) = in_a_new_file();
                $test(&store, &store).await;
            }

            #[tokio::test]
            #[ignore = "needs valkey-server"]
            async fn in_valkey() {
                let valkey = server::Valkey::start();
                $test(&replica_of(&valkey).await, &replica_of(&valkey).await).await;
            }
        }
    )*};
}

for_every_store! {
    a_write_needs_the_value_that_it_expects,
    a_batch_is_made_whole_or_not_at_all,
    no_racing_change_is_lost,
    keeping_only_ever_lengthens_a_life,
    what_has_expired_is_not_there,
    an_index_gives_its_living_members_in_order,
    a_permanent_index_is_read_from_any_rank,
    a_watcher_hears_of_a_change_and_of_deletion,
    a_watcher_is_told_of_another_id,
    what_is_kept_has_a_share_of_its_own,
    uploads_have_a_share_that_games_do_not_need,
}

fn in_a_new_file() -> (FileStore, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (FileStore::open(&folder.path().join("games.db"), SMALL).unwrap(), folder)
}

async fn replica_of(valkey: &server::Valkey) -> ValkeyStore {
    ValkeyStore::start(valkey.url().parse().unwrap(), SMALL).await
}

fn new(kind: Kind) -> Key {
    kind.key(Uuid::new_v4())
}

/// Empty text is no record.
fn write_for(life: Duration, key: Key, expected: &str, value: &str) -> Change {
    let bytes = |text: &str| (!text.is_empty()).then(|| Bytes::from(text.to_owned()));
    let record = |value: Bytes| Record {
        is_active: value.len() % 2 == 1,
        value,
        expires_at: NOW.plus(life),
    };
    Change::Write { key, expected: bytes(expected), record: bytes(value).map(record) }
}

fn write(key: Key, expected: &str, value: &str) -> Change {
    write_for(HOUR, key, expected, value)
}

async fn commit(store: &dyn Store, batch: impl Into<Batch>) -> Result<(), StoreError> {
    store.commit(batch.into(), NOW).await
}

async fn create(
    store: &dyn Store,
    kind: Kind,
    size: usize,
    share: Share,
) -> Result<(), StoreError> {
    commit(
        store,
        Batch { changes: vec![write(new(kind), "", &"x".repeat(size))], share: Some(share) },
    )
    .await
}

async fn read(store: &dyn Store, key: Key) -> String {
    String::from_utf8(store.get(key, NOW).await.unwrap().unwrap_or_default().into()).unwrap()
}

fn names(members: Vec<Member>) -> String {
    members.into_iter().map(|member| member.name).collect()
}

async fn a_write_needs_the_value_that_it_expects(one: &dyn Store, two: &dyn Store) {
    for key in Kind::ALL.map(new) {
        for (before, after) in [("", "a"), ("a", "bb"), ("bb", "c"), ("c", "")] {
            for wrong in ["", "z"].into_iter().filter(|&wrong| wrong != before) {
                assert_eq!(
                    commit(two, [write(key, wrong, "lost")]).await,
                    Err(StoreError::Conflict)
                );
            }
            commit(one, [write(key, before, after)]).await.unwrap();
            assert_eq!(read(two, key).await, after);
        }
    }
}

async fn a_batch_is_made_whole_or_not_at_all(one: &dyn Store, two: &dyn Store) {
    let [first, second] = [Kind::Game; 2].map(new);
    let entry =
        Change::Insert { index: "list".into(), member: "a".into(), rank: Rank::permanent(1) };
    for (last, outcome, value, members) in [
        (write(second, "a", "b"), Err(StoreError::Conflict), "", 0),
        (Change::Keep { key: second, until: NOW.plus(HOUR) }, Err(StoreError::Missing), "", 0),
        (write(second, "", "b"), Ok(()), "a", 1),
    ] {
        assert_eq!(commit(one, [write(first, "", "a"), entry.clone(), last]).await, outcome);
        assert_eq!(read(two, first).await, value);
        assert_eq!(two.members("list", Rank::TOP, 9, NOW).await.unwrap().len(), members);
    }
}

async fn no_racing_change_is_lost(one: &dyn Store, two: &dyn Store) {
    let key = new(Kind::Game);
    let add_twenty = async |store: &dyn Store| {
        let mut added = 0;
        while added < 20 {
            let before = read(store, key).await;
            tokio::task::yield_now().await;
            added += u32::from(
                commit(store, [write(key, &before, &format!("{before}x"))]).await.is_ok(),
            );
        }
    };
    timeout(PATIENCE, join_all([one, two, one, two].map(add_twenty))).await.unwrap();
    assert_eq!(read(one, key).await.len(), 80);
}

async fn keeping_only_ever_lengthens_a_life(one: &dyn Store, two: &dyn Store) {
    let key = new(Kind::Upload);
    commit(one, [write(key, "", "aa")]).await.unwrap();
    for (asked, kept) in [(3, 3), (2, 3)] {
        commit(one, [Change::Keep { key, until: NOW.plus(asked * HOUR) }]).await.unwrap();
        let life = two.expiry(key, NOW).await.unwrap().unwrap().since(NOW);
        assert!(life.abs_diff(kept * HOUR) < PATIENCE, "{life:?}");
    }
    assert_eq!(two.expiry(new(Kind::Upload), NOW).await, Ok(None));
}

async fn what_has_expired_is_not_there(one: &dyn Store, two: &dyn Store) {
    let (key, life) = (new(Kind::Game), Duration::from_millis(1));
    commit(one, [write_for(life, key, "", "a")]).await.unwrap();
    // Valkey goes by a clock of its own.
    let gone = async {
        while two.get(key, NOW.plus(life)).await.unwrap().is_some() {
            sleep(life).await;
        }
    };
    timeout(PATIENCE, gone).await.unwrap();
    let later = |change| two.commit([change].into(), NOW.plus(life));
    assert_eq!(later(Change::Keep { key, until: NOW.plus(HOUR) }).await, Err(StoreError::Missing));
    assert_eq!(later(write(key, "a", "b")).await, Err(StoreError::Conflict));
    assert_eq!(later(write(key, "", "b")).await, Ok(()));
}

async fn an_index_gives_its_living_members_in_order(one: &dyn Store, two: &dyn Store) {
    let insert = |member: &str, hours| Change::Insert {
        index: "list".into(),
        member: member.into(),
        rank: Rank::until(NOW.plus(hours * HOUR)),
    };
    let members = async |most, hours| {
        names(two.members("list", Rank::TOP, most, NOW.plus(hours * HOUR)).await.unwrap())
    };
    commit(one, [insert("a", 1), insert("b", 3), insert("c", 2), insert("d", 4)]).await.unwrap();
    assert_eq!(
        [members(9, 0).await, members(2, 0).await, members(9, 2).await],
        ["dbca", "db", "db"]
    );
    commit(one, [insert("a", 5), Change::Remove { index: "list".into(), member: "b".into() }])
        .await
        .unwrap();
    assert_eq!(members(9, 0).await, "adc");
    assert_eq!(two.members("other", Rank::TOP, 9, NOW).await, Ok(vec![]));
}

async fn a_permanent_index_is_read_from_any_rank(one: &dyn Store, two: &dyn Store) {
    // As large as a time in microseconds, and one apart.
    let rank = |step: u8| Rank::permanent(1_900_000_000_000_000 + u64::from(step));
    let insert = |step: u8| Change::Insert {
        index: "list".into(),
        member: char::from(b'a' + step).into(),
        rank: rank(step),
    };
    commit(one, Batch { changes: (0..26).map(insert).collect(), share: None }).await.unwrap();
    let later = NOW.plus(1_000_000 * HOUR);
    one.sweep(later).await;
    for step in 0..=26 {
        let found = two.members("list", rank(step), 3, later).await.unwrap();
        assert_eq!(found.first().map(|first| first.rank), step.checked_sub(1).map(rank));
        let lower = (0..step).rev().take(3).map(|step| char::from(b'a' + step));
        assert_eq!(names(found), lower.collect::<String>());
    }
}

async fn a_watcher_is_told_of_another_id(one: &dyn Store, two: &dyn Store) {
    let (watchers_of, about) = (Uuid::new_v4(), Uuid::new_v4());
    let mut notices = two.watchers().subscribe(watchers_of);
    commit(one, [Change::Tell { watchers_of, about }]).await.unwrap();
    let told = async { while !matches!(notices.next().await, Notice::Told(id) if id == about) {} };
    timeout(PATIENCE, told).await.unwrap();
}

async fn what_is_kept_has_a_share_of_its_own(one: &dyn Store, two: &dyn Store) {
    let (life, value) = (Timestamp::NEVER.since(NOW), "x".repeat(800));
    let keep = async |key| {
        let changes = vec![write_for(life, key, "", &value)];
        commit(two, Batch { changes, share: Some(Share::Kept(Reserve::Open)) }).await
    };
    let (game, upload) = (new(Kind::Game), new(Kind::Upload));
    commit(one, [write(game, "", "a"), write(upload, "", &value)]).await.unwrap();
    let for_ever = Change::Keep { key: upload, until: Timestamp::NEVER };
    commit(one, [write_for(life, game, "a", &value), for_ever]).await.unwrap();
    commit(one, [Change::Keep { key: upload, until: NOW.plus(HOUR) }]).await.unwrap();
    for key in [game, upload] {
        assert_eq!(two.expiry(key, NOW).await, Ok(Some(Timestamp::NEVER)));
    }
    assert_eq!(keep(new(Kind::Game)).await, Err(StoreError::Full));
    create(two, Kind::Game, 2900, Share::Games(Reserve::Open)).await.unwrap();

    commit(one, [write(game, &value, "a")]).await.expect("it can be made to expire again");
    assert_eq!(keep(new(Kind::Player)).await, Ok(()));
    assert_eq!(keep(new(Kind::Player)).await, Err(StoreError::Full));
}

async fn a_watcher_hears_of_a_change_and_of_deletion(one: &dyn Store, two: &dyn Store) {
    let key = new(Kind::Game);
    commit(one, [write(key, "", "a")]).await.unwrap();
    let mut notices = two.watchers().subscribe(key.id);
    commit(one, [write(key, "a", "b")]).await.unwrap();
    // A replica that has just connected also tells its watchers to reload.
    let saved =
        async { while !matches!(notices.next().await, Notice::Saved(value) if value == "b") {} };
    timeout(PATIENCE, saved).await.unwrap();
    commit(one, [write(key, "b", "")]).await.unwrap();
    assert!(matches!(timeout(PATIENCE, notices.next()).await, Ok(Notice::Reload)));
}

async fn uploads_have_a_share_that_games_do_not_need(one: &dyn Store, two: &dyn Store) {
    create(one, Kind::Upload, 600, Share::Uploads).await.unwrap();
    assert_eq!(create(two, Kind::Upload, 600, Share::Uploads).await, Err(StoreError::Full));
    create(two, Kind::Upload, 200, Share::Uploads).await.unwrap();
    create(two, Kind::Game, 2900, Share::Games(Reserve::Open)).await.unwrap();
}

/// Valkey has a limit of its own, and its own sweeper.
#[tokio::test]
async fn the_last_tenth_is_reserved_and_a_sweep_gives_back_every_byte() {
    let (file, _folder) = in_a_new_file();
    for store in [&MemoryStore::new(SMALL) as &dyn Store, &file] {
        let live = new(Kind::Game);
        commit(store, [write(live, "", "a")]).await.unwrap();
        for (share, room) in [(Share::Games(Reserve::Closed), 8), (Share::Games(Reserve::Open), 1)]
        {
            for _ in 0..room {
                create(store, Kind::Game, 9, share).await.unwrap();
            }
            assert_eq!(create(store, Kind::Game, 9, share).await, Err(StoreError::Full));
        }
        commit(store, [write(live, "a", &"b".repeat(5000))]).await.expect("what it holds can grow");
        store.sweep(NOW).await;
        assert_eq!(
            (store.check().await, store.usage().unwrap().of(Kind::Game).records),
            (Ok(()), 10)
        );
        store.sweep(NOW.plus(HOUR)).await;
        assert_eq!(store.usage(), Some(Usage::default()));
    }
}

#[tokio::test]
async fn a_file_that_is_opened_again_holds_and_counts_the_same() {
    let ((store, folder), key) = (in_a_new_file(), new(Kind::Game));
    commit(&store, [write(key, "", "a"), write(new(Kind::Upload), "", "bb")]).await.unwrap();
    store.close().await;
    let again = FileStore::open(&folder.path().join("games.db"), SMALL).unwrap();
    assert_eq!((read(&again, key).await, again.usage()), ("a".into(), store.usage()));
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn a_batch_that_valkeys_acl_forbids_in_part_changes_nothing() {
    let valkey = server::Valkey::start();
    let (store, player) = (replica_of(&valkey).await, new(Kind::Player));
    valkey.run("ACL SETUSER default -hset");
    let batch = [write(player, "", "rated"), write(new(Kind::Game), "", "ended")];
    assert_eq!(commit(&store, batch).await, Err(StoreError::Refused));
    assert_eq!(read(&store, player).await, "");
}

#[tokio::test]
#[ignore = "needs valkey-server"]
async fn valkey_reserves_the_last_tenth_of_its_memory() {
    let valkey = server::Valkey::with_flags(&["--maxmemory", "100mb"]);
    let store = replica_of(&valkey).await;
    create(&store, Kind::Game, 9, Share::Games(Reserve::Closed)).await.unwrap();
    valkey.run(&format!("SETRANGE ballast {} x", 60 << 20));
    valkey.run(&format!("CONFIG SET maxmemory {}", valkey.statistic("used_memory:") / 19 * 20));
    let refused = async {
        while create(&store, Kind::Game, 9, Share::Games(Reserve::Closed)).await
            != Err(StoreError::Full)
        {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, refused).await.unwrap();
    create(&store, Kind::Game, 9, Share::Games(Reserve::Open)).await.unwrap();
}
