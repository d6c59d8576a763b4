use std::fmt;

/// Why a record cannot be read or played, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidRecord {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// Whole sentences, which begin with the move's number if one move is at fault.
    pub problem: String,
    pub remedy: Option<Remedy>,
}

/// An option with which the record might be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// One of so many games.
    Game { count: usize },
    /// With a sentence on which to give.
    Variant(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this game begins from a set-up position, which only SGF can hold")]
pub struct NeedsSgf;

/// A problem with one part of the text that is being read.
pub(super) struct BadPart<'a> {
    part: &'a str,
    problem: String,
    remedy: Option<Remedy>,
}

impl InvalidRecord {
    /// A problem with the file as a whole.
    pub(super) fn whole(problem: &str) -> Self {
        Self { line: 1, column: 1, problem: problem.into(), remedy: None }
    }

    /// The problem and its remedy, without the place.
    pub fn explanation(&self) -> String {
        let problem = &self.problem;
        match &self.remedy {
            None => problem.clone(),
            Some(Remedy::Game { count }) => {
                format!("{problem} Pick one of 1 to {count}, with game=N or --game N.")
            }
            Some(Remedy::Variant(advice)) => format!("{problem} {advice}"),
        }
    }
}

impl fmt::Display for InvalidRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}, column {}: {}", self.line, self.column, self.explanation())
    }
}

impl std::error::Error for InvalidRecord {}

impl<'a> BadPart<'a> {
    pub fn new(part: &'a str, problem: impl fmt::Display) -> Self {
        Self { part, problem: problem.to_string(), remedy: None }
    }

    pub fn remedied_by(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    pub fn advising_variant(self, advice: impl fmt::Display) -> Self {
        self.remedied_by(Remedy::Variant(advice.to_string()))
    }

    /// `earlier` is how many moves come before this one.
    pub fn of_move(part: &'a str, earlier: usize, problem: impl fmt::Display) -> Self {
        Self::new(part, format_args!("move {}: {problem}", earlier + 1))
    }

    pub fn second_game(part: &'a str) -> Self {
        Self::new(part, "A second game begins here. Give one game at a time.")
    }

    /// `text` is what the part was cut from.
    pub fn place_in(self, text: &str) -> InvalidRecord {
        let offset = self.part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let before = text.get(..offset).unwrap_or_default();
        InvalidRecord {
            line: 1 + before.matches('\n').count(),
            column: 1 + before.chars().rev().take_while(|&c| c != '\n').count(),
            problem: self.problem,
            remedy: self.remedy,
        }
    }
}
