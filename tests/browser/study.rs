//! The study board.

use fantoccini::key::Key;
use serde_json::json;

use crate::{
    driver::Browser,
    player::cells,
    support::{Server, path},
};

impl Browser {
    fn studying(server: &Server, address: &str) -> Self {
        Self::open(&server.url(&format!("/#study{address}")))
    }

    fn put(&self, cells: &[u16]) {
        for cell in cells {
            self.click(&format!("#study:not([aria-busy]) [data-cell='{cell}']"));
            self.shows_cells(
                &format!("#study [data-cell='{cell}']:not([data-mark=_], .unsent)"),
                &[*cell],
            );
        }
    }

    #[track_caller]
    fn shows_stones(&self, x: &[u16], o: &[u16]) {
        self.shows_cells("#study-board [data-mark=X]:not(.unsent)", x);
        self.shows_cells("#study-board [data-mark=O]:not(.unsent)", o);
    }

    #[track_caller]
    fn lists(&self, css: &str, moves: &[&str]) {
        self.wait_for(css, "ariaLabel", |found| found == moves);
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn variations_form_a_tree_that_a_link_and_a_file_both_carry() {
    let server = Server::start(&[]);
    let browser = Browser::studying(&server, "");
    browser.put(&[113, 98, 114]);
    browser.click("#variations [aria-label='1. h8, by X']");
    browser.put(&[99, 97]);
    browser.lists("#variations .variation button", &["2. i9, by O", "3. g9, by X"]);
    browser.press("#variations [aria-current]", &Key::Up.to_string());
    browser.shows_stones(&[113], &[98]);
    browser.press("#variations [aria-current]", &format!("{}{}", Key::Down, Key::Right));
    browser.shows_stones(&[97, 113], &[99]);
    browser.click("#promote-move");

    browser.click("#study-share summary");
    browser.click("#download-study");
    let sgf = browser.downloaded(".sgf");
    assert!(sgf.contains(";B[hh]\n(;W[ig];B[gg])\n(;W[hg];B[ih])"), "{sgf}");
    assert_eq!(server.post("/games/import", &sgf).expect(201)["moves"], json!([113, 99, 97]));

    let friend = Browser::open(&browser.read("#study-link", "value")[0]);
    browser.type_record(&sgf);
    browser.click("#import-open");
    browser.mentions("#study-review-summary", "X:");
    browser.lists("#variations .variation button", &["2. h9, by O", "3. i8, by X"]);
    browser.shows_stones(&[97, 113], &[99]);

    friend.shows_stones(&[97, 113], &[99]);
    friend.click("#variations [aria-label='2. h9, by O']");
    friend.click("#delete-move");
    friend.click("#question-yes");
    friend.lists("#variations .variation button", &[]);
    friend.visit(&server.url("/#lobby"));
    friend.click("#to-study");
    friend.lists("#variations button", &["1. h8, by X", "2. i9, by O", "3. g9, by X"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn stones_are_set_up_solved_and_played_on_from() {
    let server = Server::start(&[]);
    let browser = Browser::studying(&server, "");
    browser.click("#study:not([aria-busy]) #set-up");
    browser.put(&[1]);
    browser.click("label:has([name=stone][value=O])");
    browser.put(&[112, 113, 114]);
    browser.click("#finish-set-up");
    browser.mentions("#study-why", "Left alone, O wins from");
    browser.click("#solve-fours");
    browser.shows("#solution", &["X has no win by fours alone. That is proved."]);

    browser.click("#set-up");
    browser.click("label:has([name=turn][value=O])");
    browser.click("#finish-set-up");
    browser.mentions("#best-lines .worth", "O wins in 2");
    browser.click("#solve-fours");
    browser.mentions("#solution", "O wins by fours alone, in 2 moves.");
    browser.click("#study-steps .final");
    browser.shows("#study-status", &["O wins."]);

    browser.click("#study-steps .first");
    browser.choose("#study-level", "3");
    browser.click("#play-on");
    browser.shows("#name-X, #status", &["Level 3", "Your turn."]);
    browser.shows_marks(&[1], &[112, 113, 114]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn the_lines_are_searched_for_longer_until_the_server_allows_no_more() {
    let server = Server::start(&["--max-think-ms", "1000"]);
    let browser = Browser::studying(&server, "&moves=h8h9");
    browser.wait_for("#search-state", "innerText", |found| {
        found.iter().any(|state| state.starts_with("Depth") && !state.contains("thinking"))
    });
    browser.shows("#best-lines .letter", &["A", "B", "C"]);
    browser.shows("#notice:not(:empty)", &[]);
    let best = browser.read("#study-board .cell:has([data-note=A])", "dataset.cell");
    browser.click("#best-lines button");
    browser.shows_cells("#study-board .last[data-mark=X]", &[best[0].parse().unwrap()]);
    browser.click("#study-engine");
    browser.shows("#best-lines, #study-board [data-note=A]", &[]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_finished_game_is_studied_and_no_click_changes_it() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    for cell in [1, 2, 4] {
        browser.play(cell);
    }
    browser.shows("#status", &["You lose."]);
    let path = format!("/games/{}", browser.game_id());
    let before = server.get(&path).expect(200);
    browser.click("#board [data-cell='9']");
    browser.click("#to-lobby");
    browser.click("#own-games a");
    browser.click("#study-next-mistake");
    browser.shows("#study-why .name, #delete-move[aria-disabled=true]", &["losing move", "Delete"]);
    browser.click("#study-better");
    browser.shows_stones(&[1, 2, 7], &[3, 5]);
    browser.put(&[4]);
    browser.shows("#promote-move[aria-disabled=true]", &["Promote"]);
    assert_eq!(server.get(&path).expect(200), before);

    browser.click("#study-retry");
    browser.shows("#status", &["Your turn."]);
    assert_eq!(cells(&browser.game(&server)["moves"]), [1, 5, 2, 3]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn what_may_not_be_studied_or_played_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    let browser = Browser::studying(&server, "&moves=f8a1g8a15h6o1h7o15&board=15,15,5,renju");
    browser.click("#study-board .forbidden");
    browser.mentions("#notice", "Renju forbids X to make two open threes");
    let live = server.create("opponent=human");
    for (address, cause) in [
        ("&moves=h8(i9", "A variation does not end."),
        ("&moves=h8i9h8", "It plays h8 twice."),
        ("&moves=h8z9", "“z9” is not on its board."),
        ("&moves=a1b1a2b2a3b3&board=3,3,3", "Move 6 comes after the end of the game."),
        ("&X=h8&O=h8", "two stones on one point"),
        ("&board=99,15,5", "no board that can be played"),
        (&format!("={}", live["id"].as_str().unwrap()), "once it has ended"),
    ] {
        browser.visit(&server.url(&format!("/#study{address}")));
        browser.mentions("#notice", cause);
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn on_a_short_phone_the_board_stays_in_view_beside_the_moves() {
    let server = Server::start(&[]);
    let url = server.url("/#study&moves=h8h9(i9g7)(j10)");
    let browser = Browser::open_on_touch_screen(&url, [375, 553]);
    browser.click("#variations [aria-label='3. j10, by X']");
    browser.shows_stones(&[85, 113], &[98]);
    browser.shows("#best-lines .letter", &["A", "B", "C"]);
    assert!(browser.has_in_view("#study-board, #study-steps, #variations [aria-current]"));
    assert_eq!(browser.run("return document.documentElement.scrollWidth", &[]), 375);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_pasted_sgf_keeps_the_variations_that_can_be_played_and_counts_the_rest() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#lobby"));
    browser.type_record(
        r"(;SZ[15];B[aa](;W[bb])(;W[cc])) note (;SZ[15]C[(;B[aa\])];B[hh](;W[hg])
          (;White[ig]C[)](;B[gg])(;B[hh];W[aa]))(;B[bb])(;W[zz]))",
    );
    browser.click("#import-open");
    browser.fill("#game-number", "2");
    browser.click("#import-open");
    browser.mentions("#notice", "Left out of the variations: 4 moves");
    let moves = ["1. h8, by X", "2. h9, by O", "2. i9, by O", "3. g9, by X"];
    browser.lists("#variations button", &moves);

    browser.choose("#assumed-rule", "renju");
    browser.click("#change-rule");
    browser.shows("#study-kind", &["Renju"]);
    browser.lists("#variations button", &moves);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_review_shows_how_far_it_has_come_until_it_arrives() {
    let server = Server::start(&[]);
    let game = server.create("variant=gomoku&moves=h8a1i8a3j8a5k8a7l8");
    let browser = Browser::open(&server.url("/#lobby"));
    browser.hold("/review");
    browser.run("location.hash = `study=${arguments[0]}`", &[game["id"].clone()]);
    browser.wait_for("#study-review-progress", "value", |found| found == ["0"]);
    server.get(&path(&game, "/review")).expect(200);
    browser.wait_for("#study-review-progress", "value", |found| found == ["1"]);
    browser.release();
    browser.mentions("#study-review-summary", "It turned at move");
    browser.shows("#study-review-progress", &[]);
}
