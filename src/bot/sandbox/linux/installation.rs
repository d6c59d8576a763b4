//! Finds the program behind a bot's command, and the installation and packages that it reads.

use std::{
    collections::HashMap,
    env,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, Read},
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use parking_lot::Mutex;

/// What every program may read. Of `/etc` and `/proc`, only what says nothing of other people.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /usr/share /usr/local/share /nix/store \
    /home/linuxbrew/.linuxbrew /etc/ld.so.cache /etc/localtime /etc/ssl/openssl.cnf \
    /etc/pki/tls/openssl.cnf /etc/crypto-policies /etc/fonts /etc/matplotlibrc \
    /dev/zero /dev/random /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo \
    /sys/devices/system/cpu";
/// The beginnings of the names of languages' folders in `/etc`.
const SETTINGS: [&str; 6] = ["java", "mono", "perl", "php", "python", "R"];
/// The parts of an installation. The folder that holds them may hold much else, as a home does.
const PARTS: &str = "bin sbin lib lib32 lib64 libexec include pyvenv.cfg ssl/openssl.cnf \
    conf/security conf/logging.properties";
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// The caller's variables that name folders of packages. No other is passed on.
const SEARCH_PATHS: [&str; 3] = ["PYTHONPATH", "NODE_PATH", "LD_LIBRARY_PATH"];
/// Numerical libraries would otherwise set memory aside for a thread on every core.
const VARIABLES: [(&str, &str); 4] =
    [("LANG", "C.UTF-8"), ("USER", "bot"), ("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")];

/// How to start a bot's command from inside the sandbox.
#[derive(Clone, Default)]
pub struct Installation {
    /// The real program, and its arguments.
    pub words: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

/// Only an interpreter on the caller's `PATH` is asked about itself.
#[derive(Clone)]
struct Program {
    /// Past the shims of pyenv and its like, which could not work inside.
    path: PathBuf,
    readable: Vec<PathBuf>,
    /// Where Python has the user's own packages.
    user_base: Option<PathBuf>,
}

impl Installation {
    pub fn of(bot: &Command, own_folder: &Path) -> io::Result<Self> {
        let name = Path::new(bot.get_program());
        let is_own = name.is_relative() && name.components().count() > 1;
        let main = if is_own { Program::own(name, own_folder)? } else { Program::find(name)? };
        let mut words = vec![main.path.clone().into()];
        words.extend(bot.get_args().map(OsString::from));

        // A script may start these in its turn.
        let is_interpreter = is_python(&main.path) || main.path.ends_with("node");
        let text = if is_interpreter && !is_own { String::new() } else { text(&words, own_folder) };
        let started = [("python", "python3"), ("node", "node"), ("java", "java")]
            .into_iter()
            .filter(|(sign, _)| text.contains(sign))
            .flat_map(|(_, name)| Program::find(name.as_ref()));
        let programs: Vec<_> = [main].into_iter().chain(started).collect();

        let mut found = Self { words, ..Self::default() };
        found.variables.extend(VARIABLES.map(|(name, value)| (name, value.into())));
        let folders = programs.iter().filter_map(|program| program.path.parent());
        let system = SYSTEM_PATH.map(Path::new);
        found.set_folders("PATH", folders.filter(|it| !system.contains(it)).chain(system));
        for name in SEARCH_PATHS {
            let folders = folders_in(name);
            found.set_folders(name, &folders);
            found.readable.extend(folders);
        }
        for Program { readable, user_base, .. } in programs {
            found.readable.extend(readable);
            found.variables.extend(user_base.map(|base| ("PYTHONUSERBASE", base.into())));
        }
        found.allow_script(own_folder);
        Ok(found)
    }

    fn set_folders(&mut self, name: &'static str, folders: impl IntoIterator<Item: AsRef<OsStr>>) {
        let value = env::join_paths(folders).ok().filter(|value| !value.is_empty());
        self.variables.extend(value.map(|value| (name, value)));
    }

    /// The script in `python3 /srv/bot.py` or `python3 ../bot.py` is part of the program.
    fn allow_script(&mut self, own_folder: &Path) {
        let first = self.words[1..].iter_mut().find(|word| !word.as_bytes().starts_with(b"-"));
        if let Some(word) = first
            && (Path::new(word).is_absolute() || Path::new(word).starts_with(".."))
            && let script = own_folder.join(&*word)
            && script.is_file()
        {
            *word = script.clone().into();
            self.readable.push(script);
        }
    }
}

impl Program {
    /// One in the bot's folder is the bot's: it is not asked, and its links lead to no new right.
    fn own(name: &Path, own_folder: &Path) -> io::Result<Self> {
        let path = own_folder.join(name);
        path.metadata()?;
        let mut readable = parts(&path);
        readable.push(path.clone());
        if !name.starts_with("..") {
            readable.retain(|it| it.canonicalize().is_ok_and(|it| it.starts_with(own_folder)));
        }
        Ok(Self { path, readable, user_base: None })
    }

    fn find(name: &Path) -> io::Result<Self> {
        static FOUND: LazyLock<Mutex<HashMap<PathBuf, Program>>> = LazyLock::new(Mutex::default);
        let mut found = FOUND.lock();
        if !found.contains_key(name) {
            let search = env::join_paths(folders_in("PATH")).ok();
            let path = which::which_in(name, search, "/")
                .map_err(|_| io::Error::new(io::ErrorKind::NotFound, "there is no such program"))?;
            found.insert(name.into(), Self::at(path)?);
        }
        Ok(found[name].clone())
    }

    fn at(path: PathBuf) -> io::Result<Self> {
        let is_shim = || head(&path).starts_with("#!") || !name_starts(&real(&path), "node");
        let said = if !path.parent().is_some_and(|it| folders_in("PATH").contains(&it.into())) {
            // Whatever it is called, it may be a bot.
            Vec::new()
        } else if is_python(&path) {
            ask(&path, ["-ISc", include_str!("locate.py")])?
        } else if path.ends_with("node") && is_shim() {
            ask(&path, ["-p", "process.execPath"])?
        } else {
            Vec::new()
        };
        let mut said = said.into_iter();
        let (path, user_base) = (said.next().unwrap_or(path), said.next());
        let readable = [parts(&path), parts(&real(&path)), vec![path.clone()], said.collect()];
        Ok(Self { path, readable: readable.concat(), user_base })
    }
}

pub fn system() -> Vec<PathBuf> {
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().map(|entry| entry.path());
    (SYSTEM.split_whitespace().map(PathBuf::from))
        .chain(SYSTEM_PATH.iter().flat_map(|folder| parts(&Path::new(folder).join("sh"))))
        .chain(settings.filter(|path| SETTINGS.iter().any(|name| name_starts(path, name))))
        .collect()
}

/// Those of the installation in whose `bin` the program is.
fn parts(program: &Path) -> Vec<PathBuf> {
    let prefix = program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    prefix.iter().flat_map(|prefix| PARTS.split(' ').map(|part| prefix.join(part))).collect()
}

/// The paths that an interpreter prints, outside the sandbox and with none of a bot's code.
fn ask(program: &Path, arguments: [&str; 2]) -> io::Result<Vec<PathBuf>> {
    let output = Command::new(program).args(arguments).output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(text::one_line(&said, 200)));
    }
    let lines = output.stdout.split(|&byte| byte == b'\n');
    let paths = lines.map(|line| PathBuf::from(OsStr::from_bytes(line)));
    Ok(paths.filter(|path| path.is_absolute()).collect())
}

/// A command's words, and the beginning of each script among them.
fn text(words: &[OsString], own_folder: &Path) -> String {
    let scripts = words.iter().map(|word| head(&own_folder.join(word)));
    let words = words.iter().map(|word| word.to_string_lossy().into_owned());
    words.chain(scripts.filter(|head| !head.contains('\0'))).collect()
}

fn head(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes)).ok();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A relative one would mean the bot's folder, or a stranger's.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let value = env::var_os(variable).unwrap_or_default();
    env::split_paths(&value).filter(|folder| folder.is_absolute()).collect()
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn is_python(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    matches!(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'), "python" | "pypy")
}

fn name_starts(path: &Path, start: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_bytes().starts_with(start.as_bytes()))
}
