//! Joins that do not go as hoped.

use serde_json::Value;

use crate::{
    driver::Browser,
    player::patient_server,
    support::{Server, path},
};

/// A browser in the Lobby, and the one game that is listed there.
fn in_the_lobby(server: &Server) -> (Browser, Value) {
    let browser = Browser::open(&server.url("/#lobby"));
    let game = server.create(
        "opponent=human&seat=X&name=Zoe&listed=true&clock=5+3&variant=gomoku&opening=swap2",
    );
    browser.shows("#open-games .kind", &["Gomoku · Swap2 · 5+3"]);
    (browser, game)
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn whoever_loses_the_race_for_a_seat_is_told_and_watches() {
    let server = patient_server();
    let (browser, game) = in_the_lobby(&server);
    browser.hold("/join");
    browser.click("#open-games a");
    browser.wait_until_holding();
    server.post(&path(&game, "/join"), "name=Bo").expect(200);
    browser.release();
    browser.shows("#notice", &["Someone else has taken the seat, so you are watching."]);
    browser.shows(".player bdi", &["Zoe", "Bo"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_game_that_is_cancelled_under_a_join_leads_back_to_the_lobby() {
    let server = patient_server();
    let (browser, game) = in_the_lobby(&server);
    browser.hold("/join");
    browser.click("#open-games a");
    browser.wait_until_holding();
    assert_eq!(server.playing("X", &game).send("DELETE", &path(&game, "")).status, 204);
    browser.release();
    browser.mentions("#notice", "It was cancelled");
    browser.mentions("#no-open-games", "Nobody is waiting");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_name_that_is_refused_does_not_cost_the_seat() {
    let server = patient_server();
    let (browser, _) = in_the_lobby(&server);
    browser.run(
        "localStorage['tictactell / preferences'] = JSON.stringify({ name: 'A\\u0007' })",
        &[],
    );
    browser.click("#open-games a");
    browser.mentions("#notice", "You have joined with no name. Your name:");
    browser.fill("#own-name", "Ann");
    browser.click("#naming button");
    browser.shows(".player bdi", &["Zoe", "Ann (you)"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_players_own_link_for_watching_keeps_them_in_their_seat() {
    let server = patient_server();
    let (browser, ..) = Browser::with_friend(&server, "10+5");
    browser.open_tab(&server.url(&format!("/#watch={}", browser.game_id())));
    browser.play(5);
    browser.shows_marks(&[5], &[]);
}
