//! The flags that make a student's `check` the same as their lecturer's `mark`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use globset::{GlobBuilder, GlobMatcher};
use serde::{
    Deserialize,
    de::value::{self, StrDeserializer},
};

use super::assignment::Assignment;
use crate::{
    class::{Criterion, Marker},
    judge::{Diagnostic, JudgeOptions, Method},
};

#[derive(clap::Args)]
#[command(next_help_heading = "A course")]
pub struct MarkingFlags {
    /// A TOML file of these options under their flags' names, and a table of `points`
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Assignment::open))]
    assignment: Option<Assignment>,
    /// The file to judge in a student's folder, such as 'lab*.py' [default: the only likely one]
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    file: Option<GlobMatcher>,
    /// A file of the course's to put in a student's folder, such as a module that all import
    #[arg(long, value_name = "FILE")]
    supply: Vec<PathBuf>,
}

impl MarkingFlags {
    pub fn is_given(&self) -> bool {
        self.assignment.is_some() || self.file.is_some() || !self.supply.is_empty()
    }

    /// The canonical paths of the files that these flags name, which are nobody's work.
    pub fn course_files(&self) -> Vec<PathBuf> {
        let paths = self.supply.iter().chain(self.assignment.as_ref().map(|it| &it.path));
        paths.filter_map(|path| path.canonicalize().ok()).collect()
    }

    pub fn file(&self) -> Option<&GlobMatcher> {
        self.file.as_ref()
    }

    pub fn supplied(&self) -> Result<&[PathBuf], String> {
        match self.supply.iter().find(|path| !path.is_file()) {
            Some(missing) => {
                Err(format!("There is no file {} to supply.", text::path_name(missing)))
            }
            None => Ok(&self.supply),
        }
    }

    /// What the assignment gives points for, and how many.
    pub fn points(&self) -> impl Iterator<Item = (&str, f64)> {
        self.assignment.iter().flat_map(|it| &it.points).map(|(key, &worth)| (&**key, worth))
    }

    /// For a value that may be a word or a file: the file beside the assignment, if that is there.
    pub fn path_of(&self, name: &str) -> PathBuf {
        let beside =
            self.assignment.as_ref().and_then(|it| Some(it.path.parent()?.join(name.trim())));
        beside.filter(|path| path.is_file()).unwrap_or_else(|| name.trim().into())
    }

    pub fn marker(&self, options: JudgeOptions) -> Result<Marker, Diagnostic> {
        let supplied = self.supplied().map_err(Diagnostic::new)?.into();
        let matcher = self
            .assignment
            .as_ref()
            .and_then(Assignment::extra_matcher)
            .map(|call| JudgeOptions { method: Method::Matcher(call.into()), ..options.clone() });
        matcher.iter().try_for_each(JudgeOptions::check).map_err(Diagnostic::new)?;
        let criterion = |(key, worth): (&str, f64)| {
            Ok((Criterion::deserialize(StrDeserializer::new(key))?, worth))
        };
        let points = self.points().map(criterion).collect::<Result<_, value::Error>>();
        let points = points.map_err(|error| {
            Diagnostic::new(format_args!(
                "The assignment's points: {}.",
                text::one_line(&error.to_string(), 200)
            ))
        })?;
        let marker = Marker { options, matcher, file: self.file.clone(), supplied, points };
        match marker.points.keys().find(|&&criterion| !marker.judges(criterion)) {
            None => Ok(marker),
            Some(criterion) => {
                let cause = match criterion {
                    Criterion::Matcher => "it names no `matcher`",
                    _ => "`--seat` or `--matcher` leaves that unjudged",
                };
                Err(Diagnostic::new(format_args!(
                    "The assignment has points for `{criterion}`, but {cause}."
                )))
            }
        }
    }
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}
