//! The identity of a request's sender: a player's id and role, and the key of their browser.
//!
//! A *player* is a person: the server's owner or a guest. A browser is known by a random secret in a cookie,
//! of which the store keeps only the hash. Each guest has one such secret. The owner may use several
//! browsers.

use rand::distr::{Alphanumeric, SampleString};
use rusqlite::ToSql;
use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use sha2::{Digest, Sha256};

use crate::limits::Client;

/// 62 to the power of 32 is about 190 bits.
const SECRET_LENGTH: usize = 32;
/// About 95 bits. An id is a secret too: whoever knows a game's id can watch that game.
pub(crate) const ID_LENGTH: usize = 16;

/// Letters and digits from a secure generator.
pub(crate) fn random_text(length: usize) -> String {
    Alphanumeric.sample_string(&mut rand::rng(), length)
}

/// A new id for a game or an import.
pub fn new_id<Id: From<String>>() -> Id {
    random_text(ID_LENGTH).into()
}

pub fn new_secret() -> String {
    random_text(SECRET_LENGTH)
}

/// Whether a text has the form of our secrets.
pub fn is_secret(text: &str) -> bool {
    text.len() >= SECRET_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Declares an id that is stored as text.
macro_rules! stored_id {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<$name> {
                String::column_result(value).map($name)
            }
        }
    };
}

stored_id! {
    /// Names a player in everything that is stored for them.
    PlayerId
}

stored_id! {
    /// The hash of a browser's secret. A seat in a game against a friend belongs to one of these.
    BrowserKey
}

impl BrowserKey {
    pub fn of(secret: &str) -> BrowserKey {
        BrowserKey(format!("{:x}", Sha256::digest(secret)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Runs the server. The owner sees every game, and has no quota.
    Owner,
    Guest,
}

/// A player, in one browser, at one network address.
#[derive(Clone, Debug)]
pub struct Visitor {
    pub player: PlayerId,
    pub role: Role,
    pub browser: BrowserKey,
    pub client: Client,
}

impl Visitor {
    /// A guest's id is their browser's key, so a visit that changes nothing stores nothing.
    pub fn guest(browser: BrowserKey, client: Client) -> Visitor {
        Visitor { player: PlayerId(browser.0.clone()), role: Role::Guest, browser, client }
    }

    pub fn owner(player: PlayerId, browser: BrowserKey, client: Client) -> Visitor {
        Visitor { player, role: Role::Owner, browser, client }
    }

    /// The owner, running a command on the data directory. A command has no browser, and so holds no seat.
    pub fn at_the_console(owner: PlayerId) -> Visitor {
        Visitor::owner(owner, BrowserKey(String::new()), Client::LOCAL)
    }

    pub fn is_owner(&self) -> bool {
        self.role == Role::Owner
    }
}
