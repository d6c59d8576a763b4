//! Has the games played, several at once, from where the journal ends.

use std::{
    num::NonZero,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use board::Mark;
use engine::StopSignal;
use quick_cache::sync::Cache;
use rayon::{ThreadPoolBuilder, prelude::*};

use super::{
    Entrant, OutFolder, Tally, Tournament, journal::InOrder, played_game::PlayedGame,
    referee::Referee,
};
use crate::bot::{NewGame, NoStart};

/// How many games may wait for the disk.
const BACKLOG: usize = 64;

/// Hears how a tournament is going.
pub trait Observer {
    fn warn(&self, warning: &str);

    /// So many games were there from an earlier run.
    fn resume(&self, finished: u64);

    /// Before the first game, and after each. It has so many games, of which `tally` has those that
    /// no unfinished one comes before.
    fn advance(&self, finished: u64, tally: &Tally);
}

impl Tournament {
    /// The error is fit to show.
    pub fn run(
        &self,
        out: &mut OutFolder,
        jobs: NonZero<usize>,
        observer: &dyn Observer,
    ) -> Result<Tally<'_>, String> {
        let (mut tally, mut queue) = (Tally::new(self), InOrder::default());
        out.resume(self, |game| tally.extend(queue.push(game)))?;
        if queue.len() > 0 {
            observer.resume(queue.len());
        }
        if tally.is_complete() {
            return Ok(tally);
        }
        let absences = self.roll_call(jobs, observer)?;
        out.begin()?;

        let (stop, openings) = (StopSignal::default(), Cache::new(4 * self.entrants.len()));
        let referee = Referee { tournament: self, absences: &absences, stop: &stop };
        let (next, finished) = (AtomicU64::new(queue.next()), queue.early());
        let play_next = || -> Option<Result<PlayedGame, String>> {
            let index =
                (0..).map(|_| next.fetch_add(1, Relaxed)).find(|it| !finished.contains(it))?;
            let fixture = self.schedule.get(index).filter(|_| !stop.is_stopped())?;
            let opening = openings.get_or_insert_with(&(fixture.round, fixture.draw), || {
                Ok::<_, String>(self.openings.get(fixture.round, fixture.draw, self.variant))
            });
            opening.and_then(|opening| referee.play(fixture, &opening)).transpose()
        };
        let outcome = thread::scope(|scope| {
            let (sender, games) = mpsc::sync_channel(BACKLOG);
            for _ in 0..self.schedule.games().min(jobs.get() as u64) {
                let sender = sender.clone();
                scope.spawn(move || {
                    std::iter::from_fn(play_next).try_for_each(|it| sender.send(it).ok())
                });
            }
            drop(sender);
            let mut collect = || {
                observer.advance(queue.len(), &tally);
                while let Some(first) = (!tally.is_complete()).then(|| games.recv().ok()).flatten()
                {
                    // Those that ended while the disk was busy share its next wait.
                    for game in [first].into_iter().chain(games.try_iter().take(BACKLOG)) {
                        let game = game?;
                        out.append(self, &game)?;
                        tally.extend(queue.push(game));
                    }
                    out.sync()?;
                    observer.advance(queue.len(), &tally);
                }
                Ok(())
            };
            let outcome = collect();
            stop.stop();
            outcome
        });
        outcome.map(|()| tally)
    }

    /// Starts each entrant once, so that one that cannot start is not waited for in every game.
    fn roll_call(
        &self,
        jobs: NonZero<usize>,
        observer: &dyn Observer,
    ) -> Result<Vec<Option<NoStart>>, String> {
        let pool =
            ThreadPoolBuilder::new().num_threads(jobs.get().min(self.entrants.len())).build();
        let absences: Vec<_> = pool.map_err(|error| error.to_string())?.install(|| {
            self.entrants.par_iter().with_max_len(1).map(|it| self.absence(it)).collect()
        });
        // Where nobody who has code gets as far as playing, the call is at fault.
        let rivals = || self.entrants.iter().zip(&absences).filter(|(it, _)| !it.is_baseline);
        let has_player = rivals().any(|(_, absence)| absence.is_none());
        for (Entrant { name, .. }, absence) in rivals() {
            match absence {
                None => {}
                Some(NoStart::System(error)) => return Err(error.clone()),
                Some(NoStart::Call(error)) if !has_player => {
                    return Err(format!("`--call` or `--setup` cannot be read: {error}"));
                }
                Some(absence) if self.sprt.is_some() => {
                    return Err(format!("{name} cannot start. {}", absence.detail()));
                }
                Some(absence) => observer.warn(&format!(
                    "{name} cannot start, and forfeits every game. {}",
                    absence.detail()
                )),
            }
        }
        Ok(absences)
    }

    fn absence(&self, entrant: &Entrant) -> Option<NoStart> {
        let (variant, time) = (self.variant, self.time.times(entrant.odds));
        entrant.bot.absence(&NewGame { mark: Mark::X, variant, moves: &[], time, seed: 0 })
    }
}
