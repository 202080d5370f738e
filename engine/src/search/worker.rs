//! The state of one running search.

use arrayvec::ArrayVec;

use super::history::History;
use super::limits::{Budget, Signals};
use super::report::Line;
use super::root::RootMove;
use super::table::{Entry, Table};
use super::{MAX_PLY, Request, score};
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
    pub is_passing: bool,
}

/// Everything that a search writes to, apart from the transposition table.
pub(super) struct Memory {
    pub history: History,
    pub evaluator: Evaluator,
    pub frames: Vec<Frame>,
    pub root_moves: Vec<RootMove>,
}

impl Memory {
    pub fn new() -> Memory {
        Memory {
            history: History::new(),
            evaluator: Evaluator::new(),
            frames: vec![Frame::default(); MAX_PLY + 1],
            root_moves: Vec::with_capacity(MAX_MOVES),
        }
    }

    pub fn clear(&mut self) {
        self.history.clear();
    }
}

pub(super) struct Worker<'a> {
    pub table: &'a Table,
    pub memory: &'a mut Memory,
    pub budget: Budget<'a>,
    pub nodes: u64,
    pub node_limit: u64,
    pub selective_depth: usize,
    /// Once this is set, scores mean nothing and every node returns at once.
    pub aborted: bool,
    /// The keys of the game, and then of the current line, up to the current node's parent.
    keys: ArrayVec<u64, { REPETITION_REACH + MAX_PLY }>,
}

impl<'a> Worker<'a> {
    pub fn new(
        table: &'a Table,
        memory: &'a mut Memory,
        request: &Request,
        signals: &'a Signals,
    ) -> Worker<'a> {
        let earlier = request.game.earlier_keys();
        memory.frames.fill(Frame::default());
        Worker {
            table,
            memory,
            budget: Budget::new(request.limits, signals),
            nodes: 0,
            node_limit: u64::MAX,
            selective_depth: 0,
            aborted: false,
            keys: earlier[earlier.len().saturating_sub(REPETITION_REACH)..].iter().copied().collect(),
        }
    }

    /// Makes a move, which counts as one node.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, mv: Move) -> Position {
        self.nodes += 1;
        if self.nodes >= self.node_limit
            || self.nodes.is_multiple_of(NODES_PER_POLL) && self.budget.is_spent()
        {
            self.aborted = true;
        }
        self.keys.push(position.key());
        position.after(mv)
    }

    pub fn enter_null_move(&mut self, position: &Position) -> Position {
        self.keys.push(position.key());
        position.after_null_move()
    }

    /// Ends what `enter` or `enter_null_move` began.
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
            Some(self.memory.evaluator.evaluate(position))
        } else {
            None
        }
    }

    /// One repetition inside the search is enough: whoever could repeat once can do it again.
    #[inline(always)]
    fn is_draw(&self, position: &Position, ply: usize) -> bool {
        position.has_insufficient_material()
            || position.is_fifty_move_draw()
            || position.recurrences(&self.keys).enumerate().any(|(earlier, ago)| ago < ply || earlier > 0)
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

    /// The static evaluation, from the table if it is there.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, entry: Option<Entry>) -> i32 {
        entry.map_or_else(|| self.memory.evaluator.evaluate(position), |entry| entry.eval)
    }

    /// Makes `mv`, followed by the best line of its child, the best line at `ply`.
    pub fn adopt_line(&mut self, ply: usize, mv: Move) {
        let (above, below) = self.memory.frames.split_at_mut(ply + 1);
        let line = &mut above[ply].line;
        line.clear();
        line.push(mv);
        line.extend(below[0].line.iter().copied());
    }
}
