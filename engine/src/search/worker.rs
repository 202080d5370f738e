//! The state of one thread's search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::correction::CorrectionHistory;
use super::history::{Context, EarlierMoves, History, PieceTo, Slot};
use super::limits::Budget;
use super::node::{Candidate, Node, StaticEval};
use super::report::Line;
use super::root::RootMove;
use super::threats::Threats;
use super::transposition::{Entry, TranspositionTable};
use super::{MAX_PLY, score};
use crate::Game;
use crate::board::{Move, Position};
use crate::eval::Evaluator;
use crate::movegen::MAX_MOVES;

/// Older positions than this cannot recur before the fifty-move rule draws anyway.
const REPETITION_REACH: usize = 100;
/// Reading the clock is slow, so it is done once in this many nodes.
const NODES_PER_POLL: u64 = 512;

/// What the search keeps for each ply of the line that it is following.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The best line found from here.
    pub line: Line,
    pub killer: Option<Move>,
    /// The move being searched.
    pub slot: Slot,
    /// By how many plies its search is reduced.
    pub reduction: i32,
    /// How many of the nodes at this ply have ended in a cutoff, since their grandparent began.
    pub cutoffs: u32,
    /// `None` in check, where the evaluation means little.
    pub eval: Option<i32>,
}

/// Everything that one thread writes to, apart from the transposition table.
pub(super) struct Memory {
    pub history: History,
    pub correction: CorrectionHistory,
    pub evaluator: Evaluator,
    pub frames: [Frame; MAX_PLY + 2],
    pub root_moves: Vec<RootMove>,
}

impl Memory {
    pub fn new() -> Memory {
        Memory {
            history: History::new(),
            correction: CorrectionHistory::new(),
            evaluator: Evaluator::new(MAX_PLY),
            frames: std::array::from_fn(|_| Frame::default()),
            root_moves: Vec::with_capacity(MAX_MOVES),
        }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.correction.clear();
        self.evaluator.clear();
    }
}

pub(super) struct Worker<'a> {
    pub table: &'a TranspositionTable,
    pub memory: &'a mut Memory,
    pub budget: Budget<'a>,
    /// The nodes of all threads, brought up to date at each poll.
    shared_nodes: &'a AtomicU64,
    pub nodes: u64,
    pub node_limit: u64,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// Once this is set, scores mean nothing and every node returns at once.
    pub aborted: bool,
    /// The keys of the game, and then of the current line, up to the current node's parent.
    keys: ArrayVec<u64, { REPETITION_REACH + MAX_PLY }>,
    /// The first of the keys that come after every null move. No repetition is counted across one.
    first_real_key: usize,
}

impl<'a> Worker<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        shared_nodes: &'a AtomicU64,
        memory: &'a mut Memory,
        game: &Game,
        budget: Budget<'a>,
    ) -> Worker<'a> {
        let earlier = game.earlier_keys();
        memory.frames.fill(Frame::default());
        memory.history.fade();
        Worker {
            table,
            memory,
            budget,
            shared_nodes,
            nodes: 0,
            node_limit: u64::MAX,
            root_depth: 0,
            selective_depth: 0,
            aborted: false,
            first_real_key: 0,
            keys: earlier[earlier.len().saturating_sub(REPETITION_REACH)..].iter().copied().collect(),
        }
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.shared_nodes.load(Relaxed) + self.nodes % NODES_PER_POLL
    }

    /// Starts loading what the node after a move will read. The sooner, the more of the wait is hidden.
    #[inline(always)]
    pub fn prepare(&self, position: &Position, mv: Move) {
        self.table.prefetch(position.likely_keys_after(mv)[0]);
        self.prepare_evaluation(position, mv);
    }

    #[inline(always)]
    pub fn prepare_evaluation(&self, position: &Position, mv: Move) {
        let [key, pawn_king_key] = position.likely_keys_after(mv);
        self.memory.evaluator.prefetch(key, pawn_king_key);
        self.memory.correction.prefetch(!position.turn(), key, pawn_king_key);
    }

    /// Makes a move in `child`, a copy of the position. It counts as one node.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, ply: usize, mv: Move, slot: Slot, child: &mut Position) {
        // An aborted search may try a few more moves on its way out. They do not count, so a limit is exact.
        if !self.aborted {
            self.nodes += 1;
            self.aborted = self.nodes >= self.node_limit;
            if self.nodes.is_multiple_of(NODES_PER_POLL) {
                self.poll();
            }
        }
        self.keys.push(position.key());
        self.memory.frames[ply].slot = slot;
        position.make_in(child, mv);
    }

    #[cold]
    fn poll(&mut self) {
        let nodes = self.shared_nodes.fetch_add(NODES_PER_POLL, Relaxed);
        self.aborted |= nodes >= self.node_limit || self.budget.is_spent();
    }

    /// The score after a pass, for the side that passes.
    #[inline(always)]
    pub fn search_null_move(&mut self, position: &Position, node: Node, depth: i32) -> i32 {
        let child = position.after_null_move();
        self.table.prefetch(child.key());
        self.memory.frames[node.ply].slot = Slot::default();
        let first_real_key = std::mem::replace(&mut self.first_real_key, self.keys.len());
        let score = -self.alpha_beta(&child, node.child(depth));
        self.first_real_key = first_real_key;
        score
    }

    /// Ends what `enter` began.
    #[inline(always)]
    pub fn leave(&mut self) {
        self.keys.pop();
    }

    /// Begins a node, and returns its score if it needs no search.
    #[inline(always)]
    pub fn open_node(&mut self, position: &Position, ply: usize) -> Option<i32> {
        self.memory.frames[ply].line.clear();
        self.selective_depth = self.selective_depth.max(ply);
        if self.aborted || self.is_draw(position, ply) {
            Some(score::DRAW)
        } else if ply >= MAX_PLY - 1 {
            Some(self.memory.evaluator.evaluate(position, ply))
        } else {
            None
        }
    }

    /// One repetition inside the search is enough: whoever could repeat once can do it again.
    #[inline(always)]
    fn is_draw(&self, position: &Position, ply: usize) -> bool {
        position.has_insufficient_material()
            || position.is_fifty_move_draw()
            || position
                .recurrences(&self.keys[self.first_real_key..])
                .enumerate()
                .any(|(earlier, ago)| ago < ply || earlier > 0)
    }

    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> Option<Entry> {
        let entry = self.table.probe(position.key())?;
        Some(Entry { score: score::from_table(entry.score, ply), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, position: &Position, ply: usize, entry: Entry) {
        self.table.store(position.key(), Entry { score: score::to_table(entry.score, ply), ..entry });
    }

    /// Evaluates a position, notes the result for the nodes below, and looks it up in the table.
    ///
    /// The evaluation comes first, though the entry may make it needless: it takes about as long as
    /// the entry does to arrive from memory.
    #[inline(always)]
    pub fn evaluate_and_probe(&mut self, position: &Position, node: Node) -> (StaticEval, Option<Entry>) {
        const CLEAR_LEAD: i32 = 40;
        let ply = node.ply;
        if node.excluded.is_none() {
            self.memory.frames[ply].eval = self.evaluate(position, ply);
        }
        let entry = self.probe(position, ply).filter(|_| node.excluded.is_none());
        let Some(eval) = self.memory.frames[ply].eval else {
            return (StaticEval::default(), entry);
        };
        let earlier = ply.checked_sub(2).and_then(|ply| self.memory.frames[ply].eval);
        let known = entry.filter(|entry| entry.contradicts(eval) && !score::is_mate(entry.score));
        let estimate = known.map_or(eval, |entry| entry.score);
        let correction = self.memory.correction.shift(position, self.earlier_moves(ply)).abs();
        let is_improving = earlier < Some(eval) || eval >= node.beta + CLEAR_LEAD;
        (StaticEval { eval, correction, estimate, is_improving }, entry)
    }

    /// The corrected evaluation, or `None` in check, where it means little.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if position.is_check() {
            self.memory.evaluator.pass_through(ply);
            return None;
        }
        let shift = self.memory.correction.shift(position, self.earlier_moves(ply));
        let raw = self.memory.evaluator.evaluate(position, ply);
        // A lead counts for less as the fifty-move rule draws near.
        Some(raw * (256 - position.halfmove_clock().min(100) as i32) / 256 + shift)
    }

    #[inline(always)]
    pub fn earlier_moves(&self, ply: usize) -> EarlierMoves {
        let piece_to = |ago: usize| {
            ply.checked_sub(ago).map_or(PieceTo::NONE, |ply| self.memory.frames[ply].slot.piece_to)
        };
        [piece_to(1), piece_to(2)]
    }

    #[inline(always)]
    pub fn context(&self, position: &Position, ply: usize) -> Context {
        Context { earlier: self.earlier_moves(ply), threats: Threats::against_mover(position) }
    }

    #[inline(always)]
    pub fn candidate(&self, position: &Position, mv: Move, index: usize, context: &Context) -> Candidate {
        let slot = Slot::of(position, mv, &context.threats);
        let history = slot.is_quiet().then(|| self.memory.history.quiet_score(position, mv, context));
        Candidate { mv, slot, index, history, is_exposed: context.threats.exposure(mv) > 0 }
    }

    /// Makes `mv`, followed by the best line of its child, the best line at `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.memory.frames.split_at_mut(ply + 1);
        let line = &mut above[ply].line;
        line.clear();
        line.push(mv);
        line.extend(below[0].line.iter().copied());
    }
}
