//! Each player's games. Which lists a game is in follows from the game, and is saved with it.

use std::collections::BTreeSet;

use board::Mark;
use futures_util::future::join_all;
use game::{Game, GameStatus, PlayerId, Timestamp};
use uuid::Uuid;

use super::Profile;
use crate::{
    service::{Error, Result, Service, StoredGame, now, time::unique_micros},
    store::{Change, Kind, Rank},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlayerList {
    /// With the challenges that wait for their answer.
    All,
    /// Those that others may see.
    Rated,
    /// Those that have not ended.
    Open,
    /// Their own that wait.
    Challenges,
    /// Those that they have deleted or declined, which still hold their name.
    Dropped,
}

/// Where a list goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor(pub u64);

pub struct Page {
    pub games: Vec<StoredGame>,
    pub next: Option<Cursor>,
}

impl Service {
    /// The most challenges that one player has out.
    pub const MAX_CHALLENGES: usize = 20;

    /// Newest first.
    pub async fn games_of(
        &self,
        player: PlayerId,
        list: PlayerList,
        after: Option<Cursor>,
        most: usize,
    ) -> Result<Page> {
        let (ids, next) = self.ids_in(player, list, after, most).await?;
        let found = join_all(ids.into_iter().map(|id| self.game(id))).await.into_iter();
        let games = found.filter(|game| !matches!(game, Err(Error::NoSuchGame)));
        Ok(Page { games: games.collect::<Result<_>>()?, next })
    }

    pub(super) async fn ids_in(
        &self,
        player: PlayerId,
        list: PlayerList,
        after: Option<Cursor>,
        most: usize,
    ) -> Result<(Vec<Uuid>, Option<Cursor>)> {
        let below = after.map_or(Rank::TOP, |Cursor(number)| Rank::permanent(number));
        let mut members = self.store.members(&list.index(player), below, most + 1, now()).await?;
        let has_more = members.len() > most;
        members.truncate(most);
        let next = members.last().filter(|_| has_more).map(|last| Cursor(last.rank.number()));
        Ok((members.iter().filter_map(|member| member.name.parse().ok()).collect(), next))
    }

    /// The change that counts one more challenge of theirs, if they may make one.
    pub(in crate::service) async fn challenging(&self, player: &Profile) -> Result<Change> {
        // In this order, so that a challenge that the list lacks makes the change a conflict.
        let present = self.reload(player).await?;
        let (out, _) =
            self.ids_in(player.id, PlayerList::Challenges, None, Self::MAX_CHALLENGES).await?;
        if out.len() == Self::MAX_CHALLENGES {
            return Err(Error::TooManyChallenges);
        }
        Ok(Profile { challenges_made: present.challenges_made + 1, ..present }.writing())
    }
}

impl PlayerList {
    /// The changes to every list as the game `id` goes from `before` to `after`, and word to its
    /// players' streams, which follow an open game by themselves.
    pub(in crate::service) fn changes(
        id: Uuid,
        before: Option<&Game>,
        after: &Game,
    ) -> Vec<Change> {
        let (old, new) = (before.map(Self::holding).unwrap_or_default(), Self::holding(after));
        let mut changes = Vec::new();
        for &(player, list) in old.difference(&new) {
            changes.push(Change::Remove { index: list.index(player), member: id.to_string() });
        }
        for &(player, list) in new.difference(&old) {
            let (index, rank) = (list.index(player), Rank::permanent(unique_micros()));
            changes.push(Change::Insert { index, member: id.to_string(), rank });
        }
        for &(player, _) in old.union(&new).filter(|(_, list)| *list == Self::All) {
            if !old.contains(&(player, Self::Open)) {
                changes.push(Change::Tell { watchers_of: player.0, about: id });
            }
            if !old.contains(&(player, Self::All)) {
                // Fails if they have just been deleted.
                changes.push(Change::Keep {
                    key: Kind::Player.key(player.0),
                    until: Timestamp::NEVER,
                });
            }
        }
        changes
    }

    /// Each list that has the game, and whose it is.
    pub(in crate::service) fn holding(game: &Game) -> BTreeSet<(PlayerId, Self)> {
        let (seats, status) = (game.seats(), game.status());
        let is_challenge = status == GameStatus::Waiting && seats.challenged.is_some();
        let seated = Mark::BOTH
            .into_iter()
            .filter_map(|mark| Some((seats.player(mark)?, seats.has_left(mark), true)));
        let challenged = seats.challenged.iter().map(|it| (it.player, status.is_over(), false));
        let lists = |(player, has_dropped, is_seated): (PlayerId, bool, bool)| {
            let lists = [
                (Self::All, !has_dropped),
                (Self::Rated, game.counts_for_rating()),
                (Self::Open, !has_dropped && !status.is_over()),
                (Self::Challenges, is_challenge && is_seated),
                (Self::Dropped, has_dropped),
            ];
            lists.into_iter().filter_map(move |(list, holds)| holds.then_some((player, list)))
        };
        seated.chain(challenged).filter(|_| !game.is_abandoned()).flat_map(lists).collect()
    }

    fn index(self, player: PlayerId) -> String {
        let list = match self {
            Self::All => "games",
            Self::Rated => "rated",
            Self::Open => "open",
            Self::Challenges => "challenges",
            Self::Dropped => "dropped",
        };
        format!("{list}:{}", player.0.simple())
    }
}
