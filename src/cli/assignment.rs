//! `--assignment`: a file of options under their flags' names, and of points.
//!
//! The options become arguments, so each flag is defined and checked in one place.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs::File,
    path::{Path, PathBuf},
};

use clap::{
    Arg, ArgMatches, Command, Parser, ValueHint,
    builder::{OsStringValueParser, TypedValueParser},
    parser::ValueSource,
};
use serde::Deserialize;
use text::{excerpt, path_name};
use toml::Value;
use workshop::import;

use super::{exit::Exit, output::remark};
use crate::judge::Diagnostic;

const FLAG: &str = "assignment";
const MAX_WORTH: f64 = 1e6;

#[derive(Clone, Deserialize)]
pub struct Assignment {
    #[serde(skip)]
    pub path: PathBuf,
    /// By criterion, or for a tournament by baseline.
    #[serde(default)]
    pub points: BTreeMap<String, f64>,
    #[serde(flatten)]
    options: BTreeMap<String, Value>,
}

/// Parses the process's arguments, with an assignment's options where they give none.
pub fn parse_arguments<P: Parser>() -> P {
    let mut root = P::command();
    let matches = root.get_matches_mut();
    let named = matches.subcommand().and_then(|(name, given)| {
        Some((name, given, given.try_get_one::<Assignment>(FLAG).ok()??))
    });
    let Some((name, given, assignment)) = named else {
        return P::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    };
    assignment.parse_with(&root, name, given).unwrap_or_else(|cause| {
        remark(&Diagnostic::new(format_args!("{}: {cause}", path_name(&assignment.path))).0);
        std::process::exit(Exit::Failed as i32)
    })
}

impl Assignment {
    pub fn open(path: PathBuf) -> Result<Self, String> {
        let bytes = File::open(&path).and_then(import::load).map_err(|error| error.to_string())?;
        let text = import::decode(&bytes).map_err(|error| error.to_string())?;
        let assignment: Self = toml::from_str(&text).map_err(|error| error.to_string())?;
        let is_amiss = |(_, worth): &(_, &f64)| !(0.0..=MAX_WORTH).contains(*worth);
        if let Some((key, _)) = assignment.points.iter().find(is_amiss) {
            let key = excerpt(key);
            return Err(format!("the points for `{key}` must be from 0 to {MAX_WORTH}"));
        }
        Ok(Self { path, ..assignment })
    }

    /// The call to a matcher, if it is judged as well as a list or a bot. One flag cannot say that.
    pub fn extra_matcher(&self) -> Option<&str> {
        let plays = ["call", "program", "strict", "list-only", "list_only"];
        let is_played = plays.iter().any(|&key| self.options.contains_key(key))
            || self.points.keys().any(|it| it != "loads" && it != "matcher");
        self.options.get("matcher")?.as_str().filter(|_| is_played)
    }

    fn parse_with<P: Parser>(
        &self,
        root: &Command,
        name: &str,
        given: &ArgMatches,
    ) -> Result<P, String> {
        let mut added = Vec::new();
        for (key, value) in &self.options {
            let Some(flag) = flag(root, name, &key.replace('_', "-"))? else { continue };
            let is_overridden =
                given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
            if !is_overridden && (key != "matcher" || self.extra_matcher().is_none()) {
                added.extend(self.arguments(flag, value)?);
            }
        }
        let mut arguments: Vec<_> = env::args_os().collect();
        // After the program's name and the command's.
        arguments.splice(2..2, added);
        // The file is not read again, since it may be a pipe.
        let this = self.clone();
        let parser = OsStringValueParser::new().map(move |_| this.clone());
        P::command()
            .mut_subcommand(name, |command| command.mut_arg(FLAG, |it| it.value_parser(parser)))
            .try_get_matches_from(arguments)
            .and_then(|matches| P::from_arg_matches(&matches))
            .map_err(|error| {
                let message = error.to_string();
                let cause = message.split("\n\n").next().unwrap_or_default();
                cause.trim_start_matches("error: ").into()
            })
    }

    fn arguments(&self, flag: &Arg, value: &Value) -> Result<Vec<OsString>, String> {
        let name = flag.get_long().unwrap_or_default();
        let text = match (value, flag.get_action().takes_values()) {
            (Value::Boolean(is_on), false) => {
                return Ok(Vec::from_iter(is_on.then(|| format!("--{name}").into())));
            }
            (_, false) => return Err(format!("`{name}` is true or false, without quotes.")),
            (Value::Array(values), _) => {
                let each = values.iter().map(|value| self.arguments(flag, value));
                return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
            }
            (Value::String(text), _) => text.clone(),
            (Value::Integer(number), _) => number.to_string(),
            (Value::Float(number), _) => number.to_string(),
            _ => return Err(format!("`{name}` is a number, or text in quotes.")),
        };
        let is_path = flag.get_value_hint() == ValueHint::AnyPath;
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut argument = OsString::from(format!("--{name}="));
        argument.push(if is_path { folder.join(text).into_os_string() } else { text.into() });
        Ok(vec![argument])
    }
}

/// The flag of the command `name` that `key` stands for, or `None` if only another command has it.
fn flag<'a>(root: &'a Command, name: &str, key: &str) -> Result<Option<&'a Arg>, String> {
    let flags = || {
        root.get_subcommands()
            .filter(|command| command.get_arguments().any(|flag| flag.get_id() == FLAG))
            .flat_map(|command| command.get_arguments().map(move |flag| (command, flag)))
            .filter_map(|(command, flag)| Some((command.get_name(), flag.get_long()?, flag)))
            .filter(|&(_, long, _)| !matches!(long, FLAG | "help"))
    };
    if flags().any(|(_, long, _)| long == key) {
        return Ok(flags().find(|it| (it.0, it.1) == (name, key)).map(|(.., flag)| flag));
    }
    let key = excerpt(key);
    let nearest = (flags().map(|(_, long, _)| long).chain(["points"]))
        .map(|long| (strsim::damerau_levenshtein(long, &key.to_lowercase()), long))
        .min()
        .filter(|&(distance, _)| distance <= 2);
    let hint = nearest.map(|(_, long)| format!(" Did you mean `{long}`?"));
    Err(format!("There is no option `{key}`.{}", hint.unwrap_or_default()))
}
