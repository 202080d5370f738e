//! When the engine agrees to a draw, and when it resigns.
//!
//! Every level decides by a short search at full strength, since a weak level's own score could give away a
//! won game.

use engine::Color;
use engine::search::{Level, Limits, Score, Signals};
use model::{Proof, Variant};

use crate::analysis::{Query, ScoredLine, chances};
use crate::engine_state::EngineState;
use crate::game::Game;

const NODES: u64 = 60_000;

/// The engine accepts no draw before this many plies, unless the endgame tables rule out its win. Otherwise White
/// could have a draw against any level for the asking, since Black starts worse in sacrifice chess.
const EARLIEST_DRAW: usize = 20;
/// From this many plies on, the engine also accepts a draw in an equal position.
const EARLIEST_EQUAL_DRAW: usize = 60;
/// With winning chances below this percentage, the engine stands clearly worse.
const WORSE: f64 = 35.0;
/// With winning chances above this percentage, the engine stands better.
const BETTER: f64 = 55.0;

/// The levels below this one never resign, because their opponents need the practice at winning.
const LOWEST_TO_RESIGN: Level = Level::MIDDLE;
/// With winning chances below this percentage, the engine's game is hopeless.
const HOPELESS: f64 = 3.0;
/// The engine resigns only after it has been far behind for this many plies, so the winner has seen the gain.
const PLIES_BEHIND: usize = 6;
/// The engine lets its opponent give a mate that is at most this many moves away.
const NEAR_MATE: i32 = 3;

/// Whether the engine, playing `side`, accepts a draw in the current position.
pub fn accepts_draw(game: &Game, side: Color, signals: &Signals) -> bool {
    let best = look(game, signals);
    let is_to_move = game.now().turn() == side;
    if let Some(proof) = best.proof {
        return proof != if is_to_move { Proof::Win } else { Proof::Loss };
    }
    let movers_chances = chances(best.score, game.engine().slope);
    let own_chances = if is_to_move { movers_chances } else { 100.0 - movers_chances };
    game.ply() >= EARLIEST_DRAW && own_chances < WORSE
        || game.ply() >= EARLIEST_EQUAL_DRAW && own_chances <= BETTER
}

/// Whether the engine, which is to move, resigns. `level` is `None` for a search at full strength.
pub fn resigns(game: &Game, level: Option<Level>, signals: &Signals) -> bool {
    if level.is_some_and(|level| level < LOWEST_TO_RESIGN) || !has_lost_much_material(game) {
        return false;
    }
    let best = look(game, signals);
    match (best.score, best.proof) {
        (Score::Mate(moves), _) => moves < -NEAR_MATE,
        (_, Some(proof)) => proof == Proof::Loss,
        (score, None) => chances(score, game.engine().slope) < HOPELESS,
    }
}

/// Whether the side to move has been a rook or three men behind for some time. Material that it lacked at the
/// start does not count, so a game at odds or a practice position is played out.
fn has_lost_much_material(game: &Game) -> bool {
    let much = if game.variant() == Variant::Checkers { 3 } else { 5 };
    let side = game.now().turn();
    let deficit = |ply: usize| -side.sign() * game.position(ply).frame().balance;
    let least_deficit = much + deficit(0).max(0);
    game.ply()
        .checked_sub(PLIES_BEHIND)
        .is_some_and(|first| (first..=game.ply()).all(|ply| deficit(ply) >= least_deficit))
}

fn look(game: &Game, signals: &Signals) -> ScoredLine {
    let query = Query { hash_megabytes: 1, ..Query::new(Limits::nodes(NODES)) };
    game.analyse(&query, &mut EngineState::default(), signals, &mut |_| {}).line
}

#[cfg(test)]
mod tests {
    use model::Line;

    use super::*;

    fn game(fen: Option<&str>, moves: &str) -> Game {
        let moves = moves.split_whitespace().map(String::from).collect();
        Game::replay(&Line { variant: Variant::Chess, fen: fen.map(String::from), moves }).unwrap()
    }

    #[test]
    fn a_draw_is_accepted_when_worse_and_only_late_when_equal() {
        let accepts = |fen, rounds: usize| {
            let game = game(fen, &"Nf3 Nf6 Ng1 Ng8 ".repeat(rounds));
            // The pawn moves end the repetitions, which would make every score a draw.
            let game = game.after("a3").unwrap().after("a6").unwrap();
            Color::ALL.map(|side| accepts_draw(&game, side, &Signals::default()))
        };
        let no_black_queen = Some("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
        assert_eq!(accepts(no_black_queen, 1), [false, false]);
        assert_eq!(accepts(no_black_queen, 5), [false, true]);
        assert_eq!(accepts(no_black_queen, 15), [false, true]);
        assert_eq!(accepts(None, 5), [false, false]);
        assert!(accepts(None, 15)[1]);
    }

    #[test]
    fn the_engine_resigns_some_moves_after_losing_its_queen_but_not_at_a_low_level_or_at_odds() {
        let resigns = |game: &Game, level: i64| resigns(game, level.try_into().ok(), &Signals::default());
        let lost = game(None, "e4 e5 Nf3 Qh4 Nxh4 Ba3 Nxa3 Nf6 Nf3 d6 d3 O-O Be2");
        assert!(resigns(&lost, 4) && resigns(&lost, 10));
        assert!(!resigns(&lost, 3) && !resigns(&lost.up_to(7), 10));
        assert!(!resigns(&lost.up_to(12), 10), "the winner does not resign");
        let at_odds = game(
            Some("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
            "e4 e5 Nf3 Nc6 Nc3 Nf6 d3",
        );
        assert!(!resigns(&at_odds, 10));
    }

    #[test]
    fn a_near_mate_is_played_out() {
        let mated_soon = game(Some("7k/8/1r6/8/8/8/8/RR2K3 w - - 0 1"), "Rxb6 Kh7 Kd2 Kh8 Kd3 Kh7 Ra7+");
        assert!(has_lost_much_material(&mated_soon) && !resigns(&mated_soon, None, &Signals::default()));
    }
}
