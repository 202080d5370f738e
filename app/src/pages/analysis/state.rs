//! The state of the analysis board.

use engine::Color;
use leptos::prelude::*;
use model::tree::{NodeId, Purpose, ROOT, Tree};
use model::{Analysis, ApiError, ErrorKind, GameId, Line, Move, Snapshot, Study, StudyText};

use super::opened::OpenedStudy;
use crate::api;
use crate::arena::{Step, TentativeMove};
use crate::board::{MoveOptions, Scene, Timing};
use crate::task::spawn_for;

/// The signals that all parts of the analysis board share.
#[derive(Clone, Copy)]
pub struct AnalysisState {
    /// The study that was opened. Its moves and comments have been moved into `tree`.
    pub study: RwSignal<Study>,
    /// The main line as it was opened or last saved, which is what the result and any review are about.
    pub game: StoredValue<Vec<Move>>,
    pub tree: RwSignal<Tree>,
    /// The node whose position is on the board.
    pub cursor: RwSignal<NodeId>,
    /// Whether the user has changed the tree since it was opened or saved.
    pub is_changed: RwSignal<bool>,
    /// A move that is on the board but not in the tree.
    pub tentative: TentativeMove,
    pub scene: Memo<Scene>,
    /// The start position and the moves that lead to the current node.
    pub line: Memo<Line>,
    /// The server's description of the last position that it was asked about.
    inspected: RwSignal<Option<Snapshot>>,
    pub analysis: RwSignal<Option<Analysis>>,
    pub bottom: RwSignal<Color>,
    pub notice: RwSignal<Option<String>>,
    pub is_online: RwSignal<bool>,
    /// Owns any state that must last exactly as long as the board.
    pub owner: StoredValue<Owner>,
}

impl AnalysisState {
    pub fn new(
        OpenedStudy { study, game, tree, is_draft }: OpenedStudy,
        ply: usize,
        bottom: Color,
    ) -> AnalysisState {
        let cursor = RwSignal::new(tree.follow(ROOT, game.iter().take(ply)).unwrap_or(ROOT));
        let study = RwSignal::new(study);
        let tree = RwSignal::new(tree);
        let tentative = TentativeMove::default();
        let state = AnalysisState {
            study,
            game: StoredValue::new(game),
            tree,
            cursor,
            is_changed: RwSignal::new(is_draft),
            tentative,
            scene: Memo::new(move |_| {
                let tree = tree.read();
                let tentative = tentative.shown();
                Scene::replay(
                    &study.read().start,
                    tree.moves_to(cursor.get()).into_iter().chain(tentative.as_ref()),
                )
            }),
            line: Memo::new(move |_| {
                study.with(|study| {
                    Line::along(study.variant, &study.start, tree.read().moves_to(cursor.get()))
                })
            }),
            inspected: RwSignal::new(None),
            analysis: RwSignal::new(None),
            bottom: RwSignal::new(bottom),
            notice: RwSignal::new(
                Some(study.read_untracked().remarks.join(" ")).filter(|text| !text.is_empty()),
            ),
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
        let variant = self.study.read().variant;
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
        let mut tree = self.tree.write();
        let cursor = self.cursor.get();
        tree.adopt(cursor);
        change(&mut tree, cursor)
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
        self.study
            .read_untracked()
            .source
            .as_ref()
            .filter(|source| source.side.is_some())
            .map(|source| source.id.clone())
    }

    /// The id of the stored game, or an empty string if there is none.
    pub fn id(self) -> GameId {
        self.study.read().source.as_ref().map(|source| source.id.clone()).unwrap_or_default()
    }

    pub fn study_text(self, purpose: Purpose) -> StudyText {
        let study = self.study.read();
        let tree = self.tree.read();

        StudyText {
            variant: study.variant,
            fen: Some(study.start.frame.fen.clone()),
            tags: study.tags.clone(),
            result: self.is_same_game().then(|| study.result.clone()),
            items: tree.written(purpose, |mv| mv.code.clone()),
        }
    }
}
