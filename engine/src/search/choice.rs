//! How a level chooses its move.
//!
//! A searching level errs as people do: it sees only so far, and settles for a move that is nearly
//! as good as the best that it saw. Moves that no person would consider are barred.

use fastrand::Rng;

use super::lazy_smp::SearchThreads;
use super::level::{Handicap, Level, Strength};
use super::limits::Budget;
use super::report::{Line, Report};
use super::root::{Breadth, RootMove};
use super::{Limits, Request, Score, Searcher, Signals, score, see};
use crate::board::{Move, MoveKind, Position, Role};
use crate::eval::Evaluation;
use crate::{Game, Outcome};

/// How many times wider the slack is during a lapse.
const LAPSE_FACTOR: i32 = 3;
/// For each side's first move, every level takes its best few as equal, so that games differ.
const FIRST_MOVE_CHOICES: usize = 3;
/// Until this move, a piece that returns to the back rank looks silly.
const DEVELOPMENT_MOVES: u32 = 12;
/// Against a bare king every level tries this hard, which is enough to mate with a rook.
const TECHNIQUE_NODES: u64 = 30_000;

impl Searcher {
    /// Chooses a move as `level` would, within the request's limits. The same `seed` and node or
    /// depth limits give the same move; at [`Level::TOP`], only on one thread and a cleared searcher.
    ///
    /// Levels 0 and 1 do not search, and never call `progress`.
    ///
    /// ```
    /// use engine::search::{Level, Limits, Request, Searcher, Signals};
    /// use engine::{Game, Position, Variant};
    ///
    /// // Every level below the top has limits of its own.
    /// let game = Game::new(Position::start(Variant::Sacrifice));
    /// let (request, mut searcher) = (Request::new(&game, Limits::default()), Searcher::new(1));
    /// let mut play = |seed| searcher.play(Level::MIDDLE, seed, &request, &Signals::default(), |_| {});
    /// let mv = play(7).best_move().unwrap();
    /// assert!(game.position().is_legal(mv));
    /// assert_eq!(play(7).best_move(), Some(mv));
    /// ```
    pub fn play(
        &mut self,
        level: Level,
        seed: u64,
        request: &Request,
        signals: &Signals,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        let mut rng = Rng::with_seed(seed);
        let position = request.game.position();
        let (threads, (limits, slack)) = match level.strength() {
            _ if position.count_legal_moves() == 0 => return self.search(request, signals, progress),
            Strength::Random => return choose_without_search(request, &mut rng, |_| Score::Centipawns(0)),
            Strength::Greedy => {
                return choose_without_search(request, &mut rng, |mv| count_material(request.game, mv));
            }
            Strength::Full => (self.all_threads(), (Limits::default(), 0)),
            Strength::Handicapped(handicap) => {
                // What earlier searches learned would make the level stronger than it is meant to be.
                self.small_table.clear();
                self.memory.clear();
                let threads = SearchThreads {
                    table: &mut self.small_table,
                    main: &mut self.memory,
                    helpers: &mut [],
                    evaluation: &Evaluation::HandWritten,
                };
                (threads, effort(position, handicap, &mut rng))
            }
        };
        let equals = if is_first_move(request.game) { FIRST_MOVE_CHOICES } else { 1 };
        let budget = Budget::new(request.limits, signals).with_handicap(limits);
        let report =
            threads.run(request, Breadth { lines: request.lines.max(equals), slack }, budget, &mut progress);
        match choose_within_slack(request.game, &self.memory.root_moves, equals, slack, &mut rng) {
            Some((score, line)) => Report { score: Score::from_search(score), line: line.clone(), ..report },
            None => report,
        }
    }
}

fn is_first_move(game: &Game) -> bool {
    game.moves().len() < 2 && game.positions()[0] == Position::start(game.position().variant())
}

/// The limits and the slack for this move.
fn effort(position: &Position, handicap: Handicap, rng: &mut Rng) -> (Limits, i32) {
    if !position.side(!position.turn()).has_several() {
        (Limits::nodes(handicap.nodes.max(TECHNIQUE_NODES)), 0)
    } else if rng.u32(0..100) < handicap.lapse_percent {
        (handicap.limits(), handicap.slack * LAPSE_FACTOR)
    } else {
        (handicap.limits(), handicap.slack)
    }
}

/// Blurs each sensible move's score by up to `slack`, and takes the one that then looks best. The
/// first `equals` moves all start level with the best.
fn choose_within_slack<'a>(
    game: &Game,
    moves: &'a [RootMove],
    equals: usize,
    slack: i32,
    rng: &mut Rng,
) -> Option<(i32, &'a Line)> {
    let best = moves.first()?;
    let best_score = best.score?;
    if score::is_mate(best_score) || is_recapture(game, best.mv) {
        return None;
    }
    let sensible =
        moves.iter().enumerate().filter(|(rank, other)| *rank == 0 || !looks_silly(game, other.mv));
    let blurred = sensible.filter_map(|(rank, candidate)| {
        // After an unfinished depth, a later move may still hold a higher score from the one before.
        let score = candidate.score?.min(best_score);
        let appeal = match rank < equals {
            true => f64::from(best_score) + rng.f64() * f64::from(slack.max(1)),
            false => f64::from(score - 1) + rng.f64() * f64::from(slack),
        };
        Some((appeal, score, &candidate.line))
    });
    blurred.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, score, line)| (score, line))
}

fn is_recapture(game: &Game, mv: Move) -> bool {
    match (game.moves().last(), game.positions()) {
        (Some(&last), [.., before, _]) => last.to() == mv.to() && before.captured_by(last).is_some(),
        _ => false,
    }
}

fn looks_silly(game: &Game, mv: Move) -> bool {
    let position = game.position();
    let (us, role) = (position.turn(), position.mover(mv));
    let is_capture = position.captured_by(mv).is_some();
    let gives_up_castling = mv.kind() != MoveKind::Castle
        && role == Role::King
        && position.castling().after(mv) != position.castling();
    let undevelops = position.fullmove_number() <= DEVELOPMENT_MOVES
        && matches!(role, Role::Knight | Role::Bishop | Role::Rook)
        && mv.to().relative_to(us).rank() == 0;
    let retraces =
        game.moves().iter().nth_back(1).is_some_and(|own| (own.to(), own.from()) == (mv.from(), mv.to()));
    mv.is_underpromotion()
        || !see::gains_at_least(position, mv, 0)
        || !is_capture && (gives_up_castling || undevelops || retraces)
}

/// What the greedy level sees: mate, a draw, or the material after its own move.
fn count_material(game: &Game, mv: Move) -> Score {
    let position = game.position();
    let next = position.after(mv);
    let earlier_keys = [game.earlier_keys(), &[position.key()]].concat();
    match next.outcome(&earlier_keys) {
        Some(Outcome::Checkmate { .. }) => Score::Mate(1),
        Some(_) => Score::Centipawns(0),
        None => Score::Centipawns(100 * position.turn().sign() * next.material_balance()),
    }
}

/// Takes the move that `judge` likes best, without searching, and breaks ties at random.
fn choose_without_search(request: &Request, rng: &mut Rng, judge: impl Fn(Move) -> Score) -> Report {
    let mut moves = request.moves().to_vec();
    rng.shuffle(&mut moves);
    let (score, mv) = moves
        .iter()
        .map(|&mv| (judge(mv), mv))
        .max_by_key(|&(score, _)| if let Score::Centipawns(value) = score { value } else { i32::MAX })
        .expect("the position has a legal move");
    Report::without_search(mv, score, moves.len() as u64)
}
