//! The way that packets travel.

use engine::{Error, Result, plugin::storage::Failures};
use std::{
    hash::Hash,
    io::ErrorKind,
    net::{SocketAddr, ToSocketAddrs, UdpSocket},
};

/// Sends and receives packets, as UDP does. Implement it to play through Steam, WebRTC or a relay.
///
/// Packets may be lost, doubled or out of order, but one that arrives must be whole. None is longer than
/// [`MAX_PACKET_BYTES`](super::MAX_PACKET_BYTES). Neither method may wait.
pub trait Transport: 'static {
    /// What tells one machine from another.
    type Address: Clone + Eq + Hash;

    /// Sends a packet, or drops it.
    fn send(&mut self, to: &Self::Address, packet: &[u8]);

    /// Copies a packet that has arrived into `buffer`, and gives its sender and its length. One that does not fit is cut short.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Self::Address, usize)>;
}

/// A network on which nobody ever answers.
pub(super) struct Unplugged;

impl Transport for Unplugged {
    type Address = ();

    fn send(&mut self, (): &(), _: &[u8]) {}

    fn receive(&mut self, _: &mut [u8]) -> Option<((), usize)> {
        None
    }
}

pub(super) struct Udp(UdpSocket);

impl Udp {
    /// Also gives the address that it got.
    pub fn bind(address: SocketAddr) -> Result<(Self, SocketAddr)> {
        let open = || {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            socket.local_addr().map(|own| (Self(socket), own))
        };
        open().map_err(|cause| {
            let advice = match cause.kind() {
                ErrorKind::AddrInUse => "end the other program that uses the port, or choose another",
                ErrorKind::Unsupported => "a browser has no UDP, so give the game a `Transport`",
                _ => "use an address of this machine and a port above 1023, as in 0.0.0.0:7777",
            };
            Error::new(engine::ErrorKind::Io, format!("cannot listen on {address}: {cause}; {advice}"))
        })
    }

    /// A name such as localhost has an address of each kind, and most hosts listen on IPv4.
    pub fn resolve(address: &str) -> Result<SocketAddr> {
        let wrong = |cause: &dyn std::fmt::Display| {
            Error::invalid(format!(
                "{address:?} is no address ({cause}); give a name or number and a port, as in 192.168.1.5:7777"
            ))
        };
        let found = address.trim().to_socket_addrs().map_err(|cause| wrong(&cause))?;
        found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| wrong(&"it names no machine"))
    }
}

impl Transport for Udp {
    type Address = SocketAddr;

    fn send(&mut self, to: &SocketAddr, packet: &[u8]) {
        let _ = self.0.send_to(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(SocketAddr, usize)> {
        // Windows gives an error here for a packet that was too long, and for one of ours that found nobody.
        const TRIES: usize = 16;
        let outcomes = std::iter::repeat_with(|| self.0.recv_from(buffer)).take(TRIES);
        let mut waiting =
            outcomes.take_while(|outcome| !matches!(outcome, Err(cause) if cause.kind() == ErrorKind::WouldBlock));
        waiting.find_map(Result::ok).map(|(length, from)| (from, length))
    }
}
