//! How much of the server one client may take. `docs/reference/limits.md` lists these beside the fixed
//! limits.

mod concurrency;
mod rate;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZeroU32;

pub use concurrency::{ConcurrencyLimit, Slot};
use rate::Rate;

/// The most connections from all clients together. It leaves room for a few clients at their default limit.
const MAX_CONNECTIONS: usize = 4_000;

/// A client, known by its network address. Cookies would not do, since a client can drop them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    pub const LOCAL: Client = Client(IpAddr::V4(Ipv4Addr::LOCALHOST));

    /// One IPv6 device can use any address in its network, so the network counts as one client.
    pub fn at(address: IpAddr) -> Client {
        Client(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// How much one client address may use.
#[derive(Clone, Copy)]
pub struct ClientLimits {
    pub connections: usize,
    /// Searches that are running or waiting.
    pub searches: usize,
    pub new_games_a_minute: NonZeroU32,
}

pub struct Limits {
    pub connections: ConcurrencyLimit,
    pub searches: ConcurrencyLimit,
    pub new_games: Rate,
}

impl Limits {
    pub(crate) fn new(ClientLimits { connections, searches, new_games_a_minute }: ClientLimits) -> Limits {
        Limits {
            connections: ConcurrencyLimit::new(
                "connections",
                "--client-connections",
                connections,
                MAX_CONNECTIONS.max(connections),
            ),
            searches: ConcurrencyLimit::new("searches", "--client-searches", searches, usize::MAX),
            new_games: Rate::new("new games", "--client-games", new_games_a_minute),
        }
    }
}
