//! How the lower levels are weakened. Chess and checkers share this code.
//!
//! A level that searches makes mistakes as people do: it looks only a short way ahead, and may settle for a
//! move that is nearly as good as the best that it found. The *slack* is how much worse that move may be. Now
//! and then the level has a *lapse*, which widens the slack for one move.

use fastrand::Rng;

use super::{Level, Limits, Score};

/// How many times wider the slack is during a lapse.
const LAPSE_FACTOR: i32 = 3;
/// On its first move, a level picks evenly among this many of its best moves, so that games differ. In chess,
/// levels 2 to 9 have [more variety](super::variety) than that.
const FIRST_MOVE_CHOICES: usize = 3;
/// The nodes that every searching level gets once its opponent has one piece left. That is enough to mate
/// with a rook in chess, or to catch one king with two in checkers.
const LAST_PIECE_NODES: u64 = 30_000;

/// How a level chooses its move.
#[derive(Clone, Copy)]
pub enum Strength {
    /// Plays any legal move.
    Random,
    /// Plays the move that wins the most material at once, with no search.
    Greedy,
    /// Makes a short search with the hand-written evaluation.
    Handicapped(Handicap),
    /// Plays at full strength.
    Full,
}

impl Strength {
    /// A level that searches to `depth` or for `nodes`, whichever ends first, and may choose a move that
    /// scores up to `slack` below its best. It has a lapse on `lapse_percent` of its moves.
    pub const fn handicapped(depth: u32, nodes: u64, slack: i32, lapse_percent: u32) -> Strength {
        Strength::Handicapped(Handicap { depth, nodes, slack, lapse_percent })
    }
}

/// The limits and slack of a weakened level. See [`Strength::handicapped`].
#[derive(Clone, Copy)]
pub struct Handicap {
    depth: u32,
    nodes: u64,
    slack: i32,
    lapse_percent: u32,
}

impl Handicap {
    /// Returns the search limits and the slack for one move, deciding at random whether the level has a
    /// lapse.
    pub fn effort(self, is_against_last_piece: bool, rng: &mut Rng) -> (Limits, i32) {
        if is_against_last_piece {
            return (Limits::nodes(self.nodes.max(LAST_PIECE_NODES)), 0);
        }
        let factor = if rng.u32(0..100) < self.lapse_percent { LAPSE_FACTOR } else { 1 };
        (Limits::depth(self.depth).and(Limits::nodes(self.nodes)), self.slack * factor)
    }
}

/// Which root moves need an exact score.
#[derive(Clone, Copy, PartialEq)]
pub struct Breadth {
    /// This many of the best moves need an exact score.
    pub lines: usize,
    /// Every move that scores within this margin of the best also needs an exact score.
    pub slack: i32,
}

impl Breadth {
    /// Asks for exact scores for the best `lines` moves, and for at least one.
    pub fn lines(lines: usize) -> Breadth {
        Breadth { lines: lines.max(1), slack: 0 }
    }

    /// Asks for exact scores for all the moves that a level might choose.
    pub fn of_choice(is_first_move: bool, slack: i32) -> Breadth {
        Breadth { lines: if is_first_move { FIRST_MOVE_CHOICES } else { 1 }, slack }
    }

    /// The score that a root move must beat to need an exact score. `score_at` gives the score of the move at
    /// each rank so far, from 0. Returns `None` until `lines` moves have been scored.
    pub fn floor(self, score_at: impl Fn(usize) -> Option<i32>) -> Option<i32> {
        Some(score_at(self.lines - 1)?.min(score_at(0)? - self.slack))
    }

    /// Picks a move at random, favouring the better ones, and returns its rank and score.
    ///
    /// Each score gets random noise of up to the slack, and the highest result wins. The best `lines` moves
    /// all start from the best score, so they are equally likely. `bonus` is added to the move at each rank.
    pub fn choose(
        self,
        ranked: impl Iterator<Item = (usize, i32)>,
        bonus: impl Fn(usize) -> i32,
        rng: &mut Rng,
    ) -> Option<(usize, i32)> {
        let mut ranked = ranked.peekable();
        let (_, best) = *ranked.peek()?;
        let with_noise = ranked.map(|(rank, score)| {
            // After an unfinished depth, a later move may still hold a higher score from the previous depth.
            let score = score.min(best);
            let noisy_score = if rank < self.lines {
                f64::from(best) + rng.f64() * f64::from(self.slack.max(1))
            } else {
                f64::from(score - 1) + rng.f64() * f64::from(self.slack)
            };
            (noisy_score + f64::from(bonus(rank)), (rank, score))
        });
        with_noise.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, chosen)| chosen)
    }
}

/// Picks one of the theory's `moves` at random. Any move within `slack` of the `best` score may be chosen,
/// and better moves are chosen more often. Returns `None` if `level` does not use the theory.
pub fn choose_from_theory<M: Copy>(
    level: Level,
    seed: u64,
    (best, slack): (Score, i32),
    moves: impl Iterator<Item = (M, Score)>,
) -> Option<(M, Score)> {
    if !level.knows_theory() {
        return None;
    }
    let weight = |score: Score| match (best, score) {
        (Score::Centipawns(best), Score::Centipawns(score)) => (slack + 1 + score - best).max(0) as usize,
        _ => usize::from(best == score),
    };
    let weighted = moves.flat_map(|(mv, score)| std::iter::repeat_n((mv, score), weight(score)));
    Rng::with_seed(seed).choice(Vec::from_iter(weighted))
}
