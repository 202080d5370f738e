//! A study's lines as a repertoire: the moves that it has in each position, whichever chapter and order of moves
//! leads there.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use engine::Color;
use engine::shared::without_counters;
use model::tree::{NodeId, ROOT, Tree};
use model::{ApiError, Line, MoveKind, Variant};
use parking_lot::Mutex;

use crate::store::{Store, StoredChapter, StoredStudy};

/// Every id under which a move is scheduled begins with this.
pub const SCHEDULE_PREFIX: &str = "line ";
/// The glyphs `?` and `??`. A move of the player's own that has one is a warning, and is not practised.
const BAD_MOVE_GLYPHS: [u8; 2] = [2, 4];
/// The cache is emptied when it holds more moves than this.
const MAX_CACHED_MOVES: usize = 200_000;

/// A position, for a player of one side. It is part of the stored ids, so its form must not change.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PositionKey(Arc<str>);

impl PositionKey {
    pub fn new(variant: Variant, side: Color, fen: &str) -> PositionKey {
        PositionKey(format!("{variant} {side} {}", without_counters(fen)).into())
    }
}

impl fmt::Display for PositionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One move of a repertoire, by either side.
pub struct Branch {
    /// The index of the first chapter that has the move.
    pub chapter: usize,
    /// The index of the branch before it in that chapter.
    parent: Option<usize>,
    pub code: String,
    pub notation: String,
    pub comment: String,
    pub after: PositionKey,
    /// For a move of the player's own, the id under which it is scheduled.
    pub schedule_id: Option<String>,
}

#[derive(Default)]
pub struct Repertoire {
    /// All the study's chapters, each with its start. Lessons give no branches.
    pub chapters: Vec<(StoredChapter, String)>,
    /// A branch comes after those that lead to it.
    pub branches: Vec<Branch>,
    /// The indexes of the branches that leave each position.
    exits: HashMap<PositionKey, Vec<usize>>,
    /// The index of a branch that reaches each position.
    entrances: HashMap<PositionKey, usize>,
}

impl Repertoire {
    fn read(store: &Store, study: &StoredStudy) -> Result<Repertoire, ApiError> {
        let mut repertoire = Repertoire::default();
        for chapter in &study.chapters {
            let document = store.get(&chapter.id)?.readable_document()?;
            repertoire.chapters.push((chapter.clone(), document.start.start_fen()));
            if !chapter.is_lesson {
                repertoire.add_last_chapter(&Tree::from_items(document.described()));
            }
        }
        Ok(repertoire)
    }

    fn add_last_chapter(&mut self, tree: &Tree) {
        let chapter = self.chapters.len() - 1;
        let (StoredChapter { variant, side, .. }, start) = &self.chapters[chapter];
        let key = |fen: &str| PositionKey::new(*variant, *side, fen);
        let children = |id: NodeId, parent: Option<usize>, before: PositionKey| {
            tree[id].children.iter().rev().map(move |&child| (child, parent, before.clone()))
        };
        let mut unvisited = Vec::from_iter(children(ROOT, None, key(start)));
        while let Some((id, parent, before)) = unvisited.pop() {
            let node = &tree[id];
            let Some(mv) = node.mv.as_ref().filter(|mv| mv.kind != MoveKind::Pass) else { continue };
            let is_own = mv.piece.color == *side;
            if is_own && node.glyphs.iter().any(|glyph| BAD_MOVE_GLYPHS.contains(glyph)) {
                continue;
            }
            let exits = self.exits.entry(before.clone()).or_default();
            let known = exits.iter().copied().find(|&index| self.branches[index].code == mv.code);
            let index = known.unwrap_or(self.branches.len());
            let after = key(&mv.after.fen);
            if known.is_none() {
                exits.push(index);
                self.entrances.entry(after.clone()).or_insert(index);
                self.branches.push(Branch {
                    chapter,
                    parent,
                    code: mv.code.clone(),
                    notation: mv.notation.clone(),
                    comment: node.comment.clone(),
                    after: after.clone(),
                    schedule_id: is_own.then(|| format!("{SCHEDULE_PREFIX}{before} {}", mv.code)),
                });
            }
            unvisited.extend(children(id, Some(index), after));
        }
    }

    pub fn branches_from(&self, position: &PositionKey) -> impl Iterator<Item = &Branch> + Clone {
        self.exits.get(position).into_iter().flatten().map(|&index| &self.branches[index])
    }

    /// A branch that ends in a position.
    pub fn branch_to(&self, position: &PositionKey) -> Option<&Branch> {
        Some(&self.branches[*self.entrances.get(position)?])
    }

    /// The moves that lead to the position in which a branch is played, from the start of a chapter.
    pub fn line_before(&self, branch: &Branch) -> Line {
        let earlier = |branch: &&Branch| Some(&self.branches[branch.parent?]);
        let path = Vec::from_iter(std::iter::successors(Some(branch), earlier));
        let (chapter, start) = &self.chapters[path[path.len() - 1].chapter];
        let moves = path[1..].iter().rev().map(|branch| branch.code.clone()).collect();
        Line { variant: chapter.variant, fen: Some(start.clone()), moves }
    }
}

/// The repertoires that have been read lately, by their studies' ids.
#[derive(Default)]
pub struct Repertoires(Mutex<HashMap<String, Arc<Repertoire>>>);

impl Repertoires {
    pub fn get(&self, store: &Store, study: &StoredStudy) -> Result<Arc<Repertoire>, ApiError> {
        let is_current =
            |kept: &Arc<Repertoire>| kept.chapters.iter().map(|(own, _)| own).eq(&study.chapters);
        if let Some(kept) = self.0.lock().get(&study.id).cloned().filter(is_current) {
            return Ok(kept);
        }
        let repertoire = Arc::new(Repertoire::read(store, study)?);
        let mut cache = self.0.lock();
        if cache.values().map(|kept| 1 + kept.branches.len()).sum::<usize>() > MAX_CACHED_MOVES {
            cache.clear();
        }
        cache.insert(study.id.clone(), Arc::clone(&repertoire));
        Ok(repertoire)
    }
}
