//! The page when the server is killed in mid-game and started again.

use std::time::Duration;

use crate::{
    driver::Browser,
    host::Host,
    proxy::{Mode, Proxy},
    support::eventually,
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_move_made_while_the_server_is_away_is_answered_when_it_is_back() {
    let mut host = Host::start();
    let browser = Browser::against_classic(&host.url("/"));
    browser.play(1);
    browser.shows_marks(&[1], &[5]);

    host.kill();
    browser.play(2);
    browser.shows("#status", &["Not sent yet…"]);
    host.restart();
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.shows("#why .name", &["block"]);
    browser.shows(".alerts p", &["", "", ""]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_move_that_was_stored_but_not_answered_before_the_kill_is_played_once() {
    let mut host = Host::start();
    let proxy = Proxy::before(host.port);
    let browser = Browser::against_classic(&proxy.url);
    proxy.set(Mode::LosingAnswers);
    browser.play(1);
    eventually(|| browser.game(&host)["version"] == 1);

    host.restart();
    proxy.set(Mode::Forwarding);
    browser.shows_marks(&[1], &[5]);
    browser.shows(".alerts p", &["", "", ""]);
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_waiting_game_is_in_the_lobby_again_after_a_restart() {
    let mut host = Host::start();
    let browser = Browser::listing_a_game(&host);
    let id = browser.game_id();
    host.restart();
    eventually(|| host.get("/lobby").expect(200)["games"][0]["id"] == id);
    host.post(&format!("/games/{id}/join"), "").expect(200);
    browser.shows("#status", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_clocks_stand_still_while_the_server_is_away_and_two_people_then_play_on() {
    let mut host = Host::start();
    let (browser, friend, game) = Browser::with_friend(&host, "10+5");
    let moves = format!("{game}/moves");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    friend.post(&moves, "cell=1").expect(200);
    browser.mentions("#clock-X.running", "9:");

    host.kill();
    browser.shows("#first-move", &["The clocks will be set when the server answers."]);
    browser.shows(".clock.running", &[]);
    let stopped = browser.read(".clock", "innerText");
    browser.skip_ahead(Duration::from_hours(1));
    browser.play(9);
    browser.shows("#status", &["Not sent yet…"]);
    assert_eq!(browser.read(".clock", "innerText"), stopped);

    host.restart();
    browser.mentions("#clock-O.running", "9:");
    // The friend's connection died with the server.
    eventually(|| friend.try_send("POST", &moves, "cell=3").is_ok());
    browser.shows_marks(&[5, 9], &[1, 3]);
    browser.shows("#status", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn only_the_server_says_that_time_has_run_out() {
    let host = Host::start();
    let (browser, friend, game) = Browser::with_friend(&host, "10+5");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    friend.post(&format!("{game}/moves"), "cell=1").expect(200);
    browser.mentions("#clock-X.running", "9:");
    browser.skip_ahead(Duration::from_hours(1));
    browser.shows("#clock-X", &["0:00.1"]);
    browser.shows("#status", &["Your turn."]);
}
