use serde_json::json;

use super::*;
use crate::support::eventually;

for_every_store! {
    a_players_games_come_newest_first_and_only_rated_ones_to_others,
    one_stream_tells_of_every_game,
    a_bot_is_listed_while_it_has_a_stream,
}

fn a_players_games_come_newest_first_and_only_rated_ones_to_others(one: &Client, two: &Client) {
    let (ann, bo) = (one.registered("Ann"), two.registered("Bo"));
    let rated = won_by_x(&ann, &bo, "rated=true&clock=5+0");
    let mut made = vec![rated["id"].clone()];
    made.extend((0..104).map(|_| ann.create("level=1")["id"].take()));
    made.reverse();

    let (mut listed, mut after) = (Vec::new(), json!(""));
    while let Some(cursor) = after.as_str() {
        let page = ann.get(&format!("/players/me/games?limit=35&after={cursor}")).expect(200);
        listed.extend(page["games"].as_array().unwrap().iter().map(|game| game["id"].clone()));
        // Neither shifts the pages that follow.
        ann.send("DELETE", &path(&page["games"][1], ""));
        ann.create("");
        after = page["next"].clone();
    }
    assert_eq!(listed, made);
    assert_eq!(ann.get("/players/ann/games?format=sgf").text.matches("(;").count(), 105);

    for other in [two, &bo] {
        assert_eq!(each(other, "/players/Ann/games", "games", "id"), ids([&rated]));
        assert_eq!(other.get("/players/Ann/games?format=sgf").text.matches("PB[Ann]").count(), 1);
    }
    for query in ["limit=0", "limit=101", "after=x", "format=psq"] {
        ann.get(&format!("/players/me/games?{query}")).refused(422, "invalid_request");
    }
}

fn one_stream_tells_of_every_game(one: &Client, two: &Client) {
    let token = one.post("/players", "name=Ann").expect(201)["token"].take();
    let (ann, bo) = (one.bearing(&token), one.registered("Bo"));
    let (old, open) = (won_by_x(&ann, &bo, ""), ann.create("first=computer"));
    let mut stream = two.bearing(&token).events("/players/me/events");
    let first = stream.game();
    assert_eq!((&first["id"], &first["you"]), (&open["id"], &json!("O")));
    // Valkey may tell of a change twice.
    let mut hears = |game: &Value| {
        let is_it = |(_, told): &(String, Value)| {
            told["id"] == game["id"] && told["version"] == game["version"]
        };
        stream.find(is_it).unwrap()
    };

    let challenge = bo.create("opponent=human&challenge=Ann&seat=X");
    let (_, told) = hears(&challenge);
    assert_eq!((&told["you"], &told["challenge"]), (&json!("O"), &json!("Ann")));
    hears(&ann.post(&path(&challenge, "/join"), "").expect(200));
    hears(&played(&challenge, [&bo, &ann], &[5]));
    hears(&bo.post(&path(&challenge, "/resign"), "").expect(200));

    hears(&bo.post(&path(&old, "/offers"), "kind=rematch").expect(200));
    let accepted = ann.post(&path(&old, "/offers"), "kind=rematch").expect(200);
    assert_eq!(hears(&json!({"id": accepted["next_game"], "version": 0})).1["you"], "O");
    ann.send("DELETE", &path(&open, ""));
    assert_eq!(hears(&json!({"id": open["id"]})).0, "gone");
}

fn a_bot_is_listed_while_it_has_a_stream(one: &Client, two: &Client) {
    let bot = one.bearing(&one.post("/players", "name=Robo&bot=true").expect(201)["token"]);
    let connected = || each(two, "/players?bot=true", "players", "name");
    let _person = one.registered("Ann").events("/players/me/events");
    assert!(connected().is_empty());
    let [first, second] = [(); 2].map(|()| bot.events("/players/me/events"));
    assert_eq!(connected(), ["Robo"]);
    drop(first);
    assert_eq!(connected(), ["Robo"]);
    drop(second);
    eventually(|| connected().is_empty());
}

#[test]
fn a_token_seats_its_player_and_a_guest_cannot_pass_for_one() {
    let server = Server::start(&[]);
    let ann = server.registered("Ann");
    let alone = ann.create("name=Other");
    assert_eq!(
        (&alone["names"]["X"], &alone["registered"]),
        (&json!("Ann"), &json!({"X": true, "O": false}))
    );
    server.post(&path(&alone, "/moves"), "cell=1").refused(401, "unauthorized");
    server.playing("X", &alone).post(&path(&alone, "/moves"), "cell=1").expect(200);

    let open = server.create("opponent=human&seat=X&name=Ann");
    let joined = ann.post(&path(&open, "/join"), "").expect(200);
    assert_eq!(joined["registered"], json!({"X": false, "O": true}));
    assert_eq!(ann.post(&path(&open, "/join"), "").expect(200)["version"], joined["version"]);
    assert_eq!(ann.get(&path(&open, "")).expect(200)["you"], "O");

    let record = ann.post("/games/import", "(;GM[4]SZ[15]PB[Bo]RE[W+R];B[hh])").expect(201);
    assert_eq!((&record["names"]["X"], &record["registered"]["X"]), (&json!("Bo"), &json!(false)));
    assert_eq!(each(&ann, "/players/me/games", "games", "id"), ids([&open, &alone]));
}

#[test]
fn kept_games_outlast_the_rest_and_have_a_limit_of_their_own() {
    let server =
        Server::start(&["--game-ttl", "300ms", "--max-games", "1", "--max-kept-bytes", "20kB"]);
    let (ann, mut kept) = (server.registered("Ann"), Vec::new());
    let upload = server.post("/rulebooks", "... ... .._ 9 # corner").expect(201)["id"].take();
    let options = json!({"opponent": upload, "moves": [1, 4, 2, 5, 3]});
    let refusal = loop {
        match ann.post_json("/games", options.clone()) {
            answer if answer.status == 201 => kept.push(answer.expect(201)),
            refusal => break refusal,
        }
    };
    refusal.refused(503, "store_full");
    let guests = server.create("");
    eventually(|| server.get(&path(&guests, "")).status == 404);
    assert!(kept.len() > 10);
    for game in kept {
        assert_eq!(server.get(&path(&game, "")).expect(200)["expires_at"], "9999-12-31T23:59:59Z");
    }
}
