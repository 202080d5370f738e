//! The tree search: principal variation search, with captures resolved before any evaluation.
//!
//! There is no null move, since having to move is often what loses.

use engine::shared::Budget;

use super::score::{self, INFINITY, MAX_PLY};
use super::transposition::{Bound, Entry, TranspositionTable};
use crate::endgames::Tables;
use crate::eval::Evaluator;
use crate::game::QUIET_PLIES_TO_DRAW;
use crate::{Game, Move, Position};

/// The clock and the stop signal are looked at once in this many nodes.
const POLL_NODES: u64 = 1_024;
const HISTORY_LIMIT: i32 = 8_192;

/// What one search leaves to the next.
pub struct Memory {
    pub table: TranspositionTable,
    pub evaluator: Evaluator,
    /// How well each move has done elsewhere, by side and by its squares.
    pub history: [[[i16; 32]; 32]; 2],
}

#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
}

impl Node {
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn child(self, depth: i32) -> Node {
        Node { depth, ply: self.ply + 1, alpha: -self.beta, beta: -self.alpha }
    }

    fn null_window_child(self, depth: i32) -> Node {
        Node { beta: self.alpha + 1, ..self }.child(depth)
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// Its place in the generator's order.
    place: u16,
    merit: i32,
}

pub struct Search<'a> {
    memory: &'a mut Memory,
    tables: &'a Tables,
    pub budget: Budget<'a, Move>,
    pub nodes: u64,
    /// With none, nothing stops the search.
    pub node_limit: Option<u64>,
    /// The keys of the game's positions, and then of those on the way to the current node.
    keys: Vec<u64>,
    /// The moves of every node on that way, so that no node allocates.
    moves: Vec<Candidate>,
    /// The best line from each of them.
    pub lines: Vec<Vec<Move>>,
}

impl<'a> Search<'a> {
    pub fn new(
        game: &Game,
        memory: &'a mut Memory,
        tables: &'a Tables,
        budget: Budget<'a, Move>,
    ) -> Search<'a> {
        let reversible = game.moves().len().saturating_sub(game.position().quiet_plies.into());
        let keys = game.positions()[reversible..].iter().map(Position::key).collect();
        Search {
            memory,
            tables,
            budget,
            nodes: 0,
            node_limit: None,
            keys,
            moves: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// The score of the move that is tried after `index` others, or `None` once the budget is spent. A later move is
    /// first proved worse by a narrow search that is `reduction` plies shorter.
    pub fn try_move(&mut self, next: &Position, node: Node, index: usize, reduction: i32) -> Option<i32> {
        let mut score = INFINITY;
        if index > 0 {
            score = -self.visit(next, node.null_window_child(node.depth - reduction))?;
            if score > node.alpha && reduction > 0 {
                score = -self.visit(next, node.null_window_child(node.depth))?;
            }
        }
        if index == 0 || score > node.alpha && node.is_pv() {
            score = -self.visit(next, node.child(node.depth))?;
        }
        Some(score)
    }

    fn visit(&mut self, position: &Position, node: Node) -> Option<i32> {
        self.open(node.ply)?;
        let must_jump = position.must_jump();
        if !must_jump && !position.has_move() {
            return Some(score::lost_at(node.ply));
        } else if self.is_draw(position) {
            return Some(0);
        } else if let Some(proof) = self.tables.probe(position) {
            return Some(score::of_proof(proof, position, node.ply));
        } else if node.ply >= MAX_PLY || node.depth <= 0 && !must_jump {
            return Some(self.evaluate(position));
        }

        let key = position.key();
        let known = (node.depth > 0).then(|| self.memory.table.get(key)).flatten();
        if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= node.depth && !node.is_pv()) {
            let score = score::shifted(entry.score.into(), -(node.ply as i32));
            match entry.bound {
                Bound::Upper if score > node.alpha => {}
                Bound::Lower if score < node.beta => {}
                _ => return Some(score),
            }
        }
        if !must_jump && let Some(score) = self.prune(position, node)? {
            return Some(score);
        }

        let first = self.moves.len();
        self.push_moves(position, known.map(|entry| entry.best));
        self.keys.push(key);
        let result = self.try_moves(position, first, node);
        self.keys.pop();
        self.moves.truncate(first);

        let (score, best) = result?;
        if node.depth > 0 {
            let (bound, best) = match score {
                _ if score <= node.alpha => (Bound::Upper, known.map_or(best, |entry| entry.best)),
                _ if score >= node.beta => (Bound::Lower, best),
                _ => (Bound::Exact, best),
            };
            let stored = score::shifted(score, node.ply as i32) as i16;
            self.memory.table.put(Entry { key, score: stored, depth: node.depth as i16, best, bound });
        }
        Some(score)
    }

    /// Counts a node, unless the search must end now.
    fn open(&mut self, ply: usize) -> Option<()> {
        let is_spent =
            |limit| self.nodes >= limit || self.nodes.is_multiple_of(POLL_NODES) && self.budget.is_spent();
        if self.node_limit.is_some_and(is_spent) {
            return None;
        }
        self.nodes += 1;
        if self.lines.len() <= ply {
            self.lines.resize_with(ply + 1, Vec::new);
        }
        self.lines[ply].clear();
        Some(())
    }

    /// One repetition counts, since whatever was best the first time is best again.
    fn is_draw(&self, position: &Position) -> bool {
        const SHORTEST_CYCLE: u16 = 4;
        position.quiet_plies >= SHORTEST_CYCLE && {
            let key = position.key();
            let mut reversible = self.keys.iter().rev().take(position.quiet_plies.into());
            position.quiet_plies >= QUIET_PLIES_TO_DRAW || reversible.any(|&earlier| earlier == key)
        }
    }

    /// A lead counts for less as the forty-move rule draws near, so the side ahead makes progress.
    fn evaluate(&mut self, position: &Position) -> i32 {
        self.memory.evaluator.evaluate(position) * (160 - i32::from(position.quiet_plies)) / 160
    }

    /// A score for a position that is so far above beta that its moves need no full search. As everywhere, the
    /// outer `None` means that the budget is spent.
    fn prune(&mut self, position: &Position, node: Node) -> Option<Option<i32>> {
        const FUTILITY_DEPTH: i32 = 3;
        const FUTILITY_MARGIN_PER_PLY: i32 = 22;
        const PROBCUT_MARGIN: i32 = 12;
        const PROBCUT_MARGIN_PER_PLY: i32 = 2;
        if node.is_pv() || score::is_win_or_loss(node.beta) {
            return Some(None);
        }
        let eval = self.evaluate(position);
        if node.depth <= FUTILITY_DEPTH {
            // Reverse futility pruning, unless a piece is in danger or every step gives one away.
            let is_calm = position.threatened() == 0 && position.safe_steps() != 0;
            return Some(
                (is_calm && eval - FUTILITY_MARGIN_PER_PLY * node.depth >= node.beta).then_some(eval),
            );
        } else if eval < node.beta {
            return Some(None);
        }
        // ProbCut: what beats beta by a margin at half the depth would beat it at the whole.
        let margin = PROBCUT_MARGIN + PROBCUT_MARGIN_PER_PLY * node.depth;
        let raised =
            Node { depth: node.depth / 2 - 1, alpha: node.alpha + margin, beta: node.beta + margin, ..node };
        let score = self.visit(position, raised)?;
        Some((score >= raised.beta).then_some(if score::is_win_or_loss(score) {
            score
        } else {
            score - margin
        }))
    }

    /// The table's move goes first, then the longest jumps, then the moves with the best history.
    fn push_moves(&mut self, position: &Position, favourite: Option<u16>) {
        let first = self.moves.len();
        let moves = &mut self.moves;
        let history = &self.memory.history[position.turn.index()];
        position.each_move(|mv| {
            let place = (moves.len() - first) as u16;
            let usual = 2 * HISTORY_LIMIT * mv.captures() as i32
                + i32::from(history[mv.from().index()][mv.to().index()]);
            moves.push(Candidate {
                mv,
                place,
                merit: if Some(place) == favourite { i32::MAX } else { usual },
            });
        });
    }

    /// Returns the best score and the place of its move.
    fn try_moves(&mut self, position: &Position, first: usize, mut node: Node) -> Option<(i32, u16)> {
        let count = self.moves.len() - first;
        let depth = node.depth;
        let is_pv = node.is_pv();
        // A forced move costs no depth, which is what finds long shots.
        node.depth = (depth - i32::from(count > 1)).max(0);
        let mut best = (-INFINITY, 0);
        for index in 0..count {
            let untried = &mut self.moves[first + index..];
            untried.swap(0, (0..untried.len()).max_by_key(|&other| untried[other].merit).unwrap_or(0));
            let Candidate { mv, place, .. } = untried[0];
            let reduction = if mv.is_jump() { 0 } else { late_move_reduction(depth, index, is_pv) };
            let score = self.try_move(&position.after(mv), node, index, reduction)?;
            best = if score > best.0 { (score, place) } else { best };
            if score > node.alpha && is_pv {
                let [line, rest] =
                    self.lines.get_disjoint_mut([node.ply, node.ply + 1]).expect("both were opened");
                line.clear();
                line.extend([mv].iter().chain(&*rest));
            }
            if score >= node.beta {
                self.learn(position, first..first + index, mv, depth);
                break;
            }
            node.alpha = node.alpha.max(score);
        }
        Some(best)
    }

    /// Rewards a move that refuted a line, and penalises those that were tried before it.
    fn learn(&mut self, position: &Position, failures: std::ops::Range<usize>, best: Move, depth: i32) {
        let bonus = (16 * depth * depth).min(HISTORY_LIMIT / 4);
        let failures = self.moves[failures].iter().map(|failure| (failure.mv, -bonus));
        for (mv, change) in failures.chain([(best, bonus)]) {
            let merit = &mut self.memory.history[position.turn.index()][mv.from().index()][mv.to().index()];
            *merit += (change - i32::from(*merit) * bonus / HISTORY_LIMIT) as i16;
        }
    }
}

/// The later a step comes in the order and the deeper the search, the fewer plies it gets at first.
fn late_move_reduction(depth: i32, index: usize, is_pv: bool) -> i32 {
    if depth < 3 || index < 1 + usize::from(is_pv) {
        return 0;
    }
    let plies = (depth.ilog2() * (index as u32 + 1).ilog2()) as i32 / 3 + i32::from(!is_pv);
    plies.min(depth - 2)
}
