use fantoccini::key::Key;
use serde_json::Value;

use crate::{
    driver::Browser,
    proxy::Proxy,
    support::{Server, eventually},
};

impl Browser {
    /// Makes a move, once the board takes one.
    #[track_caller]
    pub fn play(&self, cell: u16) {
        self.click(&format!("#board:not([data-turn='']) [data-cell='{cell}']"));
    }

    #[track_caller]
    pub fn shows_marks(&self, x: &[u16], o: &[u16]) {
        self.shows_cells("#board [data-mark=X]", x);
        self.shows_cells("#board [data-mark=O]", o);
    }

    /// The game on show, as the server has it.
    pub fn game(&self, server: &Server) -> Value {
        let address = self.address();
        server.get(&format!("/games/{}", address.rsplit('=').next().unwrap())).expect(200)
    }

    fn against_classic(url: &str) -> Self {
        let browser = Self::open(url);
        browser.choose("#opponent", "classic");
        browser.click("#new-game");
        browser.shows("#player-O", &["classic"]);
        browser
    }
}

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
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.play(7);
    browser.shows_cells("#board .lit", &[1, 4, 7]);
    browser.play(6);
    browser.shows_marks(&[1, 2, 6, 7], &[3, 4, 5, 9]);
    browser.play(8);
    browser.shows("#status", &["A draw."]);

    browser.click("#rematch");
    browser.shows_marks(&[], &[]);
    assert_eq!(browser.game(&server)["opponent"], "classic");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn two_people_play_in_two_tabs_while_a_third_watches() {
    let server = Server::start(&[]);
    let browser = Browser::open(&server.url("/"));
    let host = browser.tab();
    browser.click("#share summary");
    browser.click("#invite");
    browser.shows("#player-O", &["Your friend"]);
    let [invitation, watching] = browser.read("#share input", "value").try_into().unwrap();
    browser.play(5);
    browser.shows("#status", &["O to move."]);

    let friend = browser.open_tab(&invitation);
    browser.play(1);
    browser.shows("#status", &["X to move."]);
    assert!(invitation.starts_with(&format!("{}&O=", browser.address())), "the token is hidden");

    let spectator = browser.open_tab(&watching);
    browser.shows_marks(&[5], &[1]);
    browser.shows("#actions button", &[]);

    browser.switch_to(&host);
    browser.shows_marks(&[5], &[1]);
    browser.reload();
    browser.play(9);
    browser.shows("#status", &["O to move."]);

    browser.switch_to(&friend);
    browser.shows_marks(&[5, 9], &[1]);
    browser.click("#resign");
    browser.confirm();
    browser.shows("#status", &["O resigned. You lose."]);
    for (tab, status) in [(host, "O resigned. You win."), (spectator, "O resigned. X wins.")] {
        browser.switch_to(&tab);
        browser.shows("#status", &[status]);
    }
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_double_click_acts_once() {
    let server = Server::start(&[]);
    let browser = Browser::against_classic(&server.url("/"));
    browser.double_click("#board [data-cell='1']");
    browser.play(2);
    browser.shows_marks(&[1, 2], &[3, 5]);
    browser.double_click("#undo");
    browser.play(9);
    browser.shows_marks(&[1, 9], &[3, 5]);
    browser.shows("#notice", &[""]);
    assert_eq!(browser.game(&server)["version"], 4);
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
fn a_lost_answer_is_reported_and_its_move_played_once_behind_a_path_prefix() {
    let server = Server::start(&[]);
    let proxy = Proxy::before(server.port);
    let browser = Browser::against_classic(&proxy.url);
    proxy.lose_answers(true);
    browser.play(1);
    browser.mentions("#connection", "The connection is lost.");
    eventually(|| browser.game(&server)["version"] == 1);

    proxy.lose_answers(false);
    browser.shows_marks(&[1], &[5]);
    browser.shows("[role=alert]", &["", ""]);
    assert_eq!(browser.game(&server)["version"], 1);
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
    browser.mentions("#notice", "here is a new one");
    browser.shows("#status", &["Your move."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn gomoku_lights_the_threat_and_steps_through_the_forced_win() {
    let server = Server::start(&[]);
    // O has an open three on row 8, which X is about to ignore.
    let game =
        server.create(r#"{"variant":"gomoku","protected":true,"moves":[1,112,15,113,211,114]}"#);
    let [id, token] = [&game["id"], &game["tokens"]["X"]].map(|text| text.as_str().unwrap());
    let browser = Browser::open(&server.url(&format!("/#game={id}&X={token}")));
    browser.play(225);
    browser.shows("#why .name", &["open-four"]);
    browser.shows("#rules .idea:has([aria-current]) b", &["open-four"]);
    let reply = browser.game(&server)["reply"].take();
    let cells = |list: &Value| serde_json::from_value::<Vec<u16>>(list.clone()).unwrap();
    browser.shows_cells("#board.stones .lit", &cells(&reply["pattern"]["cells"]));

    let [four, defence, five] = cells(&reply["search"]["line"]).try_into().unwrap();
    browser.shows("#line", &["Step through the forced win"]);
    browser.click("#line");
    browser.click("#line-steps [aria-label='Next move']");
    browser.shows_cells("#board .last[data-mark=X]", &[defence]);
    browser.click("#line-steps [aria-label='Next move']");
    browser.mentions("#line-steps", "and wins.");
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
    browser.choose("#opponent", "classic");
    browser.choose("#variant", "custom");
    for (field, size) in [("#width", 26), ("#height", 4), ("#connect", 6)] {
        browser.press(field, &format!("{}a{}{size}", Key::Control, Key::Null));
    }
    browser.choose("#own-mark", "O");
    browser.click("#new-game");
    browser.shows("#player-X", &["search"]);
    browser.play(104);
    browser.shows_cells("#board [aria-label^='z1, O']", &[104]);
    eventually(|| browser.read("#board [data-mark=X]", "id").len() == 2);
}
