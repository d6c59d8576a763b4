//! The options of a new game, and which of them go together.

use board::Mark;
use game::{Game, Player, SeatToken};
use random::random_seed;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    http::{
        input::{ClockInput, LevelInput, MovesInput, NameInput, SetupInput, VariantInput},
        problem::Problem,
        wire::{OpeningRule, PlayerName},
    },
    opponent::ComputerSettings,
};

#[derive(Deserialize, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"opponent": "classic"})))]
#[into_params(parameter_in = Query)]
pub struct NewGame {
    /// A rulebook's name or id, `search`, or `human`. By default `perfect` in tic-tac-toe, and else `search`.
    pub opponent: Option<String>,
    pub level: Option<LevelInput>,
    /// Who plays X: by default the human, who with a `setup` has the side to move.
    pub first: Option<PlayerName>,
    #[param(value_type = Option<String>)]
    pub variant: Option<VariantInput>,
    #[param(ignore)]
    pub opening: Option<OpeningRule>,
    /// An id from `GET /puzzles`, or `daily`: Gomoku's, unless `variant` is `tictactoe`.
    #[param(ignore)]
    pub puzzle: Option<String>,
    /// Settles ties. Random by default.
    #[schema(format = Int64, maximum = 4294967295_u64)]
    pub seed: Option<u32>,
    #[param(ignore)]
    pub setup: Option<SetupInput>,
    #[param(ignore)]
    pub moves: Option<MovesInput>,
    /// Which of a record's several games, counted from 1.
    #[schema(ignore)]
    pub game: Option<u32>,
    /// The most that `search` may think about one move: by default 200.
    pub think_ms: Option<u64>,
    /// Whether changing a game against the computer needs a token, so that its id can be shared.
    protected: Option<bool>,
    seat: Option<SeatChoice>,
    pub name: Option<NameInput>,
    /// Whether the game waits in the lobby. Needs `seat` and `clock`.
    pub listed: Option<bool>,
    #[param(value_type = Option<String>)]
    pub clock: Option<ClockInput>,
}

/// Between two people: the creator's mark. The game then waits for someone to join.
#[derive(Clone, Copy, Deserialize, ToSchema)]
enum SeatChoice {
    X,
    O,
    #[serde(rename = "random")]
    Random,
}

impl NewGame {
    pub fn is_between_people(&self) -> bool {
        self.opponent
            .as_ref()
            .is_some_and(|name| name.trim().eq_ignore_ascii_case(ComputerSettings::HUMAN))
    }

    pub fn check_combination(&self) -> Result<(), Problem> {
        const NEEDS_PEOPLE: &str = "it is for a game between two people; add opponent=human";
        const NEEDS_SEAT: &str = "it needs a `seat`: X, O or random";
        let (is_listed, has_seat) = (self.listed == Some(true), self.seat.is_some());
        let has_name = matches!(self.name, Some(NameInput(Some(_))));
        let (field, fault) = match self.is_between_people() {
            true if self.first.is_some() => {
                ("first", "between two people X moves first; leave it out, or choose a `seat`")
            }
            true if self.level.is_some() => {
                ("level", "it is for the opponent search; leave it out")
            }
            false if has_seat => ("seat", NEEDS_PEOPLE),
            false if self.clock.is_some() => ("clock", NEEDS_PEOPLE),
            _ if has_name && !has_seat => ("name", NEEDS_SEAT),
            _ if is_listed && !has_seat => ("listed", NEEDS_SEAT),
            _ if is_listed && self.clock.is_none() => {
                ("listed", "it needs a `clock`, such as 5+3, so that a stranger cannot hold it up")
            }
            _ => return Ok(()),
        };
        Err(Problem::invalid(field, fault))
    }

    /// Refuses the first of `fields` that was given.
    pub fn check_none_of(&self, fields: &[&str], why: &str) -> Result<(), Problem> {
        let given = [
            ("opponent", self.opponent.is_some()),
            ("level", self.level.is_some()),
            ("first", self.first.is_some()),
            ("opening", self.opening.is_some()),
            ("puzzle", self.puzzle.is_some()),
            ("setup", self.setup.is_some()),
            ("game", self.game.is_some()),
            ("seat", self.seat.is_some()),
            ("moves", self.moves.is_some()),
        ];
        match given.into_iter().find(|(field, is_given)| *is_given && fields.contains(field)) {
            Some((field, _)) => Err(Problem::invalid(field, format_args!("{why}; leave it out"))),
            None => Ok(()),
        }
    }

    /// Against the computer the person has `mark`, unless `first` says otherwise.
    pub fn players(&self, mark: Mark) -> [Player; 2] {
        let human = match self.first {
            _ if self.is_between_people() => return [Player::Human; 2],
            Some(PlayerName::Human) => Mark::X,
            Some(PlayerName::Computer) => Mark::O,
            None => mark,
        };
        Mark::BOTH.map(|mark| if mark == human { Player::Human } else { Player::Computer })
    }

    /// By mark, those that the creator gets.
    pub fn tokens(&self, game: &Game) -> [Option<SeatToken>; 2] {
        let seat = self.seat.map(|seat| match seat {
            SeatChoice::X => Mark::X,
            SeatChoice::O => Mark::O,
            SeatChoice::Random => Mark::BOTH[random_seed() as usize % 2],
        });
        let is_guarded = self.is_between_people() || self.protected == Some(true);
        let is_creator = |mark: Mark| {
            game.seats().players[mark as usize] == Player::Human
                && seat.is_none_or(|seat| seat == mark)
        };
        Mark::BOTH.map(|mark| (is_guarded && is_creator(mark)).then(SeatToken::random))
    }
}
