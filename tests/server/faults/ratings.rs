//! A few players in many rated games at once, while processes are killed.

use std::{collections::HashMap, f64::consts::PI};

use random::SplitMix64;
use serde_json::{Value, json};

use super::{Replica, crowd::Crowd};
use crate::support::{Client, eventually, path, valkey::Valkey};

const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

#[test]
fn in_a_file_each_rating_is_a_replay_of_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Replica::start(folder.path().join("games.db").to_str().unwrap());
    play_and_replay(&[server.port], |_| server.restart());
}

#[test]
#[ignore = "needs valkey-server"]
fn so_it_is_in_valkey_whichever_process_dies() {
    let mut valkey = Valkey::start();
    let mut replicas = [(); 2].map(|()| Replica::start(&valkey.url()));
    play_and_replay(&replicas.each_ref().map(|it| it.port), |turn| {
        match replicas.get_mut(turn % 3) {
            Some(replica) => replica.restart(),
            None => valkey.restart(),
        }
    });
}

fn play_and_replay(ports: &[u16], mut kill: impl FnMut(usize) + Send) {
    let server = Client::new(ports[0]);
    let register = |name| server.post_json("/players", json!({ "name": name })).expect(201);
    let tokens = NAMES.map(|name| register(name)["token"].as_str().unwrap().to_owned());
    let faults = |crowd: &Crowd| {
        let mut random = SplitMix64::new(20);
        for turn in 0..9 {
            crowd.await_answers(20 + random.below(60));
            kill(turn);
        }
    };
    Crowd::play_rounds(ports, |crowd, seed| round(crowd, &tokens, seed), faults);

    let rating =
        |name| server.get(&format!("/players/{name}")).expect(200)["ratings"]["tictactoe"].take();
    let mut games = HashMap::new();
    for name in NAMES {
        let mut after = json!("");
        while let Some(cursor) = after.as_str() {
            let mut page = Value::Null;
            eventually(|| {
                page = server.get(&format!("/players/{name}/games?after={cursor}")).expect(200);
                page["games"].as_array().unwrap().iter().all(|game| game["status"] != "playing")
            });
            games.extend(
                page["games"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| (it["id"].to_string(), it.clone())),
            );
            after = page["next"].take();
        }
    }
    let games: Vec<_> = games.into_values().collect();
    assert!(games.iter().any(|game| game["status"] == "timeout"));
    let stored = NAMES.map(rating);
    assert!(replays([Glicko::NEW; 4], games, &stored), "no order of the games gives {stored:?}");
}

/// X wins, resigns or leaves its flag to fall.
fn round(crowd: &Crowd, tokens: &[String; 4], seed: usize) -> Vec<Value> {
    let (x, o) = (seed % 4, (seed + 1 + seed / 4 % 3) % 4);
    let is_left = seed % 5 == 4;
    let clock = json!({"initial_ms": if is_left { 100 } else { 600_000 }, "increment_ms": 0});
    let options = json!({"opponent": "human", "seat": "X", "rated": true, "clock": clock});
    let created = crowd.post("/games", &tokens[x], &options);
    let mut game = crowd.post(&path(&created, "/join"), &tokens[o], &json!({}));
    let cells: &[u16] = if is_left || seed.is_multiple_of(3) { &[1, 4] } else { &[1, 4, 2, 5, 3] };
    for (&cell, side) in cells.iter().zip([x, o].into_iter().cycle()) {
        let (route, body) =
            (path(&game, "/moves"), json!({"cell": cell, "version": game["version"]}));
        if is_left && side == o {
            // The flag may fall before a retry.
            crowd.send("POST", &route, &tokens[side], &body.to_string());
            return Vec::new();
        }
        game = crowd.post(&route, &tokens[side], &body);
    }
    if game["status"] == "playing" {
        game =
            crowd.post(&path(&game, "/resign"), &tokens[x], &json!({"version": game["version"]}));
    }
    vec![game]
}

/// Whether some order of `games`, each with the change that it shows, leads to the `stored`
/// ratings. Their times are whole seconds, and a flag is counted after it falls, so those cannot
/// give the order.
fn replays(ratings: [Glicko; 4], games: Vec<Value>, stored: &[Value; 4]) -> bool {
    if games.is_empty() {
        return ratings.map(Glicko::shown) == *stored;
    }
    games.iter().enumerate().any(|(index, game)| {
        let [x, o] = ["X", "O"]
            .map(|mark| NAMES.iter().position(|name| game["names"][mark] == *name).unwrap());
        let (score, mut next) = (f64::from(game["winner"] == "X"), ratings);
        (next[x], next[o]) =
            (ratings[x].after(ratings[o], score), ratings[o].after(ratings[x], 1.0 - score));
        let [for_x, for_o] = [x, o].map(|side| next[side].points() - ratings[side].points());
        let rest = || [&games[..index], &games[index + 1..]].concat();
        game["rating_change"] == json!({"X": for_x, "O": for_o}) && replays(next, rest(), stored)
    })
}

/// Glickman's steps on his own scale, sharing no code with the server.
#[derive(Clone, Copy)]
struct Glicko {
    mu: f64,
    phi: f64,
    sigma: f64,
    games: u32,
}

impl Glicko {
    const SCALE: f64 = 173.7178;
    const TAU: f64 = 0.5;
    const NEW: Self = Self { mu: 0.0, phi: 350.0 / Self::SCALE, sigma: 0.06, games: 0 };

    fn after(self, other: Self, score: f64) -> Self {
        let g = (1.0 + 3.0 * (other.phi / PI).powi(2)).sqrt().recip();
        let expected = (1.0 + (g * (other.mu - self.mu)).exp()).recip();
        let variance = (g * g * expected * (1.0 - expected)).recip();
        let (delta, start) = (variance * g * (score - expected), 2.0 * self.sigma.ln());
        // The logarithm of the new volatility's square is a fixed point of this.
        let step = |x: f64| {
            let spread = self.phi.powi(2) + variance + x.exp();
            start + Self::TAU.powi(2) * x.exp() * (delta * delta - spread) / (2.0 * spread * spread)
        };
        let sigma = ((0..20).fold(start, |x, _| step(x)) / 2.0).exp();
        let phi = (self.phi.hypot(sigma).powi(-2) + variance.recip()).sqrt().recip();
        Self { mu: self.mu + phi * phi * g * (score - expected), phi, sigma, games: self.games + 1 }
    }

    fn points(self) -> i64 {
        (1500.0 + Self::SCALE * self.mu).round() as i64
    }

    fn shown(self) -> Value {
        json!({"rating": self.points(), "deviation": (Self::SCALE * self.phi).round() as i64, "games": self.games})
    }
}
