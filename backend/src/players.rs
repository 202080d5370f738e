//! The identity of a request's sender: a player's id and role, and their browser.
//!
//! A *player* is a person: the server's owner or a guest. A browser is known by a random secret in a cookie,
//! and the hash of that secret is the browser's id as a guest. The owner has an id of their own, and may use
//! several browsers.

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

/// Names a player in everything that is stored for them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(String);

impl PlayerId {
    /// The id of the guest whose browser has this secret.
    pub fn of_secret(secret: &str) -> PlayerId {
        PlayerId(format!("{:x}", Sha256::digest(secret)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl ToSql for PlayerId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for PlayerId {
    fn column_result(value: ValueRef) -> FromSqlResult<PlayerId> {
        String::column_result(value).map(PlayerId)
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
    /// The browser's id as a guest. It differs from `player` in the owner's browsers.
    pub browser: PlayerId,
    /// Whether the role is only assumed. A private server takes every browser for the owner's, although a
    /// friend may be sitting at one.
    pub is_assumed: bool,
    pub client: Client,
}

impl Visitor {
    /// A guest's id comes from their browser's secret, so a visit that changes nothing stores nothing.
    pub fn guest(secret: &str, client: Client) -> Visitor {
        let browser = PlayerId::of_secret(secret);
        Visitor { player: browser.clone(), role: Role::Guest, browser, is_assumed: false, client }
    }

    /// The same browser, as the owner's.
    pub fn into_owner(self, owner: PlayerId, is_assumed: bool) -> Visitor {
        Visitor { player: owner, role: Role::Owner, is_assumed, ..self }
    }

    /// The owner, running a command on the data directory.
    pub fn at_the_console(owner: PlayerId) -> Visitor {
        Visitor::guest("", Client::LOCAL).into_owner(owner, true)
    }

    /// The ids under which the visitor may hold a seat: the player's, and the browser's if that differs.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &PlayerId> {
        [&self.player].into_iter().chain((self.browser != self.player).then_some(&self.browser))
    }

    pub fn is_owner(&self) -> bool {
        self.role == Role::Owner
    }
}
