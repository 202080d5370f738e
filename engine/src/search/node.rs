//! What the search knows about the position that it is in.

use super::history::HistorySlot;
use crate::board::Move;

/// The parameters for searching one position.
///
/// `alpha` and `beta` are the window. `alpha` is the score that the side to move can already get by another
/// line, and `beta` is the most that its opponent will allow. A move that reaches beta causes a *cutoff*: the
/// opponent will avoid this position, so its other moves need no search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// How many more plies to search. Depth 0 is the *horizon*, where the quiescence search takes over.
    pub depth: i32,
    /// The distance from the root, in plies.
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
    /// Whether a cutoff is expected here.
    pub is_cut_node: bool,
    /// Whether the position is on the principal variation, or was in an earlier search.
    pub was_pv: bool,
    /// Whether the best move in the transposition table is a capture or promotion.
    pub table_move_is_tactical: bool,
    /// The move that a singular extension search leaves out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Node {
    pub fn root(depth: i32, alpha: i32, beta: i32) -> Node {
        Node {
            depth,
            ply: 0,
            alpha,
            beta,
            is_cut_node: false,
            was_pv: true,
            table_move_is_tactical: false,
            excluded: None,
        }
    }

    /// Whether this is a principal variation (PV) node, which may lie on the best line and needs an exact
    /// score. Every other node has a null window, of width one, and only finds out whether its score reaches
    /// beta.
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether one side is so far ahead that the only question left is whether mate is near. The
    /// evaluation does not see that, so less is pruned and reduced.
    pub fn is_decided(self) -> bool {
        const DECISIVE_LEAD: i32 = 700;
        self.alpha.abs() >= DECISIVE_LEAD
    }

    /// The node after a move, with the window negated for the opponent.
    pub fn child(self, depth: i32) -> Node {
        let is_cut_node = !self.is_pv() && !self.is_cut_node;
        Node {
            depth,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            is_cut_node,
            was_pv: false,
            table_move_is_tactical: false,
            excluded: None,
        }
    }

    /// The node after a move, with a null window that only tests whether the move beats alpha.
    pub fn null_window_child(self, depth: i32) -> Node {
        Node { beta: self.alpha + 1, ..self }.child(depth)
    }
}

/// The static evaluation of a node, and what pruning and reductions derive from it.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticEval {
    /// The static evaluation, adjusted by correction history.
    pub eval: i32,
    /// The magnitude of that adjustment. It is large where the evaluation is unreliable.
    pub correction: i32,
    /// The transposition table's score if that is known to be more accurate than `eval`, and otherwise
    /// `eval`.
    pub estimate: i32,
    /// Whether `eval` is higher than at this side's previous turn, or well above beta. A cutoff is then more
    /// likely.
    pub is_improving: bool,
}

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    pub slot: HistorySlot,
    /// How many of the node's moves came before this one.
    pub index: usize,
    /// The move's history score. For a capture or promotion, it comes from the capture history.
    pub history: i32,
    /// Whether the move leaves or lands on an attacked square. If not, the piece cannot be captured
    /// afterwards.
    pub is_exposed: bool,
}

impl Candidate {
    /// Whether the move neither captures an enemy piece nor promotes.
    pub fn is_quiet(self) -> bool {
        self.slot.is_quiet()
    }
}
