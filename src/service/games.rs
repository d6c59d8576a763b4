//! Starting, loading and changing a game. Every change goes through `update`.

use std::time::Duration;

use bytes::Bytes;
use game::{Action, Clock, Game, Refusal, Request, Seat, TimeControl};
use uuid::Uuid;

use super::{
    Caller, Client, Error, JobKind, Result, Service, StoredGame,
    document::{Encoding, GameDocument},
    now,
    uptime::Uptime,
};
use crate::{
    opponent::ComputerSettings,
    store::{Batch, Change, Kind, Record, StoreError},
};

/// A stranger who joins from the lobby is there, but a friend may be a while.
const FIRST_MOVE_IF_LISTED: Duration = Duration::from_secs(30);
const FIRST_MOVE: Duration = Duration::from_mins(5);

pub struct NewGame {
    pub game: Game,
    pub settings: ComputerSettings,
    pub clock: Option<TimeControl>,
    pub is_listed: bool,
}

impl Service {
    pub async fn create(&self, client: Client, new: NewGame) -> Result<StoredGame> {
        let NewGame { game, settings, clock, is_listed } = new;
        let game = game.with_clock(clock.map(|control| self.clock(control, is_listed)));
        let game = self.with_reply(game, &settings, client).await?;
        let mut stored = StoredGame::new(Uuid::new_v4(), game, settings, now());
        stored.listing = is_listed.then(|| self.lobby.listing(client));

        let mut changes = self.writing(&mut stored);
        changes.extend(stored.listing.iter().flat_map(|listing| listing.entering(&stored)));
        self.commit_game(&stored, changes, Some(client)).await?;
        Ok(stored)
    }

    /// The game as it stands. If its time has run out it is ended first, so nobody need have watched.
    pub async fn game(&self, id: Uuid) -> Result<StoredGame> {
        loop {
            let record = self.store.get(Kind::Game.key(id), now()).await?;
            let stored = self.open(id, record.ok_or(Error::NoSuchGame)?).await?;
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
        let (by, seen) = (stored.game.seats().authorize(caller.token)?, stored.game.version());
        // Even without a version, these are meant for the board as it stands now.
        let is_for_the_board = matches!(action, Action::Move(_) | Action::Choose(_) | Action::Undo);
        let meant_for = version.or(is_for_the_board.then_some(seen.into()));
        let act = |game: &mut Game| {
            // A change that came first may have swapped the marks.
            let by = game.seats().authorize(caller.token).unwrap_or(by);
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

    /// The game is deleted once nobody has a hold on it.
    pub async fn leave(&self, stored: StoredGame, caller: &Caller<'_>) -> Result<()> {
        let by = stored.game.seats().authorize(caller.token)?;
        let leave =
            |game: &mut Game| game.leave(game.seats().authorize(caller.token).unwrap_or(by));
        self.update(stored, caller, leave).await.map(drop)
    }

    /// Makes `change` to a copy, lets the computer reply, and saves the result if the store still
    /// holds the original. If another change came first, this one is judged by the game as that left it.
    async fn update(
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
        let (is_quick, settings) = (settings.replies_quickly(&game), settings.clone());
        let reply = move |engine: &mut _, stop: &_| {
            settings.reply(&mut game, engine, stop);
            if !is_quick {
                // The reply's effect is then remembered, and costs the request thread nothing.
                settings.last_reply(&game);
            }
            game
        };
        Ok(self.jobs.search_unless(is_quick, JobKind::Reply.by(client), reply).await?)
    }

    /// Saves a change with all that follows from it, as one step.
    async fn save(
        &self,
        before: &StoredGame,
        mut after: StoredGame,
        client: Client,
    ) -> Result<StoredGame> {
        let mut changes = self.writing(&mut after);
        if after.listing.is_none() || after.game.is_abandoned() {
            changes.extend(before.listing.iter().flat_map(|listing| listing.leaving(before)));
        }
        let rematch =
            after.game.offers().next_game.filter(|_| before.game.offers().next_game.is_none());
        if let Some(id) = rematch {
            let clock = after.game.clock().map(|clock| self.clock(clock.control, false));
            let game = after.game.rematch().with_clock(clock);
            changes.extend(self.writing(&mut StoredGame::new(
                id,
                game,
                after.settings.clone(),
                now(),
            )));
        }
        self.commit_game(&after, changes, rematch.and(Some(client))).await?;
        Ok(after)
    }

    /// The changes that put `stored` in the place of its record. It gets a new expiry and record.
    fn writing(&self, stored: &mut StoredGame) -> Vec<Change> {
        let (key, expected) = (Kind::Game.key(stored.id), stored.record.take());
        if stored.game.is_abandoned() {
            return vec![Change::Write { key, expected, record: None }];
        }
        // A game outlasts its clocks by the time that any other game lasts.
        let is_active = !stored.game.status().is_over();
        let clocks = stored.game.clock().filter(|_| is_active).map(Clock::longest_run);
        let expires_at = now().plus(self.config.ttl + clocks.unwrap_or_default());
        stored.expires_at = expires_at;
        let value = GameDocument::write(stored, self.encoding());
        stored.record = Some(value.clone());

        let write =
            Change::Write { key, expected, record: Some(Record { value, expires_at, is_active }) };
        let keep =
            stored.settings.opponent.as_ref().map(|computer| self.keeping(computer, expires_at));
        keep.into_iter().chain([write]).collect()
    }

    /// `creator` is the client whose new game is among the changes.
    async fn commit_game(
        &self,
        stored: &StoredGame,
        changes: Vec<Change>,
        creator: Option<Client>,
    ) -> Result<()> {
        let batch =
            Batch { changes, share: creator.map(|client| self.recent_games.share(client, now())) };
        let mut outcome = self.commit(batch.clone()).await;
        if let (Err(StoreError::Missing), Some(computer)) = (outcome, &stored.settings.opponent) {
            Box::pin(self.store_rulebook(computer, stored.expires_at, None, Client::SERVER))
                .await?;
            outcome = self.commit(batch).await;
        }
        outcome?;
        creator.inspect(|&client| self.recent_games.record(client, now()));
        Ok(())
    }

    fn clock(&self, control: TimeControl, is_listed: bool) -> Clock {
        let least = if is_listed { FIRST_MOVE_IF_LISTED } else { FIRST_MOVE };
        let suited = least.max(control.initial() / 10);
        Clock::new(control, self.config.first_move_time.unwrap_or(suited), now())
    }

    fn encoding(&self) -> Encoding {
        if self.store.is_lasting() { Encoding::Json } else { Encoding::Compact }
    }
}
