//! Saving a game with all that follows from its change, as one batch.

use game::{Clock, Timestamp};

use super::{
    Client, PlayerList, Result, Service, StoredGame, deadlines, document::GameDocument, now,
};
use crate::store::{Batch, Change, Kind, Record, Share, StoreError};

impl Service {
    pub(super) async fn save(
        &self,
        before: &StoredGame,
        mut after: StoredGame,
        client: Client,
    ) -> Result<StoredGame> {
        let has_ended = !before.game.status().is_over() && after.game.status().is_over();
        let mut changes = match has_ended && after.game.counts_for_rating() {
            true => Box::pin(self.rating(&mut after)).await?,
            false => Vec::new(),
        };
        changes.extend(self.writing(Some(before), &mut after));
        if after.listing.is_none() || after.game.is_abandoned() {
            changes.extend(before.listing.iter().flat_map(|listing| listing.leaving(before)));
        }
        let rematch =
            after.game.offers().next_game.filter(|_| before.game.offers().next_game.is_none());
        if let Some(id) = rematch {
            let clock = after.game.clock().map(|clock| self.clock(clock.control, false));
            let game = after.game.rematch().with_clock(clock);
            let mut next = StoredGame::new(id, game, after.settings.clone(), now());
            changes.extend(self.writing(None, &mut next));
        }
        let needs_room = rematch.is_some() || after.is_kept() && !before.is_kept();
        self.commit_game(&after, changes, needs_room.then_some(client)).await?;
        Ok(after)
    }

    /// The changes that put `stored` in the place of `before`. It gets a new expiry and record.
    pub(super) fn writing(
        &self,
        before: Option<&StoredGame>,
        stored: &mut StoredGame,
    ) -> Vec<Change> {
        let (key, expected) = (Kind::Game.key(stored.id), stored.record.take());
        let mut changes = PlayerList::changes(stored.id, before.map(|it| &it.game), &stored.game);
        stored.expires_at = self.expiry(stored);
        if stored.is_kept() || before.is_some_and(StoredGame::is_kept) {
            changes.push(deadlines::scheduling(stored));
        }
        if stored.game.is_abandoned() {
            changes.push(Change::Write { key, expected, record: None });
            return changes;
        }
        let value = GameDocument::write(stored, self.encoding());
        stored.record = Some(value.clone());
        let (expires_at, is_active) = (stored.record_expiry(), !stored.game.status().is_over());
        changes.extend(stored.settings.opponent.iter().map(|it| self.keeping(it, expires_at)));
        let record = Some(Record { value, expires_at, is_active });
        changes.push(Change::Write { key, expected, record });
        changes
    }

    /// `claimant` is the client for whom the changes take new room.
    pub(super) async fn commit_game(
        &self,
        stored: &StoredGame,
        changes: Vec<Change>,
        claimant: Option<Client>,
    ) -> Result<()> {
        let share = if stored.is_kept() { Share::Kept } else { Share::Games };
        let share = claimant.map(|client| share(self.recent_games.reserve(client, now())));
        let batch = Batch { changes, share };
        let mut outcome = self.commit(batch.clone()).await;
        if let (Err(StoreError::Missing), Some(computer)) = (outcome, &stored.settings.opponent) {
            Box::pin(self.store_rulebook(computer, stored.record_expiry(), None, Client::SERVER))
                .await?;
            outcome = self.commit(batch).await;
        }
        outcome?;
        claimant.inspect(|&client| self.recent_games.record(client, now()));
        Ok(())
    }

    /// A player's game is theirs for good once it has ended, or is sure to.
    fn expiry(&self, StoredGame { game, .. }: &StoredGame) -> Timestamp {
        let is_over = game.status().is_over();
        let is_held = PlayerList::holding(game).iter().any(|&(_, list)| list == PlayerList::All);
        if is_held && (is_over || game.is_against_the_clock()) {
            return Timestamp::NEVER;
        }
        // A game outlasts its clocks by the time that any other game lasts.
        let clocks = game.clock().filter(|_| !is_over).map(Clock::longest_run);
        now().plus(self.config.ttl + clocks.unwrap_or_default())
    }
}
