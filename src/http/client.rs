//! Which client a request comes from.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, HeaderName};
use ipnet::IpNet;

use super::headers;
use crate::service::Client;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");

/// The nearest address that is not a trusted proxy. Anything to its left could be made up.
pub fn identify(peer: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpNet]) -> Client {
    let mut hops = headers::list(headers, FORWARDED_FOR).rev().map_while(hop);
    let mut address = peer;
    while trusted_proxies.iter().any(|network| network.contains(&address.to_canonical()))
        && let Some(earlier) = hops.next()
    {
        address = earlier;
    }
    Client::at(address)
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
        let proxies = ["192.0.2.0/24".parse().unwrap()];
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
            let found = identify(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found, Client::at(client.parse().unwrap()), "{forwarded}");
        }
    }
}
