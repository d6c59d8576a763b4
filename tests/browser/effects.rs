//! What a move does, and positions that were set up.

use crate::{driver::Browser, player::cells, support::Server};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_reply_is_drawn_with_what_it_makes_and_threatens_and_the_threat_can_be_hidden() {
    let server = Server::start(&[]);
    let settings = r#"{"variant":"gomoku","opponent":"threats","protected":true,
        "setup":{"X":["f8","g8"],"O":["e9","e10","i9","i10"],"turn":"X"}}"#;
    let browser = Browser::seated_in(&server, settings, "X");
    browser.play(113);
    browser.mentions("#why .footnote", "Stops X's open three");
    let effect = browser.game(&server)["reply"]["effect"].take();
    browser.mentions("#why .footnote", effect["text"].as_str().unwrap());
    browser.shows_cells("#board .stopped", &[111, 112, 113]);
    browser.shows_cells("#board .made", &cells(&effect["makes"][0]["cells"]));
    browser.shows_cells(
        "#board [data-tone=threat]:has([data-note='1'])",
        &cells(&effect["threatens"])[..1],
    );

    browser.click("#threats");
    browser.reload();
    browser.shows_cells("#board .stopped", &[111, 112, 113]);
    browser.shows_cells("#board [data-tone=threat]", &[]);
    assert!(!browser.read("#why", "innerText")[0].contains("wins from"));
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_set_up_game_keeps_its_stones_and_its_first_mover() {
    let server = Server::start(&[]);
    let settings = r#"{"protected":true,"setup":{"X":[1],"O":[4,5],"turn":"O"}}"#;
    let browser = Browser::seated_in(&server, settings, "O");
    browser.shows_marks(&[1], &[4, 5]);
    browser.play(6);
    browser.shows("#status", &["You win."]);
    browser.shows_marks(&[1], &[4, 5, 6]);
    assert_eq!(browser.read("#move-list button", "dataset.mark"), ["O"]);
    browser.click("#play-again");
    browser.shows("#status", &["Your turn."]);
    browser.shows_marks(&[1], &[4, 5]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn nobody_wins_a_game_that_was_made_finished() {
    let server = Server::start(&[]);
    let browser = Browser::seated_in(&server, "protected=true&moves=1,4,2,5,3", "X");
    browser.shows("#status", &["X wins."]);
}
