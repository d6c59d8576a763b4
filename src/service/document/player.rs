use std::collections::BTreeMap;

use bytes::Bytes;
use game::{Name, PlayerId, Timestamp, TokenHash};
use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;

use super::{Encoding, FORMAT};
use crate::service::{Error, Profile, Rating, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerDocument {
    format: u32,
    name: String,
    bot: bool,
    token_hash: [u8; 32],
    created_at_ms: u64,
    challenges_made: u64,
    ratings: BTreeMap<String, RatingDocument>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RatingDocument {
    rating: f64,
    deviation: f64,
    volatility: f64,
    games: u64,
}

impl PlayerDocument {
    pub fn write(profile: &Profile) -> Bytes {
        let rating = |(variant, &Rating { glicko, games }): (&String, &Rating)| {
            let Glicko2Rating { rating, deviation, volatility } = glicko;
            (variant.clone(), RatingDocument { rating, deviation, volatility, games })
        };
        Encoding::Json.encode(&Self {
            format: FORMAT,
            name: profile.name.as_str().into(),
            bot: profile.is_bot,
            token_hash: profile.token_hash.0,
            created_at_ms: profile.created_at.0,
            challenges_made: profile.challenges_made,
            ratings: profile.ratings.iter().map(rating).collect(),
        })
    }

    pub fn open(id: PlayerId, record: Bytes) -> Result<Profile> {
        let document: Self = Encoding::Json.decode(&record)?;
        let rating = |(variant, RatingDocument { rating, deviation, volatility, games })| {
            (variant, Rating { glicko: Glicko2Rating { rating, deviation, volatility }, games })
        };
        Ok(Profile {
            id,
            name: name(&document.name)?,
            is_bot: document.bot,
            created_at: Timestamp(document.created_at_ms),
            ratings: document.ratings.into_iter().map(rating).collect(),
            token_hash: TokenHash(document.token_hash),
            challenges_made: document.challenges_made,
            record: Some(record),
        })
    }
}

pub(super) fn name(text: &str) -> Result<Name> {
    Name::new(text).map_err(Error::unreadable)?.ok_or_else(|| Error::unreadable("a name is blank"))
}
