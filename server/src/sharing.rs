//! Whether the server is shared, the owner's secret, and the address that other devices use.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::str::FromStr;

use axum::http::Uri;
use axum::http::uri::Authority;

use backend::Origin;
use backend::players::{PlayerId, is_secret, new_secret};
use model::Profile;

/// The origin at which a proxy serves Hoplite, such as `https://chess.example.org`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    origin: String,
    host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, &'static str> {
        const EXPECTED: &str = "expected a scheme and a host with no path, such as https://chess.example.org";
        let uri: Uri = text.to_lowercase().parse().map_err(|_| EXPECTED)?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/", None) =
            (uri.scheme_str(), uri.host(), uri.path(), uri.query())
        else {
            return Err(EXPECTED);
        };
        // Browsers leave the usual port out of an origin.
        let usual_port = if scheme == "http" { 80 } else { 443 };
        let port = uri.port_u16().filter(|&port| port != usual_port);
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(PublicUrl { origin: format!("{scheme}://{host}{port}"), host: host.into() })
    }
}

/// What the command line says about sharing.
pub struct SharingOptions<'a> {
    /// The address to listen on, as it was given.
    pub addr: &'a str,
    pub share: bool,
    pub public_url: Option<PublicUrl>,
}

/// Who may reach the server, and at which addresses.
pub struct Sharing {
    address: SocketAddr,
    /// The host in `--addr`, which may be a name.
    own_name: Option<String>,
    public_url: Option<PublicUrl>,
    is_shared: bool,
    /// The secret in the owner's link. A private server gives it to every browser, so that those are still
    /// the owner's once the server is shared.
    owner_secret: String,
}

impl Sharing {
    pub const SECRET_FILE: &str = "owner-secret";

    /// The server is shared if anything but this computer can reach it, or if the user says so.
    pub fn new(address: SocketAddr, options: SharingOptions, data_dir: &Path) -> io::Result<Sharing> {
        let SharingOptions { addr, share, public_url } = options;
        let is_shared = share || public_url.is_some() || !address.ip().to_canonical().is_loopback();
        let owner_secret = load_owner_secret(data_dir)?;
        let own_name = addr.rsplit_once(':').map(|(host, _)| host.to_lowercase());
        Ok(Sharing { address, own_name, public_url, is_shared, owner_secret })
    }

    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub fn owner_secret(&self) -> &str {
        &self.owner_secret
    }

    /// Hashes are compared, so the time taken says nothing about the secret.
    pub fn is_owner_secret(&self, secret: &str) -> bool {
        PlayerId::of_secret(secret) == PlayerId::of_secret(&self.owner_secret)
    }

    /// Returns the path of the link that makes a browser the owner's, if the server is shared. A cookie belongs
    /// to one host, so the link must be opened once for each of the server's addresses.
    pub fn owner_path(&self) -> Option<String> {
        self.is_shared.then(|| format!("{}/{}", Profile::OWNER_LINK_PATH, self.owner_secret))
    }

    pub fn is_public_origin(&self, origin: &str) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.origin == origin)
    }

    /// Whether a request for this host came through a proxy that speaks TLS.
    pub fn is_encrypted(&self, host: Option<&Authority>) -> bool {
        let is_named = |url: &PublicUrl| host.is_some_and(|host| host.host().eq_ignore_ascii_case(&url.host));
        self.public_url.as_ref().is_some_and(|url| url.origin.starts_with("https") && is_named(url))
    }

    /// Whether the server accepts requests for this host. The check stops DNS rebinding, in which another
    /// website points a name of its own at this server. A website cannot do that with an IP address, or with
    /// a name that only the local network can give out.
    pub fn answers_to(&self, host: &Authority) -> bool {
        const LOCAL_DOMAINS: [&str; 5] = [".localhost", ".local", ".lan", ".home.arpa", ".internal"];
        let name = host.host().trim_end_matches('.').to_lowercase();
        address_of(host).is_some()
            || !name.contains('.')
            || self.own_name.as_ref() == Some(&name)
            || LOCAL_DOMAINS.iter().any(|domain| name.ends_with(domain))
            || self.public_url.as_ref().is_some_and(|url| url.host == name)
    }

    /// Returns the origin to put in links. `asked` is the host that the request named.
    pub fn origin(&self, asked: Option<&Authority>) -> Origin {
        match (self.outside_origin(asked), asked) {
            (Some(url), _) => Origin { url, is_reachable: true },
            (None, Some(host)) => Origin { url: format!("http://{host}"), is_reachable: false },
            (None, None) => Origin { url: self.own_origin(), is_reachable: false },
        }
    }

    /// The origin for a browser on this computer.
    pub fn own_origin(&self) -> String {
        if self.address.ip().is_unspecified() {
            format!("http://127.0.0.1:{}", self.address.port())
        } else {
            format!("http://{}", self.address)
        }
    }

    /// The origin that works from another device, if any does.
    pub fn outside_origin(&self, asked: Option<&Authority>) -> Option<String> {
        let own = self.address.ip().to_canonical();
        if let Some(url) = &self.public_url {
            return Some(url.origin.clone());
        } else if own.is_loopback() {
            return None;
        }
        // An address that has just worked from elsewhere is better than any guess.
        let has_worked_from_outside =
            |host: &&Authority| address_of(host).is_some_and(|ip| !ip.is_loopback() && !ip.is_unspecified());
        match asked.filter(has_worked_from_outside) {
            Some(host) => Some(format!("http://{host}")),
            None => {
                let ip = if own.is_unspecified() { network_address()? } else { own };
                Some(format!("http://{}", SocketAddr::new(ip, self.address.port())))
            }
        }
    }
}

fn address_of(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

/// This computer's address on the home network. It is looked up each time, since laptops move.
fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs()
        .ok()?
        .into_iter()
        .filter(|interface| interface.oper_status != if_addrs::IfOperStatus::Down);
    likeliest_home_address(interfaces.map(|interface| (interface.ip(), interface.name)))
}

/// Picks the IPv4 address that other devices at home can most likely reach. A real interface beats a virtual
/// one, then a private address beats a public one, and then 192.x.x.x beats the rest.
fn likeliest_home_address(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Option<IpAddr> {
    const VIRTUAL: [&str; 12] = [
        "docker",
        "br-",
        "veth",
        "virbr",
        "vmnet",
        "vboxnet",
        "bridge",
        "podman",
        "tun",
        "utun",
        "wg",
        "tailscale",
    ];
    let ranked = interfaces.filter_map(|(ip, name)| {
        let IpAddr::V4(v4) = ip else { return None };
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        if v4.is_loopback() || v4.is_link_local() {
            return None;
        }
        let rank = (is_virtual, !v4.is_private(), v4.octets()[0] != 192);
        Some((rank, ip))
    });
    ranked.min().map(|(_, ip)| ip)
}

/// Reads the owner's secret. If there is none, makes one in a file that only this user can read.
fn load_owner_secret(data_dir: &Path) -> io::Result<String> {
    let path = data_dir.join(Sharing::SECRET_FILE);
    match std::fs::read_to_string(&path).map(|text| text.trim().to_owned()) {
        Ok(secret) if is_secret(&secret) => Ok(secret),
        Ok(_) => Err(io::Error::other("the file is damaged; delete it, and a new one will be made")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let secret = new_secret();
            let mut file = tempfile::NamedTempFile::new_in(data_dir)?;
            writeln!(file, "{secret}")?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(secret)
        }
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_is_preferred_to_containers_and_tunnels() {
        let pick = |list: &[(&str, &str)]| {
            likeliest_home_address(list.iter().map(|(ip, name)| (ip.parse().unwrap(), name.to_string())))
        };
        let laptop = [
            ("127.0.0.1", "lo"),
            ("172.17.0.1", "docker0"),
            ("192.168.122.1", "virbr0"),
            ("10.0.0.7", "wlan0"),
        ];
        assert_eq!(pick(&laptop), "10.0.0.7".parse().ok());
        assert_eq!(pick(&laptop[..1]), None);
    }

    #[test]
    fn a_public_url_is_an_origin() {
        let origin = |text: &str| text.parse::<PublicUrl>().map(|url| url.origin).ok();
        assert_eq!(origin("HTTPS://Chess.example.org:443/").as_deref(), Some("https://chess.example.org"));
        assert_eq!(origin("http://box:8080").as_deref(), Some("http://box:8080"));
        assert_eq!(
            [origin("chess.example.org"), origin("https://example.org/chess"), origin("ftp://a")],
            [None, None, None]
        );
    }
}
