//! The interface through which server functions reach the games. The `server` crate implements it
//! and supplies it in Leptos context, which keeps SQL, threads and who is asking out of this crate.

use std::sync::Arc;

use engine::{Color, Square};
use leptos::prelude::use_context;
use model::{
    Aid, ApiError, Ballot, Deletion, ErrorKind, Explanation, Exploration, ExplorerSource, Filter, GameList,
    Guide, Home, Import, Invitation, Item, Line, Move, Player, Profile, Progress, Proposal, Puzzle,
    PuzzleSet, RatingChange, Retry, Review, Sides, Snapshot, Source, Study, StudyText, Theme, TimeControl,
    Training, Variant,
};

/// What a new game starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub start: Line,
    pub players: Sides<Player>,
    pub clock: Option<TimeControl>,
    /// The creator's, if not the one in their profile.
    pub name: Option<String>,
}

/// Something that can be done to a stored game.
#[derive(Clone, Debug)]
pub enum Action {
    Play { ply: usize, code: String, revision: Option<u64> },
    Undo { ply: usize },
    Restart { ply: Option<usize> },
    Unrate(Aid),
    Resign(Color),
    Pause(bool),
    Step,
    Join { name: Option<String> },
    Offer { kind: Proposal, ply: Option<usize> },
    Answer { kind: Proposal, accept: bool, ply: Option<usize> },
    Abort,
    Claim { as_draw: bool },
}

/// What the analysis board opens.
#[derive(Clone, Debug)]
pub enum Subject {
    Game(String),
    Pgn(String),
    Position(Line),
}

/// The games as one caller may see and change them.
#[async_trait::async_trait]
pub trait GameService: Send + Sync {
    async fn inspect(&self, line: Line) -> Result<Snapshot, ApiError>;
    async fn hint(&self, line: Line) -> Result<Move, ApiError>;
    async fn hint_reason(&self, line: Line) -> Result<String, ApiError>;
    async fn create(&self, setup: Setup) -> Result<Snapshot, ApiError>;
    async fn game(&self, id: String) -> Result<Snapshot, ApiError>;
    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError>;
    async fn invitation(&self, id: String, to_watch: bool) -> Result<Invitation, ApiError>;
    async fn list(&self, filter: Filter, offset: usize) -> Result<GameList, ApiError>;
    async fn delete(&self, id: String) -> Result<(), ApiError>;
    async fn delete_games(&self, filter: Filter, total: Option<usize>) -> Result<Deletion, ApiError>;
    async fn undo_import(&self, id: String) -> Result<Deletion, ApiError>;
    async fn import_progress(&self, id: String) -> Result<Import, ApiError>;
    async fn cancel_import(&self, id: String) -> Result<Import, ApiError>;
    async fn origin(&self) -> String;

    async fn study(&self, subject: Subject) -> Result<Study, ApiError>;
    /// `place` is the id and revision of a game to replace.
    async fn save_study(&self, place: Option<(String, u64)>, text: StudyText) -> Result<Source, ApiError>;
    /// `revision` is that of the notes which are replaced.
    async fn save_notes(
        &self,
        id: String,
        revision: u64,
        items: Vec<Item<String>>,
    ) -> Result<Source, ApiError>;
    async fn study_pgn(&self, text: StudyText) -> Result<String, ApiError>;
    async fn explain(&self, line: Line) -> Result<Explanation, ApiError>;
    /// `offset` is into the library's games.
    async fn explore(
        &self,
        line: Line,
        source: ExplorerSource,
        offset: usize,
    ) -> Result<Exploration, ApiError>;
    async fn ballots(&self, variant: Variant) -> Result<Vec<Ballot>, ApiError>;
    async fn guide(&self) -> Result<Guide, ApiError>;
    async fn review(&self, id: String, redo: bool) -> Result<Review, ApiError>;
    async fn retry(&self, id: String, ply: usize, code: String) -> Result<Retry, ApiError>;

    async fn puzzle(
        &self,
        variant: Variant,
        id: Option<String>,
        set: Option<PuzzleSet>,
        theme: Option<Theme>,
    ) -> Result<Puzzle, ApiError>;
    async fn puzzle_move(&self, id: String, moves: Vec<String>) -> Result<Puzzle, ApiError>;
    async fn puzzle_hint(&self, id: String, moves: Vec<String>) -> Result<Square, ApiError>;
    async fn puzzle_solution(&self, id: String) -> Result<Puzzle, ApiError>;
    async fn training(&self, variant: Variant) -> Result<Training, ApiError>;

    async fn finished_lessons(&self) -> Result<Vec<String>, ApiError>;
    async fn finish_lesson(&self, id: String) -> Result<(), ApiError>;

    async fn home(&self, variant: Variant) -> Result<Home, ApiError>;
    async fn progress(&self, variant: Variant) -> Result<Progress, ApiError>;
    async fn rating_change(&self, id: String) -> Result<Option<RatingChange>, ApiError>;
    async fn profile(&self) -> Result<Profile, ApiError>;
    async fn save_profile(
        &self,
        name: Option<String>,
        aliases: Option<Vec<String>>,
    ) -> Result<Profile, ApiError>;
    async fn private_link(&self) -> Result<Invitation, ApiError>;
}

pub(crate) fn service() -> Result<Arc<dyn GameService>, ApiError> {
    use_context().ok_or_else(|| ErrorKind::Internal.because("The game service is not running."))
}
