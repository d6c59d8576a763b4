//! Keeps people playing at two replicas while each of them, and then Valkey, is killed.

use std::{
    iter,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use serde_json::Value;

use crate::support::{Client, Server, eventually, path, valkey::Valkey};

const PLAYERS: usize = 8;

/// Retries as the manual advises: the same request, at either replica, until one answers it.
pub struct RetryingClient {
    replicas: [Client; 2],
    requests: AtomicUsize,
    retries: AtomicUsize,
}

impl RetryingClient {
    #[track_caller]
    pub fn post(&self, route: &str, token: &str, body: &Value) -> Value {
        self.send("POST", route, token, &body.to_string())
    }

    #[track_caller]
    pub fn get(&self, route: &str, token: &str) -> Value {
        self.send("GET", route, token, "")
    }

    #[track_caller]
    fn send(&self, method: &str, route: &str, token: &str, body: &str) -> Value {
        let mut answered = None;
        eventually(|| {
            let replica = &self.replicas[self.requests.fetch_add(1, Relaxed) % 2];
            let client = replica.with("authorization", &format!("Bearer {token}"));
            answered = client.try_send(method, route, body).ok().filter(|it| it.status != 503);
            self.retries.fetch_add(answered.is_none().into(), Relaxed);
            answered.is_some()
        });
        answered.unwrap().expect(if route == "/games" { 201 } else { 200 })
    }

    fn await_retries(&self) {
        let before = self.retries.load(Relaxed);
        eventually(|| self.retries.load(Relaxed) > before + PLAYERS);
    }
}

/// Calls `play` with each seed below `rounds`. It returns the last answers about the games that it
/// finished, and both replicas must give the same at the end.
pub fn play_through_outages(
    rounds: usize,
    play: fn(&RetryingClient, usize) -> Vec<Value>,
) -> Valkey {
    let mut valkey = Valkey::start();
    let flags = ["--store", &valkey.url(), "--first-move-time", "10m"];
    let servers = [(); 2].map(|()| Server::start(&flags));
    let client = RetryingClient {
        replicas: servers.each_ref().map(|server| Client::clone(server)),
        requests: AtomicUsize::new(0),
        retries: AtomicUsize::new(0),
    };
    let begun = AtomicUsize::new(0);
    let player = || -> Vec<Value> {
        let seeds = iter::repeat_with(|| begun.fetch_add(1, Relaxed));
        seeds.take_while(|&seed| seed < rounds).flat_map(|seed| play(&client, seed)).collect()
    };
    let await_progress = || {
        let before = begun.load(Relaxed);
        eventually(|| begun.load(Relaxed) > before + rounds / 10);
    };

    let (finished, servers) = thread::scope(|scope| {
        let players = [(); PLAYERS].map(|()| scope.spawn(player));
        let servers = servers.map(|server| {
            await_progress();
            let port = server.port;
            drop(server);
            client.await_retries();
            Server::on_port(port, &flags)
        });
        await_progress();
        valkey.kill();
        client.await_retries();
        valkey.restart();
        (players.map(|player| player.join().unwrap()).concat(), servers)
    });

    assert!(finished.len() >= rounds);
    for server in &servers {
        eventually(|| server.get("/health").status == 200);
        for game in &finished {
            assert_eq!(&server.get(&path(game, "")).expect(200), game);
        }
    }
    valkey
}
