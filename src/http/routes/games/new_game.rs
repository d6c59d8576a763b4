//! The options of a new game, and which of them go together.

use board::Mark;
use game::{Game, Player, SeatToken, Unauthorized};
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
    /// The name of the one player who may join. Needs `opponent=human`, and a player's token.
    challenge: Option<String>,
    /// Whether the result counts. Needs a player's token and a `clock`, and a `level`, `seat` or `challenge`.
    #[param(ignore)]
    pub rated: Option<bool>,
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

    pub fn challenged(&self) -> Option<&str> {
        self.challenge.as_deref().filter(|name| !name.trim().is_empty())
    }

    /// `is_player` says whether a player's token was sent.
    pub fn check_combination(&self, is_player: bool) -> Result<(), Problem> {
        if !is_player && (self.rated == Some(true) || self.challenged().is_some()) {
            return Err(Unauthorized::Guest.into());
        }
        let has_name = !is_player && matches!(self.name, Some(NameInput(Some(_))));
        match self.is_between_people() {
            true => self.check_between_people(has_name),
            false => self.check_against_the_computer(has_name),
        }?;
        if self.rated == Some(true) && self.clock.is_none() {
            return Err(Problem::invalid("rated", "it needs a `clock`, such as 5+3"));
        }
        Ok(())
    }

    fn check_between_people(&self, has_name: bool) -> Result<(), Problem> {
        const NEEDS_SEAT: &str = "it needs a `seat`: X, O or random";
        let (is_listed, has_seat) = (self.listed == Some(true), self.seat().is_some());
        let (field, fault) = match () {
            () if self.first.is_some() => (
                "first",
                "between two people X moves first; leave it out, or choose a `seat` in its place",
            ),
            () if self.level.is_some() => ("level", "it is for the opponent search; leave it out"),
            () if has_name && !has_seat => ("name", NEEDS_SEAT),
            () if self.rated == Some(true) && !has_seat => {
                ("rated", "it needs a `challenge` or a `seat`")
            }
            () if is_listed && self.challenged().is_some() => {
                ("listed", "a challenge is for one player; leave it out")
            }
            () if is_listed && !has_seat => ("listed", NEEDS_SEAT),
            () if is_listed && self.clock.is_none() => {
                ("listed", "it needs a `clock`, such as 5+3, so that a stranger cannot hold it up")
            }
            () => return Ok(()),
        };
        Err(Problem::invalid(field, fault))
    }

    /// It advises adding only what goes with the other options, so that errors never lead in a circle.
    fn check_against_the_computer(&self, has_name: bool) -> Result<(), Problem> {
        let wants_the_computer = self.opponent.is_some()
            || self.level.is_some()
            || self.first.is_some()
            || self.puzzle.is_some();
        let for_people = [
            ("seat", self.seat.is_some()),
            ("challenge", self.challenged().is_some()),
            ("name", has_name),
            ("listed", self.listed == Some(true)),
        ];
        if let Some((field, _)) = for_people.into_iter().find(|&(_, is_given)| is_given) {
            let advice = match self.seat() {
                _ if wants_the_computer => "leave it out",
                Some(_) => "add opponent=human",
                None => "add opponent=human and a `seat`",
            };
            return Err(Problem::invalid(
                field,
                format_args!("it is for a game between two people; {advice}"),
            ));
        }
        if self.rated == Some(true) && self.level.is_none() {
            let is_free = self.opponent.is_none() && self.puzzle.is_none();
            let advice = if is_free { "add a `level`" } else { "leave it out" };
            return Err(Problem::invalid(
                "rated",
                format_args!("of the computer's opponents only the levels have ratings; {advice}"),
            ));
        }
        Ok(())
    }

    fn seat(&self) -> Option<SeatChoice> {
        self.seat.or(self.challenged().and(Some(SeatChoice::Random)))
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
            ("challenge", self.challenged().is_some()),
            ("clock", self.clock.is_some()),
            ("rated", self.rated == Some(true)),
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
    pub fn tokens(&self, game: &Game, is_player: bool) -> [Option<SeatToken>; 2] {
        let seat = self.seat().map(|seat| match seat {
            SeatChoice::X => Mark::X,
            SeatChoice::O => Mark::O,
            SeatChoice::Random => Mark::BOTH[random_seed() as usize % 2],
        });
        let is_guarded = is_player || self.is_between_people() || self.protected == Some(true);
        let is_creator = |mark: Mark| {
            game.seats().players[mark as usize] == Player::Human
                && seat.is_none_or(|seat| seat == mark)
        };
        Mark::BOTH.map(|mark| (is_guarded && is_creator(mark)).then(SeatToken::random))
    }
}
