//! The moves that a newcomer might try, which the theory must judge however bad they are.

use engine::search::Limits;
use engine::{Move, Position, Variant};

use super::frontier::Visit;
use super::judge::Judge;
use super::tree::{after, start, value};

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

pub fn natural_moves(judge: &mut Judge, Visit { position, line, .. }: &Visit, nodes: u64) -> Vec<Move> {
    let mut moves =
        if line.len() < HABIT_PLIES { habits(judge, position, nodes / HABIT_DIVISOR) } else { Vec::new() };
    // Nobody plays by rote when something has just been taken.
    if line.len() < ROTE_PLIES && !ends_in_capture(line) {
        moves.extend(ROTE_MOVES.iter().filter_map(|text| position.parse_move(text).ok()));
        moves.extend(threats(judge, position, nodes / THREAT_DIVISOR));
    }
    moves
}

fn ends_in_capture(line: &[Move]) -> bool {
    let Some((&last, earlier)) = line.split_last() else { return false };
    let before = earlier.iter().fold(start(), |position, &mv| after(&position, mv));
    !last.is_sacrifice() && before.removed_by(last).is_some()
}

fn habits(judge: &mut Judge, position: &Position, nodes: u64) -> Vec<Move> {
    let chess = Position::from_fen(&position.fen(), Variant::Chess).expect("the variants share positions");
    let best = judge.best(&chess, &chess.legal_moves(), HABIT_LINES, Limits::soft_nodes(nodes));
    let near_best = best.iter().filter(|(_, score)| value(*score) >= value(best[0].1) - HABIT_SLACK);
    near_best.map(|&(mv, _)| mv).collect()
}

/// The sacrifices that would win most if the opponent passed.
fn threats(judge: &mut Judge, position: &Position, nodes: u64) -> Vec<Move> {
    let legal = position.legal_moves();
    let mut threats = Vec::from_iter(legal.iter().filter(|mv| mv.is_sacrifice()).filter_map(|&mv| {
        let passed = after(position, mv).pass()?;
        let threat =
            value(judge.best(&passed, &passed.legal_moves(), 1, Limits::soft_nodes(nodes)).first()?.1);
        (threat >= LEAST_THREAT).then_some((threat, mv))
    }));
    threats.sort_by_key(|&(threat, _)| -threat);
    threats.into_iter().take(THREATS).map(|(_, mv)| mv).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naturals(line: &str) -> Vec<String> {
        let visit = line
            .split(' ')
            .fold(Visit::start(), |visit, text| visit.then(visit.position.parse_move(text).unwrap(), 0));
        let moves = natural_moves(&mut Judge::default(), &visit, 1_000_000);
        moves.into_iter().map(|mv| visit.position.san(mv).unwrap()).collect()
    }

    #[test]
    fn a_newcomer_plays_by_rote_and_threatens_mate_but_does_not_forget_to_take_back() {
        assert!(["e5", "Nf6", "cxd7=R"].iter().all(|&text| naturals("dxe2=R").contains(&text.into())));
        assert_eq!(naturals("gxh2=R bxa7=R Rxh7"), ["Rxh7"]);
    }
}
