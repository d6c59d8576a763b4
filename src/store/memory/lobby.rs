use std::collections::{BTreeMap, HashMap};

use board::Variant;
use game::Timestamp;
use uuid::Uuid;

use crate::store::{LOBBY_SIZE, Stored};

/// The listed games that wait, in the order of their listing.
#[derive(Default)]
pub struct Lobby {
    /// By variant, and all of them under `None`. Each game is there by its rank, with its expiry.
    lists: HashMap<Option<Variant>, BTreeMap<u64, (Uuid, Timestamp)>>,
    ranks: HashMap<Uuid, (Variant, u64)>,
    last_rank: u64,
}

impl Lobby {
    pub fn add(&mut self, Stored { id, game, expires_at, .. }: &Stored) {
        self.last_rank += 1;
        self.ranks.insert(*id, (game.variant(), self.last_rank));
        for list in [None, Some(game.variant())] {
            self.lists.entry(list).or_default().insert(self.last_rank, (*id, *expires_at));
        }
    }

    pub fn remove(&mut self, id: Uuid) {
        let Some((variant, rank)) = self.ranks.remove(&id) else { return };
        for list in [None, Some(variant)] {
            self.lists.entry(list).or_default().remove(&rank);
        }
    }

    pub fn newest(&self, variant: Option<Variant>, now: Timestamp) -> Vec<Uuid> {
        let listed = self.lists.get(&variant).into_iter().flat_map(|list| list.values().rev());
        let live = listed.filter_map(|&(id, expires_at)| (now < expires_at).then_some(id));
        live.take(LOBBY_SIZE).collect()
    }
}
