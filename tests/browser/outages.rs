//! The page when the network, a proxy or the store lets it down.

use crate::{
    driver::Browser,
    player::seat_link,
    proxy::{Mode, Proxy},
    support::{Server, eventually, path, valkey::Valkey},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_proxy_that_falls_silent_is_noticed_and_the_game_caught_up_with() {
    let server = Server::start(&[]);
    let proxy = Proxy::before(server.port);
    let game = server.create(r#"{"opponent":"human"}"#);
    let browser = Browser::open(&format!("{}{}", proxy.url, seat_link(&game, "O")));
    browser.shows("#status", &["X to move."]);

    proxy.set(Mode::Silent);
    server.playing("X", &game).post(&path(&game, "/moves"), "cell=5").expect(200);
    browser.mentions("#connection", "The connection is lost.");
    proxy.set(Mode::Forwarding);
    browser.shows("#status", &["Your turn."]);
    browser.shows_marks(&[5], &[]);
    browser.shows("#connection", &[""]);
}

#[test]
#[ignore = "needs Chromium, ChromeDriver and Valkey"]
fn the_page_goes_back_with_a_store_that_has_lost_moves() {
    let valkey = Valkey::start();
    let server = Server::start(&["--store", &valkey.url()]);
    let proxy = Proxy::before(server.port);
    let browser = Browser::against_classic(&proxy.url);
    let key = format!("tictactell:game:{}", browser.game_id());
    valkey.run(&format!("COPY {key} backup"));
    let play_and_lose_it = || {
        browser.play(1);
        browser.shows_marks(&[1], &[5]);
        valkey.run(&format!("COPY backup {key} REPLACE"));
    };

    // The 409 brings the older game.
    play_and_lose_it();
    browser.play(2);
    browser.mentions("#notice", "The game had changed");
    browser.shows_marks(&[], &[]);

    // So does a new connection, with no press.
    play_and_lose_it();
    proxy.set(Mode::LosingAnswers);
    browser.mentions("#connection", "The connection is lost.");
    proxy.set(Mode::Forwarding);
    browser.shows_marks(&[], &[]);
    browser.play(9);
    browser.shows_marks(&[9], &[5]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_move_made_in_an_outage_looks_unsent_and_outlasts_the_workshop_and_a_reload() {
    let server = Server::start(&[]);
    let proxy = Proxy::before(server.port);
    let browser = Browser::against_classic(&proxy.url);
    let address = browser.address();
    let play_in_an_outage = |cell| {
        proxy.set(Mode::LosingRequests);
        browser.play(cell);
        browser.shows("#status", &["Not sent yet…"]);
        browser.shows_cells("#board .unsent[aria-label*='not sent yet']", &[cell]);
    };

    play_in_an_outage(1);
    browser.click("#to-workshop");
    browser.shows("#check", &["Check"]);
    proxy.set(Mode::Forwarding);
    browser.click("#to-play");
    browser.shows_marks(&[1], &[5]);

    play_in_an_outage(2);
    browser.visit("about:blank");
    proxy.set(Mode::Forwarding);
    browser.visit(&address);
    browser.shows_marks(&[1, 2], &[3, 5]);
    assert_eq!(browser.game(&server)["version"], 2);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_lost_answer_is_reported_and_its_move_played_once() {
    let server = Server::start(&[]);
    let proxy = Proxy::before(server.port);
    let browser = Browser::against_classic(&proxy.url);
    proxy.set(Mode::LosingAnswers);
    browser.play(1);
    browser.mentions("#connection", "The connection is lost.");
    eventually(|| browser.game(&server)["version"] == 1);

    proxy.set(Mode::Forwarding);
    browser.shows_marks(&[1], &[5]);
    browser.shows(".alerts p", &["", "", ""]);
    assert_eq!(browser.game(&server)["version"], 1);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn presses_made_while_the_server_is_silent_all_count() {
    let server = Server::start(&[]);
    let proxy = Proxy::before(server.port);
    let game = server.create(r#"{"opponent":"classic","protected":true,"moves":[1,5,2,3,7,4]}"#);
    let browser = Browser::open(&format!("{}{}", proxy.url, seat_link(&game, "X")));
    browser.shows_marks(&[1, 2, 7], &[3, 4, 5]);

    proxy.set(Mode::LosingRequests);
    browser.double_click("#undo");
    browser.double_click("#hint");
    browser.shows("#hint", &["Thinking…"]);
    proxy.set(Mode::Forwarding);
    browser.shows_marks(&[1], &[5]);
    browser.mentions("#why", "Hint: play");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_game_is_played_under_the_tightest_rate_limit() {
    let server = Server::start(&["--rate-limit", "1"]);
    let browser = Browser::against_classic(&server.url("/"));
    browser.play(1);
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.shows("#rules [aria-current]", &["30"]);
    browser.shows("#notice", &[""]);
}
