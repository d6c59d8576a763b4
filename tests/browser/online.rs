//! People playing each other.

use fantoccini::key::Key;

use crate::{
    driver::Browser,
    player::{patient_server, seat_link},
    support::{Server, eventually, path},
};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn two_people_join_run_out_of_time_and_take_a_spectator_to_the_rematch() {
    const MARKUP: &str = "<img src=x>Bo";
    let server = patient_server();
    let ann = Browser::open(&server.url("/#lobby"));
    ann.click("#play-friend");
    ann.fill("#setup-name", "Ann");
    ann.choose("#clock", "custom");
    ann.fill("#minutes", "0.05");
    ann.fill("#increment", "0");
    ann.click("#start");
    ann.shows("#status", &["Waiting for a player…"]);
    let [invitation] = ann.read("#invite-link", "value").try_into().unwrap();

    // Her own link leaves Ann in her own seat.
    let first_tab = ann.tab();
    ann.open_tab(&invitation);
    ann.shows(".player bdi", &["Ann (you)", "Free seat"]);
    ann.switch_to(&first_tab);

    let bo = Browser::open(&invitation);
    bo.press("#own-name", &format!("{MARKUP}{}", Key::Enter));
    ann.shows(".player bdi", &["Ann (you)", MARKUP]);
    let spectator = Browser::open(&invitation);
    spectator.shows(".player bdi", &["Ann", MARKUP]);
    spectator.shows("#actions button", &[]);

    assert_eq!(ann.title(), "Your turn · tictactell");
    ann.shows(".clock", &["0:03.0", "0:03.0"]);
    ann.play(5);
    eventually(|| bo.title() == "Your turn · tictactell");
    bo.play(1);
    ann.shows("#status", &["X ran out of time. You lose."]);
    bo.shows("#status", &["X ran out of time. You win."]);
    spectator.shows("#status", &["X ran out of time. O wins."]);
    spectator.shows(".clock", &["0:00.0", "0:03.0"]);

    ann.click("#offer-rematch");
    bo.shows("#offer-text", &["Your opponent offers a rematch."]);
    bo.click("#accept");
    ann.shows(".player bdi", &[MARKUP, "Ann (you)"]);
    spectator.shows(".player bdi", &[MARKUP, "Ann"]);
    bo.play(9);
    for browser in [&ann, &bo, &spectator] {
        browser.shows_marks(&[9], &[]);
        assert_eq!(browser.game_id(), ann.game_id());
    }
    ann.shows("#status", &["Your turn."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn offers_are_made_declined_and_accepted() {
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "");
    let offers = format!("{game}/offers");
    browser.play(5);
    browser.click("#offer-takeback");
    browser.mentions("#offer", "You have asked for a takeback. If you withdraw");
    friend.post(&offers, "kind=takeback").expect(200);
    browser.shows_marks(&[], &[]);

    browser.play(1);
    browser.click("#offer-draw");
    browser.shows("#offer button:not([aria-disabled=true])", &["Withdraw"]);
    friend.send("DELETE", &offers).expect(200);
    browser.shows("#notice", &["The draw was not accepted."]);

    friend.post(&offers, "kind=takeback").refused(409, "cannot_offer");
    friend.post(&format!("{game}/moves"), "cell=5").expect(200);
    friend.post(&offers, "kind=draw").expect(200);
    browser.click("#accept");
    browser.shows("#status", &["A draw, by agreement."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_confirmed_resignation_stands_though_the_friend_has_just_moved() {
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    friend.post(&format!("{game}/moves"), "cell=1").expect(200);
    browser.play(9);
    browser.shows("#status", &["O to move."]);
    browser.click("#resign");
    friend.post(&format!("{game}/moves"), "cell=3").expect(200);
    browser.click("#question-yes");
    browser.shows("#status", &["X resigned. You lose."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn leaving_a_live_game_asks_first_and_the_lobby_leads_back() {
    let server = patient_server();
    let (browser, friend, game) = Browser::with_friend(&server, "");
    browser.play(5);
    browser.shows("#status", &["O to move."]);
    let address = browser.address();
    browser.click("#to-lobby");
    browser.mentions("#question", "still being played");
    browser.click("#question-no");
    eventually(|| browser.address() == address);

    browser.click("#new-game");
    browser.click("#start");
    browser.click("#question-yes");
    browser.shows("#name-O", &["Level 1"]);
    friend.post(&format!("{game}/moves"), "cell=1").expect(200);
    browser.click("#to-lobby");
    browser.shows("#own-games .state", &["Your turn."]);
    browser.click("#own-games a");
    browser.shows_marks(&[5], &[1]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_stranger_is_joined_from_the_lobby_and_the_running_clock_ticks() {
    let server = patient_server();
    let browser = Browser::open(&server.url("/#lobby"));
    browser.mentions("#no-open-games", "Nobody is waiting");
    let game = server.create(
        r#"{"opponent":"human","variant":"gomoku","seat":"O","name":"Zoë","listed":true,"clock":"10+5"}"#,
    );
    browser.fill("#lobby-name", "Ann");
    browser.shows("#open-games :is(bdi, .kind)", &["Zoë", "Gomoku · 10+5"]);
    browser.click("#open-games a");
    browser.shows(".player bdi", &["Ann (you)", "Zoë"]);
    browser.mentions("#first-move", "to make a first move");
    browser.play(113);
    browser.shows("#status", &["O to move."]);
    server.playing("O", &game).post(&path(&game, "/moves"), "cell=114").expect(200);
    browser.mentions("#clock-X.running", "9:");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn an_invitation_that_holds_a_token_seats_its_bearer_and_leaves_the_address() {
    let server = Server::start(&[]);
    let game = server.create(r#"{"opponent":"human"}"#);
    server.playing("X", &game).post(&path(&game, "/moves"), "cell=5").expect(200);
    let browser = Browser::open(&server.url(&format!("/{}.", seat_link(&game, "O"))));
    browser.play(1);
    browser.shows_marks(&[5], &[1]);
    assert_eq!(browser.game_id(), game["id"]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_listed_game_is_looked_after_from_another_screen() {
    let server = patient_server();
    let browser = Browser::listing_a_game(&server);
    let id = browser.game_id();
    browser.click("#to-puzzles");
    browser.click("#question-yes");
    browser.mentions("#puzzle-task", "win in");

    server.post(&format!("/games/{id}/join"), "name=Bo").expect(200);
    browser.mentions("#call", "is waiting for your move.");
    assert_eq!(browser.title(), "Your turn · tictactell");
    browser.click("#call a");
    browser.shows(".player bdi", &["You", "Bo"]);
    browser.mentions("#first-move", "You have 9 min");
    browser.shows("#call", &[""]);
}
