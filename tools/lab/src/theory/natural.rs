//! The moves that a newcomer might try, which the theory must judge however bad they are.

use arbiter::openings::is_on_a_named_line;
use arbiter::{Game, GameMove, Spelling};
use engine::search::Limits;
use model::{MoveKind, Variant};

use super::search::TheorySearcher;
use super::tree::{after, value};

/// Until this ply, the engine's best moves in standard chess are natural. Up to `HABIT_LINES` of them count,
/// if they are within `HABIT_SLACK` centipawns of the best.
const HABIT_PLIES: usize = 10;
const HABIT_LINES: usize = 3;
const HABIT_SLACK: i32 = 60;
/// Until this ply, the moves that chess players make by rote are natural, and so are the most threatening
/// sacrifices.
const ROTE_PLIES: usize = 4;
const ROTE_MOVES: [&str; 14] =
    ["e4", "d4", "c4", "Nf3", "Nc3", "e5", "d5", "c5", "e6", "c6", "d6", "g6", "Nf6", "Nc6"];
const MAX_THREATS: usize = 2;
const MIN_THREAT: i32 = 400;
/// A search for habits or for a threat gets a position's nodes divided by one of these numbers.
const HABIT_DIVISOR: u64 = 50;
const THREAT_DIVISOR: u64 = 500;

/// Returns the natural moves of a game's current position. Outside sacrifice chess, they are the named
/// openings' moves.
pub fn natural_moves(searcher: &mut TheorySearcher, game: &Game, nodes: u64) -> Vec<GameMove> {
    if game.variant() != Variant::Sacrifice {
        let is_named = |&mv: &GameMove| is_on_a_named_line(game.variant(), after(game, mv).now().key());
        return game.now().legal_moves().into_iter().filter(is_named).collect();
    }
    let mut moves =
        if game.ply() < HABIT_PLIES { habits(searcher, game, nodes / HABIT_DIVISOR) } else { Vec::new() };
    // Nobody plays by rote when something has just been taken.
    if game.ply() < ROTE_PLIES && game.history().last().is_none_or(|last| last.kind != MoveKind::Capture) {
        moves.extend(ROTE_MOVES.iter().filter_map(|text| game.parse_move(text, Spelling::Any).ok()));
        moves.extend(threats(searcher, game, nodes / THREAT_DIVISOR));
    }
    moves
}

/// The moves that would be good in standard chess.
fn habits(searcher: &mut TheorySearcher, game: &Game, nodes: u64) -> Vec<GameMove> {
    let chess =
        Game::set_up(Variant::Chess, Some(&game.now().frame().fen)).expect("the variants share positions");
    let best = searcher.best(&chess, &chess.now().legal_moves(), HABIT_LINES, Limits::soft_nodes(nodes));
    let near_best = best.iter().filter(|(_, score)| value(*score) >= value(best[0].1) - HABIT_SLACK);
    near_best.map(|(mv, _)| *mv).collect()
}

/// The sacrifices that would win most if the opponent passed.
fn threats(searcher: &mut TheorySearcher, game: &Game, nodes: u64) -> Vec<GameMove> {
    let sacrifices = game
        .now()
        .legal_moves()
        .into_iter()
        .filter(|mv| mv.as_chess().is_some_and(engine::Move::is_sacrifice));
    let mut threats = Vec::from_iter(sacrifices.filter_map(|mv| {
        let (_, passed) = after(game, mv).now().pass().ok()?;
        let threat = value(
            searcher.best(&passed, &passed.now().legal_moves(), 1, Limits::soft_nodes(nodes)).first()?.1,
        );
        (threat >= MIN_THREAT).then_some((threat, mv))
    }));
    threats.sort_by_key(|&(threat, _)| -threat);
    threats.into_iter().take(MAX_THREATS).map(|(_, mv)| mv).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naturals(line: &str) -> Vec<String> {
        let game = super::super::tree::tests::position_after(line);
        let moves = natural_moves(&mut TheorySearcher::default(), &game, 1_000_000);
        moves.iter().map(|&mv| after(&game, mv).notation(game.ply())).collect()
    }

    #[test]
    fn a_newcomer_plays_by_rote_and_threatens_mate_but_does_not_forget_to_take_back() {
        assert!(["e5", "Nf6", "cxd7=R"].iter().all(|&text| naturals("dxe2=R").contains(&text.into())));
        assert_eq!(naturals("gxh2=R bxa7=R Rxh7"), ["Rxh7"]);
    }
}
