//! Checks that a position is a puzzle: it has one clearly best move at every step, until the solver mates or
//! wins material.

use arbiter::chess::up_to;
use coach::chess::{Sequence, is_capture};
use engine::search::{Limits, Report, Request, Score, Searcher, Signals};
use engine::{Game, Move, MoveKind, Position};

use super::candidates::Kind;
use super::rating::rate;
use crate::adjudication::centipawns;

/// How many points of winning chances, on the engine's own steep curve, the best move must have over the next
/// best.
const CLEAR_GAP: f64 = 35.0;
/// Short searches run first, and reject most candidates before the deep search. Each has a divisor for its nodes, and
/// a gap.
const SHALLOW_CHECKS: [(u64, f64); 2] = [(32, 28.0), (6, 33.0)];
/// A defence needs only this share of the gap, which still makes every other move a blunder.
const DEFENCE_SHARE: f64 = 0.55;
const WINNING_LEAD: i32 = 200;
/// After the only defence, the solver must have at least this score.
const MIN_DEFENDED_SCORE: i32 = -100;
const MAX_SOLVER_MOVES: usize = 5;
/// What a solution that does not mate must win, in pawns.
const MIN_GAIN: i32 = 2;

pub struct Solution {
    /// The solution's moves, ending with one of the solver's.
    pub game: Game,
    /// The solution and the best play after it.
    pub line: Sequence,
    pub is_defence: bool,
}

/// A search of the two best moves.
struct Step {
    best: Report,
    second: Option<Report>,
}

impl Step {
    /// Whether the best move is better than the second by `gap`. After the first move of a solution, the only
    /// legal move and any mate in one also pass.
    fn is_clear(&self, game: &Game, gap: f64) -> bool {
        let chances = |report: &Report| report.score.winning_chances(game.position().variant());
        let is_later = !game.moves().is_empty();
        self.second.as_ref().map_or(is_later, |second| {
            is_later && self.best.score == Score::Mate(1) || chances(&self.best) - chances(second) >= gap
        })
    }
}

pub struct Solver {
    searcher: Searcher,
    nodes: u64,
}

impl Solver {
    pub fn new(nodes: u64) -> Solver {
        Solver { searcher: Searcher::new(4), nodes }
    }

    /// The solution after the opponent's move in `lead_in`, if that leaves a puzzle of this kind, rated at least
    /// `min_rating`.
    pub fn solve(&mut self, lead_in: &Game, kind: Kind, min_rating: u32) -> Option<Solution> {
        self.searcher.clear();
        let start = lead_in.position();
        let mut solution = None::<Solution>;
        for (divisor, gap) in SHALLOW_CHECKS.into_iter().chain([(1, CLEAR_GAP)]) {
            let nodes = self.nodes / divisor;
            let found = if kind == Kind::Defence {
                self.defend(start, nodes, gap * DEFENCE_SHARE)
            } else {
                self.win(start, nodes, gap)
            };
            let found = found.filter(|found| kind.fits(found.game.moves()))?;
            let is_new = solution.is_none_or(|earlier| earlier.game.moves() != found.game.moves());
            if min_rating > 0 && is_new && rate(&found.game.clone().into()) < min_rating {
                return None;
            }
            solution = Some(found);
        }
        solution
    }

    fn win(&mut self, start: &Position, nodes: u64, gap: f64) -> Option<Solution> {
        let mut game = Game::new(start.clone());
        loop {
            let step = self
                .step(&game, nodes)
                .filter(|step| step.is_clear(&game, gap) && centipawns(step.best.score) >= WINNING_LEAD)?;
            let line = Sequence::new(start, &[game.moves(), step.best.line()].concat());
            game.play(step.best.best_move()?).ok()?;
            if is_solved(&game, &line, step.best.score) {
                let is_interesting = game.moves().len() > 1
                    || game.position().is_checkmate() && game.moves()[0].is_sacrifice();
                return is_interesting.then_some(Solution { game, line, is_defence: false });
            } else if game.outcome().is_some() || game.moves().len() >= 2 * MAX_SOLVER_MOVES - 1 {
                return None;
            }
            game.play(*step.best.line().get(1)?).ok()?;
        }
    }

    /// Finds the only defence. If the solver could pass, the opponent's best move must be a sacrifice that wins.
    fn defend(&mut self, start: &Position, nodes: u64, gap: f64) -> Option<Solution> {
        let passed = Game::new(start.pass()?);
        let request = Request::new(&passed, Limits::nodes(nodes / 8));
        let threat = self.searcher.search(&request, &Signals::default(), |_| {});
        if !threat.best_move()?.is_sacrifice() || centipawns(threat.score) < WINNING_LEAD {
            return None;
        }
        let mut game = Game::new(start.clone());
        let step = self
            .step(&game, nodes)
            .filter(|step| step.is_clear(&game, gap) && centipawns(step.best.score) >= MIN_DEFENDED_SCORE)?;
        let mv = step.best.best_move()?;
        let line = Sequence::new(start, step.best.line());
        // A perpetual check saves the game, but teaches nothing about the sacrifice.
        if line.at(1).is_check() || line.gain() >= MIN_GAIN {
            return None;
        }
        game.play(mv).ok()?;
        Some(Solution { game, line, is_defence: true })
    }

    /// Returns the first ply of a solution at which another move comes within half of the required gap.
    pub fn first_unclear_ply(&mut self, solution: &Game, is_defence: bool) -> Option<usize> {
        let gap = CLEAR_GAP / 2.0 * if is_defence { DEFENCE_SHARE } else { 1.0 };
        self.searcher.clear();
        (0..solution.moves().len()).step_by(2).find(|&ply| {
            let game = up_to(solution, ply);
            let holds = |step: Step| {
                step.best.best_move() == Some(solution.moves()[ply]) && step.is_clear(&game, gap)
            };
            !solution.positions()[ply + 1].is_checkmate() && !self.step(&game, self.nodes).is_some_and(holds)
        })
    }

    fn step(&mut self, game: &Game, nodes: u64) -> Option<Step> {
        let mut request = Request::new(game, Limits::nodes(nodes));
        request.lines = 2;
        let mut lines = Vec::<Report>::new();
        let mut finished = Vec::<Report>::new();
        let wanted = game.position().legal_moves().len().min(2);
        self.searcher.search(&request, &Signals::default(), |report| {
            lines.push(report.clone());
            if lines.len() == wanted {
                finished = std::mem::take(&mut lines);
            }
        });
        let mut finished = finished.into_iter();
        Some(Step { best: finished.next()?, second: finished.next() })
    }
}

/// Whether the last move has mated, or has won material that is kept once the exchanges are over.
fn is_solved(game: &Game, line: &Sequence, score: Score) -> bool {
    let plies = game.moves().len();
    let before: &Position = line.at(plies - 1);
    let last: Move = game.moves()[plies - 1];
    let wins_material = is_capture(before, last) || matches!(last.kind(), MoveKind::Promotion(_));
    let kept = line.gain_within((plies + 1).min(line.moves().len())).min(line.gain());
    game.position().is_checkmate()
        || matches!(score, Score::Centipawns(_)) && wins_material && kept >= MIN_GAIN
}

#[cfg(test)]
mod tests {
    use engine::Variant;

    use super::*;

    fn solution(fen: &str, kind: Kind) -> Option<String> {
        let start = Game::new(Position::from_fen(fen, Variant::Sacrifice).unwrap());
        let found = Solver::new(60_000).solve(&start, kind, 0)?;
        Some(found.line.written(found.game.moves().len()))
    }

    #[test]
    fn a_fork_is_a_puzzle_that_runs_until_the_queen_is_taken() {
        let fen = "3q3k/6pp/8/4N3/8/8/P6P/R5K1 w";
        assert_eq!(solution(fen, Kind::Any).unwrap(), "Nf7+ Kg8 Nxd8");
        assert_eq!(solution(fen, Kind::Sacrifice), None);
    }

    #[test]
    fn a_hanging_piece_and_a_pair_to_sacrifice_are_not_puzzles() {
        assert_eq!(solution("4k3/7p/8/3q4/8/2N5/P6P/4K3 w", Kind::Any), None);
        assert_eq!(solution("4k3/7p/8/8/8/8/3PP3/4K3 w", Kind::Any), None);
    }
}
