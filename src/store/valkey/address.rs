use std::{fmt, str::FromStr};

use redis::Client;

/// Where Valkey is. It may hold a password, so it shows only its host and port.
#[derive(Clone)]
pub struct Address(pub(super) Client);

/// Does not repeat the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[error(
    "the store must be `memory` or a URL such as redis://user:password@host:6379/0 (rediss:// for TLS), \
     with any special characters in the password percent-encoded"
)]
pub struct InvalidAddress;

impl FromStr for Address {
    type Err = InvalidAddress;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        // A raw `/`, `?` or `#` in the password would make its start pass for the host.
        let (credentials, _) =
            url.split_once("://").and_then(|(_, rest)| rest.rsplit_once('@')).unwrap_or_default();
        if credentials.contains(['/', '?', '#']) {
            return Err(InvalidAddress);
        }
        Client::open(url).map(Self).map_err(|_| InvalidAddress)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.get_connection_info().addr().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_never_shown() {
        let address: Address = "rediss://ada:s3cret@localhost:6380/2".parse().unwrap();
        assert_eq!(address.to_string(), "localhost:6380");
        assert!("redis://ada:1234#s3cret@localhost".parse::<Address>().is_err());
    }
}
