//! Starting, loading and changing a game. Every change goes through `update`.

use std::time::Duration;

use bytes::Bytes;
use game::{Action, Clock, Game, Refusal, Request, Seat, TimeControl, Unauthorized};
use uuid::Uuid;

use super::{
    Caller, Client, Error, JobKind, Profile, Result, Service, StoredGame,
    document::{Encoding, GameDocument},
    now,
    uptime::Uptime,
};
use crate::{
    opponent::ComputerSettings,
    store::{Kind, StoreError},
};

/// A stranger who joins from the lobby is there, but a friend may be a while.
const FIRST_MOVE_IF_LISTED: Duration = Duration::from_secs(30);
const FIRST_MOVE: Duration = Duration::from_mins(5);

pub struct NewGame {
    pub game: Game,
    pub settings: ComputerSettings,
    pub clock: Option<TimeControl>,
    pub is_listed: bool,
    /// The creator, if the game is a challenge.
    pub challenger: Option<Profile>,
}

impl Service {
    pub async fn create(&self, client: Client, new: NewGame) -> Result<StoredGame> {
        let NewGame { game, settings, clock, is_listed, challenger } = new;
        let game = game.with_clock(clock.map(|control| self.clock(control, is_listed)));
        let game = self.with_reply(game, &settings, client).await?;
        let mut stored = StoredGame::new(Uuid::new_v4(), game, settings, now());
        stored.listing = is_listed.then(|| self.lobby.listing(client));

        let mut changes = self.writing(None, &mut stored);
        changes.extend(stored.listing.iter().flat_map(|listing| listing.entering(&stored)));
        loop {
            let mut changes = changes.clone();
            if let Some(challenger) = &challenger {
                changes.push(Box::pin(self.challenging(challenger)).await?);
            }
            match self.commit_game(&stored, changes, Some(client)).await {
                Err(Error::Store(StoreError::Conflict)) if challenger.is_some() => {}
                outcome => return outcome.map(|()| stored),
            }
        }
    }

    /// The game as it stands. If its time has run out it is ended first, so nobody need have watched.
    pub async fn game(&self, id: Uuid) -> Result<StoredGame> {
        loop {
            let stored = self.load(id).await?;
            if stored.expires_at <= now() && stored.is_kept() {
                return Err(Error::NoSuchGame);
            }
            let Some(deadline) = stored.game.deadline().filter(|&deadline| deadline <= now())
            else {
                return Ok(stored);
            };
            let mut game = stored.game.clone();
            game.call_time(deadline);
            match Box::pin(self.save(&stored, stored.with(game, deadline), Client::SERVER)).await {
                // A move or another replica got there first.
                Err(Error::Store(StoreError::Conflict)) => {}
                // The end counts only once it is saved, and reading must go on until then.
                Err(Error::Store(StoreError::Refused)) => return Ok(stored),
                saved => return saved,
            }
        }
    }

    /// `version` is the one that the player saw.
    pub async fn act(
        &self,
        stored: StoredGame,
        caller: &Caller<'_>,
        action: Action,
        version: Option<u64>,
    ) -> Result<StoredGame> {
        let (by, seen) = (stored.game.seats().authorize(caller.identity)?, stored.game.version());
        // Even without a version, these are meant for the board as it stands now.
        let is_for_the_board = matches!(action, Action::Move(_) | Action::Choose(_) | Action::Undo);
        let meant_for = version.or(is_for_the_board.then_some(seen.into()));
        let act = |game: &mut Game| {
            // A change that came first may have swapped the marks.
            let by = game.seats().authorize(caller.identity).unwrap_or(by);
            let present = game.version();
            game.apply(&Request { by, action, version: meant_for }, now())?;
            // Only a request with a version is a retry. One without has lost a race to its like.
            let is_outrun = version != meant_for && game.version() == present;
            if is_outrun { Err(Refusal::StaleVersion(present)) } else { Ok(()) }
        };
        self.update(stored, caller, act).await
    }

    pub async fn join(
        &self,
        stored: StoredGame,
        caller: &Caller<'_>,
        seat: Seat,
    ) -> Result<StoredGame> {
        self.update(stored, caller, |game| game.join(seat.clone(), now())).await
    }

    /// Either side may end a challenge that waits.
    pub async fn decline(&self, stored: StoredGame, caller: &Caller<'_>) -> Result<StoredGame> {
        stored.game.seats().place_of(caller.identity).ok_or(Unauthorized::of(caller.identity))?;
        self.update(stored, caller, Game::decline).await
    }

    /// The game is deleted once nobody has a hold on it.
    pub async fn leave(&self, stored: StoredGame, caller: &Caller<'_>) -> Result<()> {
        let by = stored.game.seats().authorize(caller.identity)?;
        let leave =
            |game: &mut Game| game.leave(game.seats().authorize(caller.identity).unwrap_or(by));
        self.update(stored, caller, leave).await.map(drop)
    }

    /// Makes `change` to a copy, lets the computer reply, and saves the result if the store still
    /// holds the original. If another change came first, this one is judged by the game as that left it.
    pub(super) async fn update(
        &self,
        mut stored: StoredGame,
        caller: &Caller<'_>,
        mut change: impl FnMut(&mut Game) -> Result<(), Refusal>,
    ) -> Result<StoredGame> {
        let is_expected = |stored: &StoredGame| {
            caller.expects.as_ref().is_none_or(|any| any.contains(&&*stored.fingerprint()))
        };
        loop {
            let mut game = stored.game.clone();
            match change(&mut game) {
                // It was a repeat, and has had its effect.
                Ok(()) if game.version() == stored.game.version() => return Ok(stored),
                _ if !is_expected(&stored) => return Err(Error::Unexpected),
                Err(refusal) => return Err(Error::Refused(refusal, stored.into())),
                Ok(()) => {}
            }
            let game = self.with_reply(game, &stored.settings, caller.client).await?;
            match self.save(&stored, stored.with(game, now()), caller.client).await {
                Err(Error::Store(StoreError::Conflict)) => stored = self.game(stored.id).await?,
                saved => return saved,
            }
        }
    }

    pub(super) async fn load(&self, id: Uuid) -> Result<StoredGame> {
        let record = self.store.get(Kind::Game.key(id), now()).await?;
        self.open(id, record.ok_or(Error::NoSuchGame)?).await
    }

    /// Reads a record, and gives its clock back the time in which no server was up.
    pub(super) async fn open(&self, id: Uuid, record: Bytes) -> Result<StoredGame> {
        let document = GameDocument::read(&record, self.encoding())?;
        let rulebook = match document.rulebook()? {
            Some(wanted) => Some(self.rulebook_of_game(wanted).await?),
            None => None,
        };
        let mut stored = document.open(id, rulebook, record)?;
        if stored.game.is_against_the_clock() {
            let uptime = Uptime::load(&*self.store).await?;
            uptime.outages(now()).for_each(|outage| stored.game.excuse(&outage));
        }
        Ok(stored)
    }

    /// `game` once the computer has moved, if it is its turn.
    async fn with_reply(
        &self,
        mut game: Game,
        settings: &ComputerSettings,
        client: Client,
    ) -> Result<Game> {
        if !game.awaits_reply() {
            return Ok(game);
        }
        let (is_quick, settings) = (settings.replies_quickly(&game), settings.clone());
        let reply = move |engine: &mut _, stop: &_| {
            settings.reply(&mut game, engine, stop);
            if !is_quick {
                // The reply's effect is then remembered, and costs the request thread nothing.
                settings.last_reply(&game);
            }
            game
        };
        let mut game = self.jobs.search_unless(is_quick, JobKind::Reply.by(client), reply).await?;
        game.end_reply(now());
        Ok(game)
    }

    pub(super) fn clock(&self, control: TimeControl, is_listed: bool) -> Clock {
        let least = if is_listed { FIRST_MOVE_IF_LISTED } else { FIRST_MOVE };
        let suited = least.max(control.initial() / 10);
        Clock::new(control, self.config.first_move_time.unwrap_or(suited), now())
    }

    pub(super) fn encoding(&self) -> Encoding {
        if self.store.is_lasting() { Encoding::Json } else { Encoding::Compact }
    }
}
