//! What a reader found in a record, before anything has checked that it can be played.

use board::{Board, Cell, IllegalMove, Mark, Position, Variant, WinRule};
use text::{excerpt, one_line};

use super::{
    GameRecord, RuleSource,
    error::BadPart,
    rule::{self, RuleName},
};
use crate::{Details, Ending, GameStatus, MoveTime, Name, Setup};

pub struct Transcript<'a> {
    pub variant: Variant,
    pub source: RuleSource,
    /// The rules to try in turn, should the game be impossible by `variant`.
    pub fallbacks: &'static [WinRule],
    /// Those that were set up, and the text that did so.
    pub stones: (Board, &'a str),
    pub first: Option<Mark>,
    pub moves: Vec<WrittenMove<'a>>,
    pub result: Option<Ending>,
    /// Where the record states the result beyond doubt, so that the board must agree.
    pub result_text: Option<&'a str>,
    pub details: Details,
}

#[derive(Clone, Copy)]
pub struct WrittenMove<'a> {
    pub text: &'a str,
    pub cell: Cell,
    pub time: MoveTime,
}

impl<'a> WrittenMove<'a> {
    pub fn new(text: &'a str, cell: Cell) -> Self {
        Self { text, cell, time: MoveTime::default() }
    }
}

impl<'a> Transcript<'a> {
    /// For a record that does not give the board's size.
    pub fn new(given: Option<Variant>) -> Self {
        match given {
            Some(given) => Self::on(given, RuleSource::Query),
            None => Self::on(Variant::GOMOKU, RuleSource::Assumed),
        }
    }

    pub fn on(variant: Variant, source: RuleSource) -> Self {
        Self {
            variant,
            source,
            // Play that goes on after six in a row shows that the line had to be exact.
            fallbacks: if source == RuleSource::Assumed { &[WinRule::Exact] } else { &[] },
            stones: (Board::empty(variant), ""),
            first: None,
            moves: Vec::new(),
            result: None,
            result_text: None,
            details: Details::default(),
        }
    }

    /// For a record whose header gives the board's size as `width` and `height`, which are parts
    /// of its text.
    pub fn sized(
        width: &'a str,
        height: &'a str,
        given: Option<Variant>,
    ) -> Result<Self, BadPart<'a>> {
        let side = |text: &'a str| {
            let problem = || format!("\"{}\" is not the size of a board.", excerpt(text));
            text.trim().parse::<usize>().map_err(|_| BadPart::new(text, problem()))
        };
        let own = rule::assumed(side(width)?, side(height)?)
            .map_err(|error| BadPart::new(width, format_args!("Here {error}.")))?;
        Self::on(own, RuleSource::Assumed).unless_given(given, width)
    }

    /// The caller's variant, if there is one. It must be of the size that `part` gives.
    pub fn unless_given(self, given: Option<Variant>, part: &'a str) -> Result<Self, BadPart<'a>> {
        let (width, height) = (self.variant.width(), self.variant.height());
        match given {
            None => Ok(self),
            Some(given) if (given.width(), given.height()) == (width, height) => {
                Ok(Self::new(Some(given)))
            }
            Some(given) => Err(BadPart::new(
                part,
                format_args!("This game is on a {width}×{height} board, and not on {given}."),
            )
            .advising_variant("Leave the variant out, or give one of that size.")),
        }
    }

    /// Takes the rule that `name` names, unless the caller has given one.
    pub fn adopt_rule(&mut self, name: &'a str) -> Result<(), BadPart<'a>> {
        let (width, height) = (self.variant.width(), self.variant.height());
        let refuse = |what: &str| {
            let problem = format!("The rule \"{}\" is {what}.", excerpt(name));
            Err(BadPart::new(name, problem).advising_variant(format_args!(
                "To take the moves as plain five in a row, give the variant {width},{height},5."
            )))
        };
        let (rule, connect) = (RuleName::read(name), rule::connect(name));
        let win = match rule {
            _ if self.source == RuleSource::Query => return Ok(()),
            RuleName::Go => return Ok(()),
            RuleName::Caro => return refuse("Caro, which is not played here"),
            RuleName::Unknown => return refuse("not known here"),
            RuleName::Gomoku => WinRule::Freestyle,
            RuleName::Wins(win) => win,
        };
        if rule != RuleName::Gomoku || connect.is_some() {
            self.fallbacks = &[];
        }
        self.source = RuleSource::Record;
        self.variant = Variant::new(width, height, connect.unwrap_or(self.variant.connect()), win)
            .map_err(|error| BadPart::new(name, format_args!("By this rule, {error}.")))?;
        Ok(())
    }

    /// Takes the rule that is usual where the record comes from, unless one is known.
    pub fn assume(&mut self, rule: WinRule) {
        if self.source == RuleSource::Assumed {
            self.variant = self.variant.with_rule(rule).unwrap_or(self.variant);
            self.fallbacks = &[WinRule::Freestyle, WinRule::Exact];
        }
    }

    /// X's and O's.
    pub fn set_names(&mut self, names: [Option<impl AsRef<str>>; 2]) {
        self.details.names = names.map(|name| Name::shortened(name?.as_ref()));
    }

    /// Year first, in any punctuation. Anything else stays in the record's words.
    pub fn set_date(&mut self, date: &str) {
        let date = one_line(date, 40);
        let is_year_first = date.bytes().take_while(u8::is_ascii_digit).count() == 4;
        let date = if is_year_first { date.replace(['.', '/'], "-") } else { date };
        let known = date.trim_end_matches(['?', '-', '.', ' ']);
        self.details.date = (!known.is_empty()).then(|| known.to_owned());
    }

    /// Adds the move in column `x` and row `y`, counted from 0 at the top left.
    pub fn push(
        &mut self,
        text: &'a str,
        (x, y): (usize, usize),
        time: MoveTime,
    ) -> Result<(), BadPart<'a>> {
        let cell = self.variant.cell_at(x, y).ok_or_else(|| {
            let (width, height) = (self.variant.width(), self.variant.height());
            let problem = format!("\"{}\" is off the {width}×{height} board.", excerpt(text));
            BadPart::of_move(text, self.moves.len(), problem)
        })?;
        self.moves.push(WrittenMove { text, cell, time });
        Ok(())
    }

    /// Plays the moves, by the first rule that allows them and their result.
    pub fn replay(self) -> Result<(GameRecord, RuleSource), BadPart<'a>> {
        let record = self.play_on(self.variant).or_else(|error| {
            let variants = self.fallbacks.iter().flat_map(|&rule| self.variant.with_rule(rule));
            variants.flat_map(|variant| self.play_on(variant)).next().ok_or(error)
        })?;
        Ok((record, self.source))
    }

    fn play_on(&self, variant: Variant) -> Result<GameRecord, BadPart<'a>> {
        let setup = self.setup(variant)?;
        let (mut position, mut moves, mut foul) = (setup.position(), Vec::new(), None);
        for (ply, written) in self.moves.iter().enumerate() {
            match position.play(written.cell) {
                Ok(()) => moves.push(written.cell),
                Err(IllegalMove::Forbidden(_)) if ply + 1 == self.moves.len() => {
                    foul = Some(written.cell);
                }
                Err(illegal) => return Err(self.refusal(ply, illegal, variant)),
            }
        }
        let ending = foul.map(|_| Ending::Foul);
        self.check_result(&position, ending)?;
        let mut times: Vec<_> = self.moves.iter().map(|written| written.time).collect();
        while times.pop_if(|time| *time == MoveTime::default()).is_some() {}
        Ok(GameRecord {
            variant,
            setup: setup.unless_empty(),
            moves,
            ending: ending.or(position.turn().and(self.result)),
            details: Details { times, foul, ..self.details.clone() },
        })
    }

    fn setup(&self, variant: Variant) -> Result<Setup, BadPart<'a>> {
        let (board, text) = &self.stones;
        let [x, o] = Mark::BOTH.map(|mark| Vec::from_iter(board.stones(mark).cells(variant)));
        Setup::new(variant, [&x, &o], self.first)
            .map_err(|error| BadPart::new(text, format_args!("In this set-up {error}.")))
    }

    /// A caller who gives the variant asks what the moves come to by that.
    fn check_result(&self, end: &Position, foul: Option<Ending>) -> Result<(), BadPart<'a>> {
        let winner = |ending| GameStatus::Ended(ending).winner();
        match (end.winner().or(foul.and_then(winner)), self.result.zip(self.result_text)) {
            (Some(shown), Some((stated, text)))
                if winner(stated) != Some(shown) && self.source != RuleSource::Query =>
            {
                let problem = format!(
                    "The result is \"{}\", but by the moves {shown} has won, on {}.",
                    excerpt(text),
                    end.variant()
                );
                let advice = "Correct it, or give the variant to go by the moves.";
                Err(BadPart::new(text, problem).advising_variant(advice))
            }
            _ => Ok(()),
        }
    }

    fn refusal(&self, ply: usize, illegal: IllegalMove, variant: Variant) -> BadPart<'a> {
        let WrittenMove { text, cell, .. } = self.moves[ply];
        let square = cell.square(variant);
        let problem = match illegal {
            IllegalMove::Taken(_) => {
                match self.moves[..ply].iter().position(|earlier| earlier.cell == cell) {
                    Some(earlier) => format!("{square} is taken, by move {}.", earlier + 1),
                    None => format!("{square} is taken, by a stone of the set-up."),
                }
            }
            IllegalMove::Forbidden(kind) => {
                let problem =
                    format!("{square} makes {kind}, which Renju forbids to X, yet play goes on.");
                let advice = "Leave out the moves after it, or give another variant.";
                return BadPart::of_move(text, ply, problem).advising_variant(advice);
            }
            IllegalMove::GameOver => {
                format!("{square} comes after the end of the game, on {variant}.")
            }
        };
        BadPart::of_move(text, ply, problem)
    }
}

/// A number of seconds, in milliseconds.
pub fn millis(seconds: &str) -> Option<u32> {
    let millis = (1000.0 * seconds.trim().parse::<f64>().ok()?).round();
    (0.0..=u32::MAX.into()).contains(&millis).then_some(millis as u32)
}
