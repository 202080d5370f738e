//! The opening explorer and the strategy guide.

use serde::{Deserialize, Serialize};

use crate::{Evaluation, Move, Start, Summary};

/// Where the opening explorer finds its moves.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case", try_from = "String")]
#[strum(serialize_all = "kebab-case", parse_err_ty = String, parse_err_fn = unknown_source)]
pub enum ExplorerSource {
    /// The engine's opening tree.
    Theory,
    /// The stored games that the caller may see.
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

/// What the opening explorer found for a position, in one source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    /// The opening's name, taken from the last named position on the way to this one.
    pub name: Option<String>,
    /// The opening's code in the Encyclopaedia of Chess Openings.
    pub eco: Option<String>,
    /// A description of the opening's ideas.
    pub plan: Option<String>,
    /// The moves from this position, with the best or the most played first.
    pub moves: Vec<ExploredMove>,
    /// The number of library games that reached the position.
    pub total: usize,
    /// One page of the games that reached the position, the last stored first.
    pub games: Vec<ExploredGame>,
}

impl Exploration {
    /// The number of games on a page.
    pub const PAGE: usize = 10;
}

/// One move in the opening explorer. The source decides which fields are filled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExploredMove {
    pub code: String,
    pub notation: String,
    /// The name of the opening that the move enters, if it enters a new one.
    pub name: Option<String>,

    /// The theory's score for the move.
    pub evaluation: Option<Evaluation>,
    /// The best play after the move, according to the theory.
    pub line: Vec<String>,
    /// Whether the theory marks the move as one that looks natural but loses.
    pub is_trap: bool,

    /// The number of library games in which the move was played.
    pub games: Option<usize>,
    /// The results of the library games in which the move was played.
    pub results: Option<Results>,
}

/// The numbers of games that White won, that were drawn, and that Black won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub white: usize,
    pub draws: usize,
    pub black: usize,
}

/// A library game that reached the explored position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExploredGame {
    pub game: Summary,
    /// The ply at which the game first reached the position.
    pub ply: usize,
}

/// The strategy guide, "How to play sacrifice chess well".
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

/// A line from the theory that illustrates a point in the guide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub title: String,
    pub text: String,
    pub moves: Vec<Move>,
    /// The theory's score after each move.
    pub evaluations: Vec<Evaluation>,
    /// The ply at which the board opens. The later moves are the best play from there.
    pub ply: usize,
}
