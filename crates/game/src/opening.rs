//! How a game begins: freely, from a given position, or by Swap2.

use std::num::NonZero;

use board::Mark;

use super::{Game, Refusal};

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

    /// The present mark of whoever makes move number `ply`, unless that move is fixed.
    pub(super) const fn mover(self, ply: usize) -> Mark {
        match self {
            Self::SWAP2 => Mark::X,
            Self::Swap2(Swap2::Five) => Mark::O,
            _ => Mark::at_ply(ply),
        }
    }
}

impl Swap2Step {
    pub const fn actor(self) -> Mark {
        let (Self::Stone { by } | Self::Choice { by, .. }) = self;
        by
    }
}

impl Game {
    pub const fn opening(&self) -> Opening {
        self.state.opening
    }

    /// Sets up a new game, which under Swap2 may hold at most three stones so far.
    pub const fn set_opening(&mut self, opening: Opening) {
        self.state.opening = opening;
    }

    pub fn swap2_step(&self) -> Option<Swap2Step> {
        let (opening, ply) = (self.opening(), self.history().len());
        let Opening::Swap2(stage @ (Swap2::Three | Swap2::Five)) = opening else { return None };
        let by = self.status().turn().and(Some(opening.mover(ply)))?;
        Some(match ply < opening.placed_plies() {
            true => Swap2Step::Stone { by },
            false => Swap2Step::Choice { by: by.other(), may_place: stage == Swap2::Three },
        })
    }

    /// The mark of the player who must act. During Swap2 that need not be the side to move.
    pub fn actor(&self) -> Option<Mark> {
        self.swap2_step().map(Swap2Step::actor).or(self.status().turn())
    }

    /// Makes the computer's choice, as part of the change that asked for it.
    pub fn reply_with_choice(&mut self, mark: Mark, expects: Percent) -> Result<(), Refusal> {
        self.choose(self.turn()?, Swap2Choice::Take(mark), Some(expects))
    }

    pub(super) fn choose(
        &mut self,
        by: Mark,
        choice: Swap2Choice,
        expects: Option<Percent>,
    ) -> Result<(), Refusal> {
        let step = self.swap2_step().filter(|step| step.actor() == by);
        let Some(Swap2Step::Choice { may_place, .. }) = step else {
            return Err(self.out_of_turn());
        };
        self.state.opening = Opening::Swap2(match (choice, may_place) {
            (Swap2Choice::Place, true) => Swap2::Five,
            (Swap2Choice::Place, false) => {
                return Err(Refusal::OutOfStep("Five stones are placed already. Choose X or O."));
            }
            (Swap2Choice::Take(_), true) => Swap2::ChosenAtThree(expects),
            (Swap2Choice::Take(_), false) => Swap2::ChosenAtFive(expects),
        });
        if choice == Swap2Choice::Take(by.other()) {
            self.swap_marks();
        }
        Ok(())
    }

    /// What the game waits for, told to someone who did something else.
    pub(super) fn out_of_turn(&self) -> Refusal {
        Refusal::OutOfStep(match self.swap2_step() {
            Some(Swap2Step::Stone { by: Mark::X }) => "X is to place the opening's three stones.",
            Some(Swap2Step::Stone { by: Mark::O }) => "O is to place two more stones.",
            Some(Swap2Step::Choice { by: Mark::O, .. }) => {
                "O is to choose: take X, take O, or place two more stones."
            }
            Some(Swap2Step::Choice { by: Mark::X, .. }) => "X is to choose: take X, or take O.",
            None => "There is no choice to make. Only a Swap2 opening has one, after its stones.",
        })
    }

    /// Everything that is kept by mark goes with the people.
    fn swap_marks(&mut self) {
        self.state.players.reverse();
        if let Some(receipt) = &mut self.state.receipt {
            receipt.by = receipt.by.other();
        }
        let Some(online) = &mut self.state.online else { return };
        online.seats.reverse();
        online.offers.declined.reverse();
        if let Some(offer) = &mut online.offers.open {
            offer.by = offer.by.other();
        }
        if let Some(clock) = &mut online.clock {
            clock.left.reverse();
            clock.has_moved.reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use board::{Cell, Variant};

    use super::*;
    use crate::{Action, Clock, Online, Player, Request, Seat, SeatToken, Timestamp};

    /// Two people with a minute each, and their tokens in the order that they were seated.
    fn game() -> (Game, [SeatToken; 2]) {
        let (mut game, tokens) =
            (Game::new(Variant::GOMOKU, [Player::Human; 2]), [(); 2].map(|()| SeatToken::random()));
        let clock = Clock::new("1+0".parse().unwrap(), Duration::from_secs(30), Timestamp(0));
        let seats = tokens.each_ref().map(|token| Some(Seat::new(token, None)));
        game.put_online(Online { seats, clock: Some(clock), ..Online::default() });
        game.set_opening(Opening::SWAP2);
        (game, tokens)
    }

    fn request(game: &Game, token: &SeatToken, action: Action) -> Request {
        Request {
            by: game.seat_of(token.as_str()).unwrap(),
            action,
            version: Some(game.version().into()),
        }
    }

    fn stone(index: usize) -> Action {
        Action::Move(Cell::from_index(index))
    }

    #[test]
    fn each_step_is_one_players_and_a_swap_takes_seats_and_clocks_along() {
        let (mut game, tokens) = game();
        let (place, take_o) =
            (Action::Choose(Swap2Choice::Place), Action::Choose(Swap2Choice::Take(Mark::O)));
        let steps = [
            (0, stone(0)),
            (0, stone(1)),
            (0, stone(2)),
            (1, place),
            (1, stone(3)),
            (1, stone(4)),
            (0, take_o),
            (0, stone(5)),
        ];
        for (second, (person, action)) in (1..).zip(steps) {
            let now = Timestamp(1000 * second);
            let other_kind = if matches!(action, Action::Move(_)) { take_o } else { stone(9) };
            for (person, action) in
                [(1 - person, action), (1 - person, other_kind), (person, other_kind)]
            {
                assert!(
                    game.apply(&request(&game, &tokens[person], action), now).is_err(),
                    "{second}"
                );
            }
            let asked = request(&game, &tokens[person], action);
            game.apply(&asked, now).unwrap();
            let retry =
                Request { version: asked.version, ..request(&game, &tokens[person], action) };
            assert!(game.repeats(&retry), "{second}");
        }
        assert_eq!(
            (game.seat_of(tokens[0].as_str()), game.actor()),
            (Some(Mark::O), Some(Mark::X))
        );
        // Each has been charged for two steps, and X's third is under way.
        let left = game.read_clock(Timestamp(8500)).unwrap().left;
        assert_eq!(left.map(|time| time.as_millis()), [57_500, 58_000]);
        assert_eq!(game.rematch(Timestamp(0)).opening(), Opening::SWAP2);
    }

    #[test]
    fn undo_takes_back_an_opening_stone_but_never_goes_behind_the_choice() {
        let mut game = Game::new(Variant::GOMOKU, [Player::Human, Player::Computer]);
        game.set_opening(Opening::SWAP2);
        for action in [stone(0), stone(1), Action::Undo, stone(2), stone(3)] {
            game.apply(&Request { by: Mark::X, action, version: None }, Timestamp(0)).unwrap();
        }
        assert!(game.awaits_reply() && game.history().len() == 3);
        game.reply_with_choice(Mark::X, Percent::MIN).unwrap();
        assert_eq!((game.lone_human(), game.can_undo()), (Some(Mark::O), false));
    }
}
