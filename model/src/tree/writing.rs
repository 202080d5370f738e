//! Converting between a tree and PGN's flat list of items.

use super::{Node, NodeId, ROOT, Tree};
use crate::{Item, Move};

/// What a tree is written for, which decides what is included.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// For saving: only the user's own moves, comments and glyphs.
    Notes,
    /// For a download: the user's notes and the review.
    Export,
    /// For display: like `Export`, but moves past the game's end follow it without repeating its last move.
    Screen,
}

/// A pending step in writing a tree. A stack of these takes the place of recursion.
enum Task {
    /// Write a move, with its comments and glyphs.
    Write(NodeId),
    /// Write everything that follows a move.
    Continue(NodeId),
    /// Write everything that follows a move which ends its line, as though the line went on.
    Sequel(NodeId),
    /// Write this item as it is.
    Plain(Item<NodeId>),
}

fn comment(text: &str) -> Option<Item<NodeId>> {
    (!text.trim().is_empty()).then(|| Item::Comment(text.into()))
}

impl Tree {
    pub fn from_items(items: Vec<Item<Move>>) -> Tree {
        let mut tree = Tree { nodes: vec![Node::default()], game_end: None };
        let mut at = ROOT;
        let mut enclosing_lines = Vec::new();
        // The comment before a variation's first move. It is `Some` only between the bracket and that move.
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
                    if !comment.is_empty() {
                        comment.push(' ');
                    }
                    comment.push_str(&text);
                }
                Item::Open => {
                    enclosing_lines.push(at);
                    at = tree[at].parent;
                    preface = Some(String::new());
                }
                Item::Close => at = enclosing_lines.pop().unwrap_or(at),
            }
        }
        tree
    }

    /// Attaches to the game's last move whatever was written as following it. PGN can go on past that move
    /// only in a variation that repeats it.
    pub(super) fn join_sequel(&mut self) {
        let end = self.end_of_line(ROOT);
        for repeat in self[self[end].parent].children.clone() {
            let Node { mv, preface, comment, glyphs, children, .. } = self[repeat].clone();
            if repeat != end
                && mv == self[end].mv
                && preface.is_empty()
                && comment.is_empty()
                && glyphs.is_empty()
            {
                for &child in &children {
                    self[child].parent = end;
                }
                self[end].children.extend(children);
                self.remove(repeat);
            }
        }
    }

    /// Lists the tree's items in the order in which PGN writes them.
    pub fn items(&self, purpose: Purpose) -> Vec<Item<NodeId>> {
        let is_wanted = |&id: &NodeId| purpose != Purpose::Notes || !self[id].is_suggested;
        let game_end = self.game_end();
        // The tasks are a stack, so each group is pushed in reverse.
        let push_variation = |tasks: &mut Vec<Task>, first: Task, then: Task| {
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
                        push_variation(&mut tasks, Task::Plain(Item::Move(id)), Task::Sequel(id));
                        continue;
                    }
                    if goes_on {
                        tasks.push(Task::Continue(first));
                    }
                    let variations = if goes_on { &children[1..] } else { &children[..] };
                    for &id in variations.iter().rev() {
                        push_variation(&mut tasks, Task::Write(id), Task::Continue(id));
                    }
                    if goes_on {
                        tasks.push(Task::Write(first));
                    }
                }
            }
        }
        items
    }

    fn write(&self, id: NodeId, purpose: Purpose, items: &mut Vec<Item<NodeId>>) {
        let node = &self[id];
        let glyphs = if purpose == Purpose::Notes { node.glyphs.clone() } else { node.glyphs_with_mark() };
        // A game that was exported with its review and imported again already has the verdict in its comment.
        let verdict =
            node.mark.as_ref().filter(|mark| purpose != Purpose::Notes && !node.comment.contains(&mark.text));
        items.extend(comment(&node.preface).into_iter().chain([Item::Move(id)]));
        // A score that came with the game is the user's own, and stays.
        let text = match node.score.filter(|_| purpose == Purpose::Export && !node.comment.contains("[%eval"))
        {
            Some(score) => &format!("{} {}", score.command(), node.comment),
            None => &node.comment,
        };
        items.extend(glyphs.into_iter().map(Item::Glyph).chain(comment(text)));
        items.extend(verdict.and_then(|mark| comment(&mark.text)));
    }

    /// Lists the tree's items like [`Tree::items`], with each move converted by `convert`.
    pub fn written<T>(&self, purpose: Purpose, convert: impl Fn(&Move) -> T) -> Vec<Item<T>> {
        let item = |item: &Item<NodeId>| {
            item.map(|&id| convert(self[id].mv.as_ref().expect("only the root has no move")))
        };
        self.items(purpose).iter().map(item).collect()
    }
}
