//! Which bots have a stream open, at any replica.

use std::{collections::HashSet, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::sleep;
use uuid::Uuid;

use super::Profile;
use crate::{
    service::{Result, Service, now},
    store::{Batch, Change, Member, Rank},
};

const INDEX: &str = "bots";
const MOST_LISTED: usize = 1000;
/// How long a bot stays listed after its server dies.
const LEASE: Duration = Duration::from_secs(10);
const RENEWAL: Duration = Duration::from_secs(4);

/// This process's members of the index: a player's id, and a stream's.
#[derive(Default)]
pub struct ConnectedBots(Mutex<HashSet<String>>);

/// Lists a bot until it is dropped.
pub(super) struct Presence {
    service: Arc<Service>,
    member: String,
}

impl Service {
    /// The longest registered first.
    pub async fn connected_bots(&self) -> Result<Vec<Profile>> {
        let streams = self.store.members(INDEX, Rank::TOP, MOST_LISTED, now()).await?;
        let owner = |stream: &Member| stream.name.split(':').next()?.parse().ok();
        let ids: HashSet<Uuid> = streams.iter().filter_map(owner).collect();
        let mut bots = self.players(ids.into_iter().collect()).await?;
        bots.sort_by_key(|bot| (bot.created_at, bot.id));
        Ok(bots)
    }

    /// For ever, and with one commit for them all.
    pub(in crate::service) async fn keep_bots_listed(&self) {
        loop {
            sleep(RENEWAL).await;
            let changes: Vec<_> = self.bots.0.lock().iter().cloned().map(listing).collect();
            if !changes.is_empty() {
                self.commit(Batch { changes, share: None }).await.ok();
            }
        }
    }
}

impl Presence {
    /// If the store refuses it for now, a renewal will list the bot.
    pub async fn begin(service: &Arc<Service>, bot: &Profile) -> Self {
        let member = format!("{}:{}", bot.id.0, Uuid::new_v4());
        service.bots.0.lock().insert(member.clone());
        let presence = Self { service: Arc::clone(service), member };
        service.commit([listing(presence.member.clone())].into()).await.ok();
        presence
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let (service, member) = (Arc::clone(&self.service), std::mem::take(&mut self.member));
        service.bots.0.lock().remove(&member);
        let removal = [Change::Remove { index: INDEX.into(), member }];
        tokio::spawn(async move { service.commit(removal.into()).await });
    }
}

fn listing(member: String) -> Change {
    Change::Insert { index: INDEX.into(), member, rank: Rank::until(now().plus(LEASE)) }
}
