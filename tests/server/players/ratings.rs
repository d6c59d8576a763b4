use serde_json::json;

use super::*;
use crate::support::eventually;

const RATED: &str = "rated=true&clock=5+0";

for_every_store! {
    a_rated_game_moves_both_ratings_once,
    a_flag_that_nobody_watches_counts_once,
}

fn rating(server: &Client, name: &str) -> Value {
    server.get(&format!("/players/{name}")).expect(200)["ratings"]["tictactoe"].take()
}

fn a_rated_game_moves_both_ratings_once(one: &Client, two: &Client) {
    let (ann, bo) = (one.registered("Ann"), two.registered("Bo"));
    won_by_x(&ann, &bo, "");
    let aborted = ann.post(&path(&begun(&ann, &bo, RATED), "/resign"), "").expect(200);
    assert_eq!((&aborted["rating_change"], rating(two, "Ann")), (&Value::Null, Value::Null));

    let game = won_by_x(&bo, &ann, RATED);
    let again = json!({"cell": 3, "version": game["version"].as_u64().unwrap() - 1});
    assert_eq!(
        bo.post_json(&path(&game, "/moves"), again).expect(200)["rating_change"],
        json!({"X": 162, "O": -162})
    );
    let [_, accepted] =
        [&ann, &bo].map(|it| it.post(&path(&game, "/offers"), "kind=rematch").expect(200));
    assert_eq!(rating(one, "Bo"), json!({"rating": 1662, "deviation": 290, "games": 1}));
    assert_eq!(each(one, "/players?variant=tictactoe", "players", "name"), ["Bo", "Ann"]);
    assert!(each(one, "/players", "players", "name").is_empty());

    let rematch = played(&json!({"id": accepted["next_game"]}), [&ann, &bo], &[1, 4, 2, 5, 3]);
    assert_eq!(
        rating(two, "Ann")["rating"],
        1338 + rematch["rating_change"]["X"].as_i64().unwrap()
    );
    assert_eq!(each(one, "/players?variant=tictactoe", "players", "name"), ["Ann", "Bo"]);
}

fn a_flag_that_nobody_watches_counts_once(one: &Client, two: &Client) {
    let (ann, bo) = (one.registered("Ann"), two.registered("Bo"));
    played(&begun(&ann, &bo, r#"rated=true&clock={"initial_ms":100}"#), [&ann, &bo], &[1, 5]);
    eventually(|| rating(two, "Bo") != Value::Null);
    assert_eq!(each(one, "/players/Ann/games", "games", "status"), ["timeout"]);
    assert_eq!(["Ann", "Bo"].map(|name| rating(one, name)["rating"].take()), [1338, 1662]);
}

#[test]
fn a_rated_game_gives_no_help_and_no_way_out() {
    let server = Server::start(&[]);
    let (ann, bo) = (server.registered("Ann"), server.registered("Bo"));
    let against_a_level = ann.play(&format!("level=1&{RATED}"), &[5]);
    let against_bo = played(&begun(&ann, &bo, RATED), [&ann, &bo], &[1, 2]);
    for game in [&against_a_level, &against_bo] {
        for route in ["/hint", "/review"] {
            ann.get(&path(game, route)).refused(409, "game_in_progress");
        }
        ann.post(&path(game, "/offers"), "kind=takeback").refused(409, "cannot_offer");
        for _ in ["in play", "ended"] {
            ann.post(&path(game, "/undo"), "").refused(409, "cannot_undo");
            ann.send("DELETE", &path(game, "")).refused(409, "game_rated");
            ann.post(&path(game, "/resign"), "");
        }
        ann.get(&path(game, "/review")).expect(200);
    }
    let lost = server.get(&path(&against_a_level, "")).expect(200)["rating_change"].take();
    assert!(lost["X"].as_i64().unwrap() < -300 && lost["O"] == 0, "{lost}");
}

#[test]
fn only_a_fair_game_between_rated_sides_can_be_rated() {
    let server = Server::start(&[]);
    let ann = server.registered("Ann");
    for options in [
        "",
        "opponent=perfect",
        "opponent=human",
        "level=1&variant=4,4,3",
        "level=1&moves=5",
        r#"level=1&setup={"X":[1]}"#,
        "puzzle=daily",
    ] {
        ann.post("/games", format!("{RATED}&{options}")).refused(422, "invalid_request");
    }
    ann.post("/games", "rated=true&level=1").refused(422, "invalid_request");
    server.post("/games", format!("{RATED}&level=1")).refused(401, "unauthorized");
    let open = ann.create(&format!("{RATED}&opponent=human&seat=X&seed=7"));
    server.post(&path(&open, "/join"), "name=Bo").refused(401, "unauthorized");
    assert_ne!(open["seed"], 7);
}
