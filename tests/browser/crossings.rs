//! Requests that pass each other on their way.

use serde_json::{Value, json};

use crate::{
    driver::Browser,
    player::{patient_server, seated},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_stone_stays_on_the_board_while_an_offer_crosses_it() {
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "");
    browser.hold("/moves");
    browser.play(5);
    friend.post(&format!("{game}/offers"), "kind=draw").expect(200);
    browser.shows("#offer-text", &["Your opponent offers a draw."]);
    browser.shows_cells("#board .unsent", &[5]);
    browser.release();
    browser.shows_marks(&[5], &[]);
    browser.shows("#notice", &[""]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_choice_counts_though_an_offer_crosses_it() {
    let server = patient_server();
    let settings = json!({ "variant": "gomoku", "opening": "swap2", "moves": "h8a1h9" });
    let (browser, friend, game) = seated(&server, settings);
    for (route, body) in [("choice", "choice=place"), ("moves", "cell=1"), ("moves", "cell=2")] {
        friend.post(&format!("{game}/{route}"), body).expect(200);
    }
    browser.hold("/choice");
    browser.click("#choose-O");
    friend.post(&format!("{game}/offers"), "kind=draw").expect(200);
    browser.release();
    browser.shows("#swap2-text, #notice", &["", "You took O."]);
    browser.shows("#status", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn accepting_a_draw_as_it_is_withdrawn_offers_nothing() {
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "");
    friend.post(&format!("{game}/offers"), "kind=draw").expect(200);
    browser.hold("/offers");
    browser.click("#accept");
    friend.send("DELETE", &format!("{game}/offers")).expect(200);
    browser.release();
    browser.mentions("#notice", "The game had changed");
    assert_eq!(browser.game(&server)["offer"], Value::Null);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn withdrawing_never_declines_an_offer_that_has_just_come() {
    let server = patient_server();
    let (browser, friend, game) = seated(&server, json!({ "moves": [5, 1] }));
    browser.click("#offer-draw");
    browser.shows("#decline", &["Withdraw"]);
    browser.hold("/offers");
    browser.click("#decline");
    friend.post(&format!("{game}/offers"), "kind=takeback").expect(200);
    browser.release();
    browser.mentions("#notice", "The game had changed");
    browser.shows("#offer-text", &["Your opponent asks for a takeback."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn moving_withdraws_a_takeback_and_blames_nobody() {
    let server = patient_server();
    let (browser, ..) = seated(&server, json!({ "moves": [5, 1] }));
    browser.hold("/offers");
    browser.click("#offer-takeback");
    browser.play(9);
    browser.release();
    browser.shows("#status", &["O to move."]);
    browser.shows("#notice, #offer", &[""]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn an_offer_that_would_be_refused_is_dimmed() {
    const DIMMED: &str = "#actions [aria-disabled=true]";
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "");
    browser.click("#offer-draw");
    browser.click("#decline");
    browser.shows("#offer", &[]);
    browser.reload();
    browser.shows(DIMMED, &["Take back", "Offer a draw"]);
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    browser.shows(DIMMED, &[]);

    friend.post(&format!("{game}/resign"), "").expect(200);
    browser.click("#offer-rematch");
    browser.click("#decline");
    browser.shows("#offer", &[]);
    browser.shows(DIMMED, &["Rematch"]);
}
