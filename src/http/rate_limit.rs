use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZero,
};

use axum::http::{HeaderMap, HeaderName};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use super::{
    problem::{Code, Problem},
    view,
};

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

/// So many requests a second for each client, who may spend a second's worth at once.
pub struct RateLimit {
    per_second: NonZero<u32>,
    trusted_proxies: Vec<IpNet>,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
}

impl RateLimit {
    pub fn new(per_second: NonZero<u32>, trusted_proxies: Vec<IpNet>) -> Self {
        Self {
            per_second,
            trusted_proxies,
            limiter: RateLimiter::keyed(Quota::per_second(per_second)),
        }
    }

    pub fn check(&self, peer: IpAddr, headers: &HeaderMap) -> Result<(), Problem> {
        self.limiter.check_key(&self.client(peer, headers)).map_err(|_| {
            Code::RateLimited.because(format_args!(
                "The limit is {} requests a second. Wait, then try again.",
                self.per_second
            ))
        })
    }

    pub fn forget_idle_clients(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }

    /// The nearest address that is not a trusted proxy. Anything to its left could be made up.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = view::list(headers, FORWARDED_FOR).rev().map_while(hop);
        let mut client = peer.to_canonical();
        while self.trusted_proxies.iter().any(|network| network.contains(&client))
            && let Some(earlier) = hops.next()
        {
            client = earlier.to_canonical();
        }
        match client {
            // One subscriber has a whole /64 to choose from.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => client,
        }
    }
}

/// Some proxies add the port.
fn hop(text: &str) -> Option<IpAddr> {
    text.parse().or_else(|_| text.parse().map(|address: SocketAddr| address.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_are_believed() {
        let limit = RateLimit::new(NonZero::<u32>::MIN, vec!["192.0.2.0/24".parse().unwrap()]);
        for (peer, forwarded, client) in [
            ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
            ("192.0.2.1", "198.51.100.1", "198.51.100.1"),
            ("::ffff:192.0.2.1", "203.0.113.9, 198.51.100.1:4711, 192.0.2.2", "198.51.100.1"),
            ("192.0.2.1", "203.0.113.9, unknown", "192.0.2.1"),
            ("192.0.2.1", "2001:db8::1:2:3:4", "2001:db8::"),
        ] {
            let headers = HeaderMap::from_iter([(FORWARDED_FOR, forwarded.parse().unwrap())]);
            assert_eq!(
                limit.client(peer.parse().unwrap(), &headers).to_string(),
                client,
                "{forwarded}"
            );
        }
    }
}
