//! How much of the server one client may take. `docs/limits.md` lists these beside the fixed limits.

mod quota;
mod rate;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::{NonZeroU32, NonZeroUsize};

pub use quota::{Quota, Slot};
use rate::Rate;

/// From all clients together. It leaves room for a few at their default limit.
const MAX_CONNECTIONS: usize = 4_000;

/// A network address. Cookies would not do, since a client can drop them.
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

#[derive(clap::Args)]
#[command(next_help_heading = "Limits for each client address (a proxy is one client)")]
pub struct Options {
    /// Open connections
    #[arg(long, value_name = "COUNT", default_value = "1000")]
    client_connections: NonZeroUsize,
    /// Searches that are running or waiting: the engine's moves, hints and analysis
    #[arg(long, value_name = "COUNT", default_value = "256")]
    client_searches: NonZeroUsize,
    /// New games, saved analyses and imports in a minute
    #[arg(long, value_name = "COUNT", default_value = "1000")]
    client_games: NonZeroUsize,
}

pub struct Limits {
    pub connections: Quota,
    pub searches: Quota,
    pub new_games: Rate,
}

impl Limits {
    pub fn new(options: &Options) -> Limits {
        let connections = options.client_connections.get();
        let searches = options.client_searches.get();
        Limits {
            connections: Quota::new(
                "connections",
                "--client-connections",
                connections,
                MAX_CONNECTIONS.max(connections),
            ),
            searches: Quota::new("searches", "--client-searches", searches, usize::MAX),
            new_games: Rate::new(
                "new games",
                "--client-games",
                options.client_games.try_into().unwrap_or(NonZeroU32::MAX),
            ),
        }
    }
}

/// Many systems start a process with room for only 1,024 files, or 256, and each connection takes one.
pub fn make_room_for_connections() {
    const WANTED_FILES: u64 = 10_240;
    // With fewer, connections past them wait to be accepted.
    _ = rlimit::increase_nofile_limit(WANTED_FILES);
}
