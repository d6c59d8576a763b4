//! Where the server listens, for `serve`, `health` and `backup`.

use std::{
    env,
    net::{SocketAddr, ToSocketAddrs},
};

use clap::Args;
use text::excerpt;

#[derive(Args)]
pub struct Endpoint {
    /// The server's address; 0.0.0.0 is every interface
    #[arg(long, env = "TICTACTELL_HOST", default_value = "127.0.0.1")]
    host: String,
    #[command(flatten)]
    port: Port,
}

#[derive(Args)]
pub struct Port {
    /// The server's port; 0 picks a free one [env: TICTACTELL_PORT, then PORT] [default: 3000]
    #[arg(long)]
    port: Option<u16>,
}

impl Endpoint {
    pub fn address(&self) -> Result<SocketAddr, String> {
        let port = self.port.get()?;
        let found = (self.host.trim_matches(['[', ']']), port).to_socket_addrs().ok();
        // For a name such as localhost, IPv4 is what every client can reach.
        let address = found.and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
        address.ok_or_else(|| {
            format!(
                "\"{}\" is no address or known host; give --host 127.0.0.1 or 0.0.0.0",
                excerpt(&self.host)
            )
        })
    }
}

impl Port {
    pub fn get(&self) -> Result<u16, String> {
        self.port.map_or_else(port_from_environment, Ok)
    }
}

fn port_from_environment() -> Result<u16, String> {
    for name in ["TICTACTELL_PORT", "PORT"] {
        // Kubernetes sets TICTACTELL_PORT=tcp://… beside a Service of that name.
        if let Some(value) =
            env::var(name).ok().filter(|value| !value.is_empty() && !value.contains("://"))
        {
            return value.trim().parse().map_err(|_| {
                format!("{name} is \"{}\", but a port runs from 0 to 65535", excerpt(&value))
            });
        }
    }
    Ok(3000)
}
