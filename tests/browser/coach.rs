//! Looking back over a game, the review, puzzles and records.

use fantoccini::key::Key;

use crate::{
    driver::Browser,
    player::seat_link,
    support::{Server, eventually},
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
fn a_pasted_game_is_numbered_reviewed_and_downloaded() {
    const MOVES: &str = "h8a1i8a3j8a5k8a7l8";
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#lobby"));
    browser.click("header [data-import]");
    browser.fill("#record", "h8 i9 h8");
    browser.click("#import-open");
    browser.mentions("#import .problem", "move 3");

    browser.fill("#record", MOVES);
    browser.click("#import-open");
    browser.mentions("#review-summary", "It turned at move");
    browser.shows_cells("#board .cell:has([data-note='1'])", &[113]);
    browser.click("#numbers");
    browser.shows_cells("#board [data-tone=order]", &[]);

    browser.click("#share summary");
    browser.click("#download-game");
    let again = server.post("/games/import", browser.downloaded(".sgf")).expect(201);
    assert_eq!(again["moves"], browser.game(&server)["moves"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn todays_puzzle_is_solved_the_streak_remembered_and_ended_by_a_wrong_move() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/#puzzles"));
    browser.shows("#puzzle-title", &["Today’s puzzle"]);
    let [puzzle] = browser.read("#puzzle", "dataset.id").try_into().unwrap();
    let seat = "return JSON.parse(localStorage['tictactell / seats'])[0].id";
    let path = format!("/games/{}", browser.run(seat, &[]).as_str().unwrap());
    while let game = server.get(&path).expect(200)
        && game["puzzle"]["state"] == "solving"
    {
        let hint = server.get(&format!("{path}/hint")).expect(200);
        browser.play(hint["reply"]["cell"].as_u64().unwrap().try_into().unwrap());
        eventually(|| server.get(&path).expect(200)["version"] != game["version"]);
    }
    browser.shows("#status", &["Solved!"]);
    browser.reload();
    browser.shows("#status", &["Solved!"]);
    browser.shows("#streak, #daily-streak", &["1", "1"]);

    browser.click("#puzzle-kinds summary");
    browser.choose("#puzzle-board", "Gomoku");
    browser.click("#next-puzzle");
    browser.shows("#puzzle-title", &["Puzzle"]);
    assert_ne!(browser.game_id(), puzzle);
    let far = browser.read("#board [data-mark=_]", "dataset.cell").remove(0);
    browser.play(far.parse().unwrap());
    browser.shows("#status", &["Not that one."]);
    browser.shows("#streak, #best-streak, #daily-streak", &["0", "1", "1"]);
    browser.click("#undo");
    browser.mentions("#puzzle-task", "and win in");
}
