//! Plays one game.

use std::time::Duration;

use board::{Cell, IllegalMove, Mark, Position};
use contest::Fixture;
use engine::StopSignal;
use random::SplitMix64;

use super::{
    Tournament,
    clock::Clock,
    played_game::{Forfeit, ForfeitKind, PlayedGame},
};
use crate::{
    bot::{NewGame, NoStart, Player, TimeLimit, Turn},
    service,
};

pub struct Referee<'a> {
    pub tournament: &'a Tournament,
    /// For each entrant that is known not to start, why.
    pub absences: &'a [Option<NoStart>],
    pub stop: &'a StopSignal,
}

/// A game in play.
struct Table {
    position: Position,
    moves: Vec<Cell>,
    times: Vec<u64>,
    clocks: [Clock; 2],
}

impl Referee<'_> {
    /// `None` if it was told to stop. An error is this machine's, and no player's.
    pub fn play(&self, fixture: Fixture, opening: &[Cell]) -> Result<Option<PlayedGame>, String> {
        let Tournament { variant, grace, .. } = *self.tournament;
        let mut table = Table {
            position: Position::start(variant).after(opening).expect("openings are legal"),
            moves: opening.into(),
            times: Vec::new(),
            clocks: fixture.players.map(|entrant| Clock::new(self.time_of(entrant), grace)),
        };
        let mut forfeits = [None, None];
        match self.seat(fixture, opening) {
            Err(absences) => {
                for (forfeit, absence) in forfeits.iter_mut().zip(absences) {
                    *forfeit = absence.map(forfeit_at_start).transpose()?;
                }
            }
            Ok(mut players) => {
                while let Some(turn) = table.position.turn().filter(|_| forfeits == [None, None]) {
                    if self.stop.is_stopped() {
                        return Ok(None);
                    }
                    forfeits[turn as usize] = table.take_turn(turn, &mut players).err();
                }
            }
        }
        let winner = match &forfeits {
            [None, None] => table.position.winner(),
            _ => Mark::BOTH.into_iter().find(|&mark| forfeits[mark as usize].is_none()),
        };
        let (index, date, times) = (fixture.index, service::now().date(), table.times);
        let moves = table.moves.into_iter().map(Cell::number).collect();
        Ok(Some(PlayedGame { index, date, moves, times, winner, forfeits }))
    }

    /// Nobody is started against one who is known not to start.
    fn seat(
        &self,
        fixture: Fixture,
        opening: &[Cell],
    ) -> Result<[Box<dyn Player + '_>; 2], [Option<NoStart>; 2]> {
        let absences = fixture.players.map(|entrant| self.absences[entrant].clone());
        if absences.iter().any(Option::is_some) {
            return Err(absences);
        }
        let Tournament { entrants, variant, seed, .. } = self.tournament;
        // Not by its index, so that a bot has the same games against a baseline whoever else enters.
        let place = (2 * fixture.round + fixture.first as u64) ^ (fixture.draw as u64) << 32;
        let mut seeds = SplitMix64::new(SplitMix64::new(!seed).bits() ^ place);
        let mut start = |mark: Mark| {
            let entrant = fixture.players[mark as usize];
            let (time, seed) = (self.time_of(entrant), seeds.bits() as u32);
            let game = NewGame { mark, variant: *variant, moves: opening, time, seed };
            entrants[entrant].bot.start(&game)
        };
        let x = start(Mark::X).map_err(|absence| [Some(absence), None])?;
        Ok([x, start(Mark::O).map_err(|absence| [None, Some(absence)])?])
    }

    fn time_of(&self, entrant: usize) -> TimeLimit {
        self.tournament.time.times(self.tournament.entrants[entrant].odds)
    }
}

impl Table {
    fn take_turn(
        &mut self,
        turn: Mark,
        [x, o]: &mut [Box<dyn Player + '_>; 2],
    ) -> Result<(), Forfeit> {
        let (mover, waiter) = if turn == Mark::X { (x, o) } else { (o, x) };
        let clock = &mut self.clocks[turn as usize];
        let (time_left, limit) = (clock.left(), clock.limit());
        let question = Turn { position: &self.position, moves: &self.moves, time_left, limit };
        let (cell, taken) = mover.play(&question, &mut || waiter.pause()).map_err(|fault| {
            let forfeit = Forfeit::from(fault);
            Forfeit {
                time: (forfeit.kind == ForfeitKind::Timeout).then(|| micros(limit)),
                ..forfeit
            }
        })?;
        self.position.play(cell).map_err(|illegal| {
            let variant = self.position.variant();
            let ((x, y), square) = (variant.locate(cell), cell.square(variant));
            let chose = format!("It chose {square} (row {y} and column {x}, counting from 0)");
            match illegal {
                IllegalMove::Forbidden(kind) => Forfeit {
                    cell: Some(cell.number()),
                    ..Forfeit::new(
                        ForfeitKind::Foul,
                        format!("{chose}, but X may not make {kind}."),
                    )
                },
                _ => Forfeit::new(ForfeitKind::IllegalMove, format!("{chose}, which is taken.")),
            }
        })?;
        clock.record_move(taken);
        self.moves.push(cell);
        self.times.push(micros(taken));
        Ok(())
    }
}

fn forfeit_at_start(absence: NoStart) -> Result<Forfeit, String> {
    let forfeit = match absence {
        NoStart::Fault(fault) => fault.into(),
        NoStart::Call(detail) => Forfeit::new(ForfeitKind::Crash, detail),
        NoStart::System(error) => return Err(error),
    };
    Ok(Forfeit { at_start: true, ..forfeit })
}

fn micros(time: Duration) -> u64 {
    time.as_micros() as u64
}
