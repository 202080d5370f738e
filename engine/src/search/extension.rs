//! Extensions: when one move is much better than all the others, or is the only one, the line is forced
//! and deserves a deeper look.

use super::node::Node;
use super::score;
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use crate::board::Position;

const MIN_DEPTH: i32 = 6;
/// The others must fall this far short again for the move to be extended twice.
const DOUBLE_MARGIN: i32 = 14;

pub(super) enum Singularity {
    /// Change the move's depth by this many plies.
    Extend(i32),
    /// Multi-cut: another move reaches beta too, so the node surely does.
    Cutoff(i32),
}

impl Worker<'_> {
    /// Tests the table's move by searching all the others, shallowly, against a bar just below its score.
    pub fn singular_extension(&mut self, position: &Position, node: Node, entry: Entry) -> Singularity {
        let is_trusted =
            entry.bound != Bound::AtMost && entry.depth >= node.depth - 3 && !score::is_mate(entry.score);
        if !self.may_extend(node) {
            return Singularity::Extend(0);
        } else if node.depth < MIN_DEPTH {
            return Singularity::Extend(self.looks_singular(node, entry).into());
        } else if !is_trusted {
            return Singularity::Extend(0);
        }
        let bar = entry.score - node.depth;
        let others =
            Node { depth: (node.depth - 1) / 2, alpha: bar - 1, beta: bar, excluded: entry.best, ..node };
        match self.alpha_beta(position, others) {
            score if score < bar => {
                Singularity::Extend(1 + i32::from(!node.is_pv() && score < bar - DOUBLE_MARGIN))
            }
            _ if bar >= node.beta => Singularity::Cutoff(bar),
            _ => Singularity::Extend(-2 * i32::from(entry.score >= node.beta || node.is_cut_node)),
        }
    }

    /// Near the horizon the test costs too much. But a move that has refuted a line, from a position that
    /// looks too poor for that, is probably the only one that does.
    fn looks_singular(&self, node: Node, entry: Entry) -> bool {
        const DEFICIT: i32 = 20;
        let looks_poor = self.memory.frames[node.ply].eval.is_some_and(|eval| eval <= node.alpha - DEFICIT);
        node.is_cut_node && entry.bound == Bound::AtLeast && looks_poor
    }

    /// Whether the move from `node` to `child` is a check with one answer at most.
    #[inline(always)]
    pub fn one_reply_extension(&self, child: &Position, node: Node) -> bool {
        child.is_check() && node.ply > 0 && self.may_extend(node) && child.count_legal_moves() <= 1
    }

    /// The limit on the ply keeps extensions from feeding on each other.
    #[inline(always)]
    fn may_extend(&self, node: Node) -> bool {
        (node.ply as i32) < 2 * self.root_depth
    }
}
