//! Who is asking, and how other devices reach the server.
//!
//! A browser is known by a random secret in a cookie; the store keeps only its hash. On a private
//! server every caller is the owner. On a shared one, the owner is whoever holds the owner's secret.

mod qr;
mod sharing;

use rand::distr::{Alphanumeric, SampleString};
use sha2::{Digest, Sha256};

pub use qr::qr_code;
pub use sharing::{PublicUrl, Sharing, SharingOptions};

use crate::limits::Client;

/// 62 to the power of 32 is about 190 bits.
pub const SECRET_LENGTH: usize = 32;
/// About 95 bits. An id is a secret too: whoever knows it can watch.
pub const ID_LENGTH: usize = 16;

/// Letters and digits from a secure generator.
pub fn random_text(length: usize) -> String {
    Alphanumeric.sample_string(&mut rand::rng(), length)
}

/// Whether a text has the form of our secrets.
pub fn is_secret(text: &str) -> bool {
    text.len() >= SECRET_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The hash of a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(pub String);

impl Key {
    pub fn of(secret: &str) -> Key {
        Key(format!("{:x}", Sha256::digest(secret)))
    }
}

#[derive(Clone, Debug)]
pub struct Visitor {
    pub key: Key,
    pub is_owner: bool,
    pub client: Client,
}

impl Visitor {
    /// Whoever runs a command on the data directory.
    pub fn at_the_console() -> Visitor {
        Visitor { key: Key(String::new()), is_owner: true, client: Client::LOCAL }
    }

    /// What a game records of its creator: a guest's key, and nothing for the owner, whose games
    /// follow the secret from one browser to another.
    pub fn as_creator(&self) -> Option<Key> {
        (!self.is_owner).then(|| self.key.clone())
    }

    /// The name under which their notes and progress are stored.
    pub fn profile(&self) -> String {
        self.as_creator().map(|key| key.0).unwrap_or_default()
    }

    pub fn is_creator(&self, creator: Option<&Key>) -> bool {
        creator.map_or(self.is_owner, |key| *key == self.key)
    }
}
