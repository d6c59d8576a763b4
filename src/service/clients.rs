//! Who asks, and how much of the store they may have.

use std::{
    collections::{HashMap, VecDeque},
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    time::Duration,
};

use game::{Identity, Timestamp};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::store::Reserve;

/// A client that has made so many games within `DAY` keeps out of the last tenth of the store.
pub(super) const MANY_GAMES: usize = 1000;
const DAY: Duration = Duration::from_hours(24);

/// An address, behind which there may be a whole classroom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

/// Whoever asks for a change to a game.
#[derive(Clone, Debug)]
pub struct Caller<'a> {
    pub client: Client,
    pub identity: Identity,
    /// The fingerprints of which the game must have one, if the caller sets that condition.
    pub expects: Option<Vec<&'a str>>,
}

/// When each client made its latest games, as far as this process knows.
#[derive(Default)]
pub(super) struct RecentGames(Mutex<HashMap<Client, VecDeque<Timestamp>>>);

impl Caller<'_> {
    pub(super) const SERVER: Self = Self {
        client: Client::SERVER,
        identity: Identity { token: None, player: None },
        expects: None,
    };
}

impl Client {
    /// For work that is done on behalf of many.
    pub(super) const SERVER: Self = Self(IpAddr::V4(Ipv4Addr::UNSPECIFIED));

    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            // One subscriber has a whole /64 to choose from.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address @ IpAddr::V4(_) => address,
        })
    }

    /// Enough to tell clients apart in the store, and too little to give an address away.
    pub(super) fn tag(self) -> u32 {
        let digest = Sha256::digest(self.0.to_string());
        u32::from_be_bytes([0, digest[0], digest[1], digest[2]])
    }
}

impl RecentGames {
    /// Whether the client may use the last tenth of the store.
    pub fn reserve(&self, client: Client, now: Timestamp) -> Reserve {
        match self.0.lock().get(&client) {
            Some(made) if made.len() == MANY_GAMES && now.since(made[0]) < DAY => Reserve::Closed,
            _ => Reserve::Open,
        }
    }

    pub fn record(&self, client: Client, now: Timestamp) {
        let mut clients = self.0.lock();
        let made = clients.entry(client).or_default();
        if made.len() == MANY_GAMES {
            made.pop_front();
        }
        made.push_back(now);
    }

    pub fn sweep(&self, now: Timestamp) {
        self.0.lock().retain(|_, made| made.back().is_some_and(|&last| now.since(last) < DAY));
    }
}
