//! What a player does and sees in any game.

use serde_json::{Value, json};

use crate::{
    driver::Browser,
    support::{Client, Server, path},
};

impl Browser {
    /// Opens the page and starts a game of tic-tac-toe against `classic`.
    pub fn against_classic(url: &str) -> Self {
        let browser = Self::open(url);
        browser.shows("#name-O", &["Level 1"]);
        browser.click("#new-game");
        browser.choose("#opponent", "classic");
        browser.click("#start");
        browser.shows("#name-O", &["classic"]);
        browser
    }

    /// Opens the Lobby by the key of a new player. Also gives that player's own client.
    pub fn as_new_player(server: &Server, name: &str) -> (Self, Client) {
        let token =
            server.post_json("/players", json!({ "name": name })).expect(201)["token"].take();
        let link = server.url(&format!("/#key={}", token.as_str().unwrap()));
        (Self::by_key(&link, name), server.bearing(&token))
    }

    pub fn by_key(link: &str, name: &str) -> Self {
        let browser = Self::open(link);
        browser.click("#question-yes");
        browser.shows("#own-player-name", &[name]);
        browser
    }

    /// Opens the page and keeps a name. Also gives the link that is its key.
    pub fn registering(server: &Server, name: &str) -> (Self, String) {
        let browser = Self::open(&server.url("/#lobby"));
        browser.fill("#lobby-name", name);
        browser.click("#register");
        browser.shows("#profile-name", &[name]);
        let [key] = browser.read("#key-link", "value").try_into().unwrap();
        (browser, key)
    }

    /// Takes X's or O's seat in a game that is made with these settings.
    pub fn seated_in(server: &Server, settings: &str, mark: &str) -> Self {
        Self::open(&server.url(&format!("/{}", seat_link(&server.create(settings), mark))))
    }

    /// Opens the dialog, and types a record into it.
    pub fn type_record(&self, record: &str) {
        self.click("header [data-import]");
        self.fill("#record", record);
    }

    /// Invites a friend from the page, and joins as that friend through the API. Also gives the
    /// friend and the game's path.
    pub fn with_friend(server: &Server, clock: &str) -> (Self, Client, String) {
        let browser = Self::open(&server.url("/#lobby"));
        browser.click("#play-friend");
        browser.choose("#clock", clock);
        browser.click("#start");
        browser.shows("#status", &["Waiting for a player…"]);
        let game = format!("/games/{}", browser.game_id());
        let joined = server.post(&format!("{game}/join"), "").expect(200);
        (browser, server.playing("O", &joined), game)
    }

    /// Opens the page and puts a game in the lobby, to play as X.
    pub fn listing_a_game(server: &Server) -> Self {
        let browser = Self::open(&server.url("/#lobby"));
        browser.click("#list-game");
        browser.click("label:has([name=side][value=X])");
        browser.click("#start");
        browser.shows("#status", &["Waiting for a player…"]);
        browser
    }

    /// Makes a move, once the board takes one.
    #[track_caller]
    pub fn play(&self, cell: u16) {
        self.click(&format!(
            "#play:not([aria-busy]) #board:not([data-turn='']) [data-cell='{cell}']"
        ));
    }

    /// Waits for exactly these moves to have been played.
    #[track_caller]
    pub fn shows_marks(&self, x: &[u16], o: &[u16]) {
        self.shows_cells("#board [data-mark=X]:not(.unsent, .imagined)", x);
        self.shows_cells("#board [data-mark=O]:not(.unsent, .imagined)", o);
    }

    /// Passes the stored seats through a JavaScript function.
    pub fn change_seats(&self, function: &str) {
        let script = format!(
            "const key = 'tictactell / seats';
            localStorage[key] = JSON.stringify(({function})(JSON.parse(localStorage[key] ?? '[]')))"
        );
        self.run(&script, &[]);
    }

    /// The id in the address.
    pub fn game_id(&self) -> String {
        self.address().rsplit('=').next().unwrap().to_owned()
    }

    /// The game on show, as the server has it.
    pub fn game(&self, server: &Server) -> Value {
        server.get(&format!("/games/{}", self.game_id())).expect(200)
    }
}

/// A game that was made through the API with the browser as X, and the friend who then joined it.
pub fn seated(server: &Server, mut settings: Value) -> (Browser, Client, String) {
    (settings["opponent"], settings["seat"]) = (json!("human"), json!("X"));
    let game = server.create(&settings.to_string());
    let browser = Browser::open(&server.url(&format!("/{}", seat_link(&game, "X"))));
    browser.shows("#status", &["Waiting for a player…"]);
    let joined = server.post(&path(&game, "/join"), "").expect(200);
    (browser, server.playing("O", &joined), path(&game, ""))
}

/// However slow the machine, nobody misses their first move.
pub fn patient_server() -> Server {
    Server::start(&["--first-move-time", "10m"])
}

/// The part of an address that takes `mark`'s seat in a game just created.
pub fn seat_link(created: &Value, mark: &str) -> String {
    let [id, token] = [&created["id"], &created["tokens"][mark]].map(|text| text.as_str().unwrap());
    format!("#game={id}&{mark}={token}")
}

pub fn cells(list: &Value) -> Vec<u16> {
    serde_json::from_value(list.clone()).unwrap()
}
