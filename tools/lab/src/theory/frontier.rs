//! Chooses the positions to search next, by drop-out expansion. Each move has a cost, which is small for a
//! good move or a tempting one. The tree grows where the line from the start costs least.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::LazyLock;

use arbiter::{Game, GameMove, Spelling, openings};
use engine::search::Score;
use model::{MoveKind, Variant};

use super::tree::{JudgedMove, Tree, after, value};

/// The cost of every ply, in centipawns like all costs. A lower cost makes the tree deeper and narrower.
const PLY_COST: i32 = 7;
/// A ply's cost rises by the lead divided by this number, because a won game needs no theory.
const LEAD_PER_COST: i32 = 30;
/// However bad a natural move is, it costs no more than this.
const NATURAL_COST: i32 = 28;
/// The main lines branch `MAIN_BRANCHES` ways at each of the first `BRANCHING_PLIES`, and are
/// `MAIN_LINE_PLIES` long.
const MAIN_BRANCHES: usize = 3;
const BRANCHING_PLIES: usize = 3;
const MAIN_LINE_PLIES: usize = 12;
const REFUTATION_PLIES: usize = 3;
/// Openings that two players of standard chess would choose. The theory follows them, however badly they go.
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

/// The number of plies in which the theory has every move. The ballots of checkers need three.
pub fn full_width_plies(variant: Variant) -> usize {
    if variant == Variant::Checkers { 3 } else { 1 }
}

/// The cheapest line that reaches a position.
#[derive(Clone)]
pub struct Visit {
    pub game: Game,
    cost: i32,
}

impl Visit {
    fn start(tree: &Tree) -> Visit {
        Visit { game: tree.start(), cost: 0 }
    }

    fn then(&self, mv: GameMove, cost: i32) -> Visit {
        Visit { game: after(&self.game, mv), cost: self.cost + cost }
    }

    pub fn key(&self) -> u64 {
        self.game.now().key()
    }

    /// The cost of a move that scores `loss` less than the best. Scores are weighted by the slope of the
    /// variant's winning chances, so a hundredth of a man counts for more than a centipawn.
    fn move_cost(&self, best: Score, loss: i32, is_natural: bool) -> i32 {
        static SACRIFICE_SLOPE: LazyLock<f64> =
            LazyLock::new(|| Game::new(Variant::Sacrifice).engine().slope);
        let weight = (self.game.engine().slope / *SACRIFICE_SLOPE).round() as i32;
        let loss = if is_natural { NATURAL_COST.min(weight * loss) } else { weight * loss };
        PLY_COST + loss + weight * value(best).abs() / LEAD_PER_COST
    }
}

/// Visits every node, and every position one move beyond the tree, cheapest first. This is Dijkstra's
/// algorithm.
pub fn visits(tree: &Tree) -> impl Iterator<Item = Visit> {
    let mut found = vec![Visit::start(tree)];
    let mut seen = HashSet::new();
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    std::iter::from_fn(move || {
        let mut indices = std::iter::from_fn(|| waiting.pop()).map(|Reverse((_, index))| index);
        let index: usize = indices.find(|&index: &usize| seen.insert(found[index].key()))?;
        let visit = found[index].clone();
        let moves = tree.moves(&visit.game);
        for judged in moves {
            let loss = value(moves[0].score) - value(judged.score);
            let next = visit.then(judged.mv, visit.move_cost(moves[0].score, loss, judged.is_natural));
            waiting.push(Reverse((next.cost, found.len())));
            found.push(next);
        }
        Some(visit)
    })
}

/// The positions that the theory cannot do without, and still lacks.
pub fn required(tree: &Tree) -> Vec<Visit> {
    let mut needed =
        [first_replies(tree), main_lines(tree), usual_openings(tree), refutations(tree)].concat();
    let mut keys = HashSet::new();
    needed.retain(|visit| keys.insert(visit.key()));
    needed.retain(|visit| is_new(tree, &visit.game) || has_better_unlisted_move(tree, &visit.game));
    needed
}

/// The positions after the best `most` moves.
fn after_best(tree: &Tree, visit: &Visit, most: usize) -> Vec<Visit> {
    tree.moves(&visit.game).iter().take(most).map(|judged| visit.then(judged.mv, 0)).collect()
}

/// Every line of the first plies, with its best reply and the sacrifices that threaten most.
fn first_replies(tree: &Tree) -> Vec<Visit> {
    let mut needed = Vec::new();
    let mut ends = vec![Visit::start(tree)];
    for _ in 0..full_width_plies(tree.variant) {
        let next = ends.iter().flat_map(|visit| after_best(tree, visit, usize::MAX)).collect();
        needed.append(&mut std::mem::replace(&mut ends, next));
    }
    for end in ends {
        let is_threat = |reply: &JudgedMove, next: &Visit| {
            reply.is_natural && next.game.played(end.game.ply()).kind == MoveKind::Sacrifice
        };
        let replies = tree.moves(&end.game).iter().zip(after_best(tree, &end, usize::MAX)).enumerate();
        needed.extend(
            replies
                .filter(|(rank, (reply, next))| *rank == 0 || is_threat(reply, next))
                .map(|(_, (_, next))| next),
        );
        needed.push(end);
    }
    needed
}

fn main_lines(tree: &Tree) -> Vec<Visit> {
    let mut needed = Vec::new();
    let mut ends = vec![Visit::start(tree)];
    for ply in 0..MAIN_LINE_PLIES {
        let width = if ply < BRANCHING_PLIES { MAIN_BRANCHES } else { 1 };
        let next = ends.iter().flat_map(|visit| after_best(tree, visit, width)).collect();
        needed.append(&mut std::mem::replace(&mut ends, next));
    }
    needed
}

fn usual_openings(tree: &Tree) -> Vec<Visit> {
    let follow = |opening: &'static str| {
        opening.split(' ').scan(Visit::start(tree), |visit, text| {
            let mv = visit.game.parse_move(text, Spelling::Any).expect("the usual openings are legal");
            tree.moves(&visit.game).iter().find(|judged| judged.mv == mv)?;
            *visit = visit.then(mv, 0);
            Some(visit.clone())
        })
    };
    match tree.variant {
        Variant::Sacrifice => CHESS_OPENINGS.into_iter().flat_map(follow).collect(),
        variant => openings::all(variant).flat_map(|opening| follow(opening.moves)).collect(),
    }
}

/// A reply to every trap, and a few moves after the worst trap of each position.
fn refutations(tree: &Tree) -> Vec<Visit> {
    let mut needed = Vec::new();
    for visit in visits(tree) {
        let moves = tree.moves(&visit.game);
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
        if is_new(tree, &visit.game) {
            new_positions += 1;
            jobs.push(visit);
        } else if let Some(loss) = loss_of_other_moves(tree, &visit.game) {
            let cost = visit.move_cost(tree.moves(&visit.game)[0].score, loss.max(0), false);
            jobs.push(Visit { cost: visit.cost + cost, ..visit });
        }
        if new_positions == count {
            break;
        }
    }
    jobs.sort_by_key(|visit| visit.cost);
    jobs.truncate(count);
    jobs
}

fn is_new(tree: &Tree, game: &Game) -> bool {
    tree.entry(game).is_none() && !game.now().legal_moves().is_empty()
}

/// How much worse the unlisted moves seemed than the best listed move, if any move is unlisted.
fn loss_of_other_moves(tree: &Tree, game: &Game) -> Option<i32> {
    let entry = tree.entry(game)?;
    Some(value(entry.moves[0].score) - value(entry.other_moves?))
}

/// Whether deeper search has left all the listed moves looking worse than one that is not listed.
fn has_better_unlisted_move(tree: &Tree, game: &Game) -> bool {
    loss_of_other_moves(tree, game).is_some_and(|loss| loss < 0)
}

#[cfg(test)]
mod tests {
    use super::super::tree::tests::tree_of;
    use super::*;

    fn lines(visits: &[Visit]) -> Vec<String> {
        visits.iter().map(|visit| visit.game.codes().join(" ")).collect()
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
        assert_eq!(lines(&required(&tree)), ["", "g2h2r g7h7r"]);
    }
}
