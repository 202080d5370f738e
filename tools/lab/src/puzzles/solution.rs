//! Checking that a position is a puzzle: a win, with one clearly best move at every step.

use engine::search::{Limits, Report, Request, Score, Searcher, Signals};
use engine::{Game, Move, MoveKind, Position};

use super::is_capture;
use crate::adjudication::centipawns;

/// How many points of winning chances the best move must have over the second.
const CLEAR_GAP: f64 = 35.0;
/// A first look, which spares most candidates the deep one, and the gap that it must show.
const GLANCE: (u64, f64) = (12_000, 25.0);
const WINNING_LEAD: i32 = 200;
const MAX_SOLVER_MOVES: usize = 5;
/// What a solution that does not mate must win, in pawns, once its exchanges have been played out.
const MIN_GAIN: i32 = 2;
const AFTERMATH_PLIES: usize = 3;

pub struct Solution {
    pub start: Position,
    /// It ends on the solver's move.
    pub game: Game,
    /// The solution and the few moves that are expected after it.
    pub extended: Game,
    /// Only for putting puzzles in order.
    pub hardness: u32,
}

/// The best move, when it is clearly best.
struct Verdict {
    report: Report,
    /// The depth from which the search kept to it.
    found_at: u32,
}

impl Solution {
    pub fn find(searcher: &mut Searcher, position: &Position, nodes: u64) -> Option<Solution> {
        // A puzzle's record has no move counters, so it is checked without them.
        let fields: Vec<_> = position.fen().split(' ').take(4).map(String::from).collect();
        let start = Position::from_fen(&fields.join(" "), position.variant()).ok()?;
        let mut game = Game::new(start.clone());
        searcher.clear();
        let Verdict { mut report, found_at } = clearly_best(searcher, &game, nodes)?;
        let first_score = report.score;
        loop {
            game.play(report.best_move()?).ok()?;
            if game.outcome().is_some() || game.moves().len() >= 2 * MAX_SOLVER_MOVES - 1 {
                break;
            }
            let reply =
                searcher.search(&Request::new(&game, Limits::nodes(nodes / 4)), &Signals::default(), |_| {});
            let mut next = game.clone();
            next.play(reply.best_move()?).ok()?;
            match clearly_best(searcher, &next, nodes) {
                Some(verdict) => (game, report) = (next, verdict.report),
                None => break,
            }
        }
        let mut extended = game.clone();
        report.line().iter().skip(1).take(AFTERMATH_PLIES).try_for_each(|&mv| extended.play(mv)).ok()?;

        let first = game.moves()[0];
        let hardness = 2 * found_at + 2 * game.moves().len() as u32 + 3 * u32::from(begins_quietly(&game));
        let solution = Solution { start, game, extended, hardness };
        let is_worthy = match first_score {
            Score::Mate(moves) => solution.is_mate() && solution.game.moves().len() == 2 * moves as usize - 1,
            _ if is_capture(&solution.start, first)
                && (found_at == 1 || solution.game.moves().len() == 1) =>
            {
                false
            }
            Score::Centipawns(_) => solution.game.outcome().is_none() && solution.gain() >= MIN_GAIN,
        };
        is_worthy.then_some(solution)
    }

    pub fn is_mate(&self) -> bool {
        self.game.position().is_checkmate()
    }

    pub fn turns(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.game.positions().iter().zip(self.game.moves().iter().copied())
    }

    /// What the solver wins by captures and promotions. What a sacrifice gains by itself is left out,
    /// so that merely cashing in a pair is no puzzle.
    fn gain(&self) -> i32 {
        let turns = self.extended.positions().iter().zip(self.extended.moves());
        let gain = |(position, &mv): (&Position, &Move)| {
            let taken = position
                .removed_by(mv)
                .filter(|_| !mv.is_sacrifice())
                .map_or(0, |(_, piece)| piece.role.points());
            let promoted =
                if let MoveKind::Promotion(choice) = mv.kind() { choice.role().points() - 1 } else { 0 };
            (taken + promoted) * position.turn().sign() * self.start.turn().sign()
        };
        turns.map(gain).sum()
    }
}

/// Whether a very short search wins with a line in which the solver soon sacrifices.
pub fn hints_at_a_sacrifice(searcher: &mut Searcher, position: &Position) -> bool {
    const NODES: u64 = 1_500;
    let game = Game::new(position.clone());
    let report = searcher.search(&Request::new(&game, Limits::nodes(NODES)), &Signals::default(), |_| {});
    centipawns(report.score) >= WINNING_LEAD
        && report.line().iter().step_by(2).take(2).any(|mv| mv.is_sacrifice())
}

pub fn begins_quietly(game: &Game) -> bool {
    !is_capture(&game.positions()[0], game.moves()[0]) && !game.positions()[1].is_check()
}

fn clearly_best(searcher: &mut Searcher, game: &Game, nodes: u64) -> Option<Verdict> {
    let glance = best_by(searcher, game, GLANCE)?;
    let deep = best_by(searcher, game, (nodes, CLEAR_GAP))?;
    let agrees = glance.report.best_move() == deep.report.best_move();
    Some(Verdict { found_at: if agrees { glance.found_at } else { glance.report.depth + 2 }, ..deep })
}

fn best_by(searcher: &mut Searcher, game: &Game, (nodes, gap): (u64, f64)) -> Option<Verdict> {
    let mut request = Request::new(game, Limits::nodes(nodes));
    request.lines = 2;
    let (mut lines, mut found_at) = (Vec::<Report>::new(), 0);
    searcher.search(&request, &Signals::default(), |report| {
        if report.rank == 1 && lines.first().is_none_or(|earlier| earlier.best_move() != report.best_move()) {
            found_at = report.depth;
        }
        lines.truncate(report.rank - 1);
        lines.push(report.clone());
    });
    let chances = |report: &Report| report.score.winning_chances(game.position().variant());
    // A move that has no rival is no test, and any mate in one is accepted.
    let [best, second] = <[Report; 2]>::try_from(lines).ok()?;
    let is_last_blow = best.score == Score::Mate(1) && !game.moves().is_empty();
    let is_clear = is_last_blow || chances(&best) - chances(&second) >= gap;
    (is_clear && centipawns(best.score) >= WINNING_LEAD).then_some(Verdict { report: best, found_at })
}

#[cfg(test)]
mod tests {
    use engine::Variant;

    use super::*;

    fn solution(fen: &str) -> Option<Vec<String>> {
        let found = Solution::find(
            &mut Searcher::new(1),
            &Position::from_fen(fen, Variant::Sacrifice).unwrap(),
            20_000,
        )?;
        Some(found.turns().map(|(position, mv)| position.san(mv).unwrap()).collect())
    }

    #[test]
    fn a_fork_is_a_puzzle() {
        assert_eq!(solution("3q3k/6pp/8/4N3/8/8/P6P/R5K1 w").unwrap(), ["Nf7+", "Kg8", "Nxd8"]);
    }

    #[test]
    fn a_hanging_piece_and_a_pair_to_cash_in_are_not() {
        assert_eq!(solution("4k3/7p/8/3q4/8/2N5/P6P/4K3 w"), None);
        assert_eq!(solution("4k3/7p/8/8/8/8/3PP3/4K3 w"), None);
    }
}
