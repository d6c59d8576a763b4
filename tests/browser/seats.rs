//! Which side is this person's, and the ways back to a game.

use serde_json::json;

use crate::{
    driver::Browser,
    player::{patient_server, seated},
    support::{Server, eventually, path},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_swap_that_happens_while_one_is_away_is_listed_rightly() {
    let server = patient_server();
    let settings =
        json!({ "variant": "gomoku", "opening": "swap2", "moves": "h8a1h9", "name": "Ann" });
    let (browser, friend, game) = seated(&server, settings);
    browser.visit("about:blank");
    friend.post(&format!("{game}/choice"), "choice=X").expect(200);
    browser.visit(&server.url("/#lobby"));
    browser.shows("#own-games :is(bdi, .state)", &["Anonymous", "Your turn."]);
    browser.click("#own-games a");
    browser.shows("#swap2-text", &["Your opponent took X. You play O."]);
    browser.play(1);
    browser.shows("#status", &["X to move."]);
    friend.post(&format!("{game}/resign"), "").expect(200);
    browser.shows("#status", &["X resigned. You win."]);
    browser.click("#to-lobby");
    browser.shows("#own-games :is(bdi, .state)", &["Anonymous", "X resigned. You win."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_stalled_opening_names_whoever_was_to_act() {
    let server = Server::start(&["--first-move-time", "1s"]);
    // O's stone is next in both, but the opener places the second and the friend chooses at the fourth.
    for (moves, late) in [("h8", "you"), ("h8a1h9", "your opponent")] {
        let settings =
            json!({ "variant": "gomoku", "opening": "swap2", "moves": moves, "clock": "0.1+0" });
        let (browser, ..) = seated(&server, settings);
        browser.shows("#status", &[&format!("Called off: {late} did not move in time.")]);
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn an_accepted_rematch_is_not_listed_as_an_unsent_move() {
    let server = patient_server();
    let (browser, friend, game) = seated(&server, json!({ "moves": [5, 1] }));
    for (route, body) in [("resign", ""), ("offers", "kind=rematch")] {
        friend.post(&format!("{game}/{route}"), body).expect(200);
    }
    // The stream brings the rematch before the page has its own answer.
    browser.hold("/offers");
    browser.click("#accept");
    let token = browser.run("return JSON.parse(localStorage['tictactell / seats'])[0].token", &[]);
    let own = server.with("authorization", &format!("Bearer {}", token.as_str().unwrap()));
    own.post(&format!("{game}/offers"), "kind=rematch").expect(200);
    browser.shows("#name-O", &["You"]);
    browser.click("#to-lobby");
    browser.click("#question-yes");
    let ended = "Called off: a player left before both had moved.";
    browser.shows("#own-games .state", &["X to move.", ended]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_rematch_that_is_accepted_calls_its_maker_from_any_screen_or_tab() {
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "10+5");
    friend.post(&format!("{game}/resign"), "").expect(200);
    browser.click("#offer-rematch");
    browser.shows("#decline", &["Withdraw"]);
    browser.click("#to-lobby");
    browser.open_tab(&server.url("/#workshop"));
    friend.post(&format!("{game}/offers"), "kind=rematch").expect(200);
    browser.mentions("#call", "is ready to play.");
    assert_eq!(browser.title(), "Your game has begun · tictactell");
    browser.click("#call a");
    browser.shows("#name-O, #call", &["", "You"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn seats_that_the_last_release_stored_still_work() {
    let server = patient_server();
    let game = server.create("opponent=human&variant=gomoku&opening=swap2&moves=h8a1h9");
    server.playing("O", &game).post(&path(&game, "/choice"), "choice=X").expect(200);
    let summary = json!({
        "variant": game["variant"], "opponent": "human", "level": null, "names": game["names"],
        "clock": null, "status": "playing", "turn": "O", "winner": null, "moves": game["moves"],
        "expires_at": game["expires_at"], "opening": null,
    });
    let seat =
        |id| json!({ "id": id, "mark": "X", "token": game["tokens"]["X"], "summary": summary });
    let lost = json!("00000000-0000-4000-8000-000000000000");
    let browser = Browser::open(&server.url("/#workshop"));
    browser.change_seats(&format!("() => {}", json!([seat(&game["id"]), seat(&lost)])));
    browser.click("#to-lobby");
    browser.shows("#own-games .state", &["Your turn.", "Not on the server."]);
    browser.click("#own-games li:last-child a");
    browser.shows("#status, #name-X", &["You", "Not on the server."]);
    browser.visit(&server.url(&format!("/#game={}", game["id"].as_str().unwrap())));
    browser.play(1);
    eventually(|| browser.game(&server)["moves"][3] == 1);
}
