//! What kind of puzzle a solution makes. The names are those of the app's `Theme`.

use engine::{MoveKind, Role};

use super::solution::{Solution, begins_quietly};

const ENDGAME_OFFICERS: usize = 5;

pub fn of(puzzle: &Solution) -> Vec<&'static str> {
    let own_moves = || puzzle.turns().step_by(2).map(|(_, mv)| mv);
    let officers =
        puzzle.start.pieces().filter(|(_, piece)| !matches!(piece.role, Role::Pawn | Role::King)).count();
    let themes = [
        ("sacrifice", own_moves().any(|mv| mv.is_sacrifice())),
        ("bishop", own_moves().any(|mv| mv.is_sacrifice() && mv.new_role() == Some(Role::Bishop))),
        ("mate", puzzle.is_mate()),
        ("material", !puzzle.is_mate()),
        ("fork", !puzzle.is_mate() && any_step(puzzle, is_fork)),
        ("offer", any_step(puzzle, is_offer)),
        ("quiet", begins_quietly(&puzzle.game)),
        ("promotion", own_moves().any(|mv| matches!(mv.kind(), MoveKind::Promotion(_)))),
        ("endgame", officers <= ENDGAME_OFFICERS),
    ];
    themes.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
}

/// Whether a test holds for any of the solver's moves that has two more after it.
fn any_step(puzzle: &Solution, test: fn(&engine::Game, usize) -> bool) -> bool {
    (0..puzzle.game.moves().len())
        .step_by(2)
        .any(|ply| ply + 2 < puzzle.extended.moves().len() && test(&puzzle.extended, ply))
}

/// The piece lands, the opponent saves something else, and it takes an officer that stood there all along.
fn is_fork(game: &engine::Game, ply: usize) -> bool {
    let [landing, reply, blow] = [0, 1, 2].map(|later| game.moves()[ply + later]);
    let takes_officer =
        game.positions()[ply + 2].removed_by(blow).is_some_and(|(_, piece)| piece.role != Role::Pawn);
    blow.from() == landing.to() && blow.to() != reply.to() && takes_officer
}

/// The piece is taken at once, for less than it is worth.
fn is_offer(game: &engine::Game, ply: usize) -> bool {
    let taken = |ply: usize| {
        game.positions()[ply].removed_by(game.moves()[ply]).map_or(0, |(_, piece)| piece.role.points())
    };
    game.moves()[ply + 1].to() == game.moves()[ply].to() && taken(ply + 1) >= taken(ply) + 2
}
