//! The state of one thread's search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::correction::CorrectionHistory;
use super::history::{EarlierMoves, History, HistoryContext, HistorySlot, PieceTo};
use super::limits::Budget;
use super::node::{Candidate, Node, StaticEval};
use super::report::Line;
use super::threats::Threats;
use super::transposition::{Entry, TranspositionTable};
use super::{MAX_PLY, score};
use crate::Game;
use crate::board::{Move, Position};
use crate::eval::Evaluator;
use crate::movegen::MAX_MOVES;
use crate::rules::FIFTY_MOVE_PLIES;

/// A position more plies ago than this cannot recur before the fifty-move rule draws the game anyway.
const REPETITION_WINDOW: usize = FIFTY_MOVE_PLIES as usize;
/// Reading the clock is slow, so it is done once in this many nodes.
const NODES_PER_POLL: u64 = 512;

/// What the search keeps for each ply of the line that it is following.
#[derive(Clone, Default)]
pub(super) struct Frame {
    /// The best line found from here.
    pub line: Line,
    /// The quiet move that most recently caused a cutoff at this ply.
    pub killer: Option<Move>,
    /// The move being searched.
    pub slot: HistorySlot,
    /// The plies by which that move's search is reduced.
    pub reduction: i32,
    /// How many nodes at this ply have ended in a cutoff since their grandparent began its moves.
    pub cutoffs: u32,
    /// The static evaluation, or `None` in check.
    pub eval: Option<i32>,
    /// What correction history added to that evaluation.
    pub correction: i32,
}

/// A legal move at the root, and what the search has found out about it.
pub(super) struct RootMove {
    pub mv: Move,
    /// The move's score, if it was close enough to the best to need an exact one.
    pub score: Option<i32>,
    pub line: Line,
    /// Whether the score reached beta, and so is only a lower bound.
    pub failed_high: bool,
    /// The nodes spent on this move, over all depths.
    pub nodes: u64,
}

/// One thread's own tables, which are kept from one search to the next.
pub(super) struct ThreadMemory {
    pub history: History,
    pub correction: CorrectionHistory,
    pub evaluator: Evaluator,
    pub frames: [Frame; MAX_PLY + 2],
    pub root_moves: Vec<RootMove>,
}

impl ThreadMemory {
    pub fn new() -> ThreadMemory {
        ThreadMemory {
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

/// One thread's part in one search.
pub(super) struct Worker<'a> {
    pub table: &'a TranspositionTable,
    pub memory: &'a mut ThreadMemory,
    pub budget: Budget<'a>,
    /// The nodes of all threads, brought up to date at each poll.
    shared_nodes: &'a AtomicU64,
    pub nodes: u64,
    pub node_limit: u64,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// Whether a limit or a stop has ended the search. Every node then returns at once with a meaningless
    /// score.
    pub aborted: bool,
    /// The keys of the game's positions and then of the current line, up to the current node's parent.
    keys: ArrayVec<u64, { REPETITION_WINDOW + MAX_PLY }>,
    /// The index in `keys` of the first position after the latest null move. Repetitions across a null move
    /// do not count.
    first_key_after_null_move: usize,
}

impl<'a> Worker<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        shared_nodes: &'a AtomicU64,
        memory: &'a mut ThreadMemory,
        game: &Game,
        budget: Budget<'a>,
    ) -> Worker<'a> {
        let earlier = game.earlier_keys();
        memory.frames.fill(Frame::default());
        memory.history.decay();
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
            first_key_after_null_move: 0,
            keys: earlier[earlier.len().saturating_sub(REPETITION_WINDOW)..].iter().copied().collect(),
        }
    }

    pub fn nodes_of_all_threads(&self) -> u64 {
        self.shared_nodes.load(Relaxed) + self.nodes % NODES_PER_POLL
    }

    /// Starts loading into the cache what the node after a move will read. Call it early, to hide the memory
    /// latency.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, mv: Move) {
        let [key, pawn_king_key] = position.likely_keys_after(mv);
        self.table.prefetch(key);
        self.memory.evaluator.prefetch(key, pawn_king_key);
        self.memory.correction.prefetch(!position.turn(), pawn_king_key);
    }

    /// Makes a move in `child`, which must be a copy of `position`, and counts one node. Call
    /// [`Worker::unmake_move`] once the child has been searched.
    #[inline(always)]
    pub fn make_move(
        &mut self,
        position: &Position,
        ply: usize,
        mv: Move,
        slot: HistorySlot,
        child: &mut Position,
    ) {
        // An aborted search may make a few more moves as it unwinds. Not counting them keeps a node limit
        // exact.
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

    /// Adds this thread's latest nodes to the shared count, and checks the limits and the stop signal.
    #[cold]
    fn poll(&mut self) {
        let nodes = self.shared_nodes.fetch_add(NODES_PER_POLL, Relaxed);
        self.aborted |= nodes >= self.node_limit || self.budget.is_spent();
    }

    /// Searches the position after a null move, and returns the score for the side that passes.
    #[inline(always)]
    pub fn search_null_move(&mut self, position: &Position, node: Node, depth: i32) -> i32 {
        let child = position.after_null_move();
        self.table.prefetch(child.key());
        self.memory.frames[node.ply].slot = HistorySlot::default();
        let first_key_after_null_move =
            std::mem::replace(&mut self.first_key_after_null_move, self.keys.len());
        let score = -self.alpha_beta(&child, node.child(depth));
        self.first_key_after_null_move = first_key_after_null_move;
        score
    }

    /// Removes the move's position from the repetition history. The board needs no undoing, since the move
    /// was made in a copy.
    #[inline(always)]
    pub fn unmake_move(&mut self) {
        self.keys.pop();
    }

    /// Begins a node. Returns its score if it needs no search: the search is aborted, the position is drawn,
    /// or the line has reached its greatest length.
    #[inline(always)]
    pub fn begin_node(&mut self, position: &Position, ply: usize) -> Option<i32> {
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

    /// Whether the position is drawn. Repeating a position from inside the search counts at once, since a
    /// side that can repeat once can do so again. A position from the game, up to the root, must have
    /// occurred twice before.
    #[inline(always)]
    fn is_draw(&self, position: &Position, ply: usize) -> bool {
        position.has_insufficient_material()
            || position.is_fifty_move_draw()
            || position
                .recurrences(&self.keys[self.first_key_after_null_move..])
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

    /// Evaluates a position, saves the evaluation in its frame, and looks the position up in the
    /// transposition table.
    ///
    /// The evaluation comes first even though the entry may make it unnecessary, because it takes about as
    /// long as the prefetched entry needs to arrive from memory. A position that has an entry usually has a
    /// cached score too, so little work is wasted.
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
        let estimate = Entry::estimate(entry, eval);
        let correction = self.memory.frames[ply].correction.abs();
        let is_improving = earlier < Some(eval) || eval >= node.beta + CLEAR_LEAD;
        (StaticEval { eval, correction, estimate, is_improving }, entry)
    }

    /// The static evaluation with correction history applied. Returns `None` in check, where it is
    /// unreliable.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if position.is_check() {
            self.memory.evaluator.pass_through(ply);
            return None;
        }
        let adjustment = self.memory.correction.adjustment(position, self.earlier_moves(ply));
        self.memory.frames[ply].correction = adjustment;
        let raw = self.memory.evaluator.evaluate(position, ply);
        // A lead counts for less as the fifty-move rule draws near.
        Some(raw * (256 - position.halfmove_clock().min(FIFTY_MOVE_PLIES) as i32) / 256 + adjustment)
    }

    #[inline(always)]
    pub fn earlier_moves(&self, ply: usize) -> EarlierMoves {
        let piece_to = |ago: usize| {
            ply.checked_sub(ago).map_or(PieceTo::NONE, |ply| self.memory.frames[ply].slot.piece_to)
        };
        [piece_to(1), piece_to(2)]
    }

    #[inline(always)]
    pub fn context(&self, position: &Position, ply: usize) -> HistoryContext {
        let threats = Threats::new(&self.memory.evaluator.enemy_attacks(position, ply));
        HistoryContext::new(position, self.earlier_moves(ply), threats)
    }

    /// The context for a search of captures. Threats only affect the order of quiet moves, and such a search
    /// tries too few of those to pay for finding them.
    #[inline(always)]
    pub fn context_without_threats(&self, position: &Position, ply: usize) -> HistoryContext {
        HistoryContext::new(position, self.earlier_moves(ply), Threats::default())
    }

    #[inline(always)]
    pub fn candidate(
        &self,
        position: &Position,
        mv: Move,
        index: usize,
        context: &HistoryContext,
    ) -> Candidate {
        let slot = HistorySlot::of(position, mv, &context.threats);
        let history = if slot.is_quiet() {
            self.memory.history.quiet_score(position, mv, context)
        } else {
            self.memory.history.tactical_score(position, mv)
        };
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
