//! Registered players: a name and a token.

mod lists;
mod name;
mod presence;
mod profile;
mod ratings;
mod retirement;
mod watch;

use futures_util::future::try_join_all;
use game::{PlayerId, SeatToken, Timestamp, TokenHash, Unauthorized};
use uuid::Uuid;

use self::name::PlayerName;
pub(super) use self::presence::ConnectedBots;
pub use self::{
    lists::{Cursor, PlayerList},
    profile::{PlayerToken, Profile},
    ratings::Rating,
    watch::GameNews,
};
use super::{Client, Error, Result, Service, document::PlayerDocument, now};
use crate::store::{Batch, Change, Kind, Record, Share, StoreError};

impl Service {
    /// Repeating it with the same `secret` gives the same player and token.
    pub async fn register(
        &self,
        client: Client,
        name: PlayerName,
        is_bot: bool,
        secret: &SeatToken,
    ) -> Result<(Profile, PlayerToken)> {
        if name.is_reserved(&self.roster) {
            return Err(Error::NameTaken);
        }
        let token = PlayerToken::new(PlayerId(Uuid::new_v4()), secret);
        let profile = Profile::new(&token, name.clone().into(), is_bot, now());
        let owner = Record {
            value: profile.id.0.to_string().into(),
            expires_at: Timestamp::NEVER,
            is_active: false,
        };
        let claim = |key| Change::Write { key, expected: None, record: Some(owner.clone()) };
        let changes = name.keys().map(claim).chain([profile.writing()]).collect();
        let share = Some(Share::Kept(self.recent_games.reserve(client, now())));
        match self.commit(Batch { changes, share }).await {
            Err(StoreError::Conflict) => match self.player_named(profile.name.as_str()).await {
                Ok(holder) => self.with_secret(holder.id, secret).await?.ok_or(Error::NameTaken),
                Err(Error::NoSuchPlayer) => Err(Error::NameTaken),
                Err(error) => Err(error),
            },
            outcome => Ok(outcome.map(|()| (profile, token))?),
        }
    }

    /// In any letter case. A name that only looks like theirs does not find them.
    pub async fn player_named(&self, name: &str) -> Result<Profile> {
        let name: PlayerName = name.parse().map_err(|_| Error::NoSuchPlayer)?;
        let owner = self.store.get(name.key(), now()).await?.ok_or(Error::NoSuchPlayer)?;
        let id = Uuid::try_parse_ascii(&owner).map_err(Error::unreadable)?;
        let found = self.player(PlayerId(id)).await?;
        found.filter(|profile| name.spells(&profile.name)).ok_or(Error::NoSuchPlayer)
    }

    /// `None` unless `token` is a player's, and still works.
    pub async fn bearer_of(&self, token: &str) -> Result<Option<Profile>> {
        let Some(id) = PlayerToken::owner(token) else { return Ok(None) };
        Ok(self.player(id).await?.filter(|profile| profile.token_hash == TokenHash::of(token)))
    }

    /// The `old` one stops working and its streams end, but this may be repeated with the same `secret`.
    pub async fn renew_token(
        &self,
        old: &str,
        secret: &SeatToken,
    ) -> Result<(Profile, PlayerToken)> {
        let id = PlayerToken::owner(old).ok_or(Unauthorized::Guest)?;
        let Some(player) = self.bearer_of(old).await? else {
            return Ok(self.with_secret(id, secret).await?.ok_or(Unauthorized::Revoked)?);
        };
        let token = PlayerToken::new(id, secret);
        let token_hash = TokenHash::of(token.as_str());
        let renew =
            |present: Profile| vec![Profile { token_hash, ..present }.writing(), player.waking()];
        self.change_player(&player, renew).await.map(|()| (player, token))
    }

    /// The player and their token, if that is the one which `secret` makes.
    async fn with_secret(
        &self,
        id: PlayerId,
        secret: &SeatToken,
    ) -> Result<Option<(Profile, PlayerToken)>> {
        let token = PlayerToken::new(id, secret);
        Ok(self.bearer_of(token.as_str()).await?.map(|player| (player, token)))
    }

    async fn player(&self, id: PlayerId) -> Result<Option<Profile>> {
        let record = self.store.get(Kind::Player.key(id.0), now()).await?;
        record.map(|record| PlayerDocument::open(id, record)).transpose()
    }

    /// Those of them who are still there.
    async fn players(&self, ids: Vec<Uuid>) -> Result<Vec<Profile>> {
        let found = try_join_all(ids.into_iter().map(|id| self.player(PlayerId(id)))).await?;
        Ok(found.into_iter().flatten().collect())
    }

    /// Commits what `changes` makes of the player as they now are, unless their token has gone.
    async fn change_player(
        &self,
        player: &Profile,
        changes: impl Fn(Profile) -> Vec<Change>,
    ) -> Result<()> {
        loop {
            let changes = changes(self.reload(player).await?);
            match self.commit(Batch { changes, share: None }).await {
                Err(StoreError::Conflict) => {}
                outcome => return Ok(outcome?),
            }
        }
    }

    async fn reload(&self, player: &Profile) -> Result<Profile> {
        let present = self.player(player.id).await?;
        Ok(present.filter(|it| it.token_hash == player.token_hash).ok_or(Unauthorized::Revoked)?)
    }
}
