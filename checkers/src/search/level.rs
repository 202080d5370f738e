//! The levels. As in chess, one sees only so far, and settles for a move nearly as good as its best.

use engine::search::{Level, Limits, Signals};
use fastrand::Rng;

use super::alpha_beta::is_win_or_loss;
use super::candidates;
use crate::eval::material_lead;
use crate::square::{set, span};
use crate::{Game, Move, Position};

#[derive(Clone, Copy)]
enum Strength {
    Random,
    Greedy,
    /// The depth, the nodes, and how many hundredths of a man a move may be worse than the best.
    Handicapped(u32, u64, i32),
    Full,
}

const LEVELS: [Strength; Level::TOP.number() as usize + 1] = [
    Strength::Random,
    Strength::Greedy,
    Strength::Handicapped(1, 200, 330),
    Strength::Handicapped(1, 200, 40),
    Strength::Handicapped(2, 300, 50),
    Strength::Handicapped(3, 600, 36),
    Strength::Handicapped(4, 1_500, 24),
    Strength::Handicapped(6, 4_000, 16),
    Strength::Handicapped(8, 12_000, 10),
    Strength::Handicapped(12, 50_000, 5),
    Strength::Full,
];

/// Each side's first move has at least this much slack, so that games differ.
const OPENING_SLACK: i32 = 12;
/// Against a last piece every level tries this hard, which is enough to catch it with two kings.
const TECHNIQUE_NODES: u64 = 60_000;
const RIM: u64 = span(1, 5) | set(&[12, 13, 20, 21]) | span(28, 32);

/// Chooses a move as `level` would, within the limits. The same `seed` and node or depth limits
/// give the same move.
pub fn play(level: Level, seed: u64, game: &Game, limits: Limits, signals: &Signals) -> Option<Move> {
    let (position, mut rng) = (game.position(), Rng::with_seed(seed));
    let is_last_piece = position.theirs.count_ones() == 1;
    let (own_limits, slack) = match LEVELS[usize::from(level.number())] {
        Strength::Random => return rng.choice(position.legal_moves()),
        Strength::Greedy => return grab(position, &mut rng),
        Strength::Handicapped(_, nodes, _) if is_last_piece => (Limits::nodes(nodes.max(TECHNIQUE_NODES)), 0),
        Strength::Handicapped(depth, nodes, slack) => (Limits::depth(depth).and(Limits::nodes(nodes)), slack),
        Strength::Full => (Limits::default(), 0),
    };
    let is_first_move = game.moves().len() < 2 && game.positions()[0] == Position::START;
    let slack = if is_first_move { slack.max(OPENING_SLACK) } else { slack };
    let moves = candidates(game, limits.and(own_limits), slack, signals);
    let blur = if is_win_or_loss(moves.first()?.score) { 0 } else { slack };
    moves
        .iter()
        .max_by_key(|candidate| (candidate.score + rng.i32(0..=blur), rng.u32(..)))
        .map(|best| best.mv)
}

/// Takes a win, or else the most material. Most moves win none, and of those it likes the ones that
/// end on the rim, where nothing can be jumped.
fn grab(position: &Position, rng: &mut Rng) -> Option<Move> {
    position.legal_moves().into_iter().max_by_key(|&mv| {
        let next = position.after(mv);
        (!next.has_move(), -material_lead(&next), (next.theirs & RIM).count_ones(), rng.u32(..))
    })
}
