//! A tournament's `index.html`, opened as a file.

use crate::{driver::Browser, support};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_page_lists_each_players_games_and_replays_them() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "<b>\"Ann\" <!--<script>");
    let engine = format!("{name}={} brain --level 1", env!("CARGO_BIN_EXE_tictactell"));
    let flags =
        ["--against", "random,level8", "--openings", "none", "--move-time", "30s", "--no-sandbox"];
    let out = ["tournament", "--engine", &engine, "--out", folder.path().to_str().unwrap()];
    assert!(support::run(&[&out[..], &flags].concat(), b"").status.success());

    let browser = Browser::open_on_phone(&format!("file://{}/index.html", folder.path().display()));
    browser.shows("#standings-table tbody th", &["1. level8", &format!("2. {name}"), "3. random"]);
    browser.shows("#scores-table td", &["0", "100"]);
    browser.click("#scores-table td button");
    browser.mentions("#sides", &format!("Black (X): {name}"));
    browser.mentions("#result", "level8 won");
    browser.choose("#game", "4");
    browser.mentions("#sides", "Black (X): level8");
    let stones = browser.read("#board circle", "tagName").len();
    browser.click("#back");
    browser.mentions("#move", &format!("Move {} of {stones}", stones - 1));
    assert_eq!(browser.read("#board circle", "tagName").len(), stones - 1);
}
