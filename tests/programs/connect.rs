//! `tictactell connect`, against the real server.

use std::{
    fs::{self, File},
    process::{Child, Command},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    support::{self, Client, Server, eventually, path, ports::reserved_port, signal},
    tournament::shell_engine,
};

const MANUAL: &str = include_str!("../../docs/front-ends.md");

/// A server with Ann and the bot Robo, and the bot's folder.
struct Club {
    server: Server,
    ann: Client,
    token: Value,
    folder: TempDir,
}

/// Killed when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Club {
    /// The bot's engine does `think` before each move.
    fn new(think: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("bot")).unwrap();
        fs::write(folder.path().join("bot/e.sh"), shell_engine(think)).unwrap();
        let server = Self::serve(&folder, reserved_port());
        let token = server.post("/players", "name=Robo&bot=true").expect(201)["token"].take();
        Self { ann: server.registered("Ann"), server, token, folder }
    }

    fn serve(folder: &TempDir, port: u16) -> Server {
        Server::on_port(port, &["--store", folder.path().join("games.db").to_str().unwrap()])
    }

    fn command(&self, line: &str) -> Command {
        let mut command = support::program();
        command.args(["connect", &self.server.url("/")]).args(shlex::split(line).unwrap());
        command.env("TICTACTELL_TOKEN", self.token.as_str().unwrap());
        command.current_dir(self.folder.path()).env("TMPDIR", self.folder.path());
        command
    }

    fn connect(&self, flags: &str) -> Running {
        self.start(self.command(&format!("--engine 'sh bot/e.sh' {flags}")))
    }

    fn start(&self, mut command: Command) -> Running {
        let log =
            File::options().append(true).create(true).open(self.folder.path().join("log")).unwrap();
        Running(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
    }

    #[track_caller]
    fn logs(&self, words: &str) -> String {
        let log = || fs::read_to_string(self.folder.path().join("log")).unwrap();
        eventually(|| log().contains(words));
        log()
    }

    /// Ann has X.
    fn challenge(&self, options: &str) -> Value {
        self.ann.create(&format!("opponent=human&challenge=Robo&seat=X&{options}"))
    }

    fn now(&self, game: &Value) -> Value {
        self.ann.get(&path(game, "")).expect(200)
    }

    #[track_caller]
    fn wait(&self, game: &Value, field: &str, value: &str) -> Value {
        eventually(|| self.now(game)[field] == value);
        self.now(game)
    }

    /// Once it is her turn.
    #[track_caller]
    fn ann_plays(&self, game: &Value, square: &str) {
        self.wait(game, "turn", "X");
        self.ann.post(&path(game, "/moves"), format!("cell={square}")).expect(200);
    }
}

#[test]
fn it_wins_a_game_through_restarts_of_the_server_and_of_itself() {
    let mut club = Club::new("sleep 0.2");
    let (mut bot, game) = (club.connect(""), club.challenge("variant=gomoku&clock=5+3&rated=true"));
    club.ann_plays(&game, "a1");
    club.server.kill();
    club.logs("Trying until there is");
    club.server = Club::serve(&club.folder, club.server.port);
    for (square, stop) in [("c1", "KILL"), ("e1", "TERM")] {
        club.ann_plays(&game, square);
        signal(&bot.0, stop);
        bot.0.wait().unwrap();
        bot = club.connect("");
    }
    club.ann_plays(&game, "g1");
    club.ann_plays(&game, "i1");
    let end = club.wait(&game, "status", "won");
    assert_eq!(end["moves"], json!([211, 1, 213, 2, 215, 3, 217, 4, 219, 5]));
    club.logs(&format!("Won game {} with Ann.", game["id"].as_str().unwrap()));
}

#[test]
fn a_bot_that_crashes_or_moves_illegally_resigns_and_plays_on() {
    let club =
        Club::new("case $rest in 0,13) echo 'no idea' >&2; exit;; 1,13) echo 0,0; return;; esac");
    let _bot = club.connect("");
    for (square, words) in [("a2", "It said: no idea"), ("b2", "It chose a15, but cell 1 is taken")]
    {
        let game = club.challenge("variant=gomoku");
        club.ann_plays(&game, "h8");
        club.ann_plays(&game, square);
        assert_eq!(club.wait(&game, "status", "resigned")["winner"], "X");
        club.logs(words);
    }
}

#[test]
fn challenges_that_do_not_fit_are_declined() {
    let club = Club::new("");
    let _bot = club.connect("--variant renju --variant 9,9,5");
    for (options, words) in [
        ("variant=gomoku", "it is 15×15 with 5 in a row"),
        ("variant=renju&opening=swap2", "Swap2"),
        (r#"variant=renju&setup={"X":["h8","h9"]}"#, "set-up"),
    ] {
        club.wait(&club.challenge(options), "ended_by", "decline");
        club.logs(words);
    }
    let given = club.challenge("variant=9,9,5&moves=a9");
    assert_eq!(club.wait(&given, "turn", "X")["moves"], json!([1, 2]));
}

#[test]
fn a_challenge_waits_for_a_free_job_even_after_a_restart() {
    let club = Club::new("");
    let bot = club.connect("--jobs 1");
    let first = club.challenge("variant=gomoku");
    club.ann_plays(&first, "h8");
    let second = club.challenge("variant=gomoku");
    drop(bot);
    let _bot = club.connect("--jobs 1");
    for square in ["h9", "h10", "h11"] {
        club.ann_plays(&first, square);
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    assert_eq!(club.now(&second)["status"], "waiting");
    club.ann_plays(&first, "h12");
    club.wait(&second, "status", "playing");
    club.logs("Lost game");
}

#[test]
fn the_engine_is_told_its_clock_and_not_the_token() {
    let club = Club::new("[ -z \"$TICTACTELL_TOKEN\" ] || exit");
    let heard = club.folder.path().join("heard");
    let told = |flags: &str, key: &str| {
        let mut command = club.command(&format!("--engine 'sh bot/e.sh' --no-sandbox {flags}"));
        command.env("LOG", &heard);
        let (_bot, game) = (club.start(command), club.challenge("variant=gomoku&clock=2+0"));
        ["h8", "a1", "c1"].iter().for_each(|square| club.ann_plays(&game, square));
        let left = club.wait(&game, "turn", "X")["clock"]["O"].as_u64().unwrap();
        club.ann.post(&path(&game, "/resign"), "").expect(200);
        let heard = fs::read_to_string(&heard).unwrap();
        let last = heard.lines().rev().find_map(|line| line.strip_prefix(key)).unwrap();
        (last.parse::<u64>().unwrap(), left)
    };
    let (time_left, left) = told("", "INFO time_left ");
    assert!(time_left < 119_701 && time_left + 1000 > left, "{time_left} of {left}");
    let (turn, _) = told("--move-time 60s", "INFO timeout_turn ");
    assert!((5000..7500).contains(&turn), "{turn}");
}

#[test]
fn a_token_that_is_missing_a_persons_or_revoked_is_a_clear_error() {
    let club = Club::new("");
    let person = club.server.post("/players", "name=Bo").expect(201)["token"].take();
    let robo = club.token.as_str().unwrap();
    for (token, line, words) in [
        ("", "--baseline novice", "Put the bot's token in TICTACTELL_TOKEN"),
        (person.as_str().unwrap(), "--baseline novice", "Bo is not a bot"),
        (robo, "--engine false", "The bot cannot start"),
    ] {
        let output = club.command(line).env("TICTACTELL_TOKEN", token).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(words), "{said}");
    }
    let mut bot = club.start(club.command("--baseline level1"));
    club.logs("Connected as Robo");
    club.server.bearing(&club.token).post("/players/me/token", "").expect(200);
    assert!(!club.logs("The server does not know this token").contains(robo));
    assert_eq!(bot.0.wait().unwrap().code(), Some(2));
}

#[test]
#[ignore = "needs Python"]
fn a_function_plays_online() {
    let club = Club::new("");
    let bot = "def pick(board, me):\n    assert me == 'O'\n    return board.index(' ')\n";
    fs::write(club.folder.path().join("bot/bot.py"), bot).unwrap();
    let _bot = club.start(club.command("bot/bot.py --call 'pick(board, me)' --variant tictactoe"));
    let game = club.challenge("clock=1+0");
    ["9", "8", "4"].iter().for_each(|cell| club.ann_plays(&game, cell));
    assert_eq!(club.wait(&game, "status", "won")["winner"], "O");
}

#[test]
#[ignore = "needs Python"]
fn the_bot_in_the_manual_takes_a_challenge_and_outlasts_a_restart() {
    let mut club = Club::new("");
    let bot = MANUAL.split("```").find_map(|block| block.strip_prefix("python")).unwrap();
    let mut command = Command::new("python3");
    command.args(["-c", bot, &club.server.url("")]).env("no_proxy", "127.0.0.1");
    command.env("TICTACTELL_TOKEN", club.token.as_str().unwrap());
    let _bot = club.start(command);
    club.wait(&club.challenge("variant=gomoku&opening=swap2"), "ended_by", "decline");
    let game = club.challenge("variant=gomoku&moves=h8");
    club.wait(&game, "turn", "X");
    club.server.kill();
    club.server = Club::serve(&club.folder, club.server.port);
    club.ann_plays(&game, &club.now(&game)["legal_moves"][0].to_string());
    assert_eq!(club.wait(&game, "turn", "X")["moves"].as_array().unwrap().len(), 4);
}
