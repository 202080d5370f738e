//! The odds that the engine can give a person.

use serde::{Deserialize, Serialize};

/// The piece that the engine starts without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Odds {
    Knight,
    Rook,
    Queen,
}

impl Odds {
    pub const ALL: [Odds; 3] = [Odds::Knight, Odds::Rook, Odds::Queen];
}
