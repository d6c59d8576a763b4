//! A program that is spoken to by lines, and that ends with everything that it started.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{self, Command},
    sync::{
        Arc, Once, Weak,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use parking_lot::Mutex;
use text::one_line;
use workshop::{Fault, FaultKind};

use super::sandbox::{Processes, Sandbox};

/// Room for a rulebook of the greatest size.
const MAX_LINE: u64 = 8 << 20;
const MAX_DETAIL: usize = 300;
/// How long a program that has closed its output may take over its last words.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// Each has a process group of its own, which Ctrl-C in the terminal does not reach.
static RUNNING: Mutex<Vec<Weak<Mutex<Processes>>>> = Mutex::new(Vec::new());

pub struct Child {
    group: Arc<Mutex<Processes>>,
    input: Sender<String>,
    output: Receiver<String>,
    last_error_line: Receiver<String>,
}

impl Child {
    /// Only the program, arguments and variables of `command` count.
    pub fn start(command: &Command, sandbox: &Sandbox) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| drop(ctrlc::set_handler(end_all)));
        let mut running = RUNNING.lock();
        let mut group = sandbox.spawn(command)?;
        let process::Child { stdin, stdout, stderr, .. } = group.leader();
        let pipes = stdin.take().zip(stdout.take()).zip(stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");

        // On threads, since the program may never read, or never stop writing.
        let ((input, questions), (answers, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(1));
        let (last_words, last_error_line) = mpsc::channel();
        thread::spawn(move || {
            questions.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()))
        });
        thread::spawn(move || lines(stdout).try_for_each(|line| answers.send(line)));
        thread::spawn(move || lines(stderr).last().map(|line| last_words.send(line)));

        let group = Arc::new(Mutex::new(group));
        running.retain(|group| group.strong_count() > 0);
        running.push(Arc::downgrade(&group));
        Ok(Self { group, input, output, last_error_line })
    }

    /// After a fault, it is of no more use.
    pub fn ask(&mut self, line: String, timeout: Duration) -> Result<String, Fault> {
        self.input.send(line).ok();
        self.listen(timeout)
    }

    /// Its next line, likewise.
    pub fn listen(&mut self, timeout: Duration) -> Result<String, Fault> {
        self.output.recv_timeout(timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => {
                let limit = humantime::format_duration(timeout);
                Fault::new(FaultKind::Timeout, format!("It gave no answer within {limit}."))
            }
            RecvTimeoutError::Disconnected => Fault::new(FaultKind::Crash, self.cause_of_death()),
        })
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

fn end_all() {
    let running = RUNNING.lock();
    running.iter().filter_map(Weak::upgrade).for_each(|group| group.lock().abandon());
    process::exit(130);
}

/// Those that are not blank. An endless one comes in pieces.
fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut stream = BufReader::new(stream);
    let next = move || {
        let mut line = Vec::new();
        let length = stream.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.trim().is_empty())
}
