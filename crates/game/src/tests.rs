//! Random games, compared step by step with a model that shares nothing with the product.

use std::time::Duration;

use board::{Cell, Mark, Variant, WinRule};
use proptest::prelude::*;
use uuid::Uuid;

use super::*;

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

fn waiting_game() -> Game {
    let control = TimeControl::from_millis(INITIAL, INCREMENT).unwrap();
    let clock = Clock::new(control, Duration::from_millis(FIRST_MOVE), Timestamp(0));
    let mut game = Game::new(variant(), [Player::Human; 2]);
    game.put_online(Online {
        seats: [Some(seat("a")), None],
        clock: Some(clock),
        ..Online::default()
    });
    game
}

fn ask(game: &mut Game, by: Mark, action: Action, version: u64) -> Result<(), Refusal> {
    game.apply(&Request { by, action, version: Some(version) }, Timestamp(0))
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Join,
    Wait(u64),
    Act(Mark, Action),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let action = prop_oneof![
        40 => (0..12_usize).prop_map(|index| Action::Move(Cell::from_index(index))),
        4 => Just(Action::OfferDraw),
        8 => Just(Action::OfferTakeback),
        8 => Just(Action::OfferRematch(Uuid::max())),
        4 => Just(Action::CloseOffer),
        1 => Just(Action::Resign),
        1 => Just(Action::Undo),
    ];
    let step = prop_oneof![
        2 => Just(Step::Join),
        4 => (0..5_u64).prop_map(|tenths| Step::Wait(100 * tenths)),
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
                self.finish("timeout", Some(turn.other()));
            }
        } else if self.idle >= FIRST_MOVE {
            self.finish("aborted", None);
        }
        self.result.is_some()
    }

    fn act(&mut self, by: Mark, action: Action) -> bool {
        let is_playing = self.result.is_none();
        match action {
            Action::Move(cell) if self.turn() == Some(by) && !self.moves.contains(&cell) => {
                self.play(by, cell);
            }
            Action::Resign if is_playing => self.finish("resigned", Some(by.other())),
            Action::CloseOffer if self.offer.is_some() => self.drop_offer(by),
            Action::Move(_) | Action::Resign | Action::CloseOffer | Action::Undo => return false,
            _ if self.offer == Some((by.other(), action)) => self.agree(by.other(), action),
            _ if self.offer == Some((by, action)) || self.barred.contains(&by) => return false,
            Action::OfferRematch(_) if is_playing || self.has_rematch => return false,
            Action::OfferDraw | Action::OfferTakeback if !is_playing => return false,
            Action::OfferTakeback if self.moves.len() <= by as usize => return false,
            _ => {
                self.drop_offer(by);
                self.offer = Some((by, action));
            }
        }
        true
    }

    fn play(&mut self, by: Mark, cell: Cell) {
        self.left[by as usize] += self.running().map_or(0, |_| INCREMENT);
        if self.offer != Some((by, Action::OfferDraw)) {
            self.drop_offer(by);
        }
        self.barred.retain(|&mark| mark != by);
        self.movers.push(by);
        self.moves.push(cell);
        self.idle = 0;
        let own = self.moves.iter().skip(by as usize).step_by(2);
        if own.filter(|other| other.index() / 4 == cell.index() / 4).count() == 4 {
            self.finish("won", Some(by));
        } else if self.moves.len() == 12 {
            self.finish("draw", None);
        }
    }

    fn drop_offer(&mut self, by: Mark) {
        self.barred.extend(self.offer.take().map(|(asker, _)| asker).filter(|&asker| asker != by));
    }

    fn agree(&mut self, asker: Mark, action: Action) {
        self.offer = None;
        match action {
            Action::OfferDraw => self.finish("draw", None),
            Action::OfferTakeback => {
                self.moves.pop();
                if self.turn() != Some(asker) {
                    self.moves.pop();
                }
                self.idle = 0;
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
        GameStatus::Ended(Ending::Aborted) => "aborted",
        _ if status.winner().is_some() => "won",
        _ => "draw",
    };
    status.is_over().then_some((name, status.winner()))
}

proptest! {
    #![proptest_config(random::seeded(2, 1000))]

    #[test]
    fn two_people_play_as_the_model_does(steps in steps()) {
        let (mut game, mut now) = (waiting_game(), Timestamp(0));
        let mut model = Model { left: [INITIAL; 2], ..Model::default() };
        for step in steps {
            let is_change = match step {
                Step::Join => game.join(Seat::new(&SeatToken::random(), None), now).is_ok(),
                Step::Wait(time) => {
                    now.0 += time;
                    game.call_time(now)
                }
                Step::Act(by, action) => {
                    let request = Request { by, action, version: None };
                    !game.repeats(&request) && game.apply(&request, now).is_ok()
                }
            };
            prop_assert_eq!(is_change, model.take(step), "{:?}", step);
            let clock = game.read_clock(now).unwrap();
            prop_assert_eq!(clock.left, model.left.map(Duration::from_millis));
            prop_assert_eq!((clock.running, game.status().turn()), (model.running(), model.turn()));
            prop_assert_eq!((result_of(&game), game.version()), (model.result, model.version));
            prop_assert_eq!(game.offer().map(|offer| offer.by), model.offer.map(|(by, _)| by));
            prop_assert_eq!(game.next_game().is_some(), model.has_rematch);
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
                1 => Action::OfferDraw,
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
            prop_assert!(game.online().is_none());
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
    ask(&mut game, Mark::O, Action::OfferDraw, 1).unwrap();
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
fn a_rematch_swaps_the_seats_and_starts_afresh() {
    let mut game = waiting_game();
    game.join(seat("b"), Timestamp(0)).unwrap();
    ask(&mut game, Mark::X, Action::Move(Cell::from_index(0)), 1).unwrap();
    let next = game.rematch(Timestamp(9000));
    assert_eq!(next.authorize(Some(&"b".repeat(22))), Ok(Mark::X));
    assert_eq!(next.name(Mark::O).map(Name::as_str), Some("a"));
    assert_eq!((next.history().len(), next.deadline()), (0, Some(Timestamp(9000 + FIRST_MOVE))));
}

#[test]
fn fixed_moves_stay() {
    let opening = [0, 1].map(Cell::from_index);
    let mut game = Game::new(variant(), [Player::Human, Player::Computer]).after(&opening).unwrap();
    assert!(game.can_undo());
    game.set_opening(Opening::Fixed(game.history().len() as u8));
    assert!(!game.can_undo());
}
