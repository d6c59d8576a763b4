//! The flags that say who takes part.

use std::{collections::BTreeSet, path::PathBuf};

use text::excerpt;

use super::RunTournament;
use crate::{
    bot::{EngineBot, EngineTerms},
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
    /// For each entrant, what changes when its code does.
    digests: Vec<String>,
}

impl FieldFlags {
    pub fn gather(&self, command: &RunTournament) -> Result<Field, String> {
        let RunTournament { bots, course, results, .. } = command;
        bots.check(!self.paths.is_empty())?;
        let confinement = bots.confinement().hiding(self.paths.iter().chain(&results.out).cloned());
        confinement.check()?;
        let terms = EngineTerms { is_kept: self.keep_engines, ..bots.engine_terms(&confinement) };

        let mut field = Field::default();
        self.add_students(command, &terms, &mut field)?;
        self.add_engines(&terms, &mut field)?;
        let roster = Roster::built_in();
        for name in self.against.iter().filter(|name| !name.trim().is_empty()) {
            let baseline =
                Baseline::find(name, &course.path_of(name), command.play.variant, &roster)?;
            field.add_named(baseline.digest(), baseline.into())?;
        }
        Entrant::tell_apart(&mut field.entrants);
        self.give_odds(&mut field.entrants)?;

        for (at, (Entrant { name, odds, .. }, digest)) in
            field.entrants.iter().zip(&field.digests).enumerate()
        {
            field.settings.insert(format!("the entrant {name}"), format!("{at} {odds} {digest}"));
        }
        let is_kept = self.keep_engines.then(|| ("keep-engines", String::new()));
        let file = course.file().map(|glob| ("file", glob.glob().to_string()));
        let flags = bots.settings().chain(is_kept).chain(file);
        field.settings.extend(flags.map(|(flag, value)| (format!("--{flag}"), value)));
        Ok(field)
    }

    fn add_students(
        &self,
        command: &RunTournament,
        terms: &EngineTerms,
        field: &mut Field,
    ) -> Result<(), String> {
        let RunTournament { bots, course, results, play, .. } = command;
        let out = results.out.as_ref().and_then(|out| out.canonicalize().ok());
        if self.paths.iter().any(|path| out.is_some() && path.canonicalize().ok() == out) {
            return Err("The results would lie among the bots. Give `--out` another folder.".into());
        }
        let named = self.against.iter().map(String::as_str).chain(play.openings_file());
        let named = named.filter_map(|name| course.path_of(name).canonicalize().ok());
        let (code, ignored) =
            (bots.code(), Vec::from_iter(named.chain(course.course_files()).chain(out)));
        let finder = BotFinder {
            code: code.as_deref(),
            file: course.file(),
            supplied: course.supplied()?,
            ignored: &ignored,
            is_one_submission: results.gradescope,
        };
        field.works = finder.find(&self.paths, &mut field.warnings)?;
        for work in &field.works {
            field
                .entrants
                .push(Entrant::of_students(work.students.clone(), bots.bot(work, terms.clone())));
            field.digests.push(work.digest.clone());
        }
        Ok(())
    }

    fn add_engines(&self, terms: &EngineTerms, field: &mut Field) -> Result<(), String> {
        for line in &self.engine {
            let NamedEngine { name, command } = NamedEngine::parse(line)?;
            let info = self.info.iter().filter(|(to, _)| *to == name).map(|(_, it)| it.clone());
            let terms = EngineTerms { info: info.collect(), ..terms.clone() };
            let files = command.files.iter().cloned().chain(command.executable());
            let files = BTreeSet::from_iter(files.flat_map(|file| with_imports(&file)));
            let digest = format!("{line} {:?} {}", terms.info, digest(files));
            field.add_named(
                digest,
                Entrant::named(&name, Box::new(EngineBot::new(command, terms))),
            )?;
        }
        match self.info.iter().find(|(name, _)| !field.has_named(name)) {
            Some((name, _)) => {
                Err(format!("`--info` names \"{}\", which no `--engine` is called.", excerpt(name)))
            }
            None => Ok(()),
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
    /// Students may be namesakes, but whoever gives the command can choose another name.
    fn add_named(&mut self, digest: String, entrant: Entrant) -> Result<(), String> {
        if self.has_named(&entrant.name) {
            return Err(format!("Two engines or baselines are called \"{}\".", entrant.name));
        }
        self.entrants.push(entrant);
        self.digests.push(digest);
        Ok(())
    }

    fn has_named(&self, name: &str) -> bool {
        self.entrants[self.works.len()..].iter().any(|entrant| entrant.name == name)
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
