//! How each level chooses its move in checkers. As in chess, a lower level looks only a short way ahead, and
//! may settle for a move that is nearly as good as its best.

use engine::search::{Level, Limits, Signals};
use engine::shared::{Breadth, Strength, choose_from_theory};
use fastrand::Rng;

use super::score::is_win_or_loss;
use super::{Request, Searcher};
use crate::eval::material_lead;
use crate::square::{set, span};
use crate::{Game, Move, Position, theory};

/// How each level plays checkers, weakest first.
const LEVELS: [Strength; Level::TOP.number() as usize + 1] = [
    Strength::Random,
    Strength::Greedy,
    // Depth, nodes, slack in hundredths of a man, and percentage of moves with a lapse.
    Strength::handicapped(1, 200, 400, 0),
    Strength::handicapped(1, 200, 40, 0),
    Strength::handicapped(2, 300, 50, 0),
    Strength::handicapped(3, 600, 36, 0),
    Strength::handicapped(5, 1_500, 24, 0),
    Strength::handicapped(7, 4_000, 16, 0),
    Strength::handicapped(9, 8_000, 12, 0),
    Strength::handicapped(24, 70_000, 2, 0),
    Strength::Full,
];

/// For variety, any move of the theory that is within this many hundredths of a man of the best may be
/// chosen.
const THEORY_SLACK: i32 = 5;
const EDGE: u64 = span(1, 5) | set(&[12, 13, 20, 21]) | span(28, 32);

impl Searcher {
    /// Chooses a move as `level` would, within the limits. Only the top level uses this searcher's memory,
    /// network and tables. Below it, the same `seed` and node or depth limits give the same move.
    pub fn play(
        &mut self,
        level: Level,
        seed: u64,
        game: &Game,
        limits: Limits,
        signals: &Signals,
    ) -> Option<Move> {
        let position = game.position();
        let mut rng = Rng::with_seed(seed);
        let legal = position.legal_moves();
        let theory_moves = theory::moves(position);
        let from_theory = theory_moves.first().and_then(|best| {
            choose_from_theory(
                level,
                seed,
                (best.score, THEORY_SLACK),
                theory_moves.iter().map(|judged| (judged.mv, judged.score)),
            )
        });
        if let Some((mv, _)) = from_theory {
            return Some(mv);
        } else if legal.len() < 2 {
            return legal.first().copied();
        }
        let (own_limits, slack) = match LEVELS[usize::from(level.number())] {
            Strength::Random => return rng.choice(legal),
            Strength::Greedy => return greedy_move(position, &mut rng),
            Strength::Handicapped(handicap) => handicap.effort(position.theirs.count_ones() == 1, &mut rng),
            Strength::Full => return Some(self.search(&Request::new(game, limits), signals, |_| {}).line[0]),
        };
        let is_first_move = game.moves().len() < 2 && game.positions()[0] == Position::START;
        let choice = Breadth::of_choice(is_first_move, slack);
        let request = Request::new(game, limits.and(own_limits));
        Searcher::with_network(0, None).run(&request, choice, signals, &mut |_| {}, |root| {
            let scored = root.moves.iter().enumerate().filter_map(|(rank, mv)| Some((rank, mv.score?)));
            let is_decided = root.moves[0].score.is_some_and(is_win_or_loss);
            let (rank, _) =
                choice.choose(scored.filter(|&(rank, _)| rank == 0 || !is_decided), |_| 0, &mut rng)?;
            Some(root.report(rank).line[0])
        })
    }
}

/// The greedy level's move: one that wins the game, or else the one that wins the most material. Most moves
/// win nothing, so ties go to the move that leaves the most pieces on the edge, where they cannot be jumped.
fn greedy_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    position.legal_moves().into_iter().max_by_key(|&mv| {
        let next = position.after(mv);
        (!next.has_move(), -material_lead(&next), (next.theirs & EDGE).count_ones(), rng.u32(..))
    })
}
