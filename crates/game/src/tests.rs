//! Random games, compared step by step with a model that shares nothing with the product.

use std::time::Duration;

use board::{Cell, Mark, Variant, WinRule};
use proptest::prelude::*;

use super::*;

const DRAW: Action = Action::Offer(OfferKind::Draw);
const TAKEBACK: Action = Action::Offer(OfferKind::Takeback);
const REMATCH: Action = Action::Offer(OfferKind::Rematch);
const INITIAL: u64 = 1000;
const INCREMENT: u64 = 70;
const FIRST_MOVE: u64 = 600;

/// Too narrow for a line to come often, so that games last.
fn variant() -> Variant {
    Variant::new(4, 3, 4, WinRule::Freestyle).unwrap()
}

fn seat(name: &str) -> Seat {
    Seat::new(&name.repeat(22).parse().unwrap(), Name::new(name).unwrap())
}

fn clock(now: Timestamp) -> Option<Clock> {
    let control = TimeControl::from_millis(INITIAL, INCREMENT).unwrap();
    Some(Clock::new(control, Duration::from_millis(FIRST_MOVE), now))
}

fn waiting(game: Game) -> Game {
    game.with_seats([Some(seat("a")), None]).with_clock(clock(Timestamp(0)))
}

fn waiting_game() -> Game {
    waiting(Game::new(variant(), [Player::Human; 2]))
}

fn stone(index: usize) -> Action {
    Action::Move(Cell::from_index(index))
}

fn ask(game: &mut Game, by: Mark, action: Action, version: u64) -> Result<(), Refusal> {
    game.apply(&Request { by, action, version: Some(version) }, Timestamp(0))
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Join,
    Wait(u64),
    Outage(u64),
    Act(Mark, Action),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let action = prop_oneof![
        40 => (0..12_usize).prop_map(|index| Action::Move(Cell::from_index(index))),
        4 => Just(DRAW),
        8 => Just(TAKEBACK),
        8 => Just(REMATCH),
        4 => prop::sample::select(&OfferKind::ALL[..]).prop_map(Action::Accept),
        4 => Just(Action::CloseOffer),
        1 => Just(Action::Resign),
        1 => Just(Action::Undo),
    ];
    let step = prop_oneof![
        2 => Just(Step::Join),
        4 => (0..5_u64).prop_map(|tenths| Step::Wait(100 * tenths)),
        2 => (0..5000_u64).prop_map(Step::Outage),
        20 => (prop::sample::select(&Mark::BOTH[..]), action).prop_map(|(by, action)| Step::Act(by, action)),
    ];
    prop::collection::vec(step, 0..120)
}

/// Counts time down as it passes, where the product compares moments.
#[derive(Default)]
struct Model {
    is_joined: bool,
    moves: Vec<Cell>,
    /// The end's name, and the winner.
    result: Option<(&'static str, Option<Mark>)>,
    left: [u64; 2],
    movers: Vec<Mark>,
    /// The clocks as each turn began, the present one last.
    turns: Vec<[u64; 2]>,
    idle: u64,
    offer: Option<(Mark, Action)>,
    barred: Vec<Mark>,
    has_rematch: bool,
    version: u32,
}

impl Model {
    fn turn(&self) -> Option<Mark> {
        (self.is_joined && self.result.is_none()).then(|| Mark::BOTH[self.moves.len() % 2])
    }

    fn running(&self) -> Option<Mark> {
        self.turn().filter(|_| Mark::BOTH.iter().all(|mark| self.movers.contains(mark)))
    }

    fn finish(&mut self, name: &'static str, winner: Option<Mark>) {
        (self.result, self.offer, self.barred) = (Some((name, winner)), None, Vec::new());
    }

    /// Says whether the step changed the game.
    fn take(&mut self, step: Step) -> bool {
        let is_change = match step {
            Step::Join => !std::mem::replace(&mut self.is_joined, true),
            Step::Wait(time) => self.wait(time),
            Step::Outage(_) => false,
            Step::Act(by, action) => self.is_joined && self.act(by, action),
        };
        self.version += u32::from(is_change);
        is_change
    }

    fn wait(&mut self, time: u64) -> bool {
        let Some(turn) = self.turn() else { return false };
        self.idle += time;
        if self.running().is_some() {
            let left = &mut self.left[turn as usize];
            *left = left.saturating_sub(time);
            if *left == 0 {
                match self.has_a_row_left(turn.other()) {
                    true => self.finish("timeout", Some(turn.other())),
                    false => self.finish("draw", None),
                }
            }
        } else if self.idle >= FIRST_MOVE {
            self.finish("aborted", None);
        }
        self.result.is_some()
    }

    /// For the side that is not to move.
    fn has_a_row_left(&self, mark: Mark) -> bool {
        let count = |mark: Mark, row| {
            self.moves
                .iter()
                .skip(mark as usize)
                .step_by(2)
                .filter(|cell| cell.index() / 4 == row)
                .count()
        };
        (0..3).any(|row| {
            count(mark.other(), row) == 0 && count(mark, row) + (12 - self.moves.len()) / 2 >= 4
        })
    }

    fn act(&mut self, by: Mark, action: Action) -> bool {
        let is_playing = self.result.is_none();
        match action {
            Action::Move(cell) if self.turn() == Some(by) && !self.moves.contains(&cell) => {
                self.play(by, cell);
            }
            Action::Resign if is_playing && self.running().is_none() => {
                self.finish("aborted", None)
            }
            Action::Resign if is_playing => self.finish("resigned", Some(by.other())),
            Action::CloseOffer if self.offer.is_some() => self.drop_offer(),
            Action::Accept(kind) if self.offer == Some((by.other(), Action::Offer(kind))) => {
                self.agree(by.other(), Action::Offer(kind));
            }
            Action::Accept(_) => return false,
            Action::Move(_) | Action::Resign | Action::CloseOffer | Action::Undo => return false,
            _ if self.offer == Some((by.other(), action)) => self.agree(by.other(), action),
            _ if self.offer.is_some_and(|(asker, _)| asker == by) || self.barred.contains(&by) => {
                return false;
            }
            REMATCH if is_playing || self.has_rematch => return false,
            DRAW | TAKEBACK if !is_playing => return false,
            TAKEBACK if self.moves.len() <= by as usize => return false,
            _ => {
                self.drop_offer();
                self.offer = Some((by, action));
            }
        }
        true
    }

    fn play(&mut self, by: Mark, cell: Cell) {
        self.left[by as usize] += self.running().map_or(0, |_| INCREMENT);
        if self.offer != Some((by, DRAW)) {
            self.drop_offer();
        }
        self.barred.retain(|&mark| mark != by);
        self.movers.push(by);
        self.moves.push(cell);
        self.turns.push(self.left);
        self.idle = 0;
        let own = self.moves.iter().skip(by as usize).step_by(2);
        if own.filter(|other| other.index() / 4 == cell.index() / 4).count() == 4 {
            self.finish("won", Some(by));
        } else if self.moves.len() == 12 {
            self.finish("draw", None);
        }
    }

    fn drop_offer(&mut self) {
        self.barred.extend(self.offer.take().map(|(asker, _)| asker));
    }

    fn agree(&mut self, asker: Mark, action: Action) {
        self.offer = None;
        match action {
            DRAW => self.finish("draw", None),
            TAKEBACK => {
                self.moves.pop();
                if self.turn() != Some(asker) {
                    self.moves.pop();
                }
                self.turns.truncate(self.moves.len() + 1);
                (self.left, self.idle) = (self.turns[self.moves.len()], 0);
            }
            _ => self.has_rematch = true,
        }
    }
}

fn result_of(game: &Game) -> Option<(&'static str, Option<Mark>)> {
    let status = game.status();
    let name = match status {
        GameStatus::Ended(Ending::Resigned { .. }) => "resigned",
        GameStatus::Ended(Ending::Timeout { .. }) => "timeout",
        GameStatus::Ended(Ending::NoFirstMove | Ending::CalledOff { .. }) => "aborted",
        _ if status.winner().is_some() => "won",
        _ => "draw",
    };
    status.is_over().then_some((name, status.winner()))
}

proptest! {
    #![proptest_config(random::seeded(2, 1000))]

    #[test]
    fn two_people_play_as_the_model_does(steps in steps()) {
        let (mut game, mut now, mut outages) = (waiting_game(), Timestamp(0), Vec::new());
        let mut model = Model { left: [INITIAL; 2], turns: vec![[INITIAL; 2]], ..Model::default() };
        for step in steps {
            let is_change = match step {
                Step::Join => game.join(Seat::new(&SeatToken::random(), None), now).is_ok(),
                Step::Wait(time) => {
                    now.0 += time;
                    game.call_time(now).is_some()
                }
                Step::Outage(time) => {
                    outages.push(now..Timestamp(now.0 + time));
                    now.0 += time;
                    outages.iter().for_each(|outage| game.excuse(outage));
                    game.call_time(now).is_some()
                }
                Step::Act(by, action) => {
                    let request = Request { by, action, version: None };
                    let foretold = match action {
                        Action::Offer(kind) if model.offer != Some((by.other(), action)) => {
                            Some(game.can_offer(Offer { kind, by }))
                        }
                        _ => None,
                    };
                    let is_change = !game.repeats(&request) && game.apply(&request, now).is_ok();
                    prop_assert!(foretold.is_none_or(|can_offer| can_offer == is_change));
                    is_change
                }
            };
            prop_assert_eq!(is_change, model.take(step), "{:?}", step);
            let clock = game.read_clock(now).unwrap();
            prop_assert_eq!(clock.left, model.left.map(Duration::from_millis));
            prop_assert_eq!((clock.running, game.status().turn()), (model.running(), model.turn()));
            prop_assert_eq!((result_of(&game), game.version()), (model.result, model.version));
            prop_assert_eq!(game.offers().open.map(|offer| offer.by), model.offer.map(|(by, _)| by));
            prop_assert_eq!(game.can_abort(), model.turn().is_some() && model.running().is_none());
            prop_assert_eq!(game.offers().next_game.is_some(), model.has_rematch);
            prop_assert_eq!(&game.history().cells().collect::<Vec<_>>(), &model.moves);
        }
    }

    #[test]
    fn against_the_computer_a_request_is_one_change_or_none(
        human in prop::sample::select(&Mark::BOTH[..]),
        wishes in prop::collection::vec(0..100_usize, 0..40),
    ) {
        let reply = |game: &mut Game| {
            let cell = game.position().legal_moves().cells(variant()).next();
            if let Some(cell) = cell.filter(|_| game.awaits_reply()) {
                game.reply(Move { cell, cause: Cause::Fallback }).unwrap();
            }
        };
        let players = Mark::BOTH.map(|mark| if mark == human { Player::Human } else { Player::Computer });
        let (mut game, mut earlier) = (Game::new(variant(), players), Vec::new());
        reply(&mut game);
        for wish in wishes {
            let action = match wish {
                0 => Action::Resign,
                1 => DRAW,
                2..25 => Action::Undo,
                _ => Action::Move(Cell::from_index(wish % 12)),
            };
            let before = game.clone();
            let request = Request { by: human, action, version: Some(game.version().into()) };
            prop_assert!(!game.repeats(&request));
            let is_accepted = game.apply(&request, Timestamp(0)).is_ok();
            reply(&mut game);
            prop_assert_eq!(game.version(), before.version() + u32::from(is_accepted));
            prop_assert_eq!(game.repeats(&request), is_accepted);
            let reopened = Game::open(game.state().clone()).unwrap();
            prop_assert_eq!(reopened.position(), game.position());
            match action {
                Action::Move(_) if is_accepted => earlier.push(before.position().clone()),
                Action::Undo if is_accepted => prop_assert_eq!(game.position(), &earlier.pop().unwrap()),
                _ => prop_assert_eq!(game.position(), before.position()),
            }
        }
    }
}

#[test]
fn a_move_at_the_deadline_does_not_count_even_if_nobody_has_called_time() {
    let mut game = waiting_game();
    game.join(seat("b"), Timestamp(5000)).unwrap();
    let request = Request { by: Mark::X, action: Action::Move(Cell::from_index(0)), version: None };
    assert_eq!(game.clone().apply(&request, Timestamp(5000 + FIRST_MOVE)), Err(Refusal::GameOver));
    assert_eq!(game.apply(&request, Timestamp(4999 + FIRST_MOVE)), Ok(()));
}

#[test]
fn offers_make_everything_stale_but_a_move_and_that_can_still_be_repeated() {
    let (mut game, corner) = (waiting_game(), Action::Move(Cell::from_index(0)));
    game.join(seat("b"), Timestamp(0)).unwrap();
    ask(&mut game, Mark::O, DRAW, 1).unwrap();
    ask(&mut game, Mark::O, Action::CloseOffer, 2).unwrap();
    for (action, version) in [(Action::Resign, 1), (corner, 0), (corner, 4), (corner, 1 << 32 | 3)]
    {
        assert_eq!(ask(&mut game, Mark::X, action, version), Err(Refusal::StaleVersion(3)));
    }
    ask(&mut game, Mark::X, corner, 1).unwrap();
    let repeats = |version| game.repeats(&Request { by: Mark::X, action: corner, version });
    assert_eq!([Some(1), Some(3), None].map(repeats), [true, false, false]);
}

#[test]
fn an_outage_after_the_flag_fell_does_not_raise_it() {
    let mut game = waiting_game();
    game.join(seat("b"), Timestamp(0)).unwrap();
    game.excuse(&(Timestamp(100)..Timestamp(5100)));
    game.excuse(&(Timestamp(5000 + FIRST_MOVE)..Timestamp(9000)));
    assert_eq!(game.call_time(Timestamp(9000)), Some(Timestamp(5000 + FIRST_MOVE)));
}

#[test]
fn an_offer_of_a_rematch_lapses_after_five_minutes_and_may_be_made_again() {
    let mut game = waiting_game();
    game.join(seat("b"), Timestamp(0)).unwrap();
    ask(&mut game, Mark::X, Action::Resign, 1).unwrap();
    ask(&mut game, Mark::X, REMATCH, 2).unwrap();
    assert_eq!(game.call_time(Timestamp(299_999)), None);
    assert!(game.call_time(Timestamp(300_000)).is_some() && game.offers().open.is_none());
    ask(&mut game, Mark::X, REMATCH, 4).unwrap();
}

#[test]
fn a_rematch_swaps_the_seats_and_keeps_the_starting_position() {
    let start = [5, 6].map(Cell::from_index);
    let mut game = waiting(Game::new(variant(), [Player::Human; 2]).after(&start).unwrap());
    game.join(seat("b"), Timestamp(0)).unwrap();
    ask(&mut game, Mark::X, TAKEBACK, 1).unwrap();
    ask(&mut game, Mark::O, TAKEBACK, 2).unwrap();
    ask(&mut game, Mark::X, stone(0), 3).unwrap();
    let next = game.rematch();
    assert_eq!(next.seats().taken, [Some(seat("b")), Some(seat("a"))]);
    assert_eq!(next.rematch().history().cells().collect::<Vec<_>>(), start);
}

#[test]
fn a_game_goes_once_all_who_hold_it_have_left() {
    let mut joined = waiting_game();
    joined.join(seat("b"), Timestamp(0)).unwrap();
    let hosted = waiting_game().with_seats([Some(seat("a")), Some(seat("b"))]);
    for (mut game, is_held) in [(joined, true), (hosted, false)] {
        assert!(game.leave(Mark::X).is_err());
        game.call_time(Timestamp(FIRST_MOVE));
        game.leave(Mark::X).unwrap();
        assert_eq!(game.seats().are_held(), is_held);
        game.leave(Mark::O).unwrap();
        assert!(!game.seats().are_held());
    }
}

#[test]
fn fixed_moves_stay() {
    let opening = [0, 1].map(Cell::from_index);
    let game = Game::new(variant(), [Player::Human, Player::Computer]).after(&opening).unwrap();
    assert!(game.can_undo());
    assert!(!game.with_opening(Opening::Fixed(2)).can_undo());
}

#[test]
fn each_step_of_swap2_is_one_players_and_has_the_first_move_time() {
    let mut game =
        waiting(Game::new(Variant::GOMOKU, [Player::Human; 2]).with_opening(Opening::SWAP2));
    game.join(seat("b"), Timestamp(0)).unwrap();
    let request = |game: &Game, person: usize, action| Request {
        by: game.seats().mark_of(Identity::of_token(&["a", "b"][person].repeat(22))).unwrap(),
        action,
        version: Some(game.version().into()),
    };
    let [place, take_o] = [Swap2Choice::Place, Swap2Choice::Take(Mark::O)].map(Action::Choose);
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
    for (number, (person, action)) in (1..).zip(steps) {
        let now = Timestamp((FIRST_MOVE - 1) * number);
        let other_kind = if matches!(action, Action::Move(_)) { take_o } else { stone(9) };
        for (person, action) in
            [(1 - person, action), (1 - person, other_kind), (person, other_kind)]
        {
            assert!(game.apply(&request(&game, person, action), now).is_err(), "{number}");
        }
        let asked = request(&game, person, action);
        game.apply(&asked, now).unwrap();
        assert!(
            game.repeats(&Request { version: asked.version, ..request(&game, person, action) })
        );
    }
    assert_eq!(
        (game.seats().name(Mark::O), game.actor()),
        (seat("a").name.as_ref(), Some(Mark::X))
    );
    // Only the move after the opening was on the clock.
    let left = game.clock().unwrap().left.map(|time| time.as_millis() as u64);
    assert_eq!(left, [INITIAL, INITIAL - (FIRST_MOVE - 1) + INCREMENT]);
    let next = game.rematch();
    assert_eq!((next.opening(), &next.seats().taken[0]), (Opening::SWAP2, &Some(seat("b"))));
}

#[test]
fn undo_takes_back_an_opening_stone_but_never_goes_behind_the_choice() {
    let mut game =
        Game::new(Variant::GOMOKU, [Player::Human, Player::Computer]).with_opening(Opening::SWAP2);
    for action in [stone(0), stone(1), Action::Undo, stone(2), stone(3)] {
        game.apply(&Request { by: Mark::X, action, version: None }, Timestamp(0)).unwrap();
    }
    assert!(game.awaits_reply() && game.history().len() == 3);
    game.reply_with_choice(Swap2Choice::Take(Mark::X), Some(Percent::MIN)).unwrap();
    assert_eq!((game.seats().lone_human(), game.can_undo()), (Some(Mark::O), false));
}
