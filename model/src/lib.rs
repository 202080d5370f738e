//! The types that the server and the browser exchange as JSON. The JSON is the stable interface, and these
//! Rust items may change.
//!
//! Start with [`Snapshot`], which is everything that the browser needs to draw a game, and [`Move`]. A *ply*
//! is one side's move. The *caller* is the player who sent the request. `docs/reference/architecture.md` has
//! the full glossary.

mod analysis;
mod annotated_game;
mod annotation;
mod clock;
mod club;
mod date;
mod editor;
mod error;
mod explorer;
mod friends;
mod game_id;
mod library;
mod line;
mod live;
mod moves;
mod odds;
mod opening;
mod outcome;
mod piece;
mod player;
mod position;
mod practice;
mod progress;
mod puzzle;
mod review;
mod shape;
mod snapshot;
mod study;
mod tournament;
pub mod tree;
mod variant;
mod wall;
mod words;

pub use analysis::{Analysis, Evaluation, Proof, Variation};
pub use annotated_game::{AnnotatedGame, Explanation, GameText, Source, Term, file_stem};
pub use annotation::{
    Item, MOVE_QUALITY_GLYPHS, SIGNS, clock_time, commands, sign, with_signs, without_commands,
};
pub use clock::{Clocks, TimeControl};
pub use club::{
    Challenge, Club, ClubNews, ClubNotice, ClubRating, HeadToHead, Member, MemberId, Occasion, Terms,
    TournamentGame,
};
pub use date::Date;
pub use editor::{Diagram, EditedPosition, EditorInput, Right, Validity};
pub use error::{ApiError, ErrorKind};
pub use explorer::{
    Example, Exploration, ExploredGame, ExploredMove, ExplorerSource, Guide, GuideSection, Results,
};
pub use friends::{Friends, Invitation, News, NewsKind, OpenOffer, Proposal, QrCode};
pub use game_id::GameId;
pub use library::{
    Deletion, DeletionPlan, Filter, GameKind, GameList, Holder, Import, ImportList, Sort, Standing, Summary,
};
pub use line::Line;
pub use live::{Subscription, Update};
pub use moves::{Change, Gesture, Hop, Move, MoveKind, RefusedMove};
pub use odds::Odds;
pub use opening::{Ballot, Opening};
pub use outcome::Outcome;
pub use piece::{Piece, Placement, Role};
pub use player::{Player, Sides};
pub use position::{Frame, Numbering, Start};
pub use practice::{Departure, EndingSummary, Practice, RepertoireCounts, Subject};
pub use progress::{
    Choices, Home, OpeningRecord, Opponent, Profile, Progress, RatingChange, Tally, name_key,
};
pub use puzzle::{
    Count, Difficulty, Goal, LeadIn, PastPuzzle, Puzzle, PuzzleSet, Stage, StreakRun, Theme, Training,
};
pub use review::{
    Credit, CreditedMove, FaultyMove, GoodMove, Merit, Motif, Remark, RemarkKind, Report, Retry, Review,
    ReviewQueue, Severity,
};
pub use shape::{Pen, Shape, cell};
pub use snapshot::{Aid, Note, Snapshot};
pub use study::{
    Chapter, ChapterChange, LessonResult, Picture, Presentation, Problem, Pupil, Study, StudySummary,
    Worksheet,
};
pub use tournament::{
    Attendance, Entry, GameResult, Pairing, System, Tournament, TournamentSettings, TournamentSummary,
    points_text,
};
pub use variant::Variant;
pub use wall::WallBoard;
pub use words::{clock_reading, counted};
