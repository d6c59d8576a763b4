//! Reviews of games between neighbouring levels: how long they take, and whether their advice holds.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::{client::Connection, process::Process};

const GAMES: u64 = 100;
const SERVERS: u64 = 2;

#[derive(Default)]
struct Findings {
    /// With the number of moves.
    review_times: Vec<(Duration, usize)>,
    reply_times: Vec<Duration>,
    turning_points: usize,
    /// Whether each move has an effect, and whether each better move is refuted.
    effects: Vec<bool>,
    refuted: Vec<bool>,
}

pub async fn advice_and_effects() {
    println!("Reviews of {GAMES} games between neighbouring levels, half of them Renju");
    let share = async |first: u64| {
        let (server, mut findings) = (Process::tictactell(&[]), Findings::default());
        let mut connection = Connection::open(server.port).await;
        for seed in (first..GAMES).step_by(SERVERS as usize) {
            findings.add_game(&mut connection, seed).await;
        }
        findings
    };
    let all = join_all((0..SERVERS).map(share)).await;
    let count = |of: fn(&Findings) -> &[bool]| {
        let each = || all.iter().flat_map(of);
        format!("{} of {}", each().filter(|&&is| is).count(), each().count())
    };
    println!("  Moves with something in their effect: {}", count(|it| &it.effects));
    println!("  Better moves for losing ones, refuted in 3 s: {}", count(|it| &it.refuted));
    println!("  Turning points: {}", all.iter().map(|it| it.turning_points).sum::<usize>());
    let mut reviews: Vec<_> = all.iter().flat_map(|it| &it.review_times).collect();
    let mut replies: Vec<_> = all.iter().flat_map(|it| &it.reply_times).collect();
    reviews.sort_unstable();
    replies.sort_unstable();
    let [median, slowest] = [reviews.len() / 2, reviews.len() - 1].map(|rank| reviews[rank]);
    println!("  A review's time and moves: median {median:.1?}, slowest {slowest:.1?}");
    println!(
        "  A reply at levels 1 to 3, with its effect: median {:.1?}",
        replies[replies.len() / 2]
    );
}

pub async fn effects_at_full_strength() {
    println!("{GAMES} games of `search` against itself from Swap2's openings, half of them Renju");
    let (server, mut effects) = (Process::tictactell(&[]), [Vec::new(), Vec::new()]);
    let mut connection = Connection::open(server.port).await;
    for seed in 0..GAMES {
        let variant = ["gomoku", "renju"][seed as usize % 2];
        let opening =
            json!({"variant": variant, "opening": "swap2", "first": "computer", "seed": seed});
        let mut game = ask(&mut connection, "/games", opening).await;
        let mut own = Vec::new();
        while let Some(turn) = game["turn"].as_str() {
            let first = if turn == "X" { "computer" } else { "human" };
            let options =
                json!({"variant": variant, "moves": game["moves"], "first": first, "think_ms": 20});
            game = ask(&mut connection, "/games", options).await;
            own.push(has_effect(&game["reply"]));
        }
        effects[usize::from(game["status"] == "draw")].push(own);
    }
    for (games, kind) in effects.into_iter().zip(["won", "drawn"]) {
        let (count, moves) = (games.len(), games.concat());
        let some = moves.iter().filter(|&&has| has).count();
        println!("  In {count} {kind} games, moves with an effect: {some} of {}", moves.len());
    }
}

fn has_effect(played: &Value) -> bool {
    let has = |part| played["effect"][part].as_array().is_some_and(|it| !it.is_empty());
    ["makes", "stops", "threatens", "prevents"].into_iter().any(has)
}

impl Findings {
    async fn add_game(&mut self, connection: &mut Connection, seed: u64) {
        let (variant, weaker) = (["gomoku", "renju"][(seed / 2 % 2) as usize], seed % 7 + 1);
        let (mut moves, mut game) = (Value::Array(Vec::new()), Value::Null);
        for ply in 0.. {
            let options = json!({
                "variant": variant, "moves": moves, "seed": seed, "level": weaker + (seed + ply) % 2,
                "first": if ply % 2 == 0 { "computer" } else { "human" },
            });
            game = ask(connection, "/games", options).await;
            self.reply_times.extend(connection.latencies.last().filter(|_| weaker <= 2));
            moves = game["moves"].clone();
            if game["status"] != "playing" {
                break;
            }
        }
        let (began, moves) = (Instant::now(), moves.as_array().unwrap());
        let path = format!("/games/{}/review", game["id"].as_str().unwrap());
        let review: Value = serde_json::from_str(connection.get(&path).await).unwrap();
        self.review_times.push((began.elapsed(), moves.len()));
        self.turning_points += usize::from(review["turning_point"].is_number());
        for (ply, judged) in review["moves"].as_array().unwrap().iter().enumerate() {
            self.effects.push(has_effect(judged));
            if judged["verdict"] == "losing_move" {
                let advised = [&moves[..ply], &[judged["better"]["cell"].clone()]].concat();
                let question = json!({"variant": variant, "moves": advised, "think_ms": 3000});
                let answer = ask(connection, "/analysis", question).await;
                self.refuted.push(answer["reply"]["search"]["forced_win"] == true);
            }
        }
    }
}

async fn ask(connection: &mut Connection, path: &str, body: Value) -> Value {
    serde_json::from_str(connection.post(path, &body.to_string()).await).unwrap()
}
