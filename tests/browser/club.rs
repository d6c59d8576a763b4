//! Renju and Swap2.

use crate::{driver::Browser, player::seat_link, support::Server};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_forbidden_point_is_marked_and_shows_its_stones_instead_of_being_played() {
    let server = Server::start(&[]);
    let game = server.create("variant=renju&level=1&protected=true&moves=f8a1g8a15h6o1h7o15");
    let browser = Browser::open(&server.url(&format!("/{}", seat_link(&game, "X"))));
    browser.shows_cells("#board .forbidden", &[113]);
    browser.play(113);
    browser.shows("#why .name", &["double three"]);
    browser.shows_cells("#board .lit", &[111, 112, 128, 143]);
    assert_eq!(browser.game(&server)["version"], 0);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_lopsided_opening_costs_its_maker_their_mark() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/"));
    browser.click("#new-game");
    browser.choose("#variant", "15,15,5");
    browser.choose("#opponent", "level 8");
    browser.click("#use-swap2");
    browser.click("#start");
    browser.mentions("#swap2-text", "Place three stones");
    for cell in [113, 211, 98] {
        browser.play(cell);
    }
    browser.mentions("#swap2-text", "The computer took X");
    browser.shows("#name-O, #status", &["Your turn.", "You"]);

    browser.reload();
    browser.click("#resign");
    browser.click("#question-yes");
    browser.click("#play-again");
    browser.mentions("#swap2-text", "Place three stones");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn two_people_swap_marks() {
    let server = Server::start(&[]);
    let game = server.create("variant=gomoku&opponent=human&opening=swap2&moves=h8a1h9");
    let [first, second] =
        ["X", "O"].map(|mark| Browser::open(&server.url(&format!("/{}", seat_link(&game, mark)))));
    first.mentions("#swap2-text", "Your opponent chooses");
    second.click("#choose-X");
    second.shows("#name-X", &["You"]);
    first.shows("#name-O", &["You"]);
    first.play(1);
    second.shows_marks(&[98, 113], &[1, 211]);
}
