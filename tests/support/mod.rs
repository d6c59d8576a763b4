//! Starts the real program on loopback and talks to it.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod ports;
pub mod valkey;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    ops::Deref,
    process::{Child, Command, ExitStatus, Output, Stdio},
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use ureq::{
    Agent,
    http::{HeaderMap, Request},
};

/// Far longer than anything takes, so that a hang fails a test and a slow machine does not.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The program, unaffected by the settings of whoever runs the tests.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tictactell"));
    for (name, _) in
        std::env::vars().filter(|(name, _)| name == "PORT" || name.starts_with("TICTACTELL_"))
    {
        command.env_remove(name);
    }
    // A test that wants a file names one, so that none touches the user's own games.
    command.env("TICTACTELL_STORE", "memory");
    command
}

pub fn run(arguments: &[&str], input: &[u8]) -> Output {
    let piped = Stdio::piped;
    let mut child =
        program().args(arguments).stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    // The program may end without reading it all.
    child.stdin.take().unwrap().write_all(input).ok();
    child.wait_with_output().unwrap()
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let pause = Duration::from_millis(20);
    let held = (0..PATIENCE.div_duration_f64(pause) as u32).any(|_| {
        holds() || {
            thread::sleep(pause);
            false
        }
    });
    assert!(held, "the condition never held");
}

/// Killed when dropped.
pub struct Server {
    pub process: Child,
    client: Client,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::on_port(0, flags)
    }

    pub fn on_port(port: u16, flags: &[&str]) -> Self {
        Self::spawn(
            program()
                .args(["serve", "--port", &port.to_string()])
                .args(flags)
                .stderr(Stdio::null()),
        )
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        let port = greeting.trim().rsplit(':').next().and_then(|port| port.parse().ok());
        Self { process, client: Client::new(port.expect("the server prints its address")) }
    }

    pub fn kill(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    pub fn terminate(&mut self) -> ExitStatus {
        signal(&self.process, "TERM");
        eventually(|| self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }
}

pub fn signal(process: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", process.id())])
            .status()
            .unwrap()
            .success()
    );
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

#[derive(Clone)]
pub struct Client {
    pub port: u16,
    agent: Agent,
    headers: Vec<(String, String)>,
}

impl Client {
    pub fn new(port: u16) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .timeout_global(Some(PATIENCE));
        Self { port, agent: config.build().into(), headers: Vec::new() }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// This client, sending one more header.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    /// This client, as the person who plays `mark` in a game just created.
    pub fn playing(&self, mark: &str, created: &Value) -> Self {
        self.bearing(&created["tokens"][mark])
    }

    pub fn bearing(&self, token: &Value) -> Self {
        self.with("authorization", &format!("Bearer {}", token.as_str().unwrap()))
    }

    /// This client, as a new player.
    #[track_caller]
    pub fn registered(&self, name: &str) -> Self {
        self.bearing(&self.post_json("/players", json!({ "name": name })).expect(201)["token"])
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl AsRef<[u8]>,
    ) -> Result<Answer, ureq::Error> {
        let request = Request::builder().method(method).uri(self.url(path));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = match method {
            "POST" => self.agent.run(request.body(body.as_ref())?),
            _ => self.agent.run(request.body(())?),
        };
        let (head, mut body) = response?.into_parts();
        Ok(Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text: String::from_utf8_lossy(&body.read_to_vec()?).into(),
        })
    }

    pub fn send(&self, method: &str, path: &str) -> Answer {
        self.try_send(method, path, "").unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path)
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Answer {
        self.try_send("POST", path, body).unwrap()
    }

    pub fn post_json(&self, path: &str, body: Value) -> Answer {
        self.post(path, body.to_string())
    }

    #[track_caller]
    pub fn create(&self, options: &str) -> Value {
        self.post("/games", options).expect(201)
    }

    /// Creates a game and makes these moves in it.
    #[track_caller]
    pub fn play(&self, options: &str, cells: &[u16]) -> Value {
        let moved = |game: Value, cell| {
            self.post_json(&path(&game, "/moves"), json!({ "cell": cell })).expect(200)
        };
        cells.iter().fold(self.create(options), moved)
    }

    /// A connection on which `start` has been sent.
    pub fn raw(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    pub fn watch(&self, game: &Value) -> Events {
        self.events(&path(game, "/events"))
    }

    pub fn events(&self, path: &str) -> Events {
        let request = self.agent.get(self.url(path));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = request.call().unwrap();
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events(BufReader::new(Box::new(response.into_body().into_reader())))
    }

    /// The value of the metric whose name and labels are `series`.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let metrics = self.get("/metrics").text;
        metrics.lines().find_map(|line| {
            line.strip_prefix("tictactell_")?.strip_prefix(series)?.trim().parse().ok()
        })
    }
}

pub fn path(game: &Value, rest: &str) -> String {
    format!("/games/{}{rest}", game["id"].as_str().unwrap())
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> Value {
        let problem = self.expect(status);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(
            (&problem["status"], &problem["code"]),
            (&json!(status), &json!(code)),
            "{problem}"
        );
        problem
    }
}

/// The events of one stream, as their names and data.
pub struct Events(BufReader<Box<dyn Read>>);

impl Iterator for Events {
    type Item = (String, Value);

    fn next(&mut self) -> Option<Self::Item> {
        let mut name = String::new();
        self.0.by_ref().lines().find_map(|line| match line.unwrap().split_once(": ")? {
            ("event", given) => {
                name = given.into();
                None
            }
            ("data", data) => Some((name.clone(), serde_json::from_str(data).unwrap())),
            _ => None,
        })
    }
}

impl Events {
    #[track_caller]
    pub fn game(&mut self) -> Value {
        let (name, game) = self.next().expect("the stream goes on");
        assert_eq!(name, "game");
        game
    }
}
