//! A proxy on loopback that serves under a path prefix, and fails as real ones do.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

const PREFIX: &str = "/arcade/";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Forwarding,
    /// Closes a connection instead of passing a request on.
    LosingRequests,
    /// Closes a connection instead of passing an answer on.
    LosingAnswers,
    /// Keeps a connection open, and never passes anything on through it again.
    Silent,
    /// Hides the content security policy of each answer.
    DroppingPolicies,
}

pub struct Proxy {
    pub url: String,
    mode: Arc<Mutex<Mode>>,
}

impl Proxy {
    pub fn before(port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}{PREFIX}", listener.local_addr().unwrap());
        let proxy = Self { url, mode: Arc::default() };
        let mode = Arc::clone(&proxy.mode);
        thread::spawn(move || {
            for browser in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { continue };
                relay(&browser, &server, Arc::clone(&mode), Mode::LosingRequests);
                relay(&server, &browser, Arc::clone(&mode), Mode::LosingAnswers);
            }
        });
        proxy
    }

    pub fn set(&self, mode: Mode) {
        *self.mode.lock().unwrap() = mode;
    }
}

/// Copies until either side closes, or the proxy is in the mode that loses this direction.
fn relay(from: &TcpStream, to: &TcpStream, mode: Arc<Mutex<Mode>>, losing: Mode) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            let mode = *mode.lock().unwrap();
            if mode == Mode::Silent {
                // Both sockets stay open until the test program ends.
                return std::mem::forget((from, to));
            }
            if mode == Mode::DroppingPolicies {
                let name = b"content-security-policy:";
                let at = buffer[..length].windows(name.len()).position(|it| it == name);
                at.inspect(|&at| buffer[at] = b'x');
            }
            let bytes = without_prefix(&buffer[..length]).filter(|_| length > 0 && mode != losing);
            if bytes.is_none_or(|bytes| to.write_all(&bytes).is_err()) {
                to.shutdown(Shutdown::Both).ok();
                return;
            }
        }
    });
}

/// `None` for a request outside the prefix. All but the start of a request passes as it is.
fn without_prefix(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(bytes);
    match text.split_once(' ') {
        Some((method @ ("GET" | "POST" | "DELETE"), rest)) => {
            Some(format!("{method} /{}", rest.strip_prefix(PREFIX)?).into())
        }
        _ => Some(bytes.to_vec()),
    }
}
