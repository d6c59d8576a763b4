use std::{fmt, str::FromStr};

use redis::{Client, ConnectionAddr, IntoConnectionInfo};

/// Where Valkey is. It may hold a password, so it shows only its host and port.
#[derive(Clone)]
pub struct Address(pub(super) Client);

/// Does not repeat the URL, which may hold a password.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidAddress {
    #[error(
        "the store must be `memory`, the path of a file, or a URL such as redis://user:password@host:6379/0 (rediss:// for TLS), \
         with any special characters in the password percent-encoded"
    )]
    Malformed,
    #[error(
        "the store's certificate is always checked, so leave out `#insecure`; \
         to trust a private authority, name its certificate in SSL_CERT_FILE"
    )]
    Insecure,
}

impl FromStr for Address {
    type Err = InvalidAddress;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        // A raw `/`, `?` or `#` in the password would make its start pass for the host.
        let (credentials, _) =
            url.split_once("://").and_then(|(_, rest)| rest.rsplit_once('@')).unwrap_or_default();
        if credentials.contains(['/', '?', '#']) {
            return Err(InvalidAddress::Malformed);
        }
        let info = url.into_connection_info().map_err(|_| InvalidAddress::Malformed)?;
        if let ConnectionAddr::TcpTls { insecure: true, .. } = info.addr() {
            return Err(InvalidAddress::Insecure);
        }
        // Naming the library would take one more command, which an ACL would have to allow.
        let settings = info.redis_settings().clone().set_skip_set_lib_name();
        let client = Client::open(info.set_redis_settings(settings));
        client.map(Self).map_err(|_| InvalidAddress::Malformed)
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

    fn shown(url: &str) -> Result<String, InvalidAddress> {
        url.parse::<Address>().map(|address| address.to_string())
    }

    #[test]
    fn credentials_are_never_shown() {
        assert_eq!(shown("rediss://ada:s3cret@localhost:6380/2"), Ok("localhost:6380".into()));
        assert_eq!(shown("redis://ada:1234#s3cret@localhost"), Err(InvalidAddress::Malformed));
    }

    #[test]
    fn an_address_that_could_never_connect_is_refused() {
        assert_eq!(shown("rediss://localhost/#insecure"), Err(InvalidAddress::Insecure));
        assert_eq!(shown("valkeys://localhost#insecure"), Err(InvalidAddress::Insecure));
    }
}
