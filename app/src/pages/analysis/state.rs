//! The state of the analysis board.

use engine::Color;
use leptos::prelude::*;
use model::tree::{NodeId, Purpose, ROOT, Tree};
use model::{
    Analysis, AnnotatedGame, ApiError, ErrorKind, GameId, GameText, Line, Move, Pen, Shape, Snapshot,
};

use super::opened::OpenedGame;
use crate::api;
use crate::arena::{Step, TentativeMove};
use crate::board::{MoveOptions, Scene, Timing};
use crate::task::spawn_for;

/// The signals that all parts of the analysis board share.
#[derive(Clone, Copy)]
pub struct AnalysisState {
    /// The annotated game that was opened. Its moves and comments have been moved into `tree`.
    pub annotated: RwSignal<AnnotatedGame>,
    /// The main line as it was opened or last saved, which is what the result and any review are about.
    pub game: StoredValue<Vec<Move>>,
    pub tree: RwSignal<Tree>,
    /// The node whose position is on the board.
    pub cursor: RwSignal<NodeId>,
    /// Whether the user has changed the tree since it was opened or saved.
    pub is_changed: RwSignal<bool>,
    /// Counts the user's changes.
    pub edits: RwSignal<u32>,
    /// Counts the times that the tree has been replaced by a newer version from the server.
    pub refreshes: RwSignal<u32>,
    /// The pen with which a press on the board draws, if the user has taken one up.
    pub pen: RwSignal<Option<Pen>>,
    /// A move that is on the board but not in the tree.
    pub tentative: TentativeMove,
    pub scene: Memo<Scene>,
    /// The start position and the moves that lead to the current node.
    pub line: Memo<Line>,
    /// The server's description of the last position that it was asked about.
    inspected: RwSignal<Option<Snapshot>>,
    pub analysis: RwSignal<Option<Analysis>>,
    pub bottom: RwSignal<Color>,
    /// A message that goes with the next move.
    pub notice: RwSignal<Option<String>>,
    /// Why the last save was refused. It stays until a save succeeds.
    pub save_failure: RwSignal<Option<String>>,
    /// Why the board has become a copy. It stays until the user dismisses it.
    pub copy_notice: RwSignal<Option<String>>,
    pub is_online: RwSignal<bool>,
    /// Owns any state that must last exactly as long as the board.
    pub owner: StoredValue<Owner>,
}

impl AnalysisState {
    pub fn new(
        OpenedGame { annotated, game, tree, is_draft }: OpenedGame,
        ply: usize,
        bottom: Color,
    ) -> AnalysisState {
        let cursor = RwSignal::new(tree.follow(ROOT, game.iter().take(ply)).unwrap_or(ROOT));
        let annotated = RwSignal::new(annotated);
        let tree = RwSignal::new(tree);
        let tentative = TentativeMove::default();
        let state = AnalysisState {
            annotated,
            game: StoredValue::new(game),
            tree,
            cursor,
            is_changed: RwSignal::new(is_draft),
            edits: RwSignal::new(0),
            refreshes: RwSignal::new(0),
            pen: RwSignal::new(None),
            tentative,
            scene: Memo::new(move |_| {
                let tree = tree.read();
                let tentative = tentative.shown();
                Scene::replay(
                    &annotated.read().start,
                    tree.moves_to(cursor.get()).into_iter().chain(tentative.as_ref()),
                )
            }),
            line: Memo::new(move |_| {
                annotated.with(|annotated| {
                    Line::along(annotated.variant, &annotated.start, tree.read().moves_to(cursor.get()))
                })
            }),
            inspected: RwSignal::new(None),
            analysis: RwSignal::new(None),
            bottom: RwSignal::new(bottom),
            notice: RwSignal::new(
                Some(annotated.read_untracked().remarks.join(" ")).filter(|text| !text.is_empty()),
            ),
            save_failure: RwSignal::new(None),
            copy_notice: RwSignal::new(None),
            is_online: RwSignal::new(true),
            owner: StoredValue::new(Owner::new()),
        };
        let fen = Memo::new(move |_| state.scene.read().frame.fen.clone());
        Effect::new(move || {
            // A memo only tracks its sources once it has been read.
            fen.with(|_| ());
            if state.is_online.get() {
                untrack(|| state.inspect(Vec::new(), move |position| state.inspected.set(Some(position))));
            }
        });
        state
    }

    /// Applies `read` to the current position. Returns `None` until the server has described that position.
    pub fn position<T>(self, read: impl FnOnce(&Snapshot) -> T) -> Option<T> {
        self.inspected
            .read()
            .as_ref()
            .filter(|position| position.fen == self.scene.read().frame.fen)
            .map(read)
    }

    pub fn options(self) -> MoveOptions {
        let gestures = self.position(|position| position.legal.iter().map(Move::gesture).collect());
        MoveOptions {
            side: (!self.tentative.is_shown()).then(|| self.scene.read().frame.turn),
            timing: if gestures.is_some() { Timing::Now } else { Timing::Awaiting },
            compulsion: self.position(|position| position.compulsion.clone()).flatten(),
            gestures: gestures.unwrap_or_default(),
        }
    }

    pub fn legal_move(self, code: &str) -> Option<Move> {
        self.position(|position| position.legal.iter().find(|mv| mv.code == code).cloned()).flatten()
    }

    /// Asks the server for the position after `moves` from the current one. The answer is dropped if the
    /// board has changed meanwhile.
    pub fn inspect(self, moves: Vec<String>, on_answer: impl FnOnce(Snapshot) + 'static) {
        let variant = self.annotated.read().variant;
        let fen = self.scene.read().frame.fen.clone();
        spawn_for(self.tree, async move {
            match api::inspect(variant, Some(fen.clone()), Some(moves)).await {
                _ if self.scene.read().frame.fen != fen => {}
                Ok(position) => on_answer(position),
                Err(error) => self.show_error(&error),
            }
        });
    }

    /// Shows a failed request to the user, as being offline or as a notice.
    pub fn show_error(self, error: &ApiError) {
        match error.kind {
            ErrorKind::Unreachable => self.is_online.set(false),
            _ => self.notice.set(Some(error.message.clone())),
        }
    }

    pub fn go_to(self, node: NodeId) {
        self.tentative.show(None);
        self.notice.set(None);
        self.cursor.set(node);
    }

    /// Goes to the position after `ply` moves of the game that was opened.
    pub fn go_to_ply(self, ply: usize) {
        self.preview(ply, &[]);
    }

    /// Goes to the end of `line`, which leaves the game after `ply` moves. The line is not added to the
    /// user's notes.
    pub fn preview(self, ply: usize, line: &[Move]) {
        let node = self.tree.write().suggest(ROOT, self.game.read_value().iter().take(ply).chain(line));
        self.go_to(node);
    }

    /// Plays moves from the current node, and adds them to the tree if they are new.
    pub fn play(self, moves: &[Move]) {
        let known = self.tree.read().follow(self.cursor.get(), moves);
        self.go_to(known.unwrap_or_else(|| self.edit(|tree, cursor| tree.graft(cursor, moves))));
    }

    /// Applies a change of the user's to the tree at the current node, and marks the board as unsaved.
    pub fn edit<T>(self, change: impl FnOnce(&mut Tree, NodeId) -> T) -> T {
        self.is_changed.set(true);
        *self.edits.write() += 1;
        let mut tree = self.tree.write();
        let cursor = self.cursor.get();
        tree.adopt(cursor);
        change(&mut tree, cursor)
    }

    /// Shows a newer version of the stored game, at the same move if it still has that.
    pub fn refresh(self, newer: AnnotatedGame) {
        let OpenedGame { annotated, game, tree, .. } = OpenedGame::new(newer, None);
        let cursor = tree.follow_codes(&self.codes());
        self.cursor.set(ROOT);
        self.game.set_value(game);
        self.annotated.set(annotated);
        self.tree.set(tree);
        self.cursor.set(cursor);
        *self.refreshes.write() += 1;
    }

    /// The codes of the moves that lead to the current node.
    pub fn codes(self) -> Vec<String> {
        self.tree.read().moves_to(self.cursor.get()).into_iter().map(|mv| mv.code.clone()).collect()
    }

    /// The current node's arrows and circles.
    pub fn shapes(self) -> Vec<Shape> {
        Shape::all_in(&self.tree.read()[self.cursor.get()].comment)
    }

    pub fn set_shapes(self, shapes: &[Shape]) {
        self.edit(|tree, cursor| tree[cursor].comment = Shape::replace_in(&tree[cursor].comment, shapes));
    }

    /// The id of the study that the board is a chapter of.
    pub fn study_id(self) -> Option<String> {
        self.annotated.read().source.as_ref()?.study.clone()
    }

    /// Whether every change is saved at once, as it is in the user's own chapter.
    pub fn saves_itself(self) -> bool {
        self.annotated.read().source.as_ref().is_some_and(|source| source.is_analysis && source.is_writable)
    }

    pub fn step(self, step: Step) {
        let tree = self.tree.read();
        let cursor = self.cursor.get();
        let node = match step {
            Step::Flip => return self.bottom.update(|bottom| *bottom = !*bottom),
            Step::First => ROOT,
            Step::Previous => tree[cursor].parent,
            Step::Next => tree[cursor].children.first().copied().unwrap_or(cursor),
            Step::Last => tree.end_of_line(cursor),
        };
        drop(tree);
        self.go_to(node);
    }

    /// Whether the main line is still the one that was opened or last saved.
    pub fn is_same_game(self) -> bool {
        self.tree.read().main_line() == *self.game.read_value()
    }

    /// The id of the stored game that the engine's advice is about, if the user plays in it.
    pub fn advised_game(self) -> Option<GameId> {
        self.annotated
            .read_untracked()
            .source
            .as_ref()
            .filter(|source| source.side.is_some())
            .map(|source| source.id.clone())
    }

    /// The id of the stored game, or an empty string if there is none.
    pub fn id(self) -> GameId {
        self.annotated.read().source.as_ref().map(|source| source.id.clone()).unwrap_or_default()
    }

    pub fn game_text(self, purpose: Purpose) -> GameText {
        let annotated = self.annotated.read();
        let tree = self.tree.read();

        GameText {
            variant: annotated.variant,
            fen: Some(annotated.start.frame.fen.clone()),
            tags: annotated.tags.clone(),
            result: self.is_same_game().then(|| annotated.result.clone()),
            items: tree.written(purpose, |mv| mv.code.clone()),
        }
    }
}
