//! Openings: their names, the explorer and the guide.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Evaluation, Move, Start, Summary};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub name: String,
    /// Its code in the Encyclopaedia of Chess Openings. Only standard chess has them.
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

/// An opening that the players are given, and the position that it leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    pub moves: String,
    /// The traditional name of its first moves.
    pub family: String,
    /// That of a game that begins with it.
    pub name: String,
    pub fen: String,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case", parse_err_ty = String, parse_err_fn = unknown_source)]
pub enum ExplorerSource {
    Theory,
    Library,
}

fn unknown_source(name: &str) -> String {
    format!("'{name:.24}' is not a source: use 'theory' or 'library'")
}

impl TryFrom<String> for ExplorerSource {
    type Error = String;

    fn try_from(name: String) -> Result<ExplorerSource, String> {
        name.parse()
    }
}

/// What one source knows of a position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    /// Of the last position on the way here that has one.
    pub name: Option<String>,
    pub eco: Option<String>,
    /// What that opening is about.
    pub plan: Option<String>,
    /// The best or the most played first.
    pub moves: Vec<ExploredMove>,
    /// How many of the library's games reached the position, and a page of them, the last stored first.
    pub total: usize,
    pub games: Vec<ExploredGame>,
}

impl Exploration {
    pub const PAGE: usize = 10;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExploredMove {
    pub code: String,
    pub notation: String,
    /// The opening that it enters, if that has a name of its own.
    pub name: Option<String>,

    /// From the theory: the score, the best play that follows, and whether it is a natural move that loses.
    pub evaluation: Option<Evaluation>,
    pub line: Vec<String>,
    pub is_trap: bool,

    /// From the library: the games in which it was played, and the results of those that have one.
    pub games: Option<usize>,
    pub results: Option<Results>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub white: usize,
    pub draws: usize,
    pub black: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExploredGame {
    pub game: Summary,
    /// After how many moves it first reached the position.
    pub ply: usize,
}

/// "How to play sacrifice chess well".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guide {
    pub introduction: String,
    pub start: Start,
    pub sections: Vec<GuideSection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuideSection {
    pub title: String,
    pub introduction: String,
    pub examples: Vec<Example>,
}

/// A line of the theory, and what it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub title: String,
    pub text: String,
    pub moves: Vec<Move>,
    /// The theory's score after each of them.
    pub evaluations: Vec<Evaluation>,
    /// The board opens after this many. The rest are the best play from there.
    pub ply: usize,
}
