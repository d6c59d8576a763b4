//! How the page tells the end of a game between people, and what becomes of an offer.

use serde_json::json;

use crate::{driver::Browser, player::seated, support::Server};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_flag_that_falls_when_the_other_side_has_no_line_left_is_a_draw() {
    let server = Server::start(&["--first-move-time", "10m"]);
    let clock = json!({ "initial_ms": 1000, "increment_ms": 0 });
    let (browser, friend, game) =
        seated(&server, json!({ "moves": [5, 1, 9, 3, 2, 8], "clock": clock }));
    browser.play(4);
    browser.shows("#status", &["O to move."]);
    friend.post(&format!("{game}/moves"), "cell=6").expect(200);
    browser.shows("#status", &["A draw: X ran out of time, but O had no line left."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_missed_first_move_calls_the_game_off() {
    let server = Server::start(&["--first-move-time", "1s"]);
    let clock = json!({ "initial_ms": 5000, "increment_ms": 0 });
    let (browser, ..) = seated(&server, json!({ "clock": clock }));
    browser.shows("#status", &["Called off: you did not move in time."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn leaving_before_both_have_moved_is_no_loss() {
    let server = Server::start(&[]);
    let (browser, ..) = Browser::with_friend(&server, "10+5");
    browser.mentions("#first-move", "You have 4 min");
    browser.shows("#hint, #values, #resign", &["Call off"]);
    browser.click("#resign");
    browser.click("#question-yes");
    browser.shows("#status", &["Called off: a player left before both had moved."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn calling_off_never_becomes_a_loss_because_the_friend_has_just_moved() {
    let server = Server::start(&[]);
    let (browser, friend, game) = Browser::with_friend(&server, "");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    browser.click("#resign");
    friend.post(&format!("{game}/moves"), "cell=1").expect(200);
    browser.click("#question-yes");
    browser.mentions("#notice", "The game had changed");
    browser.shows("#status, #resign", &["Your turn.", "Resign"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn an_offer_of_a_rematch_states_its_terms_and_is_missed_when_it_goes() {
    let server = Server::start(&[]);
    let (browser, friend, game) = Browser::with_friend(&server, "");
    friend.post(&format!("{game}/resign"), "").expect(200);
    browser.click("#offer-rematch");
    browser.mentions("#offer", "It stands for five minutes.");
    friend.send("DELETE", &format!("{game}/offers")).expect(200);
    browser.mentions("#notice", "The rematch was not accepted.");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_other_person_opens_a_swap2_rematch_whichever_side_they_took() {
    let server = Server::start(&[]);
    let settings = json!({ "variant": "gomoku", "opening": "swap2", "moves": "h8a1h9" });
    let (browser, friend, game) = seated(&server, settings);
    friend.post(&format!("{game}/choice"), "choice=X").expect(200);
    browser.shows("#name-O", &["You"]);
    friend.post(&format!("{game}/resign"), "").expect(200);
    friend.post(&format!("{game}/offers"), "kind=rematch").expect(200);
    browser.click("#accept");
    browser.mentions("#swap2-text", "Which side would you rather have?");
    browser.shows("#name-O", &["You"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_result_stays_though_the_friend_deletes_the_game() {
    let server = Server::start(&[]);
    let (browser, friend, game) = Browser::with_friend(&server, "");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    friend.post(&format!("{game}/moves"), "cell=1").expect(200);
    friend.post(&format!("{game}/resign"), "").expect(200);
    assert_eq!(friend.send("DELETE", &game).status, 204);
    browser.reload();
    browser.shows("#status", &["O resigned. You win."]);
    browser.click("#to-lobby");
    browser.shows("#own-games .state", &["O resigned. You win."]);
}
