//! The Python or JavaScript process that runs a file. `adapters/README.md` has the protocol.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, Once, Weak},
    time::{Duration, Instant},
};

use include_dir::{Dir, include_dir};
use parking_lot::Mutex;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tempfile::TempDir;
use text::one_line;
use workshop::{Fault, FaultKind};

use super::{
    child::Child,
    progress::Progress,
    sandbox::{Confinement, Sandbox},
    source::{self, Part},
};

pub static ADAPTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/adapters");

/// For the interpreter to start, before any of the author's code runs.
const START_TIME: Duration = Duration::from_secs(60);
/// For one request, however busy the adapter claims to be.
const REQUEST_TIME: Duration = Duration::from_secs(3600);
/// How many pieces of the author's code may have to be ended in the course of one request.
pub const MAX_RESTARTS: usize = 6;
const MAX_DETAIL: usize = 400;
/// Starts the package without the author's folder on the path, where it could hide a standard module.
const START_PYTHON: &str =
    "import sys; sys.path[0] = sys.argv[1]; import tictactell_adapter.__main__";
const GAME_MODULES: &str = "__main__ call game notation script stubs syntax values watch";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
}

#[derive(Clone, Copy)]
pub struct AdapterOptions<'a> {
    pub timeout: Duration,
    pub seed: u64,
    pub confinement: &'a Confinement,
    pub shows_progress: bool,
}

/// A file's code as it was when it was read, and the adapter for its language.
pub struct Source {
    file: PathBuf,
    name: String,
    language: Language,
    parts: Vec<Part>,
    adapters: Arc<TempDir>,
}

/// The code that ran out of time or ended the process, by label. It is not run again.
pub type Stopped = BTreeMap<String, Fault>;

pub struct Adapter {
    child: Option<Child>,
    command: Command,
    sandbox: Sandbox,
    timeout: Duration,
    progress: Progress,
    load: Value,
    /// What a new process is sent after it has loaded the file.
    pub resume: Option<Value>,
    /// The label of the code that is running.
    doing: Option<String>,
    pub stopped: Stopped,
    /// The top-level statements that are game loops.
    pub abandoned: Vec<String>,
    /// The others that did not get to their end.
    pub failed: Vec<String>,
    _files: Arc<TempDir>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Loaded {
    Whole { abandoned: Vec<String>, failed: Vec<String> },
    Not { error: String },
}

#[derive(Deserialize)]
struct Doing {
    doing: String,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "py" | "pyw" | "ipynb" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    fn command(self, adapters: &Path) -> Command {
        let mut command = Command::new(if self == Self::Python { "python3" } else { "node" });
        match self {
            Self::Python => command
                .args(["-B", "-c", START_PYTHON])
                .arg(adapters.join("python"))
                .env("PYTHONHASHSEED", "0"),
            Self::JavaScript => {
                command.arg("--no-warnings").arg(adapters.join("javascript/main.js"))
            }
        };
        command
    }
}

impl Source {
    pub fn read(file: &Path) -> Result<Self, String> {
        let language = Language::of(file).ok_or(
            "Only a .py, .ipynb or .js file can be called. For another language, use `--program`.",
        )?;
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let parts = source::parts(file, &name)?;
        let adapters = extracted()
            .map_err(|error| format!("Cannot write to the temporary folder: {error}."))?;
        Ok(Self { file: file.into(), name, language, parts, adapters })
    }

    /// Python would otherwise compile the adapter for every game, which costs more than a quick
    /// bot's moves. None of the author's code runs, and if this fails the games are only slower.
    pub fn precompile(&self) {
        static DONE: Once = Once::new();
        if self.language == Language::Python {
            let package = self.adapters.path().join("python/tictactell_adapter");
            let modules = GAME_MODULES.split(' ').map(|name| package.join(format!("{name}.py")));
            let mut command = Command::new("python3");
            DONE.call_once(|| drop(command.args(["-ISm", "py_compile"]).args(modules).output()));
        }
    }
}

/// The adapters' files, shared by all that are running.
fn extracted() -> io::Result<Arc<TempDir>> {
    static SHARED: Mutex<Weak<TempDir>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock();
    shared.upgrade().map(Ok).unwrap_or_else(|| {
        let files = Arc::new(TempDir::new()?);
        ADAPTERS.extract(files.path())?;
        *shared = Arc::downgrade(&files);
        Ok(files)
    })
}

impl Adapter {
    /// For a proof, with the file loaded.
    pub fn start(file: &Path, options: AdapterOptions) -> Result<Self, String> {
        let mut adapter = Self::new(&Source::read(file)?, options)?;
        adapter.child = Some(adapter.persist(Self::launch).map_err(|fault| fault.detail)?);
        Ok(adapter)
    }

    /// For one game. It has no process yet.
    pub fn for_game(source: &Source, options: AdapterOptions) -> Result<Self, String> {
        let mut adapter = Self::new(source, options)?;
        adapter.command.arg("game");
        Ok(adapter)
    }

    fn new(source: &Source, options: AdapterOptions) -> Result<Self, String> {
        let AdapterOptions { timeout, seed, confinement, shows_progress } = options;
        let Source { file, name, language, parts, adapters } = source;
        let load = json!({
            "op": "load", "file": name, "parts": parts,
            "seed": seed as u32, "timeout": timeout.as_secs_f64(),
        });
        let mut sandbox = Sandbox::new(Some(file), confinement)?;
        sandbox.allow_read(adapters.path());
        Ok(Self {
            child: None,
            command: language.command(adapters.path()),
            sandbox,
            timeout,
            progress: Progress::new(shows_progress),
            load,
            resume: None,
            doing: None,
            stopped: Stopped::new(),
            abandoned: Vec::new(),
            failed: Vec::new(),
            _files: Arc::clone(adapters),
        })
    }

    /// Starts a new process first, if the last one had to be ended.
    pub fn request<T: DeserializeOwned>(&mut self, request: &Value) -> Result<T, Fault> {
        let mut child = self.child.take().map_or_else(|| self.persist(Self::launch), Ok)?;
        let reply = self.exchange(&mut child, request, self.timeout)?;
        self.child = Some(child);
        Ok(reply)
    }

    /// Does `action` again for as long as each failure adds to the code that is passed over.
    pub fn persist<T>(
        &mut self,
        mut action: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let most = self.stopped.len() + MAX_RESTARTS;
        loop {
            let before = self.stopped.len();
            match action(self) {
                Err(_) if (before + 1..most).contains(&self.stopped.len()) => {}
                outcome => return outcome,
            }
        }
    }

    /// What came of the code with this label, if it had to be ended.
    pub fn stopped(&self, label: &str) -> Option<&Fault> {
        self.stopped.get(label)
    }

    /// Text from the adapter, fit to print.
    pub fn tidy(&self, text: &str) -> String {
        self.sandbox.explain(&one_line(text, MAX_DETAIL))
    }

    /// `problem`, and the statements whose loss may have caused it.
    pub fn with_notes(&self, problem: &str) -> String {
        let notes = self.failed.iter().chain(&self.abandoned);
        let notes: String = notes.map(|note| format!("\n  {note}")).collect();
        if notes.is_empty() {
            return problem.to_owned();
        }
        format!("{problem}\nThese statements did not finish as the file loaded:{notes}")
    }

    fn launch(&mut self) -> Result<Child, Fault> {
        let child = self.spawn().map_err(crash)?;
        self.load(child)
    }

    /// The error is none of the author's doing.
    pub fn spawn(&self) -> Result<Child, String> {
        let interpreter = self.command.get_program().to_string_lossy();
        Child::start(&self.command, &self.sandbox).map_err(|error| match error.kind() {
            ErrorKind::NotFound => format!(
                "`{interpreter}` is needed to run this file, but is not on the PATH. Install it."
            ),
            _ => format!("Cannot start `{interpreter}`: {error}."),
        })
    }

    /// Has a new process run the file.
    pub fn load(&mut self, mut child: Child) -> Result<Child, Fault> {
        self.doing = None;
        self.load["skip"] = self.stopped.keys().map(String::as_str).collect();
        match self.exchange(&mut child, &self.load.clone(), START_TIME)? {
            Loaded::Whole { abandoned, failed } => {
                self.abandoned = abandoned.iter().map(|note| self.tidy(note)).collect();
                self.failed = failed.iter().map(|note| self.failure(note)).collect();
            }
            Loaded::Not { error } => return Err(crash(self.tidy(&error))),
        }
        if let Some(resume) = self.resume.clone() {
            self.exchange::<Value>(&mut child, &resume, START_TIME)?;
        }
        Ok(child)
    }

    /// The adapter takes every statement that it is told to pass over for a slow one.
    fn failure(&self, note: &str) -> String {
        let place = note.split_once(": ").map_or(note, |(place, _)| place);
        match self.stopped(place).filter(|fault| fault.kind == FaultKind::Crash) {
            Some(fault) => self.tidy(&format!("{place}: {}", fault.detail)),
            None => self.tidy(note),
        }
    }

    /// Each piece of code that the adapter announces has the time limit anew.
    fn exchange<T: DeserializeOwned>(
        &mut self,
        child: &mut Child,
        request: &Value,
        first_wait: Duration,
    ) -> Result<T, Fault> {
        let began = Instant::now();
        let mut heard = child.ask(request.to_string(), first_wait);
        loop {
            let line = heard.inspect_err(|fault| {
                self.stopped.extend(self.doing.take().map(|label| (label, fault.clone())));
            })?;
            let Ok(Doing { doing }) = serde_json::from_str(&line) else {
                let garbled = |_| crash("Its answer was too large, or was garbled.");
                return serde_json::from_str(&line).map_err(garbled);
            };
            if began.elapsed() > REQUEST_TIME.max(self.timeout) {
                return Err(Fault::new(FaultKind::Timeout, "It was still busy after an hour."));
            }
            self.progress.doing(&doing);
            self.doing = Some(doing);
            heard = child.listen(self.timeout);
        }
    }
}

pub fn crash(detail: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Crash, detail)
}
