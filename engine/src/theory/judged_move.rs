//! A move of the theory, with its score.

use crate::Move;
use crate::score::Score;

/// A move that the theory has judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedMove<M = Move> {
    /// The move.
    pub mv: M,
    /// The score at the end of the best line that follows, for the side that plays the move.
    pub score: Score,
    /// Whether a newcomer might well try the move, because it is usual in standard chess or is a sacrifice
    /// that makes a large threat.
    pub is_natural: bool,
}

impl<M> JudgedMove<M> {
    /// Whether this is a natural move that loses, in a position that the `best` move keeps playable.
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

    /// Converts the move to another form, such as its code, and keeps the other fields.
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> JudgedMove<N> {
        JudgedMove { mv: convert(self.mv), score: self.score, is_natural: self.is_natural }
    }
}
