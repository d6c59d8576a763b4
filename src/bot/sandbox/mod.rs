//! Keeps a bot to its own files, and within limits. `docs/sandbox.md` says what it can do.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::Arc,
};

use command_group::{CommandGroup, GroupChild};
pub use system::run_stage;
use system::{Group, Jail};

/// Holds the token of a bot that plays online. Even one that is not confined has no need of it.
pub const TOKEN_VARIABLE: &str = "TICTACTELL_TOKEN";

/// What Python, Node and C say when they meet a refusal, and what that means.
const REFUSALS: [(&[&str], &str); 6] = [
    (
        &["Permission denied", "permission denied", "EACCES"],
        "The sandbox lets a bot read its own folder and write by a relative path; `--allow-read` \
         adds a folder to read.",
    ),
    (
        &["directory: '.", "open '.", "module '../", "/../"],
        "The sandbox shows a bot no hidden file and nothing above its folder, unless \
         `--allow-read` names it.",
    ),
    (
        &["name resolution", "EAI_AGAIN", "fetch failed", "Network is unreachable", "ENETUNREACH"],
        "The sandbox has no network.",
    ),
    (&["Operation not permitted", "EPERM"], "The sandbox refused that."),
    (&["MemoryError", "out of memory", "allocation failed"], "The sandbox limits memory."),
    (
        &["File too large", "File size limit", "EFBIG", "SIGXFSZ"],
        "The sandbox limits the size of a file.",
    ),
];

/// How far a bot is trusted.
#[derive(Clone)]
pub enum Confinement {
    Sandbox {
        /// The files and folders that it may also read.
        readable: Vec<PathBuf>,
        /// The canonical paths of other people's work, which is not its own even if it lies in its
        /// folder.
        hidden: Arc<HashSet<PathBuf>>,
    },
    /// It runs in its own folder, with the caller's rights and environment.
    None,
}

/// Where one bot runs, as often as it is started. What it wrote goes when this is dropped.
pub struct Sandbox {
    own_folder: PathBuf,
    jail: Option<Jail>,
}

/// A bot's process, and all that it starts.
pub struct Processes {
    group: GroupChild,
    /// Keeps the bot's working folder until it has ended.
    jail: Option<Jail>,
    /// Found when it is first needed, by when the bot has answered and so is running.
    own: Option<Group>,
    is_paused: bool,
}

impl Confinement {
    pub fn hiding(self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        // One that is yet to be made is placed by its folder.
        let real = |path: PathBuf| {
            let later = || {
                Some(
                    Path::new(".")
                        .join(&path)
                        .parent()?
                        .canonicalize()
                        .ok()?
                        .join(path.file_name()?),
                )
            };
            path.canonicalize().ok().or_else(later)
        };
        let hidden = Arc::new(paths.into_iter().filter_map(real).collect());
        match self {
            Self::Sandbox { readable, .. } => Self::Sandbox { readable, hidden },
            Self::None => self,
        }
    }

    /// Fails where this system cannot confine a program.
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::Sandbox { .. } => system::check().map_err(|cause| {
                format!(
                    "Nothing was run, because code cannot be confined here: {cause}. If you trust \
                     the code, `--no-sandbox` runs it with your own rights."
                )
            }),
            Self::None => Ok(()),
        }
    }
}

impl Sandbox {
    /// `own` is the bot's file or its folder, and by default the current folder.
    pub fn new(own: Option<&Path>, confinement: &Confinement) -> Result<Self, String> {
        let file = own.filter(|path| !path.is_dir());
        let folder = file.map_or(own, Path::parent).unwrap_or(Path::new(""));
        let own_folder = Path::new(".").join(folder).canonicalize();
        let own_folder = own_folder.map_err(|error| format!("Cannot open its folder: {error}."))?;
        let jail = match confinement {
            Confinement::Sandbox { readable, hidden } => Some(
                Jail::new(&own_folder, file.and_then(Path::file_name), readable, hidden)
                    .map_err(|error| format!("Cannot prepare the sandbox: {error}."))?,
            ),
            Confinement::None => None,
        };
        Ok(Self { own_folder, jail })
    }

    pub fn allow_read(&mut self, path: &Path) {
        if let Some(jail) = &mut self.jail {
            jail.allow_read(path);
        }
    }

    /// A bot's `error`, and what the sandbox had to do with it.
    pub fn explain(&self, error: &str) -> String {
        explain(error, self.jail.is_some())
    }

    /// Starts the program with the arguments and variables of `bot`, and with three pipes.
    pub(super) fn spawn(&self, bot: &Command) -> io::Result<Processes> {
        let mut command = match &self.jail {
            Some(jail) => jail.command(bot, &self.own_folder)?,
            None => {
                let mut command = Command::new(bot.get_program());
                command
                    .args(bot.get_args())
                    .current_dir(&self.own_folder)
                    .env_remove(TOKEN_VARIABLE);
                command
            }
        };
        let group = command
            .envs(bot.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .group_spawn()?;
        Ok(Processes { group, jail: self.jail.clone(), own: None, is_paused: false })
    }
}

impl Processes {
    /// The process whose pipes are the bot's.
    pub fn leader(&mut self) -> &mut std::process::Child {
        self.group.inner()
    }

    /// Keeps them all off the processor, or lets them on again.
    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.own().iter().for_each(|own| own.set_paused(is_paused));
        }
    }

    /// Notes the threads that they have now, for [`Self::is_busy`].
    pub fn find_threads(&mut self) {
        self.own().into_iter().for_each(Group::find_threads);
    }

    /// Whether any of those threads is running, or waiting for its turn to run.
    pub fn is_busy(&mut self) -> bool {
        self.own().is_some_and(|own| own.is_busy())
    }

    /// Whether there were several, so that the one that reads may not be the one that answers.
    pub fn has_threads(&mut self) -> bool {
        self.own().is_some_and(|own| own.threads() > 1)
    }

    fn own(&mut self) -> Option<&mut Group> {
        if self.own.is_none() {
            self.own = Group::of(self.group.id(), self.jail.as_ref());
        }
        self.own.as_mut()
    }

    /// Ends them all, and gives the bot's own status.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        // Their number may be given to others now, so they get no more signals.
        self.own = Some(Group::default());
        if self.jail.is_some() {
            return system::end(self.group.inner());
        }
        self.group.kill().ok();
        self.group.wait()
    }

    /// Ends them all and removes their files, for a command that exits without unwinding.
    pub fn abandon(&mut self) {
        self.end().ok();
        self.jail.iter().for_each(Jail::remove);
    }

    /// As [`Sandbox::explain`].
    pub fn explain(&self, error: &str) -> String {
        explain(error, self.jail.is_some())
    }
}

fn explain(error: &str, is_confined: bool) -> String {
    let refusal = REFUSALS.iter().find(|(signs, _)| signs.iter().any(|sign| error.contains(sign)));
    match refusal {
        Some((_, meaning)) if is_confined && !error.contains(meaning) => {
            format!("{}. {meaning}", error.trim_end_matches('.'))
        }
        _ => error.to_owned(),
    }
}
