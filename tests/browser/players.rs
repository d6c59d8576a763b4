//! Registered players: challenges, ratings and their lists of games.

use fantoccini::key::Key;
use serde_json::json;

use crate::{
    driver::Browser,
    host::Host,
    player::patient_server,
    support::{eventually, path},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn two_players_challenge_play_and_find_the_game_again_from_another_browser() {
    const ANN: &str = "<b>安&#?/%</b>";
    let server = patient_server();
    let (ann, key) = Browser::registering(&server, ANN);
    let (bo, _) = Browser::registering(&server, "בועז");
    ann.click("#to-workshop");
    bo.click("#to-lobby");
    bo.press("#sought", &format!("{ANN}{}", Key::Enter));
    bo.click("#challenge-player");
    bo.click("#rated");
    bo.click("label:has([name=side][value=O])");
    bo.click("#start");
    bo.shows("#status", &["Waiting for an answer…"]);

    ann.shows("#call bdi", &["בועז"]);
    assert_eq!(ann.title(), "A challenge · tictactell");
    ann.click("#call a");
    ann.mentions("#challenge-text", "Tic-tac-toe · 5+3 · Rated · You play X");
    ann.click("#accept-challenge");
    bo.shows("#actions button", &["Offer a draw", "Call off"]);
    for (browser, cell) in [&ann, &bo].into_iter().cycle().zip([1, 4, 2, 5, 3]) {
        browser.play(cell);
    }
    ann.shows("#status, #rating-change", &["You win.", "Your rating: +162"]);
    bo.shows("#status, #rating-change", &["You lose.", "Your rating: −162"]);

    let elsewhere = Browser::by_key(&key, ANN);
    elsewhere.shows("#player-games :is(bdi, .state)", &["בועז", "You win. +162"]);
    elsewhere.choose("#leaders-board", "tictactoe");
    elsewhere.shows("#leaders :is(bdi, .state)", &[ANN, "1662?", "בועז", "1338?"]);
    elsewhere.click("#player-games a");
    elsewhere.shows("#study-status", &["You win."]);
    elsewhere.shows_cells("#study-board .won", &[1, 2, 3]);
    elsewhere.click("#study-tag-O a");
    elsewhere.shows("#rated-games :is(bdi, .state)", &[ANN, "Lost −162"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_challenge_is_declined_or_withdrawn_and_the_other_side_is_told() {
    let server = patient_server();
    let (browser, _) = Browser::as_new_player(&server, "Ann");
    let bot = server.bearing(&server.post("/players", "name=Robo&bot=true").expect(201)["token"]);
    let mut stream = bot.events("/players/me/events");
    browser.reload();
    browser.click("#bots button");
    browser.click("#start");
    let (_, challenge) = stream.next().unwrap();
    bot.post(&path(&challenge, "/decline"), "").expect(200);
    browser.shows("#status, #actions button", &["The challenge was declined."]);

    let challenge = bot.create("opponent=human&challenge=Ann");
    browser.click("#call a");
    browser.click("#decline-challenge");
    eventually(|| server.get(&path(&challenge, "")).expect(200)["ended_by"] == "decline");

    let challenge = bot.create("opponent=human&challenge=Ann");
    browser.click("#call a");
    browser.shows("#accept-challenge", &["Accept"]);
    assert_eq!(bot.send("DELETE", &path(&challenge, "")).status, 204);
    browser.shows("#status, #challenge", &["The challenge was withdrawn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_rated_game_against_a_level_has_a_clock_and_no_help_until_it_ends() {
    let server = patient_server();
    let (browser, _) = Browser::as_new_player(&server, "Ann");
    browser.click("#new-game");
    browser.choose("#opponent", "level 8");
    browser.click("#rated");
    browser.click("#start");
    browser.play(1);
    browser.mentions("#clock-X.running", ":");
    browser.shows("#actions button, #values, #ask-review", &["Resign"]);
    browser.click("#resign");
    browser.click("#question-yes");
    browser.mentions("#rating-change", "Your rating: −");
    browser.mentions("#review-summary", "X:");
    browser.shows("#undo", &[]);

    browser.click("#share summary");
    let [picture] = browser.read("#picture", "href").try_into().unwrap();
    let picture = server.get(picture.strip_prefix(&server.url("")).unwrap());
    assert_eq!(picture.header("content-type"), "image/png");
    browser.click("#play-again");
    browser.shows("#status, #game-kind", &["Your turn.", "Tic-tac-toe · 5+3 · Rated"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_list_reaches_back_through_every_page_and_stays_current_through_a_restart() {
    const STATES: &str = "#player-games .state";
    let mut host = Host::start();
    let (browser, ann) = Browser::as_new_player(&host, "Ann");
    let games = [(); 45].map(|()| ann.create("level=1&moves=1,5"));
    let counts = |count| browser.wait_for(STATES, "innerText", |found| found.len() == count);
    browser.reload();
    for count in [20, 40] {
        counts(count);
        browser.click("#older-player-games");
    }
    counts(45);
    browser.shows("#older-player-games", &[]);

    host.restart();
    eventually(|| ann.try_send("POST", &path(&games[0], "/resign"), "").is_ok());
    browser.shows("#player-games li:last-child .state", &["X resigned. You lose."]);
    assert_eq!(ann.send("DELETE", &path(&games[1], "")).status, 204);
    counts(44);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_guest_cannot_pass_for_a_player_or_join_a_rated_game() {
    let server = patient_server();
    let listed = "opponent=human&seat=X&listed=true&clock=5+3";
    server.registered("Ann").create(&format!("{listed}&rated=true"));
    server.create(&format!("{listed}&name=Ann"));
    let browser = Browser::open(&server.url("/#lobby"));
    browser.shows("#open-games a:has(.registered) .state", &["Needs a kept name"]);
    browser.click("#open-games a:has(.registered)");
    browser.mentions("#notice", "This game is rated.");
    browser.click("#to-lobby");
    browser.click("#open-games a:has(.guest)");
    browser.shows("#player-X :is(bdi, .guest, .registered)", &["Ann", "guest"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_rated_seat_is_taken_only_once_the_player_has_agreed() {
    let server = patient_server();
    let game =
        server.registered("Bo").create("opponent=human&seat=O&listed=true&clock=5+3&rated=true");
    let (browser, _) = Browser::as_new_player(&server, "Ann");
    browser.click("#open-games a");
    browser.mentions("#question", "Rated");
    assert_eq!(server.get(&path(&game, "")).expect(200)["status"], "waiting");
    browser.click("#question-yes");
    browser.shows(".player bdi", &["Ann (you)", "Bo"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn many_tabs_share_one_stream_and_chime_once() {
    let server = patient_server();
    let (browser, ann) = Browser::as_new_player(&server, "Ann");
    let first = browser.tab();
    let count_notes = "const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (time) {
            localStorage.notes = `${localStorage.notes ?? ''}♪`;
            start.call(this, time);
        }";
    browser.run(count_notes, &[]);
    // More than the six connections that a browser opens.
    for _ in 0..7 {
        browser.open_tab(&server.url("/#workshop"));
        browser.run(count_notes, &[]);
        browser.click("#source");
    }
    let game = server.registered("Bo").create("opponent=human&challenge=Ann&seat=O");
    browser.mentions("#call", "challenges you.");
    assert_eq!(browser.run("return localStorage.notes", &[]), json!("♪♪"));

    browser.switch_to(&first);
    browser.shows("#player-games .state", &["Your answer?"]);
    ann.post(&path(&game, "/join"), "").expect(200);
    browser.mentions("#call", "is waiting for your move.");
    browser.click("#call button");
    browser.shows("#call, #player-games .state", &["", "Your turn."]);
}
