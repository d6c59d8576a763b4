//! Deleting a player, who may have more games than one commit should hold.

use std::time::Duration;

use futures_util::future::try_join_all;
use game::{Game, PlayerId};
use tokio::time::sleep;

use super::{PlayerList, PlayerName, Profile};
use crate::{
    service::{Caller, Error, Result, Service, now},
    store::{Change, Kind, Rank},
};

/// Those whose name is still to be taken out of their games, by when they were deleted.
const INDEX: &str = "retired";
/// How long that is left to the request which began it.
const GRACE: Duration = Duration::from_secs(5);
const AT_ONCE: usize = 50;

impl Service {
    pub async fn retire(&self, player: &Profile) -> Result<()> {
        let id = player.id;
        // First, so that their opponents get the points.
        self.change_games(id, PlayerList::Open, |game| game.withdraw(id, now())).await?;
        let delete = |present: Profile| {
            let owner = Some(id.0.to_string().into());
            let names = PlayerName::from(present.name.clone()).keys();
            let records = names
                .map(|key| (key, owner.clone()))
                .chain([(Kind::Player.key(id.0), present.record.clone())]);
            let rank = Rank::permanent(now().0);
            let noted = Change::Insert { index: INDEX.into(), member: id.0.to_string(), rank };
            let deletions =
                records.map(|(key, expected)| Change::Write { key, expected, record: None });
            deletions
                .chain(present.leaving_leaderboards())
                .chain([noted, present.waking()])
                .collect()
        };
        self.change_player(player, delete).await?;
        self.forget(id).await
    }

    /// For ever: finishes what a crash or a lost connection left.
    pub(in crate::service) async fn finish_retirements(&self) {
        loop {
            sleep(GRACE).await;
            let before = Rank::permanent(now().0.saturating_sub(GRACE.as_millis() as u64));
            let left = self.store.members(INDEX, before, AT_ONCE, now()).await.unwrap_or_default();
            for id in left.iter().filter_map(|member| member.name.parse().ok()) {
                self.forget(PlayerId(id)).await.ok();
            }
        }
    }

    async fn forget(&self, id: PlayerId) -> Result<()> {
        // In the order in which a game can move between them.
        for list in [PlayerList::All, PlayerList::Dropped] {
            self.change_games(id, list, |game| game.forget(id, now())).await?;
        }
        let done = Change::Remove { index: INDEX.into(), member: id.0.to_string() };
        Ok(self.commit([done].into()).await?)
    }

    async fn change_games(
        &self,
        id: PlayerId,
        list: PlayerList,
        change: impl Fn(&mut Game) + Sync,
    ) -> Result<()> {
        let change_one = async |stored| {
            let change = |game: &mut Game| {
                change(game);
                Ok(())
            };
            match self.update(stored, &Caller::SERVER, change).await {
                Ok(_) | Err(Error::NoSuchGame) => Ok(()),
                Err(error) => Err(error),
            }
        };
        let mut after = None;
        loop {
            let page = self.games_of(id, list, after, AT_ONCE).await?;
            try_join_all(page.games.into_iter().map(change_one)).await?;
            let Some(next) = page.next else { return Ok(()) };
            after = Some(next);
        }
    }
}
