//! The messages of the WebSocket on which the server pushes games and analysis.

use serde::{Deserialize, Serialize};

use crate::{
    Analysis, ApiError, Club, ClubNews, GameId, Line, News, Presentation, Snapshot, Study, Tournament,
    WallBoard,
};

/// The message in which a page asks for updates. Each subscription replaces the previous one, so a page that
/// has lost its connection only has to send it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subscription {
    /// The id of a game to follow.
    pub game: Option<GameId>,
    /// A position to evaluate.
    pub analyse: Option<Line>,
    /// How many best lines to give for `analyse`. Giving a number also makes the search run longer.
    pub lines: Option<usize>,
    /// The game that `analyse` is about, if it is not `game`. Analysing a rated game makes it unrated.
    pub about: Option<GameId>,
    /// Whether to send the caller's [`News`] and, once they are a member, their [`ClubNews`].
    #[serde(default)]
    pub news: bool,
    /// Whether to follow the club.
    #[serde(default)]
    pub club: bool,
    /// The id of a tournament to follow.
    pub tournament: Option<String>,
    /// Whether to send the boards of that tournament's current round, or with no tournament the club's.
    #[serde(default)]
    pub boards: bool,
    /// The id of a study to follow.
    pub study: Option<String>,
    /// What the author of that study shows to everyone who follows it.
    pub present: Option<Presentation>,
    /// Whether the page promises to resend its subscription after each heartbeat. The server can then tell a
    /// lost connection from a player who is thinking.
    #[serde(default)]
    pub echoes: bool,
}

/// A message from the server to a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Update {
    /// Sent on connecting and then every [`Update::HEARTBEAT_SECONDS`], so that a page can detect a lost
    /// connection.
    Heartbeat,
    Snapshot(Box<Snapshot>),
    Analysis(Analysis),
    /// All of the caller's news, in place of any that was sent before.
    News(Vec<News>),
    ClubNews(ClubNews),
    Club(Box<Club>),
    Tournament(Box<Tournament>),
    /// The boards that are new or have changed.
    Boards(Vec<WallBoard>),
    Study(Box<Study>),
    Error(ApiError),
}

impl Update {
    pub const PATH: &str = "/api/live";
    pub const HEARTBEAT_SECONDS: u32 = 4;
}
