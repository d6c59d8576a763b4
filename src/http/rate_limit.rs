//! So many requests a second for each client, who may spend a second's worth at once.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZero,
    sync::Arc,
    time::Duration,
};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderName},
    middleware::Next,
    response::Response,
};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use tokio::time::sleep;

use super::{
    headers,
    problem::{Code, Problem},
};

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

pub struct RateLimit {
    per_second: NonZero<u32>,
    trusted_proxies: Vec<IpNet>,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
}

pub async fn check(
    State(limit): State<Arc<RateLimit>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let client = limit.client(peer.ip(), request.headers());
    if request.uri().path() != "/health" && limit.limiter.check_key(&client).is_err() {
        return Err(Code::RateLimited.because(format_args!(
            "The limit is {} requests a second. Wait, then try again.",
            limit.per_second
        )));
    }
    Ok(next.run(request).await)
}

impl RateLimit {
    /// Also starts forgetting idle clients, until the limit is dropped.
    pub fn start(per_second: NonZero<u32>, trusted_proxies: Vec<IpNet>) -> Arc<Self> {
        let limiter = RateLimiter::keyed(Quota::per_second(per_second));
        let limit = Arc::new(Self { per_second, trusted_proxies, limiter });
        let weak = Arc::downgrade(&limit);
        tokio::spawn(async move {
            while let Some(limit) = weak.upgrade() {
                limit.limiter.retain_recent();
                limit.limiter.shrink_to_fit();
                sleep(Duration::from_secs(10)).await;
            }
        });
        limit
    }

    /// The nearest address that is not a trusted proxy. Anything to its left could be made up.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let mut hops = headers::list(headers, FORWARDED_FOR).rev().map_while(hop);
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

    #[tokio::test]
    async fn only_trusted_proxies_are_believed() {
        let limit = RateLimit::start(NonZero::<u32>::MIN, vec!["192.0.2.0/24".parse().unwrap()]);
        for (peer, forwarded, client) in [
            ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
            ("192.0.2.1", "198.51.100.1", "198.51.100.1"),
            ("::ffff:192.0.2.1", "203.0.113.9, 198.51.100.1:4711, 192.0.2.2", "198.51.100.1"),
            ("192.0.2.1", "203.0.113.9, unknown", "192.0.2.1"),
            ("192.0.2.1", "é, 198.51.100.1", "198.51.100.1"),
            ("192.0.2.1", "2001:db8::1:2:3:4", "2001:db8::"),
        ] {
            let headers =
                HeaderMap::from_iter([(FORWARDED_FOR, forwarded.as_bytes().try_into().unwrap())]);
            assert_eq!(
                limit.client(peer.parse().unwrap(), &headers).to_string(),
                client,
                "{forwarded}"
            );
        }
    }
}
