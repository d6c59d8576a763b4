//! `tictactell connect`: a bot takes challenges on a server.

use std::{env, path::PathBuf, time::Duration};

use board::{Mark, Variant};
use clap::ArgGroup;

use super::{
    bot_flags::{BotFlags, NamedEngine},
    exit::Exit,
    judge_flags::seconds,
    output::{print, remark},
    threads::jobs_or_cores,
};
use crate::{
    bot::{
        Bot, EngineBot, EngineTerms, MOVE_TIME, NewGame, TOKEN_VARIABLE, TimeLimit, scratch_folder,
    },
    class::{BotFinder, BotWork},
    connect::{OnlineBot, Server},
    judge::Diagnostic,
    opponent::Roster,
    tournament::Baseline,
};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("entrant").required(true))]
pub struct Connect {
    /// The server, such as http://localhost:3000. The bot's token is in TICTACTELL_TOKEN
    address: String,
    /// The bot's file, folder or zip, for --call or --program
    #[arg(group = "entrant")]
    path: Option<PathBuf>,
    /// A Gomocup engine
    #[arg(long, value_name = "COMMAND", group = "entrant")]
    engine: Option<String>,
    /// One of our own: an opponent's name, level1 to level8, or a rulebook's file
    #[arg(long, value_name = "NAME", group = "entrant")]
    baseline: Option<String>,
    /// Accept challenges on this board, and decline the rest; may be repeated
    #[arg(long, default_value = "gomoku")]
    variant: Vec<Variant>,
    /// How many games to play at once. Further challenges wait [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// The most time for a move [default: 1s, or with a clock the bot's own choice]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    move_time: Option<Duration>,
    /// Send the engine an INFO before each game, such as 'max_node 5000'; may be repeated
    #[arg(long, value_name = "KEY VALUE")]
    info: Vec<String>,
    #[command(flatten)]
    bots: BotFlags,
}

impl Connect {
    pub(super) fn run(&self) -> Result<Exit, Diagnostic> {
        let _scratch = scratch_folder()?;
        let (online, _files) = self.prepare()?;
        Err(Diagnostic::new(online.run()))
    }

    /// The bot's files last as long as the second part.
    fn prepare(&self) -> Result<(OnlineBot, Vec<BotWork>), String> {
        let token = env::var(TOKEN_VARIABLE).unwrap_or_default();
        let server = Server::new(&self.address, &token, |it| remark(&format!("warning: {it}\n")))?;
        self.bots.check(self.path.is_some())?;
        let code = self.bots.code();
        let finder = BotFinder {
            code: code.as_deref(),
            file: None,
            supplied: &[],
            ignored: &[],
            is_one_submission: true,
        };
        let works = finder.find(self.path.as_slice(), &mut Vec::new())?;
        let bot = self.bot(works.first())?;
        for &variant in &self.variant {
            let time = TimeLimit::PerMove(MOVE_TIME);
            let absence =
                bot.absence(&NewGame { mark: Mark::X, variant, moves: &[], time, seed: 0 });
            absence.map_or(Ok(()), |it| Err(format!("The bot cannot start. {}", it.detail())))?;
        }
        let online = OnlineBot {
            server,
            bot,
            variants: self.variant.clone(),
            jobs: jobs_or_cores(self.jobs).get(),
            move_time: self.move_time,
            log: |line| drop(print(&format!("{line}\n"))),
        };
        Ok((online, works))
    }

    fn bot(&self, work: Option<&BotWork>) -> Result<Box<dyn Bot>, String> {
        if let Some(name) = &self.baseline {
            let roster = Roster::built_in();
            let find = |&variant: &Variant| Baseline::find(name, name.as_ref(), variant, &roster);
            let mut found = self.variant.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            return Ok(Box::new(found.swap_remove(0)));
        }
        let confinement = self.bots.confinement();
        confinement.check()?;
        let info = self.info.iter().map(|line| text::one_line(line, 1000)).collect();
        let terms = EngineTerms { info, ..self.bots.engine_terms(&confinement) };
        Ok(match work {
            Some(work) => self.bots.bot(work, terms),
            None => {
                let engine = NamedEngine::parse(self.engine.as_deref().unwrap_or_default())?;
                Box::new(EngineBot::new(engine.command, terms))
            }
        })
    }
}
