//! Ports that stay free for a test, however late it listens and however often it restarts.

use std::{
    mem,
    net::{Ipv4Addr, TcpListener, UdpSocket},
    ops::Range,
};

/// Below those that a system hands to port 0 and to outgoing connections.
const UNASSIGNED: Range<u16> = 20_000..32_768;

/// A port that no other test is given, in any process, until this process ends.
pub fn reserved_port() -> u16 {
    let reserve = |&port: &u16| {
        // Holding the UDP port of the same number is the reservation.
        let address = (Ipv4Addr::LOCALHOST, port);
        UdpSocket::bind(address).map(mem::forget).and_then(|()| TcpListener::bind(address)).is_ok()
    };
    UNASSIGNED.into_iter().find(reserve).expect("a port is free")
}
