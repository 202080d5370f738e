//! Opening theory: a tree of positions whose moves the engine has judged, grown by `lab theory`.

pub(crate) mod file;

use std::sync::LazyLock;

use file::TheoryFile;

use crate::search::Score;
use crate::{Move, Position, Variant};

/// A move that the theory has judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedMove<M = Move> {
    /// The move.
    pub mv: M,
    /// For the side that plays it: the score at the end of the best line that follows.
    pub score: Score,
    /// Whether a newcomer might well try it: a habit from standard chess, or a sacrifice with a large threat.
    pub is_natural: bool,
}

impl<M> JudgedMove<M> {
    /// Whether it is a natural move that loses the game, where the `best` move would have kept it going.
    pub fn is_trap(&self, best: &JudgedMove<M>) -> bool {
        const PLAYABLE: i32 = -200;
        const LOST: i32 = -330;
        const LEAST_LOSS: i32 = 200;
        let [best, own] = [best.score, self.score].map(|score| match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => moves.signum() * 10_000,
        });
        self.is_natural && best >= PLAYABLE && own <= LOST.min(best - LEAST_LOSS)
    }

    /// The same, with the move in another form, such as its code.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> JudgedMove<N> {
        JudgedMove { mv: convert(self.mv), score: self.score, is_natural: self.is_natural }
    }
}

/// The moves that the built-in theory has judged in a position, best first. Only sacrifice chess has any.
///
/// ```
/// use engine::{Position, Variant, theory};
///
/// let first_moves = theory::moves(&Position::start(Variant::Sacrifice));
/// assert_eq!(first_moves.len(), 48);
/// assert!(first_moves[0].mv.is_sacrifice());
/// assert!(theory::moves(&Position::start(Variant::Chess)).is_empty());
/// ```
pub fn moves(position: &Position) -> Vec<JudgedMove> {
    static SACRIFICE: LazyLock<TheoryFile> =
        LazyLock::new(|| TheoryFile::new(include_str!("../../theory/sacrifice.txt")));
    match position.variant() {
        Variant::Sacrifice => {
            let entry = SACRIFICE.entry(&position.fen(), |code| position.parse_uci(code).ok());
            entry.expect("the built-in theory is valid").moves
        }
        Variant::Chess => Vec::new(),
    }
}
