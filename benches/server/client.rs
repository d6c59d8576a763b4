//! Just enough HTTP to leave the cores to the server.

use std::time::{Duration, Instant};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

pub struct Connection {
    stream: TcpStream,
    received: Vec<u8>,
    /// How much of `received` has been handed out.
    used: usize,
    /// A line for each request's head, or nothing.
    authorization: String,
    pub latencies: Vec<Duration>,
}

impl Connection {
    pub async fn open(port: u16) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self {
            stream,
            received: Vec::new(),
            used: 0,
            authorization: String::new(),
            latencies: Vec::new(),
        }
    }

    /// Returns once the game's first event has come.
    pub async fn watch(port: u16, id: &str) -> Self {
        let mut connection = Self::open(port).await;
        connection.send(&get(&format!("/games/{id}/events"))).await;
        connection.wait_for("event: game").await;
        connection
    }

    /// Sends `token` with every request from now on.
    pub fn sign_in(&mut self, token: &str) {
        self.authorization = format!("authorization: Bearer {token}\r\n");
    }

    /// Times the request, and returns the answer's body.
    pub async fn post(&mut self, path: &str, body: &str) -> &str {
        let length = self.exchange(&post(path, body)).await;
        self.last(length)
    }

    /// As the player who holds `token`.
    pub async fn post_as(&mut self, token: &str, path: &str, body: &str) -> &str {
        self.sign_in(token);
        self.post(path, body).await
    }

    /// Times the request, whose answer need not be text, and returns the length of its body.
    pub async fn fetch(&mut self, path: &str) -> usize {
        self.exchange(&get(path)).await
    }

    /// Asks for a stream, and returns once it has begun.
    pub async fn listen(&mut self, path: &str) {
        self.send(&self.signed(&get(path))).await;
        self.wait_for("text/event-stream").await;
    }

    async fn exchange(&mut self, request: &str) -> usize {
        let began = Instant::now();
        self.send(&self.signed(request)).await;
        let length = self.receive().await;
        self.latencies.push(began.elapsed());
        length
    }

    fn signed(&self, request: &str) -> String {
        request.replacen("host:", &format!("{}host:", self.authorization), 1)
    }

    pub async fn get(&mut self, path: &str) -> &str {
        let length = self.fetch(path).await;
        self.last(length)
    }

    pub async fn live_games(&mut self) -> usize {
        between(self.get("/metrics").await, "\ntictactell_games ", "\n").parse().unwrap()
    }

    pub async fn send(&mut self, requests: &str) {
        self.received.drain(..std::mem::take(&mut self.used));
        self.stream.write_all(requests.as_bytes()).await.unwrap();
    }

    pub async fn answer(&mut self) -> &str {
        let length = self.receive().await;
        self.last(length)
    }

    /// Reads up to the end of `text`, and returns where that reading began.
    pub async fn wait_for(&mut self, text: &str) -> usize {
        loop {
            if let Some(found) = self.received[self.used..]
                .windows(text.len())
                .position(|window| window == text.as_bytes())
            {
                let start = self.used;
                self.used += found + text.len();
                return start;
            }
            self.read_more().await;
        }
    }

    /// Reads one answer, which must be a success, and returns the length of its body.
    async fn receive(&mut self) -> usize {
        let start = self.wait_for("\r\n\r\n").await;
        let head = self.last(self.used - start);
        assert!(head.starts_with("HTTP/1.1 20"), "{head}");
        let length = between(head, "content-length: ", "\r").parse().unwrap();
        self.used += length;
        while self.received.len() < self.used {
            self.read_more().await;
        }
        length
    }

    fn last(&self, length: usize) -> &str {
        str::from_utf8(&self.received[self.used - length..self.used]).unwrap()
    }

    async fn read_more(&mut self) {
        self.received.reserve(2048);
        let read = timeout(Duration::from_secs(60), self.stream.read_buf(&mut self.received)).await;
        assert!(read.unwrap().unwrap() > 0, "the server closed the connection");
    }
}

fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n")
}

pub fn post(path: &str, body: &str) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nhost: localhost\r\naccept: */*\r\ncontent-type: application/json\r\n\
         content-length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).unwrap().0
}
