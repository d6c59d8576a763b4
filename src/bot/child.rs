//! A program that is spoken to by lines, and that ends with everything that it started.

use std::{
    io,
    process::{self, Command},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
use text::one_line;
use workshop::{Fault, FaultKind};

use super::{
    interrupt::running,
    pipes::{Pipes, lines},
    sandbox::{Processes, Sandbox},
};

const MAX_DETAIL: usize = 300;
/// How long a program that has closed its output may take over its last words.
const LAST_WORDS: Duration = Duration::from_millis(200);

pub struct Child {
    group: Arc<Mutex<Processes>>,
    pipes: Pipes,
    last_error_line: Receiver<String>,
}

impl Child {
    /// Only the program, arguments and variables of `command` count.
    pub fn start(command: &Command, sandbox: &Sandbox) -> io::Result<Self> {
        let mut running = running();
        let mut group = sandbox.spawn(command)?;
        let process::Child { stdin, stdout, stderr, .. } = group.leader();
        let pipes = stdin.take().zip(stdout.take()).zip(stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
        let (last_words, last_error_line) = mpsc::channel();
        let pipes = Pipes::new(stdin, stdout).inspect_err(|_| drop(group.end()))?;
        thread::spawn(move || lines(stderr).last().map(|line| last_words.send(line)));

        let group = Arc::new(Mutex::new(group));
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&group));
        Ok(Self { group, pipes, last_error_line })
    }

    /// After a fault, it is of no more use.
    pub fn ask(&mut self, line: String, timeout: Duration) -> Result<String, Fault> {
        self.say(line);
        self.listen(timeout)
    }

    /// Its next line, likewise.
    pub fn listen(&mut self, timeout: Duration) -> Result<String, Fault> {
        self.line_by(Instant::now() + timeout)?.ok_or_else(|| {
            let limit = humantime::format_duration(timeout);
            Fault::new(FaultKind::Timeout, format!("It gave no answer within {limit}."))
        })
    }

    /// It never waits, since the program may never read.
    pub fn say(&mut self, lines: String) {
        self.pipes.send(lines + "\n");
    }

    /// Its next line, if that is there by `deadline`. The fault is that it has ended.
    pub fn line_by(&mut self, deadline: Instant) -> Result<Option<String>, Fault> {
        match self.pipes.receive(deadline) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                // After Ctrl-C this waits for the exit, so that the bot is not blamed for its end.
                drop(running());
                Err(Fault::new(FaultKind::Crash, self.cause_of_death()))
            }
        }
    }

    /// To pause them, or to see whether they are busy.
    pub fn processes(&self) -> MutexGuard<'_, Processes> {
        self.group.lock()
    }

    fn cause_of_death(&self) -> String {
        let said =
            self.last_error_line.recv_timeout(LAST_WORDS).map(|line| one_line(&line, MAX_DETAIL));
        let mut group = self.group.lock();
        let status = group.end().map(|status| format!(" ({status})")).unwrap_or_default();
        match said {
            Ok(said) if said.starts_with("The sandbox") => said,
            Ok(said) => {
                group.explain(&format!("It ended without an answer{status}. It said: {said}"))
            }
            Err(_) => group.explain(&format!("It ended without an answer{status}.")),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.group.lock().end().ok();
    }
}
