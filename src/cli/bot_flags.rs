//! The flags that make a bot of someone's file or engine, for a tournament or to play online.

use std::{path::Path, time::Duration};

use text::{excerpt, path_name};

use super::{judge_flags::seconds, sandbox_flags::SandboxFlags};
use crate::{
    bot::{
        Bot, CallTerms, CalledBot, Confinement, EngineBot, EngineCommand, EngineTerms, Marks,
        NoStart,
    },
    class::BotWork,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Bots")]
pub struct BotFlags {
    /// Ask this expression for each move of a Python, notebook or JavaScript file, such as
    /// 'pick(rows, me)'. It also sees board, other, size, moves and time_left
    #[arg(long, value_name = "EXPRESSION")]
    call: Option<String>,
    /// Statements to run at the start of each game, before the call, such as 'bot = Bot(me)'
    #[arg(long, value_name = "STATEMENTS", requires = "call")]
    setup: Option<String>,
    /// Run this Gomocup engine in each student's folder, such as 'python3 {file}'
    #[arg(long, value_name = "COMMAND", conflicts_with = "call")]
    program: Option<String>,
    /// The first player's mark, as the call sees it [default: X]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, conflicts_with_all = ["computer", "opponent"])]
    x: Option<String>,
    /// The second player's mark [default: O]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, conflicts_with_all = ["computer", "opponent"])]
    o: Option<String>,
    /// The bot's own mark, whichever colour it has
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    computer: Option<String>,
    /// Its opponent's mark
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    opponent: Option<String>,
    /// A blank cell, such as 0, None or '' [default: a space]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
    /// What the call's rows, columns and cells count from, at the top left
    #[arg(long, value_name = "0|1", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=1))]
    pub base: u8,
    /// The longest wait for one top-level statement, for the setup, or for an engine's OK
    #[arg(long, default_value = "30", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

/// `--engine`: a command, with or without a name before it.
pub struct NamedEngine {
    pub name: String,
    pub command: EngineCommand,
}

impl BotFlags {
    pub fn confinement(&self) -> Confinement {
        self.sandbox.confinement()
    }

    /// Fails on what is wrong whatever the files, if there are any.
    pub fn check(&self, has_files: bool) -> Result<(), String> {
        match (&self.call, &self.program) {
            (None, None) if has_files => Err("Say how a bot is asked for its move, as in `--call \
                'pick(rows, me)'`, or for Gomocup engines `--program 'python3 {file}'`."
                .into()),
            (Some(_), _) | (_, Some(_)) if !has_files => {
                Err("`--call` and `--program` need an export, a folder or files to run.".into())
            }
            (Some(call), _) if call.trim() == "auto" => Err("`--call auto` knows only `check`'s \
                tic-tac-toe. Write the call, as in `--call 'pick(rows, me)'`."
                .into()),
            (_, Some(line)) => EngineCommand::within(line, Path::new("")).map(drop),
            _ => self.marks().iter().try_for_each(|[computer, opponent]| {
                let (computer, opponent) = (computer.as_deref(), opponent.as_deref());
                let marks = Marks { computer, opponent, blank: self.blank.as_deref() };
                marks.check().map_err(|_| "The two marks and `--blank` must all differ.".into())
            }),
        }
    }

    /// What is run on a student's file, unless a command is run in their folder.
    pub fn code(&self) -> Option<String> {
        let program =
            self.program.as_ref().filter(|line| line.contains("{file}")).map(|_| String::new());
        let setup = self.setup.as_deref().unwrap_or_default();
        self.call.as_ref().map(|call| format!("{setup}\n{call}")).or(program)
    }

    /// All of these that can change a game, by flag.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let Self { call, setup, program, x, o, computer, opponent, blank, base, .. } = self;
        let flags = [("call", call), ("setup", setup), ("program", program), ("blank", blank)];
        let marks = [("x", x), ("o", o), ("computer", computer), ("opponent", opponent)];
        let given =
            flags.into_iter().chain(marks).filter_map(|(flag, it)| Some((flag, it.clone()?)));
        let timeout = humantime::format_duration(self.timeout).to_string();
        given.chain([("base", base.to_string()), ("timeout", timeout), self.sandbox.setting()])
    }

    /// The bot in someone's file or folder. If it has none, it forfeits for that reason.
    pub fn bot(&self, work: &BotWork, engine: EngineTerms) -> Box<dyn Bot> {
        let bot = |own| -> Result<Box<dyn Bot>, String> {
            let Some(call) = self.call.clone() else {
                let command =
                    EngineCommand::within(self.program.as_deref().unwrap_or_default(), own)?;
                return Ok(Box::new(EngineBot::new(command, engine)));
            };
            let (setup, blank) = (self.setup.clone(), self.blank.clone());
            let terms = CallTerms { call, setup, marks: self.marks(), blank, base: self.base };
            Ok(Box::new(CalledBot::new(own, terms, self.timeout, engine.confinement)?))
        };
        let own = work.own.as_deref().map_err(String::clone);
        own.and_then(bot).unwrap_or_else(|why| Box::new(NoStart::crash(why)))
    }

    pub fn engine_terms(&self, confinement: &Confinement) -> EngineTerms {
        let confinement = confinement.clone();
        EngineTerms { info: Vec::new(), is_kept: false, timeout: self.timeout, confinement }
    }

    fn marks(&self) -> [[Option<String>; 2]; 2] {
        let [x, o, computer, opponent] =
            [&self.x, &self.o, &self.computer, &self.opponent].map(Clone::clone);
        if x.is_some() || o.is_some() {
            [[x.clone(), o.clone()], [o, x]]
        } else {
            [[computer.clone(), opponent.clone()], [computer, opponent]]
        }
    }
}

impl NamedEngine {
    pub fn parse(text: &str) -> Result<Self, String> {
        let named =
            text.split_once('=').filter(|(name, _)| !name.contains('/') && !name.contains(" -"));
        let command = EngineCommand::typed(named.map_or(text, |(_, line)| line))
            .map_err(|why| format!("`--engine {}`: {why}", excerpt(text)))?;
        let program = command.program();
        if command.executable().is_none() {
            return Err(format!("There is no program {}.", path_name(program)));
        }
        let file = if command.files.is_empty() { program } else { &command.own };
        let name = match named.map(|(name, _)| name.trim()).filter(|name| !name.is_empty()) {
            Some(name) => name.into(),
            None => file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        Ok(Self { name, command })
    }
}
