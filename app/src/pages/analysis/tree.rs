//! The tree of variations. Plain Rust, with no page and no rules.

use model::{Item, Move};

/// A node's place in the tree, which never changes.
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// `None` at the root.
    pub mv: Option<Move>,
    /// The number of moves from the root.
    pub ply: usize,
    pub parent: NodeId,
    /// The first continues the line, and the others are its variations.
    pub children: Vec<NodeId>,
    /// The comment before a variation's first move.
    pub preface: String,
    pub comment: String,
    pub glyphs: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tree(Vec<Node>);

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id]
    }
}

impl Tree {
    pub fn from_items(items: Vec<Item<Move>>) -> Tree {
        let (mut tree, mut at, mut outer) = (Tree(vec![Node::default()]), ROOT, Vec::new());
        // It is `Some` between an opening bracket and its first move.
        let mut preface = None::<String>;
        for item in items {
            match item {
                Item::Move(mv) => {
                    at = tree.add(at, mv);
                    tree[at].preface = preface.take().unwrap_or_default();
                }
                Item::Glyph(glyph) => tree[at].glyphs.push(glyph),
                Item::Comment(text) => {
                    let comment = preface.as_mut().unwrap_or(&mut tree[at].comment);
                    comment.extend((!comment.is_empty()).then_some(' '));
                    comment.push_str(&text);
                }
                Item::Open => {
                    outer.push(at);
                    (at, preface) = (tree[at].parent, Some(String::new()));
                }
                Item::Close => at = outer.pop().unwrap_or(at),
            }
        }
        tree
    }

    /// The tree in the order of writing.
    pub fn items(&self) -> Vec<Item<NodeId>> {
        enum Task {
            /// A move, with what is said about it.
            Write(NodeId),
            /// Everything after a move.
            Continue(NodeId),
            Bracket(Item<NodeId>),
        }
        let comment = |text: &String| (!text.trim().is_empty()).then(|| Item::Comment(text.clone()));
        let (mut items, mut tasks) =
            (Vec::from_iter(comment(&self[ROOT].comment)), vec![Task::Continue(ROOT)]);
        while let Some(task) = tasks.pop() {
            match task {
                Task::Bracket(bracket) => items.push(bracket),
                Task::Write(id) => {
                    items.extend(comment(&self[id].preface).into_iter().chain([Item::Move(id)]));
                    items.extend(
                        self[id].glyphs.iter().copied().map(Item::Glyph).chain(comment(&self[id].comment)),
                    );
                }
                Task::Continue(id) => {
                    let Some((&main, variations)) = self[id].children.split_first() else { continue };
                    tasks.push(Task::Continue(main));
                    for &id in variations.iter().rev() {
                        tasks.extend([
                            Task::Bracket(Item::Close),
                            Task::Continue(id),
                            Task::Write(id),
                            Task::Bracket(Item::Open),
                        ]);
                    }
                    tasks.push(Task::Write(main));
                }
            }
        }
        items
    }

    /// The tree in the order of writing, with each move as `convert` makes it.
    pub fn written<T>(&self, convert: impl Fn(&Move) -> T) -> Vec<Item<T>> {
        let item = |item: &Item<NodeId>| {
            item.map(|&id| convert(self[id].mv.as_ref().expect("only the root has no move")))
        };
        self.items().iter().map(item).collect()
    }

    fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let id = self.0.len();
        self.0.push(Node { mv: Some(mv), ply: self[parent].ply + 1, parent, ..Node::default() });
        self[parent].children.push(id);
        id
    }

    pub fn child(&self, parent: NodeId, code: &str) -> Option<NodeId> {
        self[parent]
            .children
            .iter()
            .copied()
            .find(|&child| self[child].mv.as_ref().is_some_and(|mv| mv.code == code))
    }

    /// Where some moves lead from a node, if they are all in the tree.
    pub fn follow<'a>(&self, from: NodeId, moves: impl IntoIterator<Item = &'a Move>) -> Option<NodeId> {
        moves.into_iter().try_fold(from, |at, mv| self.child(at, &mv.code))
    }

    pub fn main_line(&self) -> Vec<Move> {
        self.moves_to(self.end_of_line(ROOT)).into_iter().cloned().collect()
    }

    /// Follows some moves from a node, adding those that are new, and returns where they end.
    pub fn graft<'a>(&mut self, from: NodeId, moves: impl IntoIterator<Item = &'a Move>) -> NodeId {
        moves
            .into_iter()
            .fold(from, |at, mv| self.child(at, &mv.code).unwrap_or_else(|| self.add(at, mv.clone())))
    }

    /// A node and those above it, without the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent)).take_while(|&id| id != ROOT)
    }

    pub fn moves_to(&self, id: NodeId) -> Vec<&Move> {
        let mut moves: Vec<_> = self.ancestry(id).filter_map(|id| self[id].mv.as_ref()).collect();
        moves.reverse();
        moves
    }

    pub fn end_of_line(&self, from: NodeId) -> NodeId {
        std::iter::successors(Some(from), |&id| self[id].children.first().copied()).last().unwrap_or(from)
    }

    /// The first move of the innermost variation that holds a node. `None` on the main line.
    pub fn branch_of(&self, id: NodeId) -> Option<NodeId> {
        self.ancestry(id).find(|&id| self[self[id].parent].children.first() != Some(&id))
    }

    /// Makes a node's variation the continuation of the line that it left.
    pub fn promote(&mut self, id: NodeId) {
        if let Some(branch) = self.branch_of(id) {
            let parent = self[branch].parent;
            self[parent].children.sort_by_key(|&child| child != branch);
        }
    }

    /// Takes out a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self[id].parent;
        self[parent].children.retain(|&child| child != id);
    }
}

#[cfg(test)]
mod tests {
    use engine::{Color, Square};

    use super::*;
    use model::{Frame, MoveKind, Role};

    fn mv(code: &str) -> Move {
        let (code, notation, kind, piece) =
            (code.into(), String::new(), MoveKind::Move, Role::Pawn.of(Color::White));
        let after = Frame { fen: String::new(), turn: Color::White, check: None, balance: 0 };
        Move {
            code,
            notation,
            kind,
            piece,
            from: Square::A1,
            to: Square::A1,
            via: None,
            hops: vec![],
            becomes: None,
            changes: vec![],
            after,
        }
    }

    /// Capitals are comments.
    fn items(text: &str) -> Vec<Item<Move>> {
        let item = |word: &str| match word {
            "(" => Item::Open,
            ")" => Item::Close,
            "!" => Item::Glyph(1),
            _ if word.starts_with(char::is_uppercase) => Item::Comment(word.into()),
            _ => Item::Move(mv(word)),
        };
        text.split(' ').map(item).collect()
    }

    #[test]
    fn a_tree_is_written_as_it_was_read() {
        let written = items("Intro a ! Good ( Or b c ( d ) e ) ( a f ) g");
        assert_eq!(Tree::from_items(written.clone()).written(Move::clone), written);
    }

    #[test]
    fn a_variation_is_promoted_one_level_at_a_time_and_can_be_removed() {
        let mut tree = Tree::from_items(items("a ( b c ( d ) ) g"));
        let d = tree.graft(ROOT, &[mv("b"), mv("d")]);
        tree.promote(d);
        assert_eq!(tree.written(Move::clone), items("a ( b d ( c ) ) g"));
        tree.promote(d);
        assert_eq!((tree.written(Move::clone), tree.branch_of(d)), (items("b ( a g ) d ( c )"), None));
        tree.remove(d);
        assert_eq!(tree.written(Move::clone), items("b ( a g ) c"));
    }
}
