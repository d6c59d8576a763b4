//! The command that starts an engine, and the folder in which it runs.

use std::{
    env::{self, consts::EXE_EXTENSION},
    ffi::OsString,
    path::{self, Path, PathBuf},
    process::Command,
};

pub struct EngineCommand {
    words: Vec<OsString>,
    /// The file whose folder is the engine's own, or that folder.
    pub own: PathBuf,
    /// The files that the words name, by their full paths.
    pub files: Vec<PathBuf>,
}

impl EngineCommand {
    /// As it was typed in the current folder. An engine keeps its data beside its program, or beside
    /// its script if the program is an interpreter in some `bin`.
    pub fn typed(line: &str) -> Result<Self, String> {
        let (mut words, mut files) = (Vec::new(), Vec::new());
        for word in split(line)? {
            let signs: &[char] = if words.is_empty() { &['/'] } else { &['/', '.'] };
            let file = path::absolute(&word).ok().filter(|it| word.contains(signs) && it.is_file());
            words.push(file.clone().map_or(word.into(), PathBuf::into_os_string));
            files.extend(file);
        }
        let is_installed = |file: &&PathBuf| file.parent().is_some_and(|it| it.ends_with("bin"));
        let own = files.iter().find(|file| !is_installed(file)).or(files.last());
        Ok(Self { words, own: own.cloned().unwrap_or(".".into()), files })
    }

    /// To run in someone's folder. `{file}` stands for `own`, if that is a file in it.
    pub fn within(line: &str, own: &Path) -> Result<Self, String> {
        let name = own.file_name().unwrap_or_default().to_string_lossy();
        let words = split(line)?.into_iter().map(|word| word.replace("{file}", &name).into());
        Ok(Self { words: words.collect(), own: own.into(), files: Vec::new() })
    }

    pub fn program(&self) -> &Path {
        Path::new(&self.words[0])
    }

    /// The file that is run, if there is one.
    pub fn executable(&self) -> Option<PathBuf> {
        let (program, search) = (self.program(), env::var_os("PATH").unwrap_or_default());
        let is_path = program.components().count() > 1;
        let folders =
            if is_path { vec![PathBuf::new()] } else { env::split_paths(&search).collect() };
        let places = folders.into_iter().map(|folder| folder.join(program));
        places.flat_map(|it| [it.with_added_extension(EXE_EXTENSION), it]).find(|it| it.is_file())
    }

    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(self.program());
        command.args(&self.words[1..]);
        command
    }
}

fn split(line: &str) -> Result<Vec<String>, String> {
    let words = shlex::split(line).ok_or("The command has a quote that is not closed.")?;
    if words.is_empty() { Err("The command is empty.".into()) } else { Ok(words) }
}
