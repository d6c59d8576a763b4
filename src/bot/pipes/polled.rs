//! On the caller's thread, since waking another would cost more than the rest of a referee's work.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, ErrorKind, Write},
    os::fd::AsFd,
    process::{ChildStdin, ChildStdout},
    sync::mpsc::RecvTimeoutError,
    time::Instant,
};

use nix::{
    fcntl::{FcntlArg, OFlag, fcntl},
    poll::{PollFd, PollFlags, PollTimeout, poll},
};

use super::MAX_LINE;

pub struct Pipes {
    input: ChildStdin,
    unsent: VecDeque<u8>,
    output: BufReader<ChildStdout>,
    /// As much of the next line as has come.
    line: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(Self {
            input,
            unsent: VecDeque::new(),
            output: BufReader::new(output),
            line: Vec::new(),
        })
    }

    /// What the pipe has no room for is sent during [`Self::receive`].
    pub fn send(&mut self, text: String) {
        self.unsent.extend(text.as_bytes());
        self.flush();
    }

    /// The next line that is not blank. One that is there already is given even after `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let mut has_waited = false;
        loop {
            while self.output.buffer().is_empty() {
                if has_waited && Instant::now() >= deadline {
                    return Err(RecvTimeoutError::Timeout);
                }
                has_waited = true;
                if self.wait(deadline) {
                    break;
                }
            }
            let arrived = self.output.fill_buf().unwrap_or_default();
            let has_ended = arrived.is_empty();
            let end = arrived.iter().position(|&byte| byte == b'\n');
            let length = end.map_or(arrived.len(), |end| end + 1);
            self.line.extend(&arrived[..length]);
            self.output.consume(length);
            if has_ended || end.is_some() || self.line.len() as u64 >= MAX_LINE {
                let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
                if !line.trim().is_empty() {
                    return Ok(line);
                } else if has_ended {
                    return Err(RecvTimeoutError::Disconnected);
                }
            }
        }
    }

    /// Whether there is output to read, or its end.
    fn wait(&mut self, deadline: Instant) -> bool {
        let millis = deadline.saturating_duration_since(Instant::now()).as_micros().div_ceil(1000);
        let mut pipes = [
            PollFd::new(self.output.get_ref().as_fd(), PollFlags::POLLIN),
            PollFd::new(self.input.as_fd(), PollFlags::POLLOUT),
        ];
        let watched = if self.unsent.is_empty() { 1 } else { 2 };
        poll(&mut pipes[..watched], PollTimeout::try_from(millis).unwrap_or(PollTimeout::MAX)).ok();
        let is_readable = pipes[0].any().unwrap_or(true);
        self.flush();
        is_readable
    }

    fn flush(&mut self) {
        while !self.unsent.is_empty() {
            match self.input.write(self.unsent.as_slices().0) {
                Ok(written) => drop(self.unsent.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // It has closed its input. Its output shows whether it has ended.
                Err(_) => self.unsent.clear(),
            }
        }
    }
}
