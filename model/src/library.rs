//! The list of stored games, and importing into it.

use engine::Color;
use serde::{Deserialize, Serialize};

use crate::{ApiError, ErrorKind, GameId, Opening, Outcome, Placement, Sides, TimeControl, Variant, counted};

/// Which games to list. Every field that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// Words that must each occur in a player's name, the event, the opening or the date.
    pub text: String,
    pub variant: Option<Variant>,
    pub kind: Option<GameKind>,
    pub standing: Option<Standing>,
    /// The id of the import that they came in by.
    pub import: Option<String>,
    /// Their own ids, with commas between them: at most [`Filter::MAX_IDS`].
    pub ids: Option<String>,
    /// The order of a list. A download is always in the order of storing.
    pub sort: Sort,
}

impl Filter {
    pub const MAX_IDS: usize = 240;

    /// Refuses a filter that names too many games.
    pub fn check(&self) -> Result<(), ApiError> {
        if self.ids.as_ref().is_some_and(|ids| ids.split(',').count() > Filter::MAX_IDS) {
            return Err(
                ErrorKind::TooLarge.because(format!("A filter may name at most {} games.", Filter::MAX_IDS))
            );
        }
        Ok(())
    }

    pub fn is_everything(&self) -> bool {
        *self == Filter { sort: self.sort, ..Filter::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sort {
    /// The last changed first.
    #[default]
    Changed,
    /// This and the next go by the date played.
    Newest,
    Oldest,
    /// By White's name, and then by Black's.
    Players,
    Longest,
    Shortest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum GameKind {
    /// With the engine on one side or both.
    Engine,
    Friend,
    /// Two people at one board.
    Board,
    Imported,
    /// Saved from the analysis board.
    Analysis,
}

impl GameKind {
    pub fn is_played_here(self) -> bool {
        !matches!(self, GameKind::Imported | GameKind::Analysis)
    }
}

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
    pub total: usize,
    pub games: Vec<Summary>,
    /// Whether the caller is a guest on a shared server, and so sees only games of their own.
    pub is_guest: bool,
    /// The caller's latest imports that still have games here, the last first.
    pub imports: Vec<Import>,
}

impl GameList {
    pub const PAGE: usize = 24;
    /// Where all the games are downloaded. It takes a [`Filter`] as its query.
    pub const PGN_PATH: &str = "/games.pgn";
    /// Where the owner downloads a backup.
    pub const BACKUP_PATH: &str = "/backup";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: GameId,
    pub variant: Variant,
    pub kind: GameKind,
    pub names: Sides<String>,
    pub event: Option<String>,
    pub opening: Option<Opening>,
    /// As PGN writes it: `2026.12.25`, with `??` for what is not known.
    pub date: String,
    pub clock: Option<TimeControl>,
    pub outcome: Outcome,
    pub winner: Option<Color>,
    pub ply: usize,
    /// The last position. It is empty if the game is damaged.
    pub pieces: Vec<Placement>,
    pub can_delete: bool,
    /// Whether the caller keeps notes on it. Only a game played here has them apart from its text.
    pub has_notes: bool,
    /// The caller's, if they played exactly one.
    pub side: Option<Color>,
    /// From 0 to 100, if it has been reviewed.
    pub accuracy: Option<Sides<Option<f64>>>,
}

impl Summary {
    /// How it ended for the caller.
    pub fn own_result(&self) -> Option<&'static str> {
        let own = self.side.filter(|_| self.outcome.has_result())?;
        Some(self.winner.map_or("Drawn", |winner| if winner == own { "Won" } else { "Lost" }))
    }
}

/// How far an import has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub id: String,
    /// The file's. It is empty for pasted text.
    pub name: String,
    pub bytes: u64,
    pub bytes_read: u64,
    pub stored: u64,
    /// Games that were in the library already.
    pub skipped: u64,
    pub refused: u64,
    /// The id of the first game that was stored.
    pub first: Option<GameId>,
    /// Why games were refused, and what else was noticed: the first [`Import::MAX_MESSAGES`].
    pub messages: Vec<String>,
    pub is_done: bool,
    /// The games that were stored before it was cancelled are kept.
    pub is_cancelled: bool,
    /// The same if the program was stopped before the end of the file.
    pub is_interrupted: bool,
}

impl Import {
    /// Takes the file itself as its body, and its `name` and `keep_duplicates` in the query.
    pub const PATH: &str = "/api/import";
    pub const MAX_MESSAGES: usize = 200;

    /// Such as "3 games imported, 2 skipped as already here, 1 refused".
    pub fn summary(&self) -> String {
        let mut summary = counted(self.stored, "game") + " imported";
        for (count, fate) in [(self.skipped, "skipped as already here"), (self.refused, "refused")] {
            summary.extend((count > 0).then(|| format!(", {count} {fate}")));
        }
        summary.extend(self.is_cancelled.then_some(", then cancelled"));
        summary.extend(
            self.is_interrupted.then_some(", then stopped before the end; import it again for the rest"),
        );
        summary
    }
}

/// One step of deleting many games. If it `is_done`, `kept` says how many were not the caller's to delete.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deletion {
    pub deleted: usize,
    pub kept: usize,
    pub is_done: bool,
}
