//! The flags that say who takes part.

use std::{collections::BTreeSet, path::PathBuf};

use text::excerpt;

use super::RunTournament;
use crate::{
    bot::{Confinement, EngineBot, EngineTerms},
    class::{BotFinder, BotWork, digest, with_imports},
    cli::bot_flags::NamedEngine,
    opponent::Roster,
    tournament::{Baseline, Entrant, Settings},
};

#[derive(clap::Args)]
pub struct FieldFlags {
    /// A class's export or folder, with a bot for each student; or bots' files or folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A Gomocup engine; may be repeated
    #[arg(long, value_name = "NAME=COMMAND")]
    engine: Vec<String>,
    /// Baselines that each entrant plays: random, novice, threats, level1 to level8, search, any
    /// other opponent, or a rulebook's file
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    against: Vec<String>,
    /// Give one entrant so many times the time; may be repeated
    #[arg(long, value_name = "NAME=TIMES", value_parser = odds)]
    odds: Vec<(String, f64)>,
    /// Send one engine an INFO before each game, such as 'new=max_node 5000'; may be repeated
    #[arg(long, value_name = "NAME=KEY VALUE", value_parser = named)]
    info: Vec<(String, String)>,
    /// Let an engine's process go on to its next game, after RESTART, and not start a new one
    #[arg(long)]
    keep_engines: bool,
}

/// Who takes part.
#[derive(Default)]
pub struct Field {
    /// With the baselines last.
    pub entrants: Vec<Entrant>,
    pub settings: Settings,
    pub warnings: Vec<String>,
    /// The students' files last as long as these.
    works: Vec<BotWork>,
}

impl FieldFlags {
    pub fn gather(&self, command: &RunTournament) -> Result<Field, String> {
        let RunTournament { bots, course, results, .. } = command;
        bots.check(!self.paths.is_empty())?;
        let out = results.out.as_ref().and_then(|out| out.canonicalize().ok());
        if self.paths.iter().any(|path| out.is_some() && path.canonicalize().ok() == out) {
            return Err("The results would lie among the bots. Give `--out` another folder.".into());
        }
        let confinement = bots.confinement().hiding(self.paths.iter().chain(&results.out).cloned());
        confinement.check()?;

        let mut field = Field::default();
        let rulebooks = self.against.iter().map(String::as_str).chain(command.play.openings_file());
        let mut ignored = [course.course_files(), Vec::from_iter(out)].concat();
        ignored.extend(rulebooks.filter_map(|name| course.path_of(name).canonicalize().ok()));
        let code = bots.code();
        let finder = BotFinder {
            code: code.as_deref(),
            file: course.file(),
            supplied: course.supplied()?,
            ignored: &ignored,
            is_one_submission: results.gradescope,
        };
        field.works = finder.find(&self.paths, &mut field.warnings)?;
        let mut digests = Vec::new();
        for BotWork { students, own, digest, .. } in &field.works {
            let terms = self.engine_terms(command, &confinement, None);
            let bot = bots.bot(own.as_deref().map_err(String::clone), terms);
            field.entrants.push(Entrant::of_students(students.clone(), bot));
            digests.push(digest.clone());
        }
        let named_from = field.entrants.len();
        for line in &self.engine {
            let NamedEngine { name, command: engine } = NamedEngine::parse(line)?;
            let terms = self.engine_terms(command, &confinement, Some(&name));
            let files = digest(
                engine
                    .files
                    .iter()
                    .chain(&engine.executable())
                    .flat_map(|it| with_imports(it))
                    .collect::<BTreeSet<_>>(),
            );
            digests.push(format!("{line} {:?} {files}", terms.info));
            field.entrants.push(Entrant::named(&name, Box::new(EngineBot::new(engine, terms))));
        }
        if let Some((name, _)) = self.info.iter().find(|(name, _)| !field.has(named_from, name)) {
            return Err(format!(
                "`--info` names \"{}\", which no `--engine` is called.",
                excerpt(name)
            ));
        }
        let roster = Roster::built_in();
        for name in self.against.iter().filter(|name| !name.trim().is_empty()) {
            let baseline =
                Baseline::find(name, &course.path_of(name), command.play.variant, &roster)?;
            digests.push(baseline.digest());
            field.entrants.push(baseline.into());
        }
        for (at, Entrant { name, .. }) in field.entrants.iter().enumerate().skip(named_from) {
            if field.has(at + 1, name) {
                return Err(format!("Two engines or baselines are called \"{name}\"."));
            }
        }
        Entrant::tell_apart(&mut field.entrants);
        self.give_odds(&mut field.entrants)?;

        let entry = |(at, (entrant, digest)): (usize, (&Entrant, String))| {
            (format!("the entrant {}", entrant.name), format!("{at} {} {digest}", entrant.odds))
        };
        field.settings.extend(field.entrants.iter().zip(digests).enumerate().map(entry));
        let flags =
            bots.settings().chain(self.keep_engines.then(|| ("keep-engines", String::new())));
        let file = course.file().map(|glob| ("file", glob.glob().to_string()));
        field.settings.extend(flags.chain(file).map(|(flag, value)| (format!("--{flag}"), value)));
        Ok(field)
    }

    fn engine_terms(
        &self,
        command: &RunTournament,
        confinement: &Confinement,
        name: Option<&str>,
    ) -> EngineTerms {
        let info = self.info.iter().filter(|(to, _)| Some(&**to) == name).map(|(_, it)| it.clone());
        EngineTerms {
            info: info.collect(),
            is_kept: self.keep_engines,
            ..command.bots.engine_terms(confinement)
        }
    }

    fn give_odds(&self, entrants: &mut [Entrant]) -> Result<(), String> {
        self.odds.iter().try_for_each(|(name, odds)| {
            let unknown = || format!("`--odds` names \"{}\", who is no entrant.", excerpt(name));
            entrants.iter_mut().find(|it| it.name == *name).ok_or_else(unknown)?.odds = *odds;
            Ok(())
        })
    }
}

impl Field {
    fn has(&self, from: usize, name: &str) -> bool {
        self.entrants[from..].iter().any(|entrant| entrant.name == name)
    }
}

fn named(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give a name, then = and the value")?;
    Ok((name.trim().into(), text::one_line(value, 1000)))
}

fn odds(text: &str) -> Result<(String, f64), &'static str> {
    let (name, times) = named(text)?;
    let times = times.parse().ok().filter(|times| (0.001..=1000.0).contains(times));
    Ok((name, times.ok_or("give a factor from 0.001 to 1000, as in old=10")?))
}
