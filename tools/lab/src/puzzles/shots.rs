//! Mines shots in checkers. In a shot one side gives up a piece, forces every reply to be a jump, and comes
//! out ahead.

use std::cmp::Reverse;

use checkers::search::{Report, Request, Searcher};
use checkers::{Game, Move, Position};
use coach::StoredPuzzle;
use coach::checkers::{MaterialWon, plies_to_crown};
use engine::search::{Level, Limits, Score, Signals};
use fastrand::Rng;
use model::Theme;

use crate::adjudication::centipawns;
use crate::training::self_play::soft_limits;

/// The nodes for finding a candidate, and for a first check of it.
const SCOUTING_NODES: u64 = 120;
const FIRST_CHECK_NODES: u64 = 4_000;
/// The solution must lead by at least this many hundredths of a man.
const WINNING: i32 = 85;
/// No other move may lead by more than this.
const NOT_WINNING: i32 = 35;
const MAX_PLIES: usize = 11;
const ENDGAME_PIECES: u32 = 10;

/// Plays a game, and returns the longest sound shot that any legal move in it would have allowed. The same
/// `number` always gives the same game.
pub fn mine(number: u64, nodes: u64) -> Option<StoredPuzzle> {
    let mut rng = Rng::with_seed(number);
    let mut scout = Searcher::new(0);
    let mut game = Game::new(Position::START);
    let level = Level::try_from(6).ok()?;
    let mut found = Vec::new();
    // A shot is no surprise where one side is ahead already.
    let is_level = |position: &Position| position.must_jump() || position.material_balance() == 0;
    while game.outcome().is_none() && is_level(game.position()) && game.position().quiet_plies() < 8 {
        for mv in game.position().legal_moves() {
            let mut lead_in = Game::new(*game.position());
            lead_in.play(mv).ok()?;
            found.extend(
                shot(&mut scout, lead_in.position(), SCOUTING_NODES).map(|solution| (lead_in, solution)),
            );
        }
        game.play(scout.play(level, rng.u64(..), &game, Limits::default(), &Signals::default())?).ok()?;
    }
    // The shortest shots are by far the commonest.
    let min_plies = if rng.u8(..4) == 0 { 3 } else { 5 };
    found.retain(|(_, solution)| solution.moves().len() >= min_plies);
    found.sort_by_key(|(_, solution)| Reverse(solution.moves().len()));
    let (lead_in, _) =
        found.into_iter().find(|(_, solution)| first_unclear_ply(solution, FIRST_CHECK_NODES).is_none())?;
    let solution = shot(&mut Searcher::new(4), lead_in.position(), nodes)?;
    if first_unclear_ply(&solution, nodes).is_some() {
        return None;
    }
    puzzle(lead_in, solution)
}

fn search(searcher: &mut Searcher, position: &Position, only: &[Move], nodes: u64) -> Report {
    let game = Game::new(*position);
    searcher.search(&Request { only, ..Request::new(&game, soft_limits(nodes)) }, &Signals::default(), |_| {})
}

/// Returns the best line up to its last jump, if it is a winning shot.
fn shot(searcher: &mut Searcher, position: &Position, nodes: u64) -> Option<Game> {
    if position.must_jump() {
        return None;
    }
    let report = search(searcher, position, &[], nodes);
    let mut line = Game::new(*position);
    report.line.iter().try_for_each(|&mv| line.play(mv)).ok()?;
    let exchange = MaterialWon::of(&line, position.turn(), MAX_PLIES)
        .filter(|exchange| exchange.plies % 2 == 1 && exchange.taken.count() > exchange.given.count())?;
    while line.moves().len() > exchange.plies {
        line.undo();
    }
    let is_forced = line.moves().iter().skip(1).step_by(2).all(|mv| mv.is_jump());
    (is_forced && centipawns(report.score) >= WINNING).then_some(line)
}

/// Returns the ply of the solver's first move that does not win, or is not the only move that wins. In a
/// choice between jumps, the solver's jump only has to be the best.
pub fn first_unclear_ply(solution: &Game, nodes: u64) -> Option<usize> {
    let mut searcher = Searcher::new(if nodes > 100_000 { 4 } else { 0 });
    (0..solution.moves().len()).step_by(2).find(|&ply| {
        let position = &solution.positions()[ply];
        let mv = solution.moves()[ply];
        let others = Vec::from_iter(position.legal_moves().into_iter().filter(|&other| other != mv));
        let mut score = |only: &[Move]| -> Score { search(&mut searcher, position, only, nodes).score };
        !others.is_empty() && {
            let [own, other] = [centipawns(score(&[mv])), centipawns(score(&others))];
            own < WINNING || other > if mv.is_jump() { own } else { NOT_WINNING }
        }
    })
}

/// Labels a shot.
fn puzzle(lead_in: Game, solution: Game) -> Option<StoredPuzzle> {
    let start = solution.positions()[0];
    let own = Vec::from_iter(solution.moves().iter().step_by(2));
    let (taken, given) = MaterialWon::of(&solution, start.turn(), MAX_PLIES)
        .map(|exchange| (exchange.taken.count(), exchange.given.count()))?;
    let mut turns = solution.positions().iter().zip(solution.moves()).step_by(2);
    let facts = [
        (Theme::TwoForOne, (taken, given) == (2, 1)),
        (Theme::DoubleSacrifice, given > 1),
        (Theme::TripleJump, own.iter().any(|mv| mv.captures() > 2)),
        (Theme::Crowning, plies_to_crown(&solution, start.turn()).is_some()),
        (
            Theme::KingShot,
            turns.any(|(position, mv)| position.piece_at(mv.from()).is_some_and(|piece| piece.is_king)),
        ),
        (Theme::Endgame, start.piece_count() <= ENDGAME_PIECES),
    ];
    let themes = facts.into_iter().filter_map(|(theme, holds)| holds.then_some(theme));
    let themes = [Theme::Material].into_iter().chain(themes).collect();
    let solution = solution.into();
    let rating = super::rating::rate(&solution);
    Some(StoredPuzzle::new(Some(lead_in.into()), solution, themes, rating))
}
