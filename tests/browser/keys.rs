//! Keeping a name, carrying it elsewhere, and giving it up.

use fantoccini::key::Key;

use crate::{driver::Browser, host::Host, support::Server};

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_key_is_kept_carried_and_replaced() {
    let server = Server::start(&[]);
    let (first, key) = Browser::registering(&server, "Ann");
    first.mentions("#key", "It is the only way back");
    first.click("#to-lobby");
    first.mentions("#keep-reminder", "You have not kept your key");
    first.click("#to-profile");
    first.click("#save-key");
    let file = first.downloaded(".txt");
    assert!(file.contains(&key) && key.contains("/#key="), "{file}");
    first.click("#to-lobby");
    first.shows("#own-player-name, #keep-reminder", &["Ann"]);

    let second = Browser::open(&server.url("/#lobby"));
    second.fill("#lobby-name", "ann");
    second.click("#register");
    second.mentions("#notice", "is taken");
    second.click("#have-key summary");
    second.fill("#key-input", &format!("{}{}", &key[..key.len() - 1], Key::Enter));
    second.mentions("#notice", "That key does not work.");
    second.fill("#key-input", &format!(" <{key}>.{}", Key::Enter));
    second.click("#question-yes");
    second.click("#to-profile");
    second.click("#key summary");
    second.click("#new-key");
    second.click("#question-yes");
    second.mentions("#notice", "This is your new key.");

    first.mentions("#refused", "does not know this browser’s key for Ann");
    first.visit(&second.read("#key-link", "value")[0]);
    first.shows("#own-player-name, #refused", &["Ann"]);
    assert_eq!(first.address(), server.url("/#lobby"));
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn signing_out_leaves_nothing_of_the_player_and_keeps_the_guests_games() {
    let server = Server::start(&[]);
    let token = server.post("/players", "name=Ann").expect(201)["token"].take();
    let browser = Browser::against_classic(&server.url("/"));
    browser.play(1);
    browser.shows_marks(&[1], &[5]);
    browser.visit(&server.url(&format!("/#key={}", token.as_str().unwrap())));
    browser.click("#question-yes");
    browser.shows("#own-games-title, #own-games bdi", &["Only in this browser", "classic"]);
    browser.click("#play-friend");
    browser.click("#start");
    browser.shows(".player bdi", &["Ann (you)", "Free seat"]);
    let (id, game_tab) = (browser.game_id(), browser.tab());

    browser.open_tab(&server.url("/#player=ann"));
    browser.click("#sign-out");
    browser.click("#question-yes");
    browser.shows("#notice, #your-games bdi", &["You are signed out.", "classic"]);
    browser.switch_to(&game_tab);
    browser.shows("#register", &["Keep it"]);
    let stored = browser.run("return JSON.stringify(localStorage)", &[]).to_string();
    assert!(!stored.contains(token.as_str().unwrap()) && !stored.contains(&id), "{stored}");
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_player_deletes_their_name() {
    let server = Server::start(&[]);
    let (browser, _) = Browser::registering(&server, "Ann");
    browser.click("#delete-player");
    browser.click("#question-yes");
    browser.shows("#notice, #register, #refused", &["Your name is deleted.", "Keep it"]);
    browser.visit(&server.url("/#player=Ann"));
    browser.shows("#notice", &["No player has that name."]);
}

#[test]
#[ignore = "needs Chromium and ChromeDriver"]
fn a_key_outlasts_a_server_that_starts_without_its_store() {
    let mut host = Host::start();
    let (browser, _) = Browser::as_new_player(&host, "Ann");
    host.restart_without_its_games();
    browser.mentions("#refused", "Ann");
    host.restart();
    browser.reload();
    browser.shows("#own-player-name, #refused", &["Ann"]);
}
