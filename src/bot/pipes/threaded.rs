//! With a thread for each pipe, which any system allows.

use std::{
    io::{self, Write},
    process::{ChildStdin, ChildStdout},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::Instant,
};

pub struct Pipes {
    input: Sender<String>,
    output: Receiver<String>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        let ((input, questions), (answers, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(1));
        thread::spawn(move || questions.iter().try_for_each(|it| stdin.write_all(it.as_bytes())));
        thread::spawn(move || super::lines(stdout).try_for_each(|line| answers.send(line)));
        Ok(Self { input, output })
    }

    pub fn send(&mut self, text: String) {
        self.input.send(text).ok();
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    }
}
