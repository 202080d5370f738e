//! A game as a tree of moves, with variations and comments. The analysis board edits it, and downloads are
//! written from it. The tree knows no rules.

mod marks;
#[cfg(test)]
mod tests;
mod writing;

pub use marks::Mark;
pub use writing::Purpose;

use crate::{Evaluation, Move};

/// A node's index in its tree, which never changes.
pub type NodeId = usize;
/// The node of the starting position.
pub const ROOT: NodeId = 0;

/// A move in a tree, with what is said about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The move, or `None` at the root.
    pub mv: Option<Move>,
    /// The number of moves from the root.
    pub ply: usize,
    pub parent: NodeId,
    /// The moves that follow. The first continues the line, and the others are its variations.
    pub children: Vec<NodeId>,
    /// The comment before a variation's first move.
    pub preface: String,
    pub comment: String,
    pub glyphs: Vec<u8>,
    /// The review's verdict on the move. It is not saved with the user's notes.
    pub mark: Option<Mark>,
    /// The review's score after the move. It is not saved with the user's notes.
    pub score: Option<Evaluation>,
    /// Whether the move is only a suggestion, such as a review's better line. It is not saved with the user's
    /// notes.
    pub is_suggested: bool,
}

/// A game with its variations. A removed node is only unlinked, so ids stay valid.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    nodes: Vec<Node>,
    /// The last move of a game that was played. Whatever follows it is a variation.
    game_end: Option<NodeId>,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

impl Tree {
    fn add(&mut self, parent: NodeId, mv: Move, is_suggested: bool) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node {
            mv: Some(mv),
            ply: self[parent].ply + 1,
            parent,
            is_suggested,
            ..Node::default()
        });
        self[parent].children.push(id);
        id
    }

    /// Finds the move with a code among those that follow a node.
    pub fn child(&self, parent: NodeId, code: &str) -> Option<NodeId> {
        self[parent]
            .children
            .iter()
            .copied()
            .find(|&child| self[child].mv.as_ref().is_some_and(|mv| mv.code == code))
    }

    /// Returns the first node that meets a condition, in a tree from which nothing has been removed.
    pub fn find(&self, condition: impl Fn(&Node) -> bool) -> Option<NodeId> {
        self.nodes.iter().position(condition)
    }

    /// The number of nodes that the tree has ever had.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Follows some moves from the root by their codes, as far as the tree has them.
    pub fn follow_codes<'a>(&self, codes: impl IntoIterator<Item = &'a String>) -> NodeId {
        let mut at = ROOT;
        for code in codes {
            let Some(next) = self.child(at, code) else { break };
            at = next;
        }
        at
    }

    /// Returns the node that some moves lead to, if they are all in the tree.
    pub fn follow<'a>(&self, from: NodeId, moves: impl IntoIterator<Item = &'a Move>) -> Option<NodeId> {
        moves.into_iter().try_fold(from, |at, mv| self.child(at, &mv.code))
    }

    /// Follows some moves from a node, adding those that are new as suggestions, and returns where they end.
    pub fn suggest<'a>(&mut self, from: NodeId, moves: impl IntoIterator<Item = &'a Move>) -> NodeId {
        moves
            .into_iter()
            .fold(from, |at, mv| self.child(at, &mv.code).unwrap_or_else(|| self.add(at, mv.clone(), true)))
    }

    /// Follows some moves from a node, adding those that are new as the user's own, and returns where they
    /// end.
    pub fn graft<'a>(&mut self, from: NodeId, moves: impl IntoIterator<Item = &'a Move>) -> NodeId {
        let end = self.suggest(from, moves);
        self.adopt(end);
        end
    }

    /// Turns the suggested moves up to a node into the user's own, which come before any suggested siblings.
    pub fn adopt(&mut self, mut id: NodeId) {
        while self[id].is_suggested {
            self[id].is_suggested = false;
            let parent = self[id].parent;
            self.remove(id);
            let place = self[parent].children.iter().filter(|&&child| !self[child].is_suggested).count();
            self[parent].children.insert(place, id);
            id = parent;
        }
    }

    /// Makes these moves the main line, and ends it there.
    pub fn fix_game(&mut self, game: &[Move]) {
        self.join_sequel();
        self.game_end = None;
        let end = self.graft(ROOT, game);
        while self.branch_of(end).is_some() {
            self.promote(end);
        }
        self.game_end = Some(end).filter(|&end| end != ROOT);
    }

    /// Returns the played game's last move, as long as that game is still the main line.
    fn game_end(&self) -> Option<NodeId> {
        self.game_end.filter(|&end| self.ancestry(end).all(|id| self.is_first_child(id)))
    }

    /// Whether a node comes first among its parent's children.
    fn is_first_child(&self, id: NodeId) -> bool {
        self[self[id].parent].children.first() == Some(&id)
    }

    /// Returns a node and its ancestors, without the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    pub fn moves_to(&self, id: NodeId) -> Vec<&Move> {
        let mut moves: Vec<_> = self.ancestry(id).filter_map(|id| self[id].mv.as_ref()).collect();
        moves.reverse();
        moves
    }

    /// Whether a node continues its parent's line. The caller passes `game_end` because it is slow to find.
    fn continues(&self, id: NodeId, game_end: Option<NodeId>) -> bool {
        let parent = self[id].parent;
        let would_lengthen_main_line = || {
            self[id].is_suggested
                && !self[parent].is_suggested
                && self.ancestry(parent).all(|id| self.is_first_child(id))
        };
        self.is_first_child(id) && Some(parent) != game_end && !would_lengthen_main_line()
    }

    /// Returns the last node of the line that continues from a node.
    pub fn end_of_line(&self, from: NodeId) -> NodeId {
        let game_end = self.game_end();
        let next = |&id: &NodeId| {
            self[id].children.first().copied().filter(|&child| self.continues(child, game_end))
        };
        std::iter::successors(Some(from), next).last().unwrap_or(from)
    }

    pub fn main_line(&self) -> Vec<Move> {
        self.moves_to(self.end_of_line(ROOT)).into_iter().cloned().collect()
    }

    /// Returns the first move of the innermost variation that holds a node, or `None` on the main line.
    pub fn branch_of(&self, id: NodeId) -> Option<NodeId> {
        let game_end = self.game_end();
        self.ancestry(id).find(|&id| !self.continues(id, game_end))
    }

    /// Makes a node's variation the continuation of the line that it left.
    pub fn promote(&mut self, id: NodeId) {
        let Some(branch) = self.branch_of(id) else { return };
        let parent = self[branch].parent;
        self.adopt(self.end_of_line(id));
        self.game_end = self.game_end.filter(|&end| end != parent);
        self[parent].children.retain(|&child| child != branch);
        self[parent].children.insert(0, branch);
        self.merge_preface_into_comment(branch);
    }

    /// Takes out a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self[id].parent;
        self[parent].children.retain(|&child| child != id);
        if let Some(&first) = self[parent].children.first() {
            self.merge_preface_into_comment(first);
        }
    }

    /// Moves the comment before a move to after it. This is needed once the move continues its line, since
    /// PGN would give a comment before it to the previous move.
    fn merge_preface_into_comment(&mut self, id: NodeId) {
        let Node { preface, comment, .. } = &mut self[id];
        *comment = format!("{} {comment}", std::mem::take(preface)).trim().into();
    }
}
