//! What the service asks of a game's rules.

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

use engine::Color;
use engine::search::{Level, Limits, Signals};
use engine::theory::JudgedMove;
use model::{ApiError, ErrorKind, Frame, Gesture, Move, Numbering, Outcome, Placement, Variant};

use crate::{EngineInfo, Finding, Game, Query};

/// A game under some rules: a start, and the moves played from it. A `ply` counts those moves, and
/// callers never ask about one that has not been reached.
pub trait Rules: Any + Debug + Send + Sync {
    fn variant(&self) -> Variant;
    fn duplicate(&self) -> Game;

    fn ply(&self) -> usize;
    fn position(&self, ply: usize) -> &dyn Position;
    /// The move that was played after `ply` others: its code, its notation, and everything about it.
    fn code(&self, ply: usize) -> String;
    fn notation(&self, ply: usize) -> String;
    fn played(&self, ply: usize) -> Move;
    /// A number, below `u16::MAX`, that tells that move from the others in its position. It is stored.
    fn move_id(&self, ply: usize) -> u16;
    /// How the rules have ended the game, if they have, and who has won.
    fn result(&self) -> (Outcome, Option<Color>);

    /// Whether a side could still win, however badly the other played. In doubt, it could.
    fn could_win(&self, _: Color) -> bool {
        true
    }

    /// Play may go on past a draw. A refused move changes nothing.
    fn play(&mut self, text: &str, spelling: Spelling) -> Result<(), Refusal>;
    fn undo(&mut self);

    /// The engine's move, unless there is no legal one.
    fn choose(&self, effort: Effort, memory: &mut EngineMemory, signals: &Signals) -> Option<Move>;

    /// Searches at full strength until a limit or a stop. After each finished depth, `progress` gets each of the
    /// query's lines, best first.
    fn analyse(
        &self,
        query: &Query,
        memory: &mut EngineMemory,
        signals: &Signals,
        progress: &mut dyn FnMut(Finding),
    ) -> Finding;

    fn engine(&self) -> EngineInfo;
}

/// One position of a game.
pub trait Position {
    fn turn(&self) -> Color;
    fn move_number(&self) -> u32;
    /// The same for positions that are the same.
    fn key(&self) -> u64;
    fn frame(&self) -> Frame;
    fn pieces(&self) -> Vec<Placement>;
    fn legal(&self) -> Vec<Move>;
    /// The same moves' codes alone.
    fn codes(&self) -> Vec<String>;
    /// The moves that the opening theory has judged here, best first.
    fn theory(&self) -> Vec<JudgedMove<String>>;
    /// What the waiting side may queue.
    fn premoves(&self) -> Vec<Gesture>;
    /// A game that starts here.
    fn begin(&self) -> Game;

    fn numbering(&self) -> Numbering {
        Numbering::default()
    }

    /// The rule that compels a move here, in words.
    fn compulsion(&self) -> Option<&'static str> {
        None
    }

    /// A null move, as annotators write one, and a game that starts after it.
    fn pass(&self) -> Result<(Move, Game), Refusal> {
        Err(Refusal {
            kind: RefusalKind::Illegal,
            cause: "this game has no null move".into(),
            allowed_in: None,
        })
    }
}

/// Which ways of writing a move are accepted.
#[derive(Clone, Copy)]
pub enum Spelling {
    Code,
    Any,
}

/// How the engine is to choose a move.
#[derive(Clone, Copy)]
pub struct Effort {
    /// `None` for a plain search, with no variety in the opening.
    pub level: Option<Level>,
    pub limits: Limits,
    pub seed: u64,
    /// The most that it may use.
    pub threads: usize,
}

impl Effort {
    pub fn plain(limits: Limits) -> Effort {
        Effort { level: None, limits, seed: 0, threads: 1 }
    }

    /// Setting up a large table and more threads takes longer than a move may in a time scramble.
    pub(crate) fn is_thorough(self) -> bool {
        const SCRAMBLE: Duration = Duration::from_secs(3);
        self.is_full_strength() && self.limits.clock.is_none_or(|clock| clock.remaining > SCRAMBLE)
    }

    fn is_full_strength(self) -> bool {
        self.level.is_none_or(|level| level == Level::TOP)
    }
}

/// What the engine has learned in its earlier searches of a game, and can use in the next.
#[derive(Default)]
pub struct EngineMemory {
    searcher: Option<Box<dyn Any + Send>>,
    is_forgotten: bool,
}

/// A game's own searcher, as [`EngineMemory`] keeps it.
pub(crate) trait Remembers: Any + Send {
    fn with_table(megabytes: usize) -> Self;
    fn forget(&mut self);
}

impl EngineMemory {
    pub fn is_empty(&self) -> bool {
        self.searcher.is_none()
    }

    /// The next search is as if it were the first, but need not set up its table.
    pub fn forget(&mut self) {
        self.is_forgotten = true;
    }

    pub(crate) fn searcher<S: Remembers>(&mut self, megabytes: usize) -> &mut S {
        self.searcher.take_if(|kept| !kept.is::<S>());
        let is_stale = std::mem::take(&mut self.is_forgotten) && !self.is_empty();
        let searcher = self.searcher.get_or_insert_with(|| Box::new(S::with_table(megabytes)));
        let searcher: &mut S = searcher.downcast_mut().expect("any other kind has been dropped");
        if is_stale {
            searcher.forget();
        }
        searcher
    }

    /// Lends a searcher for one move of a game. Only the top level keeps it.
    pub(crate) fn for_move<S: Remembers, T>(
        &mut self,
        effort: Effort,
        choose: impl FnOnce(&mut S) -> T,
    ) -> T {
        let megabytes =
            if effort.is_thorough() { Query::HASH_MEGABYTES } else { effort.is_full_strength().into() };
        if effort.level == Some(Level::TOP) && (effort.is_thorough() || !self.is_empty()) {
            choose(self.searcher(megabytes))
        } else {
            choose(&mut S::with_table(megabytes))
        }
    }
}

/// Why a text cannot be played as a move.
#[derive(Debug)]
pub struct Refusal {
    pub kind: RefusalKind,
    pub cause: String,
    /// Another variant of the same game that has such moves.
    pub allowed_in: Option<Variant>,
}

#[derive(Clone, Copy, Debug)]
pub enum RefusalKind {
    Illegal,
    Ambiguous,
    Unreadable,
}

impl Refusal {
    /// The answer to a request that gave this text.
    pub fn of(self, text: &str) -> ApiError {
        let verdict = match self.kind {
            RefusalKind::Illegal => "is illegal",
            RefusalKind::Ambiguous => "is ambiguous",
            RefusalKind::Unreadable => "is not a move",
        };
        ErrorKind::Invalid.because(format!("'{text:.24}' {verdict}: {}.", self.cause))
    }
}
