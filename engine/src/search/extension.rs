//! Extensions: searching forced lines more deeply. A line is forced when one move is much better than all the
//! others, or is the only legal move.

use super::node::Node;
use super::score;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use crate::board::Position;

/// The least depth at which a singular extension search is worth its cost.
const MIN_DEPTH: i32 = 6;
/// A move is extended by two plies if all the others fall this far below the singular beta.
const DOUBLE_MARGIN: i32 = 14;
/// A quiet move is extended by three plies if all the others fall this far below it.
const TRIPLE_MARGIN: i32 = 60;

/// The result of testing whether a move is singular.
pub(super) enum Singularity {
    /// Change the move's depth by this many plies.
    Extend(i32),
    /// Cut the node off with this score (multi-cut pruning).
    Cutoff(i32),
}

impl Worker<'_> {
    /// Singular extension: if the table's move is much better than all the others, the node's score depends
    /// on that one move, so it is searched more deeply.
    ///
    /// The test searches the other moves at half depth against a bound just below the table's score, the
    /// singular beta. The table's score must be a lower bound or exact, from a search of nearly this depth,
    /// and not a mate, to which a margin cannot be applied.
    pub fn singular_extension(&mut self, position: &Position, node: Node, entry: Entry) -> Singularity {
        let is_trusted =
            entry.bound != Bound::Upper && entry.depth >= node.depth - 3 && !score::is_mate(entry.score);
        if !self.may_extend(node) {
            return Singularity::Extend(0);
        } else if node.depth < MIN_DEPTH {
            return Singularity::Extend(self.looks_singular(node, entry).into());
        } else if !is_trusted {
            return Singularity::Extend(0);
        }
        // An exact score is more reliable than a bound, so it needs less margin.
        let margin = if entry.bound == Bound::Exact { node.depth / 2 } else { node.depth };
        let singular_beta = entry.score - margin;
        let others = Node {
            depth: (node.depth - 1) / 2,
            alpha: singular_beta - 1,
            beta: singular_beta,
            excluded: entry.best,
            ..node
        };
        match self.alpha_beta(position, others) {
            // No other move comes close, so the table's move is singular.
            score if score < singular_beta => {
                let is_double = !node.is_pv() && score < singular_beta - DOUBLE_MARGIN;
                let is_triple =
                    is_double && !node.table_move_is_tactical && score < singular_beta - TRIPLE_MARGIN;
                Singularity::Extend(1 + i32::from(is_double) + i32::from(is_triple))
            }
            // Multi-cut pruning: a second move also reaches beta, so assume that one of the two will at full
            // depth.
            score if score >= node.beta && !score::is_mate(score) => {
                Singularity::Cutoff(score.midpoint(node.beta))
            }
            // Negative extension: another move is about as good. If a cutoff is expected anyway, the table's
            // move needs less depth.
            _ => Singularity::Extend(-2 * i32::from(entry.score >= node.beta || node.is_cut_node)),
        }
    }

    /// Guesses whether the table's move is singular, near the horizon where the test costs too much. If the
    /// move has caused a cutoff although the evaluation is below alpha, it is probably the only move that
    /// does.
    fn looks_singular(&self, node: Node, entry: Entry) -> bool {
        const DEFICIT: i32 = 20;
        let looks_poor = self.memory.frames[node.ply].eval.is_some_and(|eval| eval <= node.alpha - DEFICIT);
        node.is_cut_node && entry.bound == Bound::Lower && looks_poor
    }

    /// One-reply extension: a check that leaves at most one legal move costs little to follow, and often
    /// leads to mate. Returns whether the move from `node` to `child` is such a check.
    #[inline(always)]
    pub fn one_reply_extension(&self, child: &Position, node: Node) -> bool {
        child.is_check() && node.ply > 0 && self.may_extend(node) && child.count_legal_moves() <= 1
    }

    /// Extensions stop at twice the root's depth. Without a limit, a forced line could be extended for ever.
    #[inline(always)]
    fn may_extend(&self, node: Node) -> bool {
        (node.ply as i32) < 2 * self.root_depth
    }
}
