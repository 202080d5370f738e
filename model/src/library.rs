//! The list of stored games, and importing into it.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{ApiError, ErrorKind, GameId, Opening, Outcome, Placement, Sides, TimeControl, Variant, counted};

/// Which games to list. A game must match every field that is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Words that must each begin a word of a player's name, the event or the opening, or be the game's date.
    pub text: String,
    pub variant: Option<Variant>,
    pub kind: Option<GameKind>,
    pub standing: Option<Standing>,
    /// The id of the import that stored the games.
    pub import: Option<String>,
    /// Game ids, separated by commas. There may be at most [`Filter::MAX_IDS`].
    pub ids: Option<String>,
    /// Games to leave out, written like `ids`.
    pub except: Option<String>,
    pub holder: Option<Holder>,
    /// The order of a list. A download ignores it, and gives the games in the order in which they were
    /// stored.
    pub sort: Sort,
}

impl Filter {
    pub const MAX_IDS: usize = 240;

    /// Refuses a filter that names too many games.
    pub fn check(&self) -> Result<(), ApiError> {
        if self.ids.iter().chain(&self.except).any(|ids| ids.split(',').count() > Filter::MAX_IDS) {
            return Err(
                ErrorKind::TooLarge.because(format!("A filter may name at most {} games.", Filter::MAX_IDS))
            );
        }
        Ok(())
    }

    /// Whether the filter matches every game.
    pub fn is_everything(&self) -> bool {
        *self == Filter { sort: self.sort, ..Filter::default() }
    }
}

/// Whose games to list. Only the owner can see other people's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    Me,
    Guests,
}

/// The order of a list of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    /// The most recently changed game first.
    #[default]
    Changed,
    /// By the date played, the latest first.
    Newest,
    /// By the date played, the earliest first.
    Oldest,
    /// By White's name, and then by Black's.
    Players,
    Longest,
    Shortest,
}

/// The kind of a stored game, such as an import or a game against a friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum GameKind {
    /// A game with the engine on one side or both.
    Engine,
    /// A game by invitation, between two browsers.
    Friend,
    /// A game between two people at one board.
    Board,
    /// A game from PGN or PDN text.
    Imported,
    /// An analysis that was saved from the analysis board.
    Analysis,
}

impl GameKind {
    pub fn is_played_here(self) -> bool {
        !matches!(self, GameKind::Imported | GameKind::Analysis)
    }
}

/// The state or result of a game, as a filter asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Ongoing,
    Finished,
    WhiteWon,
    BlackWon,
    Drawn,
}

/// One page of the games that match a filter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameList {
    /// The number of matching games, on all pages.
    pub total: usize,
    /// How many of those come first, because the search's words are in their players' names.
    pub by_name: usize,
    pub games: Vec<Summary>,
    /// Whether the caller is the owner, and guests have games here.
    pub has_guests: bool,
    /// How many games a deletion that is under way has yet to reach.
    pub being_deleted: usize,
    /// Whether the caller is a guest on a shared server, and so sees only games of their own.
    pub is_guest: bool,
    /// The caller's latest imports that still have games in the library, the newest first.
    pub imports: Vec<Import>,
    pub has_more_imports: bool,
}

/// One page of the caller's imports that still have games in the library, the newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportList {
    pub imports: Vec<Import>,
    pub has_more: bool,
}

impl ImportList {
    /// The number of imports on a page.
    pub const PAGE: usize = 25;
}

impl GameList {
    /// The number of games on a page.
    pub const PAGE: usize = 24;
    /// The path for downloading many games. It takes a [`Filter`] as its query.
    pub const PGN_PATH: &str = "/games.pgn";
    /// Where the owner downloads a backup.
    pub const BACKUP_PATH: &str = "/backup";
}

/// What a list shows of one stored game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: GameId,
    pub variant: Variant,
    pub kind: GameKind,
    pub names: Sides<String>,
    /// The ratings in an imported game's tags, or those of the engine's levels.
    pub ratings: Sides<Option<i32>>,
    pub event: Option<String>,
    pub opening: Option<Opening>,
    /// The date as PGN writes it: `2026.12.25`, with `??` for an unknown part.
    pub date: String,
    pub clock: Option<TimeControl>,
    pub outcome: Outcome,
    pub winner: Option<Color>,
    /// The game's length in plies.
    pub ply: usize,
    /// The pieces in the last position. The list is empty if the game is damaged.
    pub pieces: Vec<Placement>,
    pub can_delete: bool,
    /// In the owner's list, the name of the guest whose game this is. It is empty if the guest has no name.
    pub guest: Option<String>,
    /// Whether the game was taken up again after its end, and so is left out of statistics.
    pub is_replay: bool,
    /// Whether the caller has notes on the game. Only games played here have separate notes.
    pub has_notes: bool,
    /// The caller's side, if the caller played exactly one.
    pub side: Option<Color>,
    /// Each side's accuracy from 0 to 100, if the game has been reviewed.
    pub accuracy: Option<Sides<Option<f64>>>,
}

impl Summary {
    /// The name of an analysis, or else the names of the players.
    pub fn title(&self) -> String {
        if self.is_headed_by_name() {
            self.event.clone().unwrap_or_else(|| "Untitled analysis".into())
        } else {
            self.variant.sides().map(|color| self.names[color].as_str()).join(" – ")
        }
    }

    /// Whether the game is an analysis that has a name, or has no players to be known by.
    pub fn is_headed_by_name(&self) -> bool {
        self.kind == GameKind::Analysis && (self.event.is_some() || !self.has_players())
    }

    pub fn has_players(&self) -> bool {
        self.kind != GameKind::Analysis
            || Color::ALL.into_iter().any(|color| self.names[color] != color.title())
    }
    /// Returns "Won", "Lost" or "Drawn", if the caller played one side and the game has a result.
    pub fn own_result(&self) -> Option<&'static str> {
        let own = self.side.filter(|_| self.outcome.has_result())?;
        Some(self.winner.map_or("Drawn", |winner| if winner == own { "Won" } else { "Lost" }))
    }
}

/// The progress of an import, or its final report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub id: String,
    /// The file's name. It is empty for pasted text.
    pub name: String,
    /// The file's size.
    pub bytes: u64,
    pub bytes_read: u64,
    /// The number of games stored so far.
    pub stored: u64,
    /// The number of games that were in the library already.
    pub skipped: u64,
    /// The number of games that could not be imported.
    pub refused: u64,
    /// The id of the first game that was stored.
    pub first: Option<GameId>,
    /// Warnings, and the reasons why games were refused. Only the first [`Import::MAX_MESSAGES`] are kept.
    pub messages: Vec<String>,
    pub is_done: bool,
    /// Whether the user cancelled the import. The games stored until then are kept.
    pub is_cancelled: bool,
    /// Whether the program stopped before the end of the file. The games stored until then are kept.
    pub is_interrupted: bool,
}

impl Import {
    /// The path for uploading a file. The file is the body, and the query has `name` and `keep_duplicates`.
    pub const PATH: &str = "/api/import";
    pub const MAX_MESSAGES: usize = 200;

    /// Describes the counts, as in "3 games imported, 2 skipped as already here, 1 refused".
    pub fn summary(&self) -> String {
        let mut summary = counted(self.stored, "game") + " imported";
        if self.skipped > 0 {
            summary += &format!(", {} skipped as already here", self.skipped);
        }
        if self.refused > 0 {
            summary += &format!(", {} refused", self.refused);
        }
        if self.is_cancelled {
            summary += ", then cancelled";
        }
        if self.is_interrupted {
            summary += ", then stopped before the end; import it again for the rest";
        }
        summary
    }
}

/// What a deletion would take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DeletionPlan {
    pub games: usize,
    /// How many of those have a review, notes or saved analysis.
    pub with_work: usize,
    /// How many of those are chapters of a study that has a name or other chapters.
    pub chapters: usize,
    /// How many of those a guest has stored.
    pub of_guests: usize,
    /// How many more games match, but would be kept.
    pub kept: usize,
}

/// The result of one request to delete many games. The caller repeats the request until `is_done`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deletion {
    pub deleted: usize,
    /// Once `is_done`, the number of matching games that were kept.
    pub kept: usize,
    pub is_done: bool,
}
