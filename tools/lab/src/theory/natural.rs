//! The moves that a newcomer might try, which the theory must judge however bad they are.

use arbiter::Game;
use arbiter::openings::is_on_a_named_line;
use engine::search::Limits;
use model::{MoveKind, Variant};

use super::judge::Judge;
use super::tree::{after, value};

/// Until this ply, the moves that the engine would choose in standard chess count, if they are near its best.
const HABIT_PLIES: usize = 10;
const HABIT_LINES: usize = 3;
const HABIT_SLACK: i32 = 60;
/// Until this ply, so do the moves that chess players make by rote, and the sacrifices that threaten most.
const ROTE_PLIES: usize = 4;
const ROTE_MOVES: [&str; 14] =
    ["e4", "d4", "c4", "Nf3", "Nc3", "e5", "d5", "c5", "e6", "c6", "d6", "g6", "Nf6", "Nc6"];
const THREATS: usize = 2;
const LEAST_THREAT: i32 = 400;
/// Each of these searches gets this fraction of a position's nodes.
const HABIT_DIVISOR: u64 = 50;
const THREAT_DIVISOR: u64 = 500;

/// In any game but sacrifice chess, they are the moves of its traditional openings.
pub fn natural_moves(judge: &mut Judge, game: &Game, nodes: u64) -> Vec<String> {
    if game.variant() != Variant::Sacrifice {
        let is_named = |code: &String| is_on_a_named_line(game.variant(), after(game, code).now().key());
        return game.now().codes().into_iter().filter(is_named).collect();
    }
    let mut moves =
        if game.ply() < HABIT_PLIES { habits(judge, game, nodes / HABIT_DIVISOR) } else { Vec::new() };
    // Nobody plays by rote when something has just been taken.
    if game.ply() < ROTE_PLIES && game.history().last().is_none_or(|last| last.kind != MoveKind::Capture) {
        moves.extend(ROTE_MOVES.iter().filter_map(|text| game.after(text).ok()?.codes().pop()));
        moves.extend(threats(judge, game, nodes / THREAT_DIVISOR));
    }
    moves
}

fn habits(judge: &mut Judge, game: &Game, nodes: u64) -> Vec<String> {
    let chess =
        Game::set_up(Variant::Chess, Some(&game.now().frame().fen)).expect("the variants share positions");
    let best = judge.best(&chess, &chess.now().codes(), HABIT_LINES, Limits::soft_nodes(nodes));
    let near_best = best.iter().filter(|(_, score)| value(*score) >= value(best[0].1) - HABIT_SLACK);
    near_best.map(|(mv, _)| mv.clone()).collect()
}

/// The sacrifices that would win most if the opponent passed.
fn threats(judge: &mut Judge, game: &Game, nodes: u64) -> Vec<String> {
    let sacrifices = game.now().legal().into_iter().filter(|mv| mv.kind == MoveKind::Sacrifice);
    let mut threats = Vec::from_iter(sacrifices.map(|mv| mv.code).filter_map(|mv| {
        let (_, passed) = after(game, &mv).now().pass().ok()?;
        let threat =
            value(judge.best(&passed, &passed.now().codes(), 1, Limits::soft_nodes(nodes)).first()?.1);
        (threat >= LEAST_THREAT).then_some((threat, mv))
    }));
    threats.sort_by_key(|&(threat, _)| -threat);
    threats.into_iter().take(THREATS).map(|(_, mv)| mv).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naturals(line: &str) -> Vec<String> {
        let game = super::super::tree::tests::position_after(line);
        let moves = natural_moves(&mut Judge::default(), &game, 1_000_000);
        moves.iter().map(|mv| after(&game, mv).notation(game.ply())).collect()
    }

    #[test]
    fn a_newcomer_plays_by_rote_and_threatens_mate_but_does_not_forget_to_take_back() {
        assert!(["e5", "Nf6", "cxd7=R"].iter().all(|&text| naturals("dxe2=R").contains(&text.into())));
        assert_eq!(naturals("gxh2=R bxa7=R Rxh7"), ["Rxh7"]);
    }
}
