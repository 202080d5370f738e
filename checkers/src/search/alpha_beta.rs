//! The main search: negamax with alpha-beta pruning and principal variation search. Captures are played out
//! before any position is evaluated. The chess engine's `search` module explains the techniques that the two
//! share.
//!
//! There is no null move pruning, because zugzwang is common in checkers.
//!
//! The search's methods return `None` once a limit or a stop has ended the search.

use engine::shared::Budget;

use super::score::{self, INFINITY, MAX_PLY};
use super::transposition::{Bound, Entry, TranspositionTable};
use crate::endgames::Tables;
use crate::eval::Evaluator;
use crate::game::QUIET_PLIES_TO_DRAW;
use crate::{Game, Move, Position};

/// The clock and the stop signal are checked once in this many nodes.
const POLL_NODES: u64 = 1_024;
/// The largest magnitude of a history score.
const HISTORY_LIMIT: i32 = 8_192;

/// The tables that are kept from one search to the next.
pub struct Memory {
    pub table: TranspositionTable,
    pub evaluator: Evaluator,
    /// The history heuristic: how often each move has caused a cutoff, by side, origin and destination.
    pub history: [[[i16; 32]; 32]; 2],
}

/// The parameters for searching one position: the plies left, the plies from the root, and the window.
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
    /// The move's index in the generator's order, which is how the transposition table names it.
    generator_index: u16,
    priority: i32,
}

pub struct Search<'a> {
    memory: &'a mut Memory,
    tables: &'a Tables,
    pub budget: Budget<'a, Move>,
    pub nodes: u64,
    /// The node count at which to stop. `None` turns off every limit and the stop signal.
    pub node_limit: Option<u64>,
    /// The keys of the game's positions and then of the current line, for finding repetitions.
    keys: Vec<u64>,
    /// A stack of the moves of every node on the current line, so that no node needs a list of its own.
    moves: Vec<Candidate>,
    /// The best line found from each ply of the current line.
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

    /// Searches one move by principal variation search, and returns its score. `next` is the position after
    /// the move, and `index` is the number of moves tried before it.
    ///
    /// The first move gets the full window. A later move gets a null window and `reduction` fewer plies, and
    /// is searched again in full only if it beats alpha.
    pub fn search_move(&mut self, next: &Position, node: Node, index: usize, reduction: i32) -> Option<i32> {
        let mut score = INFINITY;
        if index > 0 {
            score = -self.alpha_beta(next, node.null_window_child(node.depth - reduction))?;
            if score > node.alpha && reduction > 0 {
                score = -self.alpha_beta(next, node.null_window_child(node.depth))?;
            }
        }
        if index == 0 || score > node.alpha && node.is_pv() {
            score = -self.alpha_beta(next, node.child(node.depth))?;
        }
        Some(score)
    }

    /// Searches a position and returns its score for the side to move. Past the horizon it goes on while
    /// there are captures, which serves as the quiescence search.
    fn alpha_beta(&mut self, position: &Position, node: Node) -> Option<i32> {
        self.begin_node(node.ply)?;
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
        let known = if node.depth > 0 { self.memory.table.get(key) } else { None };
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
        let result = self.search_moves(position, first, node);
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

    /// Counts a node and clears its line. Returns `None` if the search must end now.
    fn begin_node(&mut self, ply: usize) -> Option<()> {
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

    /// Whether the position is drawn by the forty-move rule or by repetition. One repetition is enough, since
    /// whatever was best the first time is best again.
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

    /// Tries to cut off a node without searching its moves in full. Returns `Some(Some(score))` for a cutoff,
    /// and `Some(None)` if the moves must be searched. A PV node needs an exact score, and a margin cannot be
    /// applied to a forced win, so neither is pruned.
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
            // Reverse futility pruning: near the horizon, assume that an evaluation far above beta will hold.
            // That is unsafe if a piece is threatened, or if every step gives one away.
            let is_quiet = position.threatened() == 0 && position.safe_steps() != 0;
            return Some(
                (is_quiet && eval - FUTILITY_MARGIN_PER_PLY * node.depth >= node.beta).then_some(eval),
            );
        } else if eval < node.beta {
            return Some(None);
        }
        // ProbCut: if a search to half the depth beats beta by a margin, assume that a full search would beat
        // beta.
        let margin = PROBCUT_MARGIN + PROBCUT_MARGIN_PER_PLY * node.depth;
        let raised =
            Node { depth: node.depth / 2 - 1, alpha: node.alpha + margin, beta: node.beta + margin, ..node };
        let score = self.alpha_beta(position, raised)?;
        if score < raised.beta {
            return Some(None);
        }
        Some(Some(if score::is_win_or_loss(score) { score } else { score - margin }))
    }

    /// Pushes a node's moves onto the stack with their priorities: the table's move first, then the longest
    /// jumps, then the moves with the best history.
    fn push_moves(&mut self, position: &Position, table_move: Option<u16>) {
        let first = self.moves.len();
        let moves = &mut self.moves;
        let history = &self.memory.history[position.turn.index()];
        position.each_move(|mv| {
            let generator_index = (moves.len() - first) as u16;
            let ordinary_priority = 2 * HISTORY_LIMIT * mv.captures() as i32
                + i32::from(history[mv.from().index()][mv.to().index()]);
            moves.push(Candidate {
                mv,
                generator_index,
                priority: if Some(generator_index) == table_move { i32::MAX } else { ordinary_priority },
            });
        });
    }

    /// Searches the moves on the stack from `first` on, best first. Returns the best score and the
    /// generator's index of its move.
    fn search_moves(&mut self, position: &Position, first: usize, mut node: Node) -> Option<(i32, u16)> {
        let count = self.moves.len() - first;
        let depth = node.depth;
        let is_pv = node.is_pv();
        // A forced move costs no depth, so the search can follow long combinations of forced captures.
        node.depth = (depth - i32::from(count > 1)).max(0);
        let mut best = (-INFINITY, 0);
        for index in 0..count {
            let untried = &mut self.moves[first + index..];
            untried.swap(0, (0..untried.len()).max_by_key(|&other| untried[other].priority).unwrap_or(0));
            let Candidate { mv, generator_index, .. } = untried[0];
            let reduction = if mv.is_jump() { 0 } else { late_move_reduction(depth, index, is_pv) };
            let score = self.search_move(&position.after(mv), node, index, reduction)?;
            best = if score > best.0 { (score, generator_index) } else { best };
            if score > node.alpha && is_pv {
                let [line, rest] =
                    self.lines.get_disjoint_mut([node.ply, node.ply + 1]).expect("both were opened");
                line.clear();
                line.extend([mv].iter().chain(&*rest));
            }
            if score >= node.beta {
                self.update_history(position, first..first + index, mv, depth);
                break;
            }
            node.alpha = node.alpha.max(score);
        }
        Some(best)
    }

    /// Rewards a move that caused a cutoff in the history table, and penalises the moves that were tried
    /// before it.
    fn update_history(
        &mut self,
        position: &Position,
        failed_moves: std::ops::Range<usize>,
        best: Move,
        depth: i32,
    ) {
        let bonus = (16 * depth * depth).min(HISTORY_LIMIT / 4);
        let failed_moves = self.moves[failed_moves].iter().map(|failed| (failed.mv, -bonus));
        for (mv, change) in failed_moves.chain([(best, bonus)]) {
            let score = &mut self.memory.history[position.turn.index()][mv.from().index()][mv.to().index()];
            *score += (change - i32::from(*score) * bonus / HISTORY_LIMIT) as i16;
        }
    }
}

/// Late move reduction: a step that comes late in the order is rarely best, so it is first searched this many
/// plies less deeply. The reduction grows with the depth and with the move's place in the order.
fn late_move_reduction(depth: i32, index: usize, is_pv: bool) -> i32 {
    if depth < 3 || index < 1 + usize::from(is_pv) {
        return 0;
    }
    let plies = (depth.ilog2() * (index as u32 + 1).ilog2()) as i32 / 3 + i32::from(!is_pv);
    plies.min(depth - 2)
}
