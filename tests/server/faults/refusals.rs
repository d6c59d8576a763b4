//! A Valkey that answers, and refuses to write.

use std::fs;

use serde_json::json;

use super::Replica;
use crate::support::{eventually, path, ports::reserved_port, valkey::Valkey};

/// Between `refuse` and `accept`, changes and `/health` are 503, reads go on and the log says `why`.
fn reads_outlast(why: &str, refuse: impl Fn(&Valkey), accept: impl Fn(&Valkey)) {
    let valkey = Valkey::start();
    valkey.run("ACL SETUSER ada on >s3cret allkeys allchannels allcommands");
    let replica = Replica::start(&valkey.url_as("ada:s3cret"));
    let upload = replica.post("/rulebooks", "... ... .._ 9").expect(201);
    let rulebook = format!("/rulebooks/{}", upload["id"].as_str().unwrap());
    let game = replica.post_json("/games", json!({"opponent": upload["id"]})).expect(201);
    let mut events = replica.watch(&game);
    assert_eq!(events.game(), game);

    refuse(&valkey);
    replica.await_health(503);
    replica.await_log(why);
    let newcomer = Replica::start(&valkey.url_as("ada:s3cret"));
    for replica in [&replica, &newcomer].repeat(2) {
        replica.post("/games", "").refused(503, "store_unavailable");
        replica.post(&path(&game, "/moves"), "cell=1").refused(503, "store_unavailable");
        replica.get("/health").refused(503, "store_unavailable");
        assert_eq!(replica.get(&path(&game, "")).expect(200), game);
        assert_eq!(replica.get(&rulebook).expect(200)["rules"], upload["rules"]);
        replica.get("/lobby").expect(200);
        // Until heartbeats have been refused too.
        let refusals = valkey.statistic("total_error_replies:");
        eventually(|| valkey.statistic("total_error_replies:") > refusals + 2);
    }
    let log = replica.log();
    assert_eq!(replica.connections(), 1, "{log}");
    assert!(log.lines().count() < 8 && !log.contains(game["id"].as_str().unwrap()), "{log}");

    accept(&valkey);
    replica.await_health(200);
    let moved = replica.post(&path(&game, "/moves"), "cell=1").expect(200);
    assert_eq!(events.game(), moved);
}

#[test]
#[ignore = "needs valkey-server"]
fn reads_outlast_a_demotion() {
    reads_outlast(
        "READONLY",
        |valkey| valkey.run(&format!("REPLICAOF 127.0.0.1 {}", reserved_port())),
        |valkey| valkey.run("REPLICAOF NO ONE"),
    );
}

#[test]
#[ignore = "needs valkey-server"]
fn reads_outlast_a_lack_of_replicas() {
    reads_outlast(
        "NOREPLICAS",
        |valkey| valkey.run("CONFIG SET min-replicas-to-write 1"),
        |valkey| valkey.run("CONFIG SET min-replicas-to-write 0"),
    );
}

#[test]
#[ignore = "needs valkey-server"]
fn reads_outlast_a_narrowed_acl() {
    for (denied, why) in [("-@write", "'del'"), ("-hset", "HSET"), ("-@scripting", "'evalsha'")] {
        reads_outlast(
            why,
            |valkey| valkey.run(&format!("ACL SETUSER ada {denied}")),
            |valkey| valkey.run("ACL SETUSER ada allcommands"),
        );
    }
}

#[test]
#[ignore = "needs valkey-server"]
fn reads_outlast_a_failed_snapshot() {
    // A snapshot cannot be renamed over a folder.
    let snapshot = |valkey: &Valkey| valkey.folder.path().join("dump.rdb");
    reads_outlast(
        "MISCONF",
        |valkey| {
            fs::create_dir(snapshot(valkey)).unwrap();
            valkey.run("BGSAVE");
        },
        |valkey| {
            fs::remove_dir(snapshot(valkey)).unwrap();
            valkey.run("SAVE");
        },
    );
}

#[test]
#[ignore = "needs valkey-server"]
fn a_cluster_is_unhealthy_and_named() {
    let bus = reserved_port().to_string();
    let valkey = Valkey::with_flags(&["--cluster-enabled", "yes", "--cluster-port", &bus]);
    valkey.run("CLUSTER ADDSLOTSRANGE 0 16383");
    eventually(|| valkey.command::<()>(&["GET", "anything"]).is_ok());
    let replica = Replica::start(&valkey.url());
    replica.post("/games", "").refused(503, "store_unavailable");
    replica.get("/health").refused(503, "store_unavailable");
    replica.get("/games/0b9f6c1e-0000-4000-8000-000000000000").refused(404, "game_not_found");
    replica.await_log("is a cluster");
    assert_eq!(replica.connections(), 1);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_full_store_stays_healthy_since_its_games_go_on() {
    let valkey = Valkey::start();
    let replica = Replica::start(&valkey.url());
    let game = replica.create("");
    valkey.run("CONFIG SET maxmemory 1");
    replica.post("/games", "").refused(503, "store_full");
    replica.get("/health").expect(200);
    replica.post(&path(&game, "/moves"), "cell=1").expect(200);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_failover_behind_one_address_heals_unasked() {
    let mut old = Valkey::with_flags(&["--repl-diskless-sync-delay", "0"]);
    let mut new = Valkey::with_flags(&["--replicaof", "127.0.0.1", &old.port.to_string()]);
    let replica = Replica::start(&old.url());
    let game = replica.create("");
    let mut events = replica.watch(&game);
    assert_eq!(events.game(), game);
    let key = format!("tictactell:game:{}", game["id"].as_str().unwrap());
    eventually(|| new.command(&["EXISTS", &key]) == Ok(true));

    // The old primary keeps its connections, and gives up only its address.
    new.run("REPLICAOF NO ONE");
    old.run(&format!("REPLICAOF 127.0.0.1 {}", reserved_port()));
    let address = old.port;
    for (valkey, port) in [(&mut old, reserved_port()), (&mut new, address)] {
        valkey.run(&format!("CONFIG SET port {port}"));
        valkey.port = port;
    }

    let moved = Replica::start(&new.url()).post(&path(&game, "/moves"), "cell=1").expect(200);
    assert_eq!(events.game(), moved);
    replica.post(&path(&game, "/undo"), "").expect(200);
}
