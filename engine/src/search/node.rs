//! What the search knows about the position that it is in.

use super::history::Slot;
use crate::board::Move;

/// A question for the search: how good is this position, between `alpha` and `beta`?
///
/// `alpha` is the score that the side to move already has in hand, and `beta` the most that its
/// opponent will allow.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// How many plies to look ahead.
    pub depth: i32,
    /// The distance from the root.
    pub ply: usize,
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is expected to reach beta.
    pub is_cut_node: bool,
    /// Whether the position is on the principal variation, or was in an earlier search.
    pub was_pv: bool,
    /// Whether the table's move is a capture or promotion.
    pub expects_tactics: bool,
    /// A move to leave out, in order to learn whether it is the only good one.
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
            expects_tactics: false,
            excluded: None,
        }
    }

    /// A principal variation (PV) node lies on the line expected to be played, and needs an exact score. Every
    /// other has a window of width one, and only answers "is it at least beta?".
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether one side is so far ahead that the only question left is whether mate is near. The
    /// evaluation does not see that, so less is pruned and reduced.
    pub fn is_decided(self) -> bool {
        const DECISIVE_LEAD: i32 = 700;
        self.alpha.abs() >= DECISIVE_LEAD
    }

    /// The same question after a move, from the opponent's side.
    pub fn child(self, depth: i32) -> Node {
        let is_cut_node = !self.is_pv() && !self.is_cut_node;
        Node {
            depth,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            is_cut_node,
            was_pv: false,
            expects_tactics: false,
            excluded: None,
        }
    }

    /// A child that only asks whether the move beats alpha.
    pub fn null_window_child(self, depth: i32) -> Node {
        Node { beta: self.alpha + 1, ..self }.child(depth)
    }
}

/// How a position looks before any move is searched.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticEval {
    /// The static evaluation, adjusted by correction history.
    pub eval: i32,
    /// How large that adjustment was. It is large where the evaluation is unreliable.
    pub correction: i32,
    /// `eval`, improved by any earlier search of this position.
    pub estimate: i32,
    /// Whether `eval` is higher than at this side's last turn, or well above beta.
    pub is_improving: bool,
}

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    pub slot: Slot,
    /// How many moves came before it.
    pub index: usize,
    /// Its history score; `None` for a capture or promotion.
    pub history: Option<i32>,
    /// Whether it leaves or lands on an attacked square. If not, the piece cannot be taken.
    pub is_exposed: bool,
}
