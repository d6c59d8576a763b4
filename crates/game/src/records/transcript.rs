//! What a reader found in a record, before anything has checked that it can be played.

use board::{Cell, IllegalMove, Mark, Position, Variant};
use text::excerpt;

use super::{GameRecord, error::BadPart, rule};
use crate::Setup;

pub struct Transcript<'a> {
    pub variant: Variant,
    /// Whether neither the caller nor the record said what wins.
    pub is_rule_assumed: bool,
    pub stones: [Vec<Cell>; 2],
    pub turn: Option<Mark>,
    pub moves: Vec<WrittenMove<'a>>,
    pub names: [Option<String>; 2],
    pub resigned: Option<Mark>,
}

#[derive(Clone, Copy)]
pub struct WrittenMove<'a> {
    pub text: &'a str,
    pub cell: Cell,
}

impl<'a> Transcript<'a> {
    pub const fn new(variant: Variant, is_rule_assumed: bool) -> Self {
        Self {
            variant,
            is_rule_assumed,
            stones: [Vec::new(), Vec::new()],
            turn: None,
            moves: Vec::new(),
            names: [None, None],
            resigned: None,
        }
    }

    /// For a record whose header gives the board's size as `width` and `height`, which are parts
    /// of its text. The caller's variant must be of that size.
    pub fn sized(
        width: &'a str,
        height: &'a str,
        given: Option<Variant>,
    ) -> Result<Self, BadPart<'a>> {
        let side = |text: &'a str| {
            let problem = || format!("\"{}\" is not the size of a board.", excerpt(text));
            text.trim().parse::<usize>().map_err(|_| BadPart::new(text, problem()))
        };
        let size = (side(width)?, side(height)?);
        let own = rule::assumed(size.0, size.1)
            .map_err(|error| BadPart::new(width, format_args!("Here {error}.")))?;
        match given {
            None => Ok(Self::new(own, true)),
            Some(given) if (given.width(), given.height()) == size => Ok(Self::new(given, false)),
            Some(given) => Err(BadPart::new(
                width,
                format_args!(
                    "This game is on a {}×{} board, but the variant is {given}. \
                     Leave the variant out, or give one of that size.",
                    size.0, size.1
                ),
            )),
        }
    }

    /// Takes the rule that `name` names, unless the caller has given one.
    pub fn adopt_rule(&mut self, name: &'a str) -> Result<(), BadPart<'a>> {
        if self.is_rule_assumed
            && let Some(variant) = rule::read(name, self.variant)?
        {
            (self.variant, self.is_rule_assumed) = (variant, false);
        }
        Ok(())
    }

    /// Adds the move in column `x` and row `y`, counted from 0 at the top left.
    pub fn push(&mut self, text: &'a str, x: usize, y: usize) -> Result<(), BadPart<'a>> {
        let cell = self.variant.cell_at(x, y).ok_or_else(|| {
            let (width, height) = (self.variant.width(), self.variant.height());
            let problem = format!("\"{}\" is off the {width}×{height} board.", excerpt(text));
            BadPart::of_move(text, self.moves.len(), problem)
        })?;
        self.moves.push(WrittenMove { text, cell });
        Ok(())
    }

    /// Plays the moves. Where the rule was only assumed, play that goes on after six in a row
    /// shows that the line had to be exact.
    pub fn replay(self) -> Result<GameRecord, BadPart<'a>> {
        let exact = rule::exact(self.variant);
        let (variant, end) = match self.play_on(self.variant) {
            Ok(end) => (self.variant, end),
            Err(error) if self.is_rule_assumed => (exact, self.play_on(exact).map_err(|_| error)?),
            Err(error) => return Err(error),
        };
        Ok(GameRecord {
            variant,
            setup: self.setup(variant)?.unless_empty(),
            moves: self.moves.iter().map(|written| written.cell).collect(),
            names: self.names,
            resigned: self.resigned.filter(|_| end.turn().is_some()),
        })
    }

    fn setup(&self, variant: Variant) -> Result<Setup, BadPart<'a>> {
        Setup::new(variant, self.stones.each_ref().map(Vec::as_slice), self.turn)
            .map_err(|error| BadPart::new("", format_args!("In the set-up, {error}.")))
    }

    fn play_on(&self, variant: Variant) -> Result<Position, BadPart<'a>> {
        let mut position = self.setup(variant)?.position();
        for (ply, &WrittenMove { text, cell }) in self.moves.iter().enumerate() {
            let Err(illegal) = position.play(cell) else { continue };
            let square = cell.square(variant);
            let problem = match illegal {
                IllegalMove::Taken(_) if self.stones.concat().contains(&cell) => {
                    format!("{square} is taken, by a stone of the set-up.")
                }
                IllegalMove::Taken(_) => {
                    let earlier = self.moves.iter().take_while(|earlier| earlier.cell != cell);
                    format!("{square} is taken, by move {}.", earlier.count() + 1)
                }
                IllegalMove::Forbidden(kind) => format!(
                    "{square} makes {kind}, which Renju forbids to X. If the game was lost by \
                     that, leave the move out."
                ),
                IllegalMove::GameOver => {
                    format!("{square} comes after the end of the game, on {variant}.")
                }
            };
            return Err(BadPart::of_move(text, ply, problem));
        }
        Ok(position)
    }
}
