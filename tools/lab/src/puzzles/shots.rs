//! Shots in checkers: a piece is given, every reply is a forced capture, and the giver ends ahead.

use std::cmp::Reverse;

use checkers::search::{Report, Request, Searcher};
use checkers::{Game, Move, Position};
use coach::Exercise;
use coach::checkers::{Haul, plies_to_crown};
use engine::search::{Level, Limits, Score, Signals};
use fastrand::Rng;
use model::Theme;

use crate::adjudication::centipawns;
use crate::training::self_play::soft_limits;

const SCOUTING_NODES: u64 = 120;
const SIFTING_NODES: u64 = 4_000;
/// In hundredths of a man: the solution leads by this much, and no other move by more than the second.
const WINNING: i32 = 85;
const NOT_WINNING: i32 = 35;
/// In plies.
const LONGEST: usize = 11;
const ENDGAME_PIECES: u32 = 10;

/// The longest sound shot that any move would have allowed in a game. A number always gives the same game.
pub fn mine(number: u64, nodes: u64) -> Option<Exercise> {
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
    let least_plies = if rng.u8(..4) == 0 { 3 } else { 5 };
    found.retain(|(_, solution)| solution.moves().len() >= least_plies);
    found.sort_by_key(|(_, solution)| Reverse(solution.moves().len()));
    let (lead_in, _) =
        found.into_iter().find(|(_, solution)| first_doubt(solution, SIFTING_NODES).is_none())?;
    let solution = shot(&mut Searcher::new(4), lead_in.position(), nodes)?;
    first_doubt(&solution, nodes).is_none().then(|| exercise(lead_in, solution))?
}

fn search(searcher: &mut Searcher, position: &Position, only: &[Move], nodes: u64) -> Report {
    let game = Game::new(*position);
    searcher.search(&Request { only, ..Request::new(&game, soft_limits(nodes)) }, &Signals::default(), |_| {})
}

/// The best line up to its last jump, if it is a winning shot.
fn shot(searcher: &mut Searcher, position: &Position, nodes: u64) -> Option<Game> {
    let report = (!position.must_jump()).then(|| search(searcher, position, &[], nodes))?;
    let mut line = Game::new(*position);
    report.line.iter().try_for_each(|&mv| line.play(mv)).ok()?;
    let haul = Haul::of(&line, position.turn(), LONGEST)
        .filter(|haul| haul.plies % 2 == 1 && haul.taken.count() > haul.given.count())?;
    while line.moves().len() > haul.plies {
        line.undo();
    }
    let is_forced = line.moves().iter().skip(1).step_by(2).all(|mv| mv.is_jump());
    (is_forced && centipawns(report.score) >= WINNING).then_some(line)
}

/// The ply of the first of the solver's moves that does not win, or beside which another does. A choice between
/// jumps only has to be the best.
pub fn first_doubt(solution: &Game, nodes: u64) -> Option<usize> {
    let mut searcher = Searcher::new(usize::from(nodes > 100_000) * 4);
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

/// The rating is an estimate, by how much is given and how many moves there are to choose from.
fn exercise(lead_in: Game, solution: Game) -> Option<Exercise> {
    let start = solution.positions()[0];
    let own = Vec::from_iter(solution.moves().iter().step_by(2));
    let (taken, given) =
        Haul::of(&solution, start.turn(), LONGEST).map(|haul| (haul.taken.count(), haul.given.count()))?;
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
    let offers = own.iter().filter(|mv| !mv.is_jump()).count();
    let rating = 180 + 280 * offers + 130 * own.len() + 60 * given + 20 * start.legal_moves().len();
    let themes = facts.into_iter().filter_map(|(theme, holds)| holds.then_some(theme));
    let themes = [Theme::Material].into_iter().chain(themes).collect();
    Some(Exercise::new(Some(lead_in.into()), solution.into(), themes, rating as f64))
}
