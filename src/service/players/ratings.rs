//! Glicko-2, with each game a rating period of its own.

use board::{Mark, Variant};
use futures_util::future::{OptionFuture, try_join};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::Profile;
use crate::{
    service::{Result, Service, StoredGame, now},
    store::{Change, Rank},
};

const LEADERS: usize = 100;
/// How sure a level's fixed rating is taken to be.
const LEVEL_DEVIATION: f64 = 50.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pub glicko: Glicko2Rating,
    pub games: u64,
}

impl Service {
    /// Best first.
    pub async fn leaders(&self, variant: Variant) -> Result<Vec<Profile>> {
        let Some(variant) = variant.name() else { return Ok(Vec::new()) };
        let members = self.store.members(&index(variant), Rank::TOP, LEADERS, now()).await?;
        self.players(members.iter().filter_map(|member| member.name.parse().ok()).collect()).await
    }

    /// Gives a rated game that has just ended its `rating_change`. The players' changes go in one
    /// batch with the game's, so it counts exactly once.
    pub(in crate::service) async fn rating(&self, ended: &mut StoredGame) -> Result<Vec<Change>> {
        let (game, level) = (&ended.game, ended.settings.level);
        let Some(variant) = game.variant().name() else { return Ok(Vec::new()) };
        let load = async |mark| {
            let found = OptionFuture::from(game.seats().player(mark).map(|id| self.player(id)));
            found.await.transpose().map(Option::flatten)
        };
        let players = <[_; 2]>::from(try_join(load(Mark::X), load(Mark::O)).await?);
        let rating = |mark: Mark| match &players[mark as usize] {
            Some(player) => Some(player.ratings.get(variant).copied().unwrap_or_default()),
            None if game.seats().lone_human() == Some(mark.other()) => {
                level.map(|level| Rating::fixed(level.rating()))
            }
            // They were deleted just as the game began.
            None => None,
        };
        let (Some(x), Some(o)) = (rating(Mark::X), rating(Mark::O)) else { return Ok(Vec::new()) };

        let (mut changes, mut gains) = (Vec::new(), [0; 2]);
        let after = Rating::after_game([x, o], game.status().winner());
        for (side, player) in players.into_iter().enumerate() {
            let Some(mut player) = player else { continue };
            gains[side] = after[side].points() - [x, o][side].points();
            player.ratings.insert(variant.into(), after[side]);
            let rank = Rank::permanent((1000.0 * after[side].glicko.rating) as u64);
            let member = player.id.0.to_string();
            changes
                .extend([player.writing(), Change::Insert { index: index(variant), member, rank }]);
        }
        ended.rating_change = Some(gains);
        Ok(changes)
    }
}

impl Profile {
    pub(super) fn leaving_leaderboards(&self) -> impl Iterator<Item = Change> {
        let leave = |variant: &String| Change::Remove {
            index: index(variant),
            member: self.id.0.to_string(),
        };
        self.ratings.keys().map(leave)
    }
}

impl Rating {
    /// As it is shown.
    pub const fn points(&self) -> i32 {
        self.glicko.rating.round() as i32
    }

    fn fixed(points: u16) -> Self {
        let glicko = Glicko2Rating {
            rating: points.into(),
            deviation: LEVEL_DEVIATION,
            ..Default::default()
        };
        Self { glicko, games: 0 }
    }

    /// X's and O's.
    fn after_game([x, o]: [Self; 2], winner: Option<Mark>) -> [Self; 2] {
        let outcome = match winner {
            Some(Mark::X) => Outcomes::WIN,
            Some(Mark::O) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let after = glicko2(&x.glicko, &o.glicko, &outcome, &Glicko2Config::new());
        [Self { glicko: after.0, games: x.games + 1 }, Self { glicko: after.1, games: o.games + 1 }]
    }
}

fn index(variant: &str) -> String {
    format!("ratings:{variant}")
}
