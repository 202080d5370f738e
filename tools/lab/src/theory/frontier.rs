//! Which positions to search next: drop-out expansion. Each move has a cost, which is small for a good
//! move or a tempting one, and the tree grows where the line from the start costs least.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use engine::search::Score;
use engine::theory::JudgedMove;
use engine::{Move, Position};

use super::tree::{Tree, after, start, value};

/// Costs are in centipawns. The lower this one, the deeper and narrower the tree.
const PLY_COST: i32 = 7;
/// A ply costs one more for each this many centipawns of lead, since a won game needs no theory.
const LEAD_PER_COST: i32 = 30;
/// However bad a natural move is, it costs no more than this.
const NATURAL_COST: i32 = 28;
/// The main lines branch this many ways at each of the first plies, and must reach this length.
const MAIN_BRANCHES: usize = 3;
const BRANCHING_PLIES: usize = 3;
const MAIN_LINE_PLIES: usize = 12;
const REFUTATION_PLIES: usize = 3;
/// What two chess players would play. The theory follows these, however badly they go.
const CHESS_OPENINGS: [&str; 12] = [
    "e4 e5 Nf3 Nc6",
    "e4 e5 Nf3 Nf6",
    "e4 c5 Nf3 d6",
    "e4 c5 Nf3 Nc6",
    "e4 e6 d4 d5",
    "e4 c6 d4 d5",
    "d4 d5 c4 e6",
    "d4 d5 c4 c6",
    "d4 Nf6 c4 e6",
    "d4 Nf6 c4 g6",
    "c4 e5 Nc3 Nf6",
    "Nf3 d5 d4 Nf6",
];

/// A position, and the cheapest line that reaches it.
#[derive(Clone)]
pub struct Visit {
    pub position: Position,
    pub line: Vec<Move>,
    pub cost: i32,
}

impl Visit {
    pub fn start() -> Visit {
        Visit { position: start(), line: Vec::new(), cost: 0 }
    }

    pub fn then(&self, mv: Move, cost: i32) -> Visit {
        let line = [&self.line[..], &[mv]].concat();
        Visit { position: after(&self.position, mv), line, cost: self.cost + cost }
    }
}

fn move_cost(best: Score, judged: &JudgedMove) -> i32 {
    let loss = value(best) - value(judged.score);
    let loss = if judged.is_natural { loss.min(NATURAL_COST) } else { loss };
    PLY_COST + loss + value(best).abs() / LEAD_PER_COST
}

/// Dijkstra's algorithm: every node, and every position one move beyond the tree, cheapest first.
pub fn visits(tree: &Tree) -> impl Iterator<Item = Visit> {
    let (mut found, mut seen) = (vec![Visit::start()], HashSet::new());
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    std::iter::from_fn(move || {
        let mut indices = std::iter::from_fn(|| waiting.pop()).map(|Reverse((_, index))| index);
        let index: usize = indices.find(|&index: &usize| seen.insert(found[index].position.key()))?;
        let visit = found[index].clone();
        let moves = tree.moves(&visit.position);
        for judged in moves {
            let next = visit.then(judged.mv, move_cost(moves[0].score, judged));
            waiting.push(Reverse((next.cost, found.len())));
            found.push(next);
        }
        Some(visit)
    })
}

/// The positions that the theory cannot do without, and still lacks.
pub fn required(tree: &Tree) -> Vec<Visit> {
    let mut needed =
        [first_replies(tree), main_lines(tree), chess_openings(tree), refutations(tree)].concat();
    let mut keys = HashSet::new();
    needed.retain(|visit| keys.insert(visit.position.key()));
    needed.retain(|visit| is_new(tree, &visit.position) || has_outrun_its_moves(tree, &visit.position));
    needed
}

fn after_best(tree: &Tree, visit: &Visit, most: usize) -> Vec<Visit> {
    tree.moves(&visit.position).iter().take(most).map(|judged| visit.then(judged.mv, 0)).collect()
}

/// Every first move, with its best reply and the sacrifices that threaten most.
fn first_replies(tree: &Tree) -> Vec<Visit> {
    let mut needed = Vec::new();
    for first in after_best(tree, &Visit::start(), usize::MAX) {
        let replies = tree.moves(&first.position).iter().enumerate();
        let replies =
            replies.filter(|(rank, reply)| *rank == 0 || reply.is_natural && reply.mv.is_sacrifice());
        needed.extend(replies.map(|(_, reply)| first.then(reply.mv, 0)));
        needed.push(first);
    }
    needed
}

fn main_lines(tree: &Tree) -> Vec<Visit> {
    let (mut needed, mut ends) = (Vec::new(), vec![Visit::start()]);
    for ply in 0..MAIN_LINE_PLIES {
        let width = if ply < BRANCHING_PLIES { MAIN_BRANCHES } else { 1 };
        let next = ends.iter().flat_map(|visit| after_best(tree, visit, width)).collect();
        needed.append(&mut std::mem::replace(&mut ends, next));
    }
    needed
}

fn chess_openings(tree: &Tree) -> Vec<Visit> {
    let follow = |opening: &'static str| {
        opening.split(' ').scan(Visit::start(), |visit, text| {
            let mv = visit.position.parse_move(text).expect("the openings are legal");
            tree.moves(&visit.position).iter().find(|judged| judged.mv == mv)?;
            *visit = visit.then(mv, 0);
            Some(visit.clone())
        })
    };
    CHESS_OPENINGS.into_iter().flat_map(follow).collect()
}

/// A reply to every trap, and a few moves after the worst in each position.
fn refutations(tree: &Tree) -> Vec<Visit> {
    let mut needed = Vec::new();
    for visit in visits(tree) {
        let moves = tree.moves(&visit.position);
        for (trap, rank) in moves.iter().rev().filter(|judged| judged.is_trap(&moves[0])).zip(0..) {
            let line =
                std::iter::successors(Some(visit.then(trap.mv, 0)), |visit| after_best(tree, visit, 1).pop());
            needed.extend(line.take(if rank == 0 { REFUTATION_PLIES } else { 1 }));
        }
    }
    needed
}

/// The cheapest positions to search: new ones, and nodes whose unlisted moves have come to matter.
pub fn cheapest(tree: &Tree, count: usize) -> Vec<Visit> {
    let mut jobs = Vec::new();
    let mut new_positions = 0;
    for visit in visits(tree) {
        if is_new(tree, &visit.position) {
            new_positions += 1;
            jobs.push(visit);
        } else if let Some(loss) = loss_of_other_moves(tree, &visit.position) {
            let lead = value(tree.moves(&visit.position)[0].score).abs();
            jobs.push(Visit { cost: visit.cost + PLY_COST + lead / LEAD_PER_COST + loss.max(0), ..visit });
        }
        if new_positions == count {
            break;
        }
    }
    jobs.sort_by_key(|visit| visit.cost);
    jobs.truncate(count);
    jobs
}

fn is_new(tree: &Tree, position: &Position) -> bool {
    tree.entry(position).is_none() && !position.legal_moves().is_empty()
}

fn loss_of_other_moves(tree: &Tree, position: &Position) -> Option<i32> {
    let entry = tree.entry(position)?;
    Some(value(entry.moves[0].score) - value(entry.other_moves?))
}

/// Whether deeper search has left all the listed moves looking worse than one that is not listed.
fn has_outrun_its_moves(tree: &Tree, position: &Position) -> bool {
    loss_of_other_moves(tree, position).is_some_and(|loss| loss < 0)
}

#[cfg(test)]
mod tests {
    use super::super::tree::tests::tree_of;
    use super::*;

    fn lines(visits: &[Visit]) -> Vec<String> {
        visits.iter().map(|visit| Vec::from_iter(visit.line.iter().map(Move::to_string)).join(" ")).collect()
    }

    #[test]
    fn good_moves_come_first_and_then_natural_ones() {
        let tree = tree_of(&[("", "g2h2r:20 a2b2r:10 ~e2e4:-200 a2a3:-50"), ("gxh2=R", "g7h7r:-20")]);
        assert_eq!(lines(&cheapest(&tree, 9)), ["g2h2r g7h7r", "a2b2r", "e2e4", "a2a3"]);
    }

    #[test]
    fn a_node_is_searched_again_when_its_moves_are_refuted() {
        let tree = tree_of(&[("", "g2h2r:20 *:10"), ("gxh2=R", "g7h7r:300")]);
        assert_eq!(lines(&cheapest(&tree, 1)), [""]);
        assert_eq!(lines(&required(&tree)), ["g2h2r g7h7r", ""]);
    }
}
