//! How a game begins: freely, from a given position, or by Swap2.

use std::num::NonZero;

use board::Mark;

use super::Refusal;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Opening {
    #[default]
    Free,
    /// So many moves were given at the start, and cannot be taken back.
    Fixed(u8),
    Swap2(Swap2),
}

/// How far a Swap2 opening has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap2 {
    /// X places three stones, and O chooses.
    Three,
    /// O places two more, and X chooses.
    Five,
    ChosenAtThree(Option<Percent>),
    ChosenAtFive(Option<Percent>),
}

/// Where the computer chose: what its search expects the mark that it took to score.
pub type Percent = NonZero<u8>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swap2Choice {
    Take(Mark),
    /// Adds two stones, and leaves the choice to the other side.
    Place,
}

/// What an unfinished Swap2 opening waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap2Step {
    Stone { by: Mark },
    Choice { by: Mark, may_place: bool },
}

impl Opening {
    pub const SWAP2: Self = Self::Swap2(Swap2::Three);

    /// How many of the first moves cannot be taken back.
    pub const fn fixed_plies(self) -> usize {
        match self {
            Self::Free | Self::SWAP2 => 0,
            Self::Fixed(plies) => plies as usize,
            Self::Swap2(Swap2::Five | Swap2::ChosenAtThree(_)) => 3,
            Self::Swap2(Swap2::ChosenAtFive(_)) => 5,
        }
    }

    /// How many of the first stones one player places for both sides.
    pub const fn placed_plies(self) -> usize {
        match self {
            Self::Free | Self::Fixed(_) => 0,
            Self::Swap2(Swap2::Three | Swap2::ChosenAtThree(_)) => 3,
            Self::Swap2(Swap2::Five | Swap2::ChosenAtFive(_)) => 5,
        }
    }

    /// The mark that was taken, once a side is chosen. `opener` is the present mark of whoever
    /// placed the first stones.
    pub const fn taken(self, opener: Mark) -> Option<Mark> {
        match self {
            Self::Swap2(Swap2::ChosenAtThree(_)) => Some(opener.other()),
            Self::Swap2(Swap2::ChosenAtFive(_)) => Some(opener),
            _ => None,
        }
    }

    /// What the opening waits for once there are so many stones, unless it is over.
    pub(super) fn step(self, plies: usize) -> Option<Swap2Step> {
        let by = self.placer()?;
        Some(match plies < self.placed_plies() {
            true => Swap2Step::Stone { by },
            false => Swap2Step::Choice { by: by.other(), may_place: self == Self::SWAP2 },
        })
    }

    pub(super) fn choose(
        &mut self,
        plies: usize,
        by: Mark,
        choice: Swap2Choice,
        expects: Option<Percent>,
    ) -> Result<(), Refusal> {
        let none = "There is no choice to make. Only a Swap2 opening has one, after its stones.";
        let may_place = match self.step(plies).ok_or(Refusal::OutOfStep(none))? {
            Swap2Step::Choice { by: chooser, may_place } if chooser == by => may_place,
            step => return Err(step.out_of_turn()),
        };
        *self = Self::Swap2(match (choice, may_place) {
            (Swap2Choice::Place, true) => Swap2::Five,
            (Swap2Choice::Place, false) => {
                return Err(Refusal::OutOfStep("Five stones are placed already. Choose X or O."));
            }
            (Swap2Choice::Take(_), true) => Swap2::ChosenAtThree(expects),
            (Swap2Choice::Take(_), false) => Swap2::ChosenAtFive(expects),
        });
        Ok(())
    }

    pub(super) const fn for_rematch(self) -> Self {
        if let Self::Swap2(_) = self { Self::SWAP2 } else { self }
    }

    /// The present mark of whoever places stones for both sides, until a side is chosen.
    pub(super) const fn placer(self) -> Option<Mark> {
        match self {
            Self::SWAP2 => Some(Mark::X),
            Self::Swap2(Swap2::Five) => Some(Mark::O),
            _ => None,
        }
    }
}

impl Swap2Step {
    pub const fn actor(self) -> Mark {
        let (Self::Stone { by } | Self::Choice { by, .. }) = self;
        by
    }

    /// What the game waits for, told to someone who did something else.
    pub(super) const fn out_of_turn(self) -> Refusal {
        Refusal::OutOfStep(match self {
            Self::Stone { by: Mark::X } => "X is to place the opening's three stones.",
            Self::Stone { by: Mark::O } => "O is to place two more stones.",
            Self::Choice { by: Mark::O, .. } => {
                "O is to choose: take X, take O, or place two more stones."
            }
            Self::Choice { by: Mark::X, .. } => "X is to choose: take X, or take O.",
        })
    }
}
