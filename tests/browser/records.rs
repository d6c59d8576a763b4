//! Games that were played elsewhere.

use crate::{driver::Browser, support::Server};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_pasted_game_is_numbered_reviewed_and_downloaded() {
    const MOVES: &str = "h8a1i8a3j8a5k8a7l8";
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#lobby"));
    browser.type_record("h8 i9 h8");
    browser.click("#import-open");
    browser.mentions("#import .problem", "move 3");

    browser.fill("#record", MOVES);
    browser.click("#import-open");
    browser.mentions("#study-review-summary", "It turned at move");
    browser.shows_cells("#study-board .cell:has([data-note='1'])", &[113]);
    browser.click("#study-numbers");
    browser.shows_cells("#study-board [data-tone=order]", &[]);

    browser.click("#study-share summary");
    browser.choose("#study-format", "moves");
    browser.click("#download-study");
    let again = server.post("/games/import", browser.downloaded(".txt")).expect(201);
    assert_eq!(again["moves"], server.create(&format!("variant=gomoku&moves={MOVES}"))["moves"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn an_assumed_rule_is_told_and_can_be_changed() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#lobby"));
    browser.type_record("f8a1g8a15h6o1h7o15h8");
    browser.click("#import-open");
    browser.mentions("#assumed-text", "It is read as Gomoku.");
    browser.choose("#assumed-rule", "renju");
    browser.click("#change-rule");
    browser.shows("#study-status", &["X played a forbidden move. O wins."]);
    browser.shows_cells("#study-board .forbidden", &[113]);
    browser.click("#to-lobby");
    browser.shows("#own-games .state", &["X played a forbidden move. O wins."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn one_game_of_several_opens_with_its_names_and_result() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#lobby"));
    browser
        .type_record("(;GM[4]SZ[15];B[aa])(;GM[4]SZ[15]RU[Renju]PB[Ann]PW[Bo]RE[B+];B[hh];W[hg])");
    browser.click("#import-open");
    browser.mentions("#game-count", "This holds 2 games.");
    browser.fill("#game-number", "2");
    browser.click("#import-open");
    browser.shows(
        "#study-name-X, #study-status, #study-name-O",
        &["Ann", "X wins, says the record.", "Bo"],
    );
    browser.shows("#assumed, #undo", &[]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn an_error_points_to_the_board_which_may_have_any_size_and_rule() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#lobby"));
    browser.type_record("j10s19");
    browser.click("#import-open");
    browser.mentions("#import .problem", "from a1 to o15. Try choosing another board or rule.");
    browser.choose("#import-variant", "custom");
    browser.fill("#import-width", "19");
    browser.fill("#import-height", "19");
    browser.choose("#import-rule", "renju");
    browser.click("#import-open");
    browser.shows("#study-kind", &["19×19 Renju"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_file_is_read_in_the_encoding_that_it_names() {
    let server = Server::start(&[]);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    std::fs::write(&file, b"(;GM[4]SZ[15]CA[Shift_JIS]PB[\x92\x86\x91\xba];B[hh])").unwrap();
    let browser = Browser::open(&server.url("/#lobby"));
    browser.click("header [data-import]");
    browser.run("document.querySelector('#import [type=file]').hidden = false", &[]);
    browser.press("#import [type=file]", file.to_str().unwrap());
    browser.wait_for("#record", "value", |found| found.concat().contains("Shift_JIS"));
    browser.click("#import-open");
    browser.shows("#study-name-X", &["中村"]);
}
