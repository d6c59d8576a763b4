//! People who go on playing while a test breaks things.

use std::{
    iter,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use serde_json::Value;

use super::rounds;
use crate::support::{Answer, Client, eventually, path};

const PLAYERS: usize = 8;

/// Retries as the manual advises: the same request, at any server, until one answers it.
#[derive(Default)]
pub struct Crowd {
    servers: Vec<Client>,
    requests: AtomicUsize,
    answers: AtomicUsize,
    retries: AtomicUsize,
}

impl Crowd {
    /// Plays until `faults` returns. Every server must then give each game as it was last answered.
    pub fn play_through(ports: &[u16], faults: impl FnOnce(&Self) + Send) -> Vec<Value> {
        Self::play_rounds(ports, rounds::play, faults)
    }

    /// The same, where `round` plays some games from a seed and gives the last answers about them.
    pub fn play_rounds(
        ports: &[u16],
        round: impl Fn(&Self, usize) -> Vec<Value> + Sync,
        faults: impl FnOnce(&Self) + Send,
    ) -> Vec<Value> {
        let crowd =
            Self { servers: ports.iter().copied().map(Client::new).collect(), ..Self::default() };
        let begun = AtomicUsize::new(0);
        let finished = thread::scope(|scope| {
            let faults = scope.spawn(|| faults(&crowd));
            let player = || -> Vec<Value> {
                let seeds = iter::repeat_with(|| begun.fetch_add(1, Relaxed));
                seeds
                    .take_while(|_| !faults.is_finished())
                    .flat_map(|seed| round(&crowd, seed))
                    .collect()
            };
            thread::scope(|scope| {
                [(); PLAYERS]
                    .map(|()| scope.spawn(player))
                    .map(|player| player.join().unwrap())
                    .concat()
            })
        });
        assert!(finished.len() >= PLAYERS);
        for server in &crowd.servers {
            eventually(|| server.get("/health").status == 200);
            for game in &finished {
                assert_eq!(&server.get(&path(game, "")).expect(200), game);
            }
        }
        finished
    }

    /// Returns at no particular point in the requests that are under way.
    pub fn await_answers(&self, count: usize) {
        let before = self.answers.load(Relaxed);
        eventually(|| self.answers.load(Relaxed) > before + count);
    }

    pub fn await_retries(&self) {
        let before = self.retries.load(Relaxed);
        eventually(|| self.retries.load(Relaxed) > before + PLAYERS);
    }

    #[track_caller]
    pub fn post(&self, route: &str, token: &str, body: &Value) -> Value {
        self.send("POST", route, token, &body.to_string()).expect(if route == "/games" {
            201
        } else {
            200
        })
    }

    #[track_caller]
    pub fn get(&self, route: &str, token: &str) -> Value {
        self.send("GET", route, token, "").expect(200)
    }

    #[track_caller]
    pub fn send(&self, method: &str, route: &str, token: &str, body: &str) -> Answer {
        let mut answered = None;
        eventually(|| {
            let server = &self.servers[self.requests.fetch_add(1, Relaxed) % self.servers.len()];
            let client = server.with("authorization", &format!("Bearer {token}"));
            answered = client.try_send(method, route, body).ok().filter(|it| it.status != 503);
            self.retries.fetch_add(answered.is_none().into(), Relaxed);
            answered.is_some()
        });
        self.answers.fetch_add(1, Relaxed);
        answered.unwrap()
    }
}
