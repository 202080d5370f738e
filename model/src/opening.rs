//! Named openings.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The name of an opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub name: String,
    /// The opening's code in the Encyclopaedia of Chess Openings. Only standard chess has these codes.
    pub eco: Option<String>,
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.eco {
            Some(eco) => write!(f, "{eco} {}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// An opening that is drawn by lot for the players to start from: a ballot of tournament checkers, or a level start of
/// sacrifice chess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    pub moves: String,
    /// The traditional name of the ballot's first moves.
    pub family: String,
    /// The opening name of a game that begins with this ballot.
    pub name: String,
    /// The position after the ballot's moves.
    pub fen: String,
}
