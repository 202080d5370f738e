//! Between a tree and the flat list of items that PGN has.

use super::{Node, NodeId, ROOT, Tree};
use crate::{Item, Move};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Only what is the user's.
    Notes,
    /// The review too.
    Export,
    /// The same, but the game's last move is not written again before what follows it.
    Screen,
}

enum Task {
    /// A move, with what is said about it.
    Write(NodeId),
    /// Everything after a move.
    Continue(NodeId),
    /// The same, for a move that its line ends on.
    Sequel(NodeId),
    Plain(Item<NodeId>),
}

fn comment(text: &str) -> Option<Item<NodeId>> {
    (!text.trim().is_empty()).then(|| Item::Comment(text.into()))
}

impl Tree {
    pub fn from_items(items: Vec<Item<Move>>) -> Tree {
        let mut tree = Tree { nodes: vec![Node::default()], game_end: None };
        let mut at = ROOT;
        let mut outer = Vec::new();
        // It is `Some` between an opening bracket and its first move.
        let mut preface = None::<String>;
        for item in items {
            match item {
                Item::Move(mv) => {
                    at = tree.add(at, mv, false);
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

    /// PGN can go on past a game's last move only by a variation that repeats it. This joins such a one to the game.
    pub(super) fn read_sequel(&mut self) {
        let end = self.end_of_line(ROOT);
        for twin in self[self[end].parent].children.clone() {
            let Node { mv, preface, comment, glyphs, children, .. } = self[twin].clone();
            if twin != end
                && mv == self[end].mv
                && preface.is_empty()
                && comment.is_empty()
                && glyphs.is_empty()
            {
                children.iter().for_each(|&child| self[child].parent = end);
                self[end].children.extend(children);
                self.remove(twin);
            }
        }
    }

    /// The tree in the order of writing.
    pub fn items(&self, purpose: Purpose) -> Vec<Item<NodeId>> {
        let is_wanted = |&id: &NodeId| purpose != Purpose::Notes || !self[id].is_suggested;
        let game_end = self.game_end();
        let bracket = |tasks: &mut Vec<Task>, first: Task, then: Task| {
            tasks.extend([Task::Plain(Item::Close), then, first, Task::Plain(Item::Open)]);
        };
        let mut items = Vec::from_iter(comment(&self[ROOT].comment));
        let mut tasks = vec![Task::Continue(ROOT)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Plain(item) => items.push(item),
                Task::Write(id) => self.write(id, purpose, &mut items),
                Task::Continue(id) | Task::Sequel(id) => {
                    let children = Vec::from_iter(self[id].children.iter().copied().filter(is_wanted));
                    let Some(&first) = children.first() else { continue };
                    let goes_on =
                        matches!(task, Task::Sequel(_)) || id == ROOT || self.continues(first, game_end);
                    if !goes_on && purpose != Purpose::Screen {
                        bracket(&mut tasks, Task::Plain(Item::Move(id)), Task::Sequel(id));
                        continue;
                    }
                    tasks.extend(goes_on.then_some(Task::Continue(first)));
                    for &id in children[usize::from(goes_on)..].iter().rev() {
                        bracket(&mut tasks, Task::Write(id), Task::Continue(id));
                    }
                    tasks.extend(goes_on.then_some(Task::Write(first)));
                }
            }
        }
        items
    }

    fn write(&self, id: NodeId, purpose: Purpose, items: &mut Vec<Item<NodeId>>) {
        let node = &self[id];
        let glyphs = if purpose == Purpose::Notes { node.glyphs.clone() } else { node.glyphs_with_mark() };
        // A game that was exported with its review and imported again has the words already.
        let verdict =
            node.mark.as_ref().filter(|mark| purpose != Purpose::Notes && !node.comment.contains(&mark.text));
        items.extend(comment(&node.preface).into_iter().chain([Item::Move(id)]));
        items.extend(glyphs.into_iter().map(Item::Glyph).chain(comment(&node.comment)));
        items.extend(verdict.and_then(|mark| comment(&mark.text)));
    }

    /// The same, with each move as `convert` makes it.
    pub fn written<T>(&self, purpose: Purpose, convert: impl Fn(&Move) -> T) -> Vec<Item<T>> {
        let item = |item: &Item<NodeId>| {
            item.map(|&id| convert(self[id].mv.as_ref().expect("only the root has no move")))
        };
        self.items(purpose).iter().map(item).collect()
    }
}
