//! The id of a stored game.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Names a stored game in a request or an address. It may come from outside, so no such game need exist.
/// The default is the empty id, which names no game.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(String);

impl GameId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for GameId {
    fn from(text: String) -> GameId {
        GameId(text)
    }
}

impl From<&str> for GameId {
    fn from(text: &str) -> GameId {
        GameId(text.into())
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
