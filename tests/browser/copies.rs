//! Games that the server lacks, and that the browser keeps.

use serde_json::json;

use crate::{
    driver::Browser,
    host::Host,
    player::seat_link,
    support::{Server, eventually},
};

const NOT_THERE: &[&str] = &["Not on the server."];

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_game_that_the_server_lacks_is_kept_and_is_live_again_when_it_is_back() {
    let mut host = Host::start();
    let browser = Browser::against_classic(&host.url("/"));
    browser.play(1);
    browser.shows_marks(&[1], &[5]);
    host.kill();
    browser.play(2);
    host.restart_without_its_games();
    browser.shows("#status", NOT_THERE);

    browser.click("#to-lobby");
    browser.reload();
    browser.shows("#own-games .state", NOT_THERE);
    browser.click("#own-games a");
    browser.shows("#status", NOT_THERE);
    browser.shows_marks(&[1], &[5]);
    browser.shows_cells("#board .unsent", &[2]);
    browser.click("#save-copy");
    let saved = Server::start(&[]).post("/games/import", browser.downloaded(".sgf")).expect(201);
    assert_eq!((&saved["moves"], &saved["variant"]["width"]), (&json!([1, 5]), &json!(3)));

    host.restart();
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.shows("#copy", &[]);
    browser.click("#to-lobby");
    browser.shows("#own-games .state", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn play_goes_on_from_a_copy_which_stays_until_the_person_removes_it() {
    let mut host = Host::start();
    let browser = Browser::against_classic(&host.url("/"));
    browser.play(1);
    browser.shows_marks(&[1], &[5]);
    host.restart_without_its_games();
    browser.visit(&host.url("/"));
    browser.click("#go-on");
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);

    browser.click("#to-lobby");
    browser.shows("#own-games .state", &["Your turn.", "Not on the server."]);
    browser.click("#own-games button");
    browser.click("#question-yes");
    browser.shows("#own-games .state", &["Your turn."]);
    browser.reload();
    browser.shows("#own-games .state", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_copy_of_a_game_between_people_becomes_a_new_invitation() {
    let mut host = Host::start();
    let (browser, friend, game) = Browser::with_friend(&host, "10+5");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    friend.post(&format!("{game}/moves"), "cell=1").expect(200);
    browser.shows_marks(&[5], &[1]);
    host.restart_without_its_games();
    browser.click("#go-on");
    browser.shows("#status", &["Waiting for a player…"]);
    let next = browser.game(&host);
    assert_eq!((&next["moves"], &next["clock"]["X"]), (&json!([5, 1]), &json!(600_000)));
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_level_plays_on_where_the_uploaded_opponent_is_lost_too() {
    let mut host = Host::start();
    let upload = host.post("/rulebooks", "... ._. ... 5").expect(201);
    let game = host.create(&json!({ "opponent": upload["id"], "protected": true }).to_string());
    let browser = Browser::open(&host.url(&format!("/{}", seat_link(&game, "X"))));
    browser.play(1);
    browser.shows_marks(&[1], &[5]);
    host.restart_without_its_games();
    browser.click("#go-on");
    browser.shows("#name-O, #status", &["Your turn.", "Level 1"]);
    browser.shows_marks(&[1], &[5]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_token_that_the_server_does_not_know_costs_neither_a_seat_nor_its_moves() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    let address = browser.address();
    browser.play(1);
    browser.shows_marks(&[1], &[5]);
    browser.visit(&format!("{address}&X=not-the-token"));
    browser.mentions("#notice", "Your link does not let you play");
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);

    browser.click("#to-lobby");
    browser.reload();
    browser.shows("#own-games .state", &["Your turn."]);
    browser.change_seats("(seats) => seats.map((seat) => ({ ...seat, token: 'forgotten' }))");
    browser.visit(&address);
    browser.shows("#status", NOT_THERE);
    browser.shows_marks(&[1, 2], &[3, 5]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn newer_games_never_push_a_copy_out() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    browser.play(1);
    browser.shows_marks(&[1], &[5]);
    browser.click("#to-lobby");
    browser.reload();
    browser.change_seats(
        "([seat]) => Array.from({ length: 60 }, () => ({ ...seat, id: crypto.randomUUID() }))",
    );
    browser.click("#to-puzzles");
    browser.mentions("#puzzle-task", "win in");
    browser.click("#to-lobby");
    for left in [50, 40, 30, 20, 10] {
        browser.shows("#older-games", &[&format!("Show older games ({left})")]);
        browser.click("#older-games");
    }
    eventually(|| browser.read("#own-games .state", "innerText") == NOT_THERE.repeat(60));
}
