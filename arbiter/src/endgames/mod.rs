//! Keeps the endgame tables of chess and checkers in a folder, and builds each when it is first needed.
//!
//! The whole process shares one set of tables for each game. A background thread fills the set, and searches
//! use what is ready. There are no tables until [`keep_in`] has been called.

pub(crate) mod checkers;
pub(crate) mod chess;
mod files;
mod loader;

use std::path::PathBuf;

pub use ::checkers::endgames::MAX_PIECES;
use engine::endgames::Material;

pub use self::checkers::open;
pub use self::chess::open_chess;
use self::loader::Urgency;
use crate::game::Game;
use crate::position::Position;

/// Where the tables are kept.
#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    /// The number of pieces in the largest table, up to [`MAX_PIECES`]. Chess stops at four.
    pub pieces: u32,
    /// A background thread calls this function first, so that it does not slow down play.
    pub lower_priority: fn(),
}

/// Sets the folder of the tables. If it has tables of checkers, they are loaded now. Any other table waits
/// until a position needs it.
pub fn keep_in(folder: Folder) {
    chess::LOADER.keep_in(folder.clone());
    checkers::keep_in(folder);
}

/// Tables that have been asked for.
pub struct Request(Names);

enum Names {
    Chess(Vec<Material>),
    Checkers(Vec<u32>),
}

impl Request {
    /// Asks for the tables that a search may use in any position of a game, or after any one move from such
    /// a position. They go ahead of the tables that are waiting to be built.
    pub fn for_game(game: &Game) -> Request {
        Request::new(match game {
            Game::Chess(game) => Names::Chess(chess::needed_by_game(game)),
            Game::Checkers(_) => Names::Checkers(checkers::names()),
        })
    }

    /// Asks for the tables that could give the exact result of a position or of its moves.
    pub fn for_position(position: Position) -> Request {
        Request::new(match position {
            Position::Chess(position) => Names::Chess(chess::needed_by(position)),
            Position::Checkers(position) => Names::Checkers(checkers::needed_by(position)),
        })
    }

    fn new(names: Names) -> Request {
        match &names {
            Names::Chess(names) => chess::LOADER.request(names, Urgency::Now),
            Names::Checkers(names) => checkers::LOADER.request(names, Urgency::Now),
        }
        Request(names)
    }

    /// Whether the work on these tables is done.
    pub fn is_ready(&self) -> bool {
        match &self.0 {
            Names::Chess(names) => chess::LOADER.is_done_with(names),
            Names::Checkers(names) => checkers::LOADER.is_done_with(names),
        }
    }
}
