//! What each of the readers makes of a file.

use pattern::DoubtCode;

use super::rule::parsed::ParsedRule;

#[derive(Default)]
pub struct Findings<'a> {
    /// In the order in which they are played.
    pub rules: Vec<ParsedRule<'a>>,
    /// In the order of the file.
    pub comments: Vec<Comment<'a>>,
    /// Rules that the program only prints or tests, or replaces.
    pub unplayed: Vec<&'a str>,
    pub doubts: Vec<DoubtAt<'a>>,
    /// The first function, class, loop or branch.
    pub code: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Comment<'a> {
    pub body: &'a str,
    /// A docstring or a directive explains no rule.
    pub may_explain: bool,
}

impl<'a> Comment<'a> {
    pub fn new(body: &'a str) -> Self {
        let directives = ["!", "include", "define", " -*-"];
        Self { body, may_explain: !directives.iter().any(|word| body.starts_with(word)) }
    }

    pub const fn docstring(body: &'a str) -> Self {
        Self { body, may_explain: false }
    }
}

/// A doubt about a slice of the file.
#[derive(Clone, Copy)]
pub struct DoubtAt<'a> {
    pub place: &'a str,
    pub cause: DoubtCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubtCause {
    NotFollowed,
    SeveralLists,
    TooMuchCode,
    Code,
    PassedOver,
}

impl DoubtAt<'_> {
    pub const fn code(self) -> DoubtCode {
        match self.cause {
            DoubtCause::PassedOver => DoubtCode::NotRead,
            DoubtCause::Code => DoubtCode::CodeNotRun,
            _ => DoubtCode::ChangedByCode,
        }
    }

    pub fn detail(self) -> String {
        const RUN_THE_LIST: &str = "Paste just the finished list, or have the program run with \
                                    `--call` and the list's name.";
        let shown = text::excerpt(self.place);
        match self.cause {
            DoubtCause::NotFollowed => format!(
                "`{shown}` builds or changes the list in a way that is not followed. {RUN_THE_LIST}"
            ),
            DoubtCause::SeveralLists => format!(
                "The rules stand in several places, such as `{shown}`, and it is not plain which \
                 are played, or in what order. {RUN_THE_LIST}"
            ),
            DoubtCause::TooMuchCode => {
                format!("At `{shown}` the program grows too large to follow. {RUN_THE_LIST}")
            }
            DoubtCause::Code => "This code was not run, and it may play otherwise than the list. \
                Run it with `--call auto`, or judge the list alone with `--list-only`."
                .into(),
            DoubtCause::PassedOver => format!(
                "`{shown}` has the place or the shape of a rule, but was not read as one. Correct \
                 it or delete it, or name its marks with the options `computer`, `opponent`, \
                 `blank` and `any`."
            ),
        }
    }
}
