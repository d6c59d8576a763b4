//! Getting and keeping a connection: idleness, passwords, ACLs and TLS.

use std::{io::Read, process::Command};

use serde_json::json;

use super::Replica;
use crate::support::{
    Client, eventually, path, ports::reserved_port, program, run, signal, valkey::Valkey,
};

#[test]
#[ignore = "needs valkey-server"]
fn the_shortest_idle_timeout_closes_no_connection() {
    let valkey = Valkey::with_flags(&["--timeout", "1"]);
    let replica = Replica::start(&valkey.url());
    let game = replica.create("");
    // Valkey closes a connection that began later, and says nothing.
    Client::new(valkey.port).raw("").read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(replica.get(&path(&game, "")).expect(200), game);
    assert_eq!(replica.connections(), 1);
}

#[test]
#[ignore = "needs valkey-server"]
fn a_frozen_store_gives_503_and_the_server_recovers_by_itself() {
    let valkey = Valkey::start();
    let replica = Replica::start(&valkey.url());
    let game = replica.play("", &[1]);
    signal(&valkey.process, "STOP");
    replica.get(&path(&game, "")).refused(503, "store_unavailable");
    replica.get("/health").refused(503, "store_unavailable");
    replica.post("/analysis", "board=X________").expect(200);
    signal(&valkey.process, "CONT");
    replica.await_health(200);
    assert_eq!(replica.get(&path(&game, "")).expect(200), game);
}

#[test]
#[ignore = "needs valkey-server"]
fn each_new_error_is_logged_once() {
    let port = reserved_port();
    let replica = Replica::start(&format!("redis://ada:s3cret@127.0.0.1:{port}"));
    replica.await_log("Connection refused");
    let valkey = Valkey::on_port(port, &[]);
    replica.await_log("WRONGPASS: the user name or password");

    eventually(|| valkey.statistic("acl_access_denied_auth:") > 1);

    valkey.run("ACL SETUSER ada on >s3cret allkeys allchannels allcommands");
    replica.await_health(200);
    let log = replica.log();
    assert_eq!(
        ["Connection refused", "WRONGPASS", "s3cret"].map(|text| log.matches(text).count()),
        [1, 1, 0],
        "{log}"
    );
}

#[test]
#[ignore = "needs valkey-server"]
fn a_password_that_is_missing_or_unwelcome_is_named_and_not_shown() {
    let guarded = Valkey::with_flags(&["--requirepass", "other"]);
    Replica::start(&guarded.url()).await_log("needs a password");

    // This one repeats what it does not understand.
    let plain =
        Valkey::with_flags(&["--rename-command", "AUTH", "", "--rename-command", "HELLO", ""]);
    for query in ["", "?protocol=resp3"] {
        let replica = Replica::start(&(plain.url_as(":s3cret") + query));
        replica.await_log("user name or password");
        assert!(!replica.log().contains("s3cret"), "{}", replica.log());
    }
}

/// The manual's `ACL SETUSER` command, on one line.
fn documented_acl() -> String {
    let manual = include_str!("../../../docs/operations.md");
    let start = manual.find("ACL SETUSER").unwrap();
    manual[start..].split("```").next().unwrap().replace("PASSWORD", "s3cret")
}

/// Uses every kind of key, through two replicas.
fn serves_everything_under(acl: &str) -> (Valkey, Replica) {
    let valkey = Valkey::start();
    valkey.run(acl);
    let [one, two] = [(); 2].map(|()| Replica::start(&valkey.url_as("tictactell:s3cret")));
    one.get("/health").expect(200);

    let upload = one.post("/rulebooks", "... ... .._ 9").expect(201);
    let game = two.post_json("/games", json!({"opponent": upload["id"]})).expect(201);
    let mut events = two.watch(&game);
    assert_eq!(events.game(), game);
    let moved = one.post(&path(&game, "/moves"), "cell=1").expect(200);
    assert_eq!(events.game(), moved);
    assert_eq!(one.send("DELETE", &path(&game, "")).status, 204);
    assert_eq!(events.next().unwrap().0, "gone");

    let listed = one.create("opponent=human&seat=X&listed=true&clock=5+0");
    assert_eq!(two.get("/lobby").expect(200)["games"][0]["id"], listed["id"]);
    two.post(&path(&listed, "/join"), "").expect(200);
    assert_eq!(one.get("/lobby").expect(200)["games"], json!([]));
    assert_eq!([one.connections(), two.connections()], [1, 1]);
    (valkey, two)
}

#[test]
#[ignore = "needs valkey-server"]
fn the_documented_acl_is_enough() {
    let (valkey, replica) = serves_everything_under(&documented_acl());
    assert_eq!(valkey.statistic("errorstat_NOPERM:count="), 0);
    assert!(!replica.log().contains("polled"));
}

#[test]
#[ignore = "needs valkey-server"]
fn info_may_be_left_out_of_it() {
    let (valkey, _) = serves_everything_under(&format!("{} -info", documented_acl()));
    assert_eq!(valkey.statistic("errorstat_NOPERM:count="), 0);
}

#[test]
#[ignore = "needs valkey-server"]
fn an_acl_without_the_channel_works_by_polling() {
    let keys = "ACL SETUSER tictactell on >s3cret ~tictactell:game:* ~tictactell:rulebook:* +@all";
    serves_everything_under(keys).1.await_log("polled");
    serves_everything_under(&format!("{keys} allchannels -publish"));
}

#[test]
#[ignore = "needs valkey-server and openssl"]
fn tls_needs_a_trusted_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let certify = |arguments: &str| {
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        let mut openssl = Command::new("openssl");
        openssl.args(request.split(' ')).args(arguments.split(' ')).current_dir(&folder);
        assert!(openssl.output().unwrap().status.success());
    };
    certify("-subj /CN=authority -keyout ca.key -out ca.pem");
    certify(
        "-subj /CN=valkey -keyout valkey.key -out valkey.pem -CA ca.pem -CAkey ca.key \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    );
    let port = reserved_port().to_string();
    let _valkey = Valkey::with_flags(
        &[
            ["--tls-port", &port],
            ["--tls-cert-file", &file("valkey.pem")],
            ["--tls-key-file", &file("valkey.key")],
            ["--tls-auth-clients", "no"],
        ]
        .concat(),
    );
    let url = format!("rediss://127.0.0.1:{port}");

    let mut trusting = program();
    trusting.env("SSL_CERT_FILE", file("ca.pem"));
    let trusting = Replica::spawn(trusting, &url);
    trusting.play("", &[1]);
    let wary = Replica::start(&url);
    wary.get("/health").refused(503, "store_unavailable");
    eventually(|| wary.log().contains("UnknownIssuer"));
}

#[test]
fn tls_without_its_checks_stops_the_start() {
    let ran =
        run(&["serve", "--port", "0", "--store", "rediss://:s3cret@127.0.0.1/#insecure"], b"");
    let said = String::from_utf8(ran.stderr).unwrap();
    assert!(!ran.status.success() && said.contains("SSL_CERT_FILE"), "{said}");
    assert!(!said.contains("s3cret"), "{said}");
}
