use std::thread;

use serde_json::json;

use super::*;

for_every_store! {
    a_name_is_one_players_whatever_its_case_or_look,
    a_new_token_ends_the_old_one_and_its_streams,
    a_deleted_player_leaves_no_name_behind,
}

fn a_name_is_one_players_whatever_its_case_or_look(one: &Client, two: &Client) {
    let register =
        |server: &Client, name: &str| server.post_json("/players", json!({ "name": name }));
    let statuses = thread::scope(|scope| {
        let racers = ["Ann", "ann", "\u{410}nn", "ANN"].into_iter().zip([one, two, one, two]);
        let racers: Vec<_> =
            racers.map(|(name, at)| scope.spawn(move || register(at, name).status)).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 201).count(), 1, "{statuses:?}");
    for taken in ["aNn", "me", "perfect", "search"] {
        register(two, taken).refused(409, "name_taken");
    }
    register(one, "A").refused(422, "invalid_request");

    let found = two.get(register(one, "李/<b> ?").header("location")).expect(200);
    assert_eq!(
        (&found["name"], &found["ratings"], found.get("token")),
        (&json!("李/<b> ?"), &json!({}), None)
    );
    register(one, "Amy").expect(201);
    for unknown in ["Arny", "Bo", "%ff", "x"] {
        two.get(&format!("/players/{unknown}")).refused(404, "player_not_found");
    }
    two.get("/players/me").refused(401, "unauthorized");
}

fn a_new_token_ends_the_old_one_and_its_streams(one: &Client, two: &Client) {
    let token = one.post("/players", "name=Ann").expect(201)["token"].take();
    let (old, mut stream) = (one.bearing(&token), two.bearing(&token).events("/players/me/events"));
    let game = old.create("");
    stream.game();
    let new = two.bearing(&old.post("/players/me/token", "").expect(200)["token"]);
    assert!(stream.next().is_none());
    for route in ["/games".into(), path(&game, "/resign"), "/players/me/token".into()] {
        old.post(&route, "").refused(401, "unauthorized");
    }
    new.post(&path(&game, "/moves"), "cell=5").expect(200);
}

fn a_deleted_player_leaves_no_name_behind(one: &Client, two: &Client) {
    let (ann, bo) = (one.registered("Ann"), two.registered("Bo"));
    let (practice, waiting) = (ann.create("level=1"), ann.create("opponent=human&seat=X"));
    let rated = won_by_x(&ann, &bo, "rated=true&clock=5+0");
    let dropped = won_by_x(&ann, &bo, "");
    assert_eq!(ann.send("DELETE", &path(&dropped, "")).status, 204);
    let running = played(&begun(&ann, &bo, "rated=true&clock=5+0"), [&ann, &bo], &[1, 2]);
    let challenge = bo.create("opponent=human&challenge=Ann");

    assert_eq!(ann.send("DELETE", "/players/me").status, 204);
    two.get("/players/Ann").refused(404, "player_not_found");
    for gone in [&practice, &waiting] {
        two.get(&path(gone, "")).refused(404, "game_not_found");
    }
    for (game, status) in
        [(&rated, "won"), (&dropped, "won"), (&running, "resigned"), (&challenge, "aborted")]
    {
        let answer = two.get(&path(game, ""));
        assert_eq!(answer.expect(200)["status"], status);
        assert!(answer.text.contains("Bo") && !answer.text.contains("Ann"), "{}", answer.text);
    }
    assert_eq!(bo.get("/players/me").expect(200)["ratings"]["tictactoe"]["games"], 2);
    assert_eq!(each(two, "/players?variant=tictactoe", "players", "name"), ["Bo"]);

    let namesake = two.registered("Ann");
    assert_eq!(each(&namesake, "/players/me/games", "games", "id"), ids([]));
    namesake.post(&path(&rated, "/offers"), "kind=rematch").refused(401, "unauthorized");
}

#[test]
fn with_a_secret_a_lost_answer_locks_nobody_out() {
    let server = Server::start(&[]);
    let [first, second, other] = ["a", "b", "c"].map(|it| format!("secret={}", it.repeat(22)));
    let register = |secret| server.post("/players", format!("name=Ann&{secret}"));
    let old = register(&first).expect(201)["token"].take();
    assert_eq!(register(&first).expect(201)["token"], old);
    register(&other).refused(409, "name_taken");

    let renew = |secret| server.bearing(&old).post("/players/me/token", secret);
    let new = renew(&second).expect(200)["token"].take();
    assert_eq!(renew(&second).expect(200)["token"], new);
    renew(&other).refused(401, "unauthorized");
    register(&first).refused(409, "name_taken");
    server.bearing(&new).get("/players/me").expect(200);
}

#[test]
fn registering_is_limited_for_each_client() {
    let server = Server::start(&["--registration-limit", "2", "--trusted-proxies", "127.0.0.1"]);
    server.registered("Ann");
    server.registered("Bo");
    let refusal = server.post("/players", "name=Cy");
    refusal.refused(429, "rate_limited");
    assert_eq!(refusal.header("retry-after"), "1800");
    server.with("x-forwarded-for", "192.0.2.1").registered("Cy");
}
