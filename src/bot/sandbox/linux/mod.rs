//! The sandbox on Linux. This program starts itself twice: the warden stays outside and watches,
//! and its child confines itself and then becomes the bot.

mod confine;
mod folder;
mod group;
mod installation;
mod syscalls;
mod usage;
mod warden;

use std::{
    collections::HashSet,
    env,
    ffi::{OsStr, OsString},
    fs, io,
    os::unix::{ffi::OsStrExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{self, Command, ExitCode},
    sync::Arc,
};

pub use confine::check;
pub use group::Group;
use installation::Installation;
use tempfile::TempDir;
pub use warden::end;

/// The first argument of each stage. They are no commands of the user's, so clap never sees them.
const WARDEN: &str = "--sandbox-warden";
const CONFINE: &str = "--sandbox-confine";

/// A temporary folder that holds the bot's working folder and the list of its own files.
#[derive(Clone)]
pub struct Jail {
    root: Arc<TempDir>,
    readable: Vec<PathBuf>,
}

/// What both stages are told, as their arguments.
struct Orders {
    /// The process of the command, which the bot must not outlive.
    command: u32,
    layout: Layout,
    /// The folder that the bot came from, which it may list.
    own_folder: PathBuf,
    /// What it may read besides its own files and the system's.
    readable: Vec<PathBuf>,
    /// The bot's program and arguments.
    words: Vec<OsString>,
}

/// The places in a jail's folder.
struct Layout(PathBuf);

impl Jail {
    pub fn new(
        own_folder: &Path,
        file: Option<&OsStr>,
        readable: &[PathBuf],
        hidden: &HashSet<PathBuf>,
    ) -> io::Result<Self> {
        let root = TempDir::new_in(env::temp_dir().canonicalize()?)?;
        let layout = Layout(root.path().into());
        let work = layout.place_of(own_folder);
        fs::create_dir_all(&work)?;
        let mut own_files = folder::mirror(own_folder, file, hidden, &work)?;
        let packages = folder::packages_above(own_folder);
        for path in readable.iter().chain(&packages) {
            folder::link(path, &layout.place_of(path))?;
        }
        own_files.extend(packages);
        layout.write_own_files(&own_files)?;
        Ok(Self { root: root.into(), readable: readable.to_vec() })
    }

    pub fn allow_read(&mut self, path: &Path) {
        self.readable.push(path.into());
    }

    /// The command that starts `bot` under a warden.
    pub fn command(&self, bot: &Command, own_folder: &Path) -> io::Result<Command> {
        let Installation { words, readable, variables } = Installation::of(bot, own_folder)?;
        let layout = Layout(self.root.path().into());
        let work = layout.place_of(own_folder);
        let readable = [readable, self.readable.clone()].concat();
        let own_folder = own_folder.into();
        let orders = Orders { command: process::id(), layout, own_folder, readable, words };
        let mut command = orders.command(WARDEN);
        command.current_dir(&work).env_clear().envs(variables);
        command.envs([("HOME", &work), ("TMPDIR", &work)]);
        Ok(command)
    }

    pub fn remove(&self) {
        fs::remove_dir_all(self.root.path()).ok();
    }
}

impl Orders {
    /// The only place where the bot may write.
    fn work(&self) -> PathBuf {
        self.layout.place_of(&self.own_folder)
    }

    fn command(&self, stage: &str) -> Command {
        let mut command = Command::new("/proc/self/exe");
        command.arg0("tictactell").args([stage, &self.command.to_string()]);
        command.args([&self.layout.0, &self.own_folder]);
        // The paths are absolute, so none of them is `--`.
        command.args(&self.readable).arg("--").args(&self.words);
        command
    }

    fn parse(mut arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        Some(Self {
            command: arguments.next()?.to_str()?.parse().ok()?,
            layout: Layout(arguments.next()?.into()),
            own_folder: arguments.next()?.into(),
            readable: arguments.by_ref().take_while(|word| word != "--").map(Into::into).collect(),
            words: Some(Vec::from_iter(arguments)).filter(|words| !words.is_empty())?,
        })
    }
}

impl Layout {
    /// The jail has the shape of the real tree, so that `../data` leads where it should.
    fn place_of(&self, path: &Path) -> PathBuf {
        self.0.join("tree").join(path.strip_prefix("/").unwrap_or(path))
    }

    /// Holds the number of the bot's process group.
    fn group_file(&self) -> PathBuf {
        self.0.join("group")
    }

    /// They may be too many for a command line.
    fn write_own_files(&self, paths: &[PathBuf]) -> io::Result<()> {
        let paths: Vec<_> = paths.iter().map(|path| path.as_os_str().as_bytes()).collect();
        fs::write(self.0.join("own-files"), paths.join(&0))
    }

    fn own_files(&self) -> io::Result<Vec<PathBuf>> {
        let list = fs::read(self.0.join("own-files"))?;
        Ok(list.split(|&byte| byte == 0).map(|path| OsStr::from_bytes(path).into()).collect())
    }
}

/// If this process is a stage of the sandbox, plays that part.
pub fn run_stage() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let outcome = match arguments.next()?.to_str()? {
        WARDEN => warden::watch(Orders::parse(arguments)?),
        CONFINE => confine::become_bot(&Orders::parse(arguments)?).map(|never| match never {}),
        _ => return None,
    };
    Some(outcome.unwrap_or_else(|error| {
        eprintln!("The sandbox cannot start it: {error}.");
        ExitCode::FAILURE
    }))
}
