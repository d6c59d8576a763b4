//! The Python or JavaScript process that evaluates a call. `adapters/README.md` has the protocol.

use std::{fs::File, io::ErrorKind, path::Path, process::Command, time::Duration};

use include_dir::{Dir, include_dir};
use random::SplitMix64;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json, value::RawValue};
use tempfile::TempDir;
use text::one_line;
use workshop::{
    Fault, FaultKind,
    import::{self, notebook},
};

use super::{
    child::Child,
    sandbox::{Confinement, Sandbox},
};

static ADAPTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/adapters");

/// How long a statement at the top of a file may run before it is abandoned.
const STATEMENT_TIME: Duration = Duration::from_secs(2);
const LOAD_TIME: Duration = Duration::from_secs(60);
const MAX_DETAIL: usize = 400;
/// Starts the package without the author's folder on the path, where it could hide a standard module.
const START_PYTHON: &str =
    "import sys; sys.path[0] = sys.argv[1]; import tictactell_adapter.__main__";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
}

#[derive(Clone, Copy)]
pub struct AdapterOptions<'a> {
    pub call: &'a str,
    pub timeout: Duration,
    pub seed: u64,
    pub confinement: &'a Confinement,
}

pub struct Adapter {
    child: Option<Child>,
    command: Command,
    sandbox: Sandbox,
    setup: Value,
    timeout: Duration,
    seeds: SplitMix64,
    /// The top-level statements that could not finish.
    pub abandoned: Vec<String>,
    /// Whether loading drew random numbers.
    pub is_load_random: bool,
    _files: TempDir,
}

#[derive(Deserialize)]
struct LoadReply {
    error: Option<String>,
    #[serde(default)]
    abandoned: Vec<String>,
    #[serde(default)]
    random: bool,
}

/// What one evaluation of the call did.
#[derive(Deserialize)]
pub struct CallReply {
    /// Raw, so that a dictionary keeps its order.
    pub value: Option<Box<RawValue>>,
    #[serde(default)]
    pub shown: String,
    pub error: Option<String>,
    /// Whether the error is only that it asked for input or exited.
    #[serde(default)]
    pub left: bool,
    pub after: Map<String, Value>,
    pub rebound: Vec<Value>,
    pub random: bool,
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
            Self::JavaScript => command
                .args(["--expose-internals", "--no-warnings"])
                .arg(adapters.join("javascript/main.js")),
        };
        command
    }
}

impl Adapter {
    pub fn start(
        file: &Path,
        AdapterOptions { call, timeout, seed, confinement }: AdapterOptions,
    ) -> Result<Self, String> {
        let language = Language::of(file).ok_or(
            "Only a .py, .ipynb or .js file can be called. For another language, use `--program`.",
        )?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let setup = json!({
            "file": name, "parts": parts(file, &name)?, "call": call,
            "statement_seconds": STATEMENT_TIME.min(timeout).as_secs_f64(),
        });
        let files = TempDir::new().and_then(|files| ADAPTERS.extract(&files).map(|()| files));
        let files =
            files.map_err(|error| format!("Cannot write to the temporary folder: {error}."))?;
        let command = language.command(files.path());
        let mut sandbox = Sandbox::new(Some(file), confinement)?;
        sandbox.allow_read(files.path());
        let (seeds, abandoned) = (SplitMix64::new(seed), Vec::new());
        let mut adapter = Self {
            child: None,
            command,
            sandbox,
            setup,
            timeout,
            seeds,
            abandoned,
            is_load_random: false,
            _files: files,
        };
        adapter.child = Some(adapter.load().map_err(|fault| fault.detail)?);
        Ok(adapter)
    }

    /// The next evaluation loads the file afresh, with another seed.
    pub fn unload(&mut self) {
        self.child = None;
    }

    pub fn evaluate(&mut self, names: &Value) -> Result<CallReply, Fault> {
        let mut child = self.child.take().map_or_else(|| self.load(), Ok)?;
        let question = json!({"names": names, "seed": self.seeds.bits() as u32});
        let mut reply: CallReply = exchange(&mut child, &question, self.timeout)?;
        self.child = Some(child);
        reply.error = reply.error.map(|error| self.sandbox.explain(&one_line(&error, MAX_DETAIL)));
        reply.shown = one_line(&reply.shown, MAX_DETAIL);
        Ok(reply)
    }

    /// `problem`, and the statements whose loss may have caused it.
    pub fn with_abandoned(&self, problem: &str) -> String {
        let notes: String = self.abandoned.iter().map(|note| format!("\n  {note}")).collect();
        let heading = if notes.is_empty() {
            ""
        } else {
            "\nThese statements were abandoned as the file loaded:"
        };
        format!("{problem}{heading}{notes}")
    }

    fn load(&mut self) -> Result<Child, Fault> {
        let interpreter = self.command.get_program().to_string_lossy().into_owned();
        let mut child = Child::start(&self.command, &self.sandbox).map_err(|error| match error
            .kind()
        {
            ErrorKind::NotFound => crash(format!(
                "`{interpreter}` is needed to run this file, but is not on the PATH. Install it."
            )),
            _ => crash(format!("Cannot start `{interpreter}`: {error}.")),
        })?;
        self.setup["seed"] = json!(self.seeds.bits() as u32);
        let LoadReply { error, abandoned, random } =
            exchange(&mut child, &self.setup, LOAD_TIME.max(self.timeout))?;
        self.abandoned = abandoned
            .iter()
            .map(|note| self.sandbox.explain(&one_line(note, MAX_DETAIL)))
            .collect();
        self.is_load_random |= random;
        error.map_or(Ok(child), |error| Err(crash(one_line(&error, MAX_DETAIL))))
    }
}

impl CallReply {
    pub fn value(&self) -> Value {
        self.value.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
    }
}

/// The file, or a notebook's code cells.
fn parts(file: &Path, name: &str) -> Result<Vec<Value>, String> {
    let bytes = File::open(file)
        .and_then(import::load)
        .map_err(|error| format!("Cannot read it: {error}."))?;
    let text = import::decode(&bytes).map_err(|error| error.to_string())?;
    let cell = |notebook::CodeCell { number, source }| json!({"name": format!("{name} cell {number}"), "source": source});
    Ok(match notebook::code_cells(&text) {
        Some(cells) => cells.into_iter().map(cell).collect(),
        None => vec![json!({"name": name, "source": text})],
    })
}

fn exchange<T: DeserializeOwned>(
    child: &mut Child,
    request: &Value,
    timeout: Duration,
) -> Result<T, Fault> {
    let line = child.ask(request.to_string(), timeout)?;
    serde_json::from_str(&line).map_err(|_| crash("Its answer was too large, or was garbled."))
}

fn crash(detail: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Crash, detail)
}
