//! Looking back over a game, and its review.

use fantoccini::key::Key;

use crate::{
    driver::Browser,
    player::{cells, seat_link},
    support::{Server, path},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn stepping_through_a_game_explains_old_replies_and_changes_nothing() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    browser.play(1);
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.click("#move-list [aria-label='2. 5, by O']");
    browser.shows_marks(&[1], &[5]);
    browser.shows("#why .name", &["centre"]);

    browser.press("#move-list [aria-current]", &Key::Left.to_string());
    browser.shows_marks(&[1], &[]);
    browser.shows("#steps .place", &["Move 1 of 4"]);
    assert_eq!(browser.read("#move-list :focus", "ariaLabel"), ["1. 1, by X"]);
    browser.click("#to-present");
    browser.shows_marks(&[1, 2], &[3, 5]);
    assert_eq!(browser.game(&server)["version"], 2);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_review_draws_the_losing_move_and_lets_it_be_tried_again() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    for cell in [1, 2, 4] {
        browser.play(cell);
    }
    browser.mentions("#review-summary", "It turned at move 5, when X played cell 4.");
    assert_eq!(browser.read("#graph .turning-point", "dataset.verdict"), ["losing_move"]);
    browser.click("#to-turning-point");
    browser.shows("#why .name", &["losing move"]);
    browser.shows_cells("#board .mistake", &[4]);
    browser.shows_cells("#board .advised", &[7]);
    browser.shows_cells("#board .imagined[data-mark=O]", &[7]);

    let lost = browser.game_id();
    browser.click("#try-again");
    browser.shows("#status", &["Your turn."]);
    browser.shows_marks(&[1, 2], &[3, 5]);
    assert_ne!(browser.game_id(), lost);
    assert_eq!(browser.game(&server)["opponent"], "classic");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_win_leads_to_the_next_level() {
    let server = Server::start(&[]);
    let game = server.create(r#"{"level":1,"protected":true,"moves":[1,4,2,5]}"#);
    let browser = Browser::open(&server.url(&format!("/{}", seat_link(&game, "X"))));
    browser.play(3);
    browser.shows("#status", &["You win."]);
    browser.click("#level-up");
    browser.shows("#name-O", &["Level 2"]);
    assert_eq!(browser.game(&server)["level"], 2);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn on_a_short_phone_a_new_try_is_in_reach_and_starts_from_the_last_fair_chance() {
    let server = Server::start(&[]);
    let game = server.create("variant=gomoku&level=8&protected=true&moves=h8h9i10i9a1g9a3j9");
    let url = server.url(&format!("/{}", seat_link(&game, "X")));
    let browser = Browser::open_on_touch_screen(&url, [375, 553]);
    browser.click("#resign");
    browser.click("#question-yes");
    browser.mentions("#opening-name", "Opening: ");
    browser.press("#next-mistake", &Key::Enter.to_string());
    browser.mentions("#why .footnote", "Better, in green");
    assert!(browser.has_in_view("#board, #try-again, #next-mistake"));

    let review = server.get(&path(&game, "/review")).expect(200);
    let kept = usize::try_from(review["retry_from"].as_u64().unwrap()).unwrap() - 1;
    browser.click("#steps .final");
    browser.click("#try-again");
    browser.shows("#status", &["Your turn."]);
    assert_eq!(cells(&browser.game(&server)["moves"]), cells(&game["moves"])[..kept]);
}
