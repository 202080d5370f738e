//! How each level chooses its move in chess.
//!
//! A level that searches picks at random among the moves that score nearly as well as its best. It leaves out
//! moves that no person would consider, so that its mistakes look natural, and leans towards those that suit
//! its taste.

use fastrand::Rng;

use super::lazy_smp::SearchThreads;
use super::level::Level;
use super::limits::Budget;
use super::policy::{Breadth, Strength};
use super::report::Report;
use super::worker::RootMove;
use super::{Limits, Request, Score, Searcher, Signals, score, see, variety};
use crate::board::{Move, MoveKind, Role, Variant};
use crate::eval::Evaluation;
use crate::{Game, Outcome};

/// Up to this move number, a piece that returns to the back rank counts as an unnatural move.
const DEVELOPMENT_MOVES: u32 = 12;

/// How each level plays standard chess, weakest first.
const STRENGTHS: [Strength; Level::TOP.number() as usize + 1] = [
    Strength::Random,
    Strength::Greedy,
    // Depth, nodes, slack in centipawns, and percentage of moves with a lapse.
    Strength::handicapped(1, 400, 178, 20),
    Strength::handicapped(2, 900, 128, 15),
    Strength::handicapped(3, 1_450, 85, 12),
    Strength::handicapped(4, 2_700, 56, 10),
    Strength::handicapped(6, 4_000, 41, 7),
    Strength::handicapped(8, 7_600, 23, 5),
    Strength::handicapped(12, 13_500, 12, 3),
    Strength::handicapped(20, 27_000, 5, 1),
    Strength::Full,
];

/// The same for sacrifice chess. A varied opening costs more there, so the levels make up for it later in the game.
const SACRIFICE_STRENGTHS: [Strength; STRENGTHS.len()] = [
    Strength::Random,
    Strength::Greedy,
    Strength::handicapped(1, 400, 168, 18),
    Strength::handicapped(2, 1_000, 92, 9),
    Strength::handicapped(3, 1_800, 62, 10),
    Strength::handicapped(4, 4_000, 36, 5),
    Strength::handicapped(6, 5_800, 28, 6),
    Strength::handicapped(8, 10_000, 17, 5),
    Strength::handicapped(12, 18_000, 10, 3),
    Strength::handicapped(20, 39_000, 4, 1),
    Strength::Full,
];

fn strength(level: Level, variant: Variant) -> Strength {
    let strengths = if variant == Variant::Sacrifice { &SACRIFICE_STRENGTHS } else { &STRENGTHS };
    strengths[usize::from(level.number())]
}

/// The centipawns that a level adds to a move that suits its [taste](super::Taste). Moves score closer
/// together in standard chess, so a smaller bonus has as much effect there.
fn taste_bonus(level: Level, variant: Variant) -> i32 {
    let bonuses: [i32; STRENGTHS.len()] = match variant {
        Variant::Sacrifice => [0, 0, 70, 45, 90, 50, 35, 20, 22, 12, 0],
        Variant::Chess => [0, 0, 50, 30, 30, 20, 22, 15, 12, 9, 0],
    };
    bonuses[usize::from(level.number())]
}

impl Searcher {
    /// Chooses a move as `level` would, within the request's limits.
    ///
    /// The same `seed` with the same node or depth limits gives the same move. At [`Level::TOP`] that holds
    /// only on one thread and with a cleared searcher.
    ///
    /// Levels 0 and 1 do not search, and never call `progress`.
    ///
    /// ```
    /// use engine::search::{Level, Limits, Request, Searcher, Signals};
    /// use engine::{Game, Position, Variant};
    ///
    /// // Every level below the top has limits of its own.
    /// let game = Game::new(Position::start(Variant::Sacrifice));
    /// let request = Request::new(&game, Limits::default());
    /// let mut searcher = Searcher::new(1);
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
        let is_against_bare_king = !position.side(!position.turn()).has_several();
        let is_varied = variety::applies(level, request.game);
        let (threads, (mut limits, slack)) = match strength(level, position.variant()) {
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
                    // The network's better judgement makes up for the second-best moves of a varied opening.
                    evaluation: if is_varied { &Evaluation::Network } else { &Evaluation::HandWritten },
                };
                (threads, handicap.effort(is_against_bare_king, &mut rng))
            }
        };
        let bonus = if is_against_bare_king { 0 } else { taste_bonus(level, position.variant()) };
        let choice = Breadth::of_choice(variety::is_within_first_moves(request.game, 1), slack);
        let breadth = if is_varied {
            limits.nodes = limits.nodes.map(|nodes| nodes.max(variety::LEAST_NODES));
            Breadth::lines(request.lines.max(variety::CHOICES))
        } else {
            Breadth { lines: request.lines.max(choice.lines), slack: slack + bonus }
        };
        let budget = Budget::new(request.limits, signals).with_handicap(limits);
        let report = threads.run(request, breadth, budget, &mut progress);

        let moves = &self.memory.root_moves;
        let chosen = natural_moves(request.game, moves).and_then(|natural| {
            if is_varied {
                let natural = natural.map(|(rank, score)| (moves[rank].mv, score));
                let (mv, score) =
                    variety::draw(level, position, (moves[0].score?, slack), natural, &mut rng)?;
                Some((moves.iter().position(|root| root.mv == mv)?, score))
            } else {
                let is_liked = |rank: usize| level.likes(position, moves[rank].mv);
                choice.choose(natural, |rank| if is_liked(rank) { bonus } else { 0 }, &mut rng)
            }
        });
        match chosen {
            Some((rank, score)) => {
                Report { score: Score::from_search(score), line: moves[rank].line.clone(), ..report }
            }
            None => report,
        }
    }
}

/// Returns the rank and score of the best root move, and of each other that looks natural. Returns `None` if
/// the best move must be played: it is a recapture, or the search has found a mate for either side.
fn natural_moves(game: &Game, moves: &[RootMove]) -> Option<impl Iterator<Item = (usize, i32)>> {
    let best = moves.first()?;
    if score::is_mate(best.score?) || is_recapture(game, best.mv) {
        return None;
    }
    let natural =
        moves.iter().enumerate().filter(|(rank, other)| *rank == 0 || !looks_unnatural(game, other.mv));
    Some(natural.filter_map(|(rank, other)| Some((rank, other.score?))))
}

fn is_recapture(game: &Game, mv: Move) -> bool {
    match (game.moves().last(), game.positions()) {
        (Some(&last), [.., before, _]) => last.to() == mv.to() && before.captured_by(last).is_some(),
        _ => false,
    }
}

/// Whether a person would dismiss the move at a glance.
fn looks_unnatural(game: &Game, mv: Move) -> bool {
    let position = game.position();
    let us = position.turn();
    let role = position.mover(mv);
    let is_capture = position.captured_by(mv).is_some();
    let gives_up_castling = mv.kind() != MoveKind::Castle
        && role == Role::King
        && position.castling().after(mv) != position.castling();
    let undevelops = position.fullmove_number() <= DEVELOPMENT_MOVES
        && matches!(role, Role::Knight | Role::Bishop | Role::Rook)
        && mv.to().relative_to(us).rank() == 0;
    let undoes_last_move =
        game.moves().iter().nth_back(1).is_some_and(|own| (own.to(), own.from()) == (mv.from(), mv.to()));
    mv.is_underpromotion()
        || !see::gains_at_least(position, mv, 0)
        || !is_capture && (gives_up_castling || undevelops || undoes_last_move)
}

/// Scores a move as the greedy level does: as a mate, as a draw, or by the material right after it.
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

/// Plays the move that `judge` scores highest, without searching. Ties are broken at random.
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
