//! How a level falls short of full strength, in any game.
//!
//! A searching level errs as people do: it sees only so far, and settles for a move that is nearly
//! as good as the best that it saw.

use fastrand::Rng;

use super::{Level, Limits, Score};

/// How many times wider the slack is during a lapse.
const LAPSE_FACTOR: i32 = 3;
/// For each side's first move, every level takes its best few as equal, so that games differ.
const FIRST_MOVE_CHOICES: usize = 3;
/// Against a last piece every level tries this hard, which is enough to mate with a rook, or to catch a king with two.
const TECHNIQUE_NODES: u64 = 30_000;

/// How a level chooses.
#[derive(Clone, Copy)]
pub enum Strength {
    /// Any legal move.
    Random,
    /// The most material, with no search.
    Greedy,
    /// A short search by the hand-written evaluation.
    Handicapped(Handicap),
    /// All that the engine has.
    Full,
}

impl Strength {
    /// A level may choose a move that is worse than its best by the `slack`, or by several times that on the
    /// percentage of moves in which it has a lapse.
    pub const fn handicapped(depth: u32, nodes: u64, slack: i32, lapse_percent: u32) -> Strength {
        Strength::Handicapped(Handicap { depth, nodes, slack, lapse_percent })
    }
}

/// How a searching level falls short of full strength.
#[derive(Clone, Copy)]
pub struct Handicap {
    depth: u32,
    nodes: u64,
    slack: i32,
    lapse_percent: u32,
}

impl Handicap {
    /// The limits and the slack for one move.
    pub fn effort(self, is_against_last_piece: bool, rng: &mut Rng) -> (Limits, i32) {
        if is_against_last_piece {
            return (Limits::nodes(self.nodes.max(TECHNIQUE_NODES)), 0);
        }
        let factor = if rng.u32(0..100) < self.lapse_percent { LAPSE_FACTOR } else { 1 };
        (Limits::depth(self.depth).and(Limits::nodes(self.nodes)), self.slack * factor)
    }
}

/// Which root moves need an exact score.
#[derive(Clone, Copy, PartialEq)]
pub struct Breadth {
    /// This many of the best.
    pub lines: usize,
    /// And all that are within this of the best.
    pub slack: i32,
}

impl Breadth {
    /// The best few, and at least one.
    pub fn lines(lines: usize) -> Breadth {
        Breadth { lines: lines.max(1), slack: 0 }
    }

    /// The moves that a level chooses among.
    pub fn of_choice(is_first_move: bool, slack: i32) -> Breadth {
        Breadth { lines: if is_first_move { FIRST_MOVE_CHOICES } else { 1 }, slack }
    }

    /// The score that a move must beat, given the score at each rank so far.
    pub fn floor(self, score_at: impl Fn(usize) -> Option<i32>) -> Option<i32> {
        Some(score_at(self.lines - 1)?.min(score_at(0)? - self.slack))
    }

    /// Blurs each score by up to the slack, and gives the rank and score of the move that then looks best.
    /// The first lines all start level with the best.
    pub fn choose(self, ranked: impl Iterator<Item = (usize, i32)>, rng: &mut Rng) -> Option<(usize, i32)> {
        let mut ranked = ranked.peekable();
        let (_, best) = *ranked.peek()?;
        let blurred = ranked.map(|(rank, score)| {
            // After an unfinished depth, a later move may still hold a higher score from the one before.
            let score = score.min(best);
            let appeal = if rank < self.lines {
                f64::from(best) + rng.f64() * f64::from(self.slack.max(1))
            } else {
                f64::from(score - 1) + rng.f64() * f64::from(self.slack)
            };
            (appeal, (rank, score))
        });
        blurred.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, chosen)| chosen)
    }
}

/// The move that `level` takes from the theory, if it knows any. Any within `slack` of the `best` score may
/// be chosen, and the better the likelier.
pub fn choose_from_theory<M: Copy>(
    level: Level,
    seed: u64,
    (best, slack): (Score, i32),
    moves: impl Iterator<Item = (M, Score)>,
) -> Option<(M, Score)> {
    let weight = |score: Score| match (best, score) {
        (Score::Centipawns(best), Score::Centipawns(score)) => (slack + 1 + score - best).max(0) as usize,
        _ => usize::from(best == score),
    };
    let lots = moves.flat_map(|(mv, score)| std::iter::repeat_n((mv, score), weight(score)));
    Rng::with_seed(seed).choice(Vec::from_iter(lots)).filter(|_| level.knows_theory())
}
