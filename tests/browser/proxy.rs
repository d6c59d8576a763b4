//! A proxy on loopback that serves under a path prefix, and can lose the server's answers.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

const PREFIX: &str = "/arcade/";

pub struct Proxy {
    pub url: String,
    loses_answers: Arc<AtomicBool>,
}

impl Proxy {
    pub fn before(port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}{PREFIX}", listener.local_addr().unwrap());
        let proxy = Self { url, loses_answers: Arc::default() };
        let loses_answers = Arc::clone(&proxy.loses_answers);
        thread::spawn(move || {
            for browser in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { return };
                let loses = Arc::clone(&loses_answers);
                relay(&browser, &server, without_prefix);
                relay(&server, &browser, move |bytes| {
                    (!loses.load(Ordering::SeqCst)).then(|| bytes.to_vec())
                });
            }
        });
        proxy
    }

    pub fn lose_answers(&self, loses: bool) {
        self.loses_answers.store(loses, Ordering::SeqCst);
    }
}

/// `None` for a request outside the prefix.
fn without_prefix(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(bytes);
    match text.split_once(' ') {
        Some((method @ ("GET" | "POST"), rest)) => {
            Some(format!("{method} /{}", rest.strip_prefix(PREFIX)?).into())
        }
        _ => Some(bytes.to_vec()),
    }
}

/// Copies until either side closes or `edit` gives `None`.
fn relay(
    from: &TcpStream,
    to: &TcpStream,
    edit: impl Fn(&[u8]) -> Option<Vec<u8>> + Send + 'static,
) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer)
            && let Some(bytes) = edit(&buffer[..length])
            && to.write_all(&bytes).is_ok()
        {}
        to.shutdown(Shutdown::Both).ok();
    });
}
