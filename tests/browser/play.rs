//! Playing the computer.

use fantoccini::key::Key;

use crate::{
    driver::Browser,
    player::{cells, seat_link},
    support::{Server, eventually},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_whole_game_explains_each_reply() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    browser.play(1);
    browser.shows_cells("#board .lit", &[5]);

    browser.play(2);
    browser.shows_cells("#board .lit", &[1, 2, 3]);
    browser.shows("#why :is(.name, .reason)", &["block", "Stops X from completing a line."]);
    browser.shows("#rules [aria-current]", &["30"]);
    browser.mentions("#announcer", "O played cell 3. block: Stops X from completing a line.");

    browser.click("#hint");
    browser.shows_cells("#board .advised", &[7]);
    browser.click("#values");
    browser.shows_cells("#board [data-tone=draw]", &[7]);
    browser.shows_cells("#board [aria-label$='loss in 1']", &[4, 6, 8, 9]);

    browser.play(4);
    browser.shows("#status", &["You lose."]);
    browser.shows("#why .name", &["win"]);
    browser.shows_cells("#board .won", &[3, 5, 7]);

    browser.click("#undo");
    browser.click("#question-no");
    browser.mentions("#review-summary", "It turned at move 5");
    browser.click("#undo");
    browser.click("#question-yes");
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.play(7);
    browser.shows_cells("#board .lit", &[1, 4, 7]);
    browser.play(6);
    browser.shows_marks(&[1, 2, 6, 7], &[3, 4, 5, 9]);
    browser.play(8);
    browser.shows("#status", &["A draw."]);

    browser.click("#play-again");
    browser.shows_marks(&[], &[]);
    assert_eq!(browser.game(&server)["opponent"], "classic");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_game_played_by_keyboard_resumes_after_a_reload() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    browser.press("#board [tabindex='0']", &format!("{}{}{}", Key::Up, Key::Left, Key::Enter));
    browser.shows_marks(&[1], &[5]);
    browser.shows_cells("#board :focus[aria-label='cell 1, X']", &[1]);

    browser.reload();
    browser.shows_cells("#board .lit", &[5]);
    browser.visit(&server.url("/"));
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_spectator_sees_moves_as_they_come_and_is_told_when_the_game_is_gone() {
    let server = Server::start(&[]);
    let game = server.create(r#"{"opponent":"classic"}"#);
    let id = game["id"].as_str().unwrap();
    let browser = Browser::open(&server.url(&format!("/#watch={id}")));
    browser.shows("#status", &["X to move."]);
    server.post(&format!("/games/{id}/moves"), "cell=1").expect(200);
    browser.shows_marks(&[1], &[5]);
    server.send("DELETE", &format!("/games/{id}"));
    browser.mentions("#status", "expired or been deleted");

    browser.reload();
    browser.mentions("#notice", "That game is no longer there.");
    browser.click("#to-play");
    browser.shows("#status", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn gomoku_lights_the_threat_and_steps_through_the_forced_win() {
    let server = Server::start(&[]);
    // O has an open three on row 8, which X is about to ignore.
    let game =
        server.create(r#"{"variant":"gomoku","protected":true,"moves":[1,112,15,113,211,114]}"#);
    let browser = Browser::open(&server.url(&format!("/{}", seat_link(&game, "X"))));
    browser.click("#rulebook summary");
    browser.play(225);
    browser.shows("#why .name", &["open-four"]);
    browser.shows("#rules .idea:has([aria-current]) b", &["open-four"]);
    let reply = browser.game(&server)["reply"].take();
    browser.shows_cells("#board.stones .lit", &cells(&reply["pattern"]["cells"]));

    let [four, defence, five] = cells(&reply["search"]["line"]).try_into().unwrap();
    browser.shows("#line", &["Step through the win"]);
    browser.click("#line");
    browser.click("#steps [aria-label='Next move']");
    browser.shows_cells("#board .last[data-mark=X]", &[defence]);
    browser.click("#steps [aria-label='Next move']");
    browser.mentions("#why", "and wins.");
    let mut winning = [112, 113, 114, four, five];
    winning.sort_unstable();
    browser.shows_cells("#board .won", &winning);

    browser.click("#line");
    browser.shows_cells("#board [data-mark=X]", &[1, 15, 211, 225]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_board_of_any_size_is_played_with_the_computer_starting() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/"));
    browser.shows("#status", &["Your turn."]);
    browser.click("#new-game");
    browser.choose("#opponent", "classic");
    browser.choose("#variant", "custom");
    for (field, size) in [("#width", "4"), ("#height", "4"), ("#connect", "6")] {
        browser.fill(field, size);
    }
    browser.mentions("#size-problem", "6 in a row does not fit on a 4×4 board.");
    browser.fill("#width", "26");
    browser.click("label:has([name=side][value=O])");
    browser.click("#start");
    browser.shows("#name-X", &["Level 1"]);
    browser.play(104);
    browser.shows_cells("#board [aria-label^='z1, O']", &[104]);
    eventually(|| browser.read("#board [data-mark=X]", "id").len() == 2);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn on_a_phone_the_board_and_its_reason_need_no_scrolling() {
    let server = Server::start(&[]);
    let game = server.create(r#"{"variant":"gomoku","opponent":"threats","protected":true}"#);
    let browser = Browser::open_on_phone(&server.url(&format!("/{}", seat_link(&game, "X"))));
    browser.play(113);
    browser.shows_cells("#board .aimed", &[113]);
    browser.play(113);
    browser.mentions("#why", "was the first to match");
    assert!(browser.has_in_view("#board, #why"));
    assert_eq!(browser.run("return document.documentElement.scrollWidth", &[]), 390);
}
