//! The user's input on one board: the selection, a dragged piece, the hovered square and drawn shapes.

use engine::Square;
use leptos::prelude::*;
use model::{Gesture, Hop, Pen, Shape};

use super::Scene;
use super::geometry::{Orientation, Point};
use super::selection::{MoveOptions, Response, Selection, Timing, try_move};
use crate::api;
use crate::task::{on_change, spawn_for};

/// The page's callbacks. The props of [`super::Board`] describe each one.
#[derive(Clone, Copy)]
pub struct Listeners {
    pub on_move: Callback<Gesture>,
    pub on_cancel: Option<Callback<()>>,
    pub on_square: Option<Callback<Square>>,
    pub on_refusal: Option<Callback<String>>,
    pub explains_clicks: bool,
    pub on_draw: Option<Callback<Shape>>,
    pub pen: Signal<Option<Pen>>,
}

/// The input state of one board, shared by the mouse, touch and keyboard handlers.
#[derive(Clone, Copy)]
pub struct BoardInput {
    /// The scene and the options both include the hops made so far in an unfinished jump, so the rest of the
    /// jump is handled like any other move.
    pub scene: Memo<Scene>,
    pub options: Memo<MoveOptions>,
    /// The starting square and the hops of an unfinished jump.
    jump: RwSignal<Option<(Square, Vec<Hop>)>>,
    /// The value of `jump` while the jumping piece stays selected, and otherwise `None`.
    active_jump: Memo<Option<(Square, Vec<Hop>)>>,
    /// Whether the next move should not be animated, because the user has already moved the piece most of the
    /// way.
    pub skips_animation: StoredValue<bool>,
    pub orientation: Memo<Orientation>,
    quick_rook: Signal<bool>,
    listeners: Listeners,

    pub selection: RwSignal<Selection>,
    /// The square of the piece being dragged, and where the pointer has it.
    pub drag: RwSignal<Option<(Square, Point)>>,
    pub hover: RwSignal<Option<Square>>,
    /// The shapes that the user has drawn, on a page that does not keep them.
    pub shapes: RwSignal<Vec<Shape>>,
    /// The shape that the user is still drawing.
    pub drawing: RwSignal<Option<Shape>>,
    /// The one square that the Tab key stops on.
    pub cursor: RwSignal<Square>,
}

impl BoardInput {
    pub fn new(
        scene: Memo<Scene>,
        options: Memo<MoveOptions>,
        orientation: Memo<Orientation>,
        quick_rook: Signal<bool>,
        listeners: Listeners,
    ) -> BoardInput {
        let selection = RwSignal::<Selection>::default();
        let jump = RwSignal::new(None::<(Square, Vec<Hop>)>);
        let active_jump = Memo::new(move |_| {
            jump.get().filter(|(_, hops)| hops.last().map(|hop| hop.to) == selection.get().origin())
        });
        let input = BoardInput {
            scene: Memo::new(move |_| {
                active_jump.get().map_or_else(|| scene.get(), |(from, hops)| scene.read().midway(from, &hops))
            }),
            options: Memo::new(move |_| {
                active_jump
                    .get()
                    .map_or_else(|| options.get(), |(from, hops)| options.read().midway(from, &hops))
            }),
            jump,
            active_jump,
            skips_animation: StoredValue::new(false),
            orientation,
            quick_rook,
            listeners,
            selection,
            drag: RwSignal::default(),
            hover: RwSignal::default(),
            shapes: RwSignal::default(),
            drawing: RwSignal::default(),
            cursor: RwSignal::new(orientation.get_untracked().square(4, 6).unwrap_or(Square::E2)),
        };
        let ply = move || {
            options.track();
            scene.read().ply
        };
        on_change(ply, move |now, before| input.update_selection(now < before));
        on_change(move || scene.track(), move |(), ()| input.shapes.set(Vec::new()));
        input
    }

    /// The pen with which every press draws, if the user has taken one up.
    pub fn pen(self) -> Option<Pen> {
        self.listeners.pen.get()
    }

    pub fn finish_shape(self, shape: Shape) {
        match self.listeners.on_draw {
            Some(on_draw) => on_draw.run(shape),
            None => self.shapes.update(|shapes| shape.toggle_in(shapes)),
        }
    }

    pub fn can_pick_up(self, square: Square) -> bool {
        self.scene.read().piece_at(square).is_some_and(|piece| self.options.read().can_pick_up(piece))
    }

    /// Whether a click on this square would do something with the selected piece.
    pub fn is_target(self, square: Square) -> bool {
        self.selection.get().origin().is_some_and(|from| {
            self.options.with(|options| {
                options.timing == Timing::Free || options.between(from, square).next().is_some()
            })
        })
    }

    pub fn click(self, square: Square) {
        if let Some(on_square) = self.listeners.on_square {
            on_square.run(square);
        }
        let selection = self.selection.get();
        let is_own = self.can_pick_up(square);
        let response = selection.click(square, is_own, &self.options.read());
        if let Some(origin) = selection.origin() {
            // A click on a far square usually means only that the piece is put back.
            self.explain_if_illegal(origin, square, self.listeners.explains_clicks && !is_own);
        }
        match (response, selection.origin()) {
            (_, Some(origin)) if self.is_return_to_start(origin, square) => self.cancel(),
            (Response::Select(Selection::Nothing), Some(origin)) if origin != square => {
                self.reject_move(origin);
            }
            // The second half of a double click on a landing square.
            (Response::Select(Selection::Nothing), _) if self.is_jumping() => {}
            (response, _) => self.respond(response),
        }
    }

    /// Drops a dragged piece on a square, or off the board if `to` is `None`.
    pub fn drop(self, from: Square, to: Option<Square>) {
        let Some(to) = to.or((self.options.read().timing == Timing::Free).then_some(from)) else {
            return self.cancel();
        };
        if self.is_return_to_start(from, to) {
            return self.cancel();
        }
        self.explain_if_illegal(from, to, true);
        let rook = self.options.read().rook_sacrifice(from, to).filter(|_| self.quick_rook.get()).cloned();
        let response = rook.map(Response::Play).or_else(|| try_move(from, to, &self.options.read()));
        self.skips_animation.set_value(
            matches!(response, Some(Response::Play(_))) && self.options.read().timing == Timing::Now,
        );
        match response {
            Some(response) => self.respond(response),
            None => self.reject_move(from),
        }
    }

    pub fn play(self, gesture: Gesture) {
        if self.is_jumping() {
            self.skips_animation.set_value(true);
        }
        self.select(Selection::Nothing);
        self.listeners.on_move.run(gesture);
    }

    fn select(self, selection: Selection) {
        self.jump.set(None);
        self.selection.set(selection);
    }

    pub fn is_jumping(self) -> bool {
        self.active_jump.read().is_some()
    }

    /// Whether the user is putting a jumping piece back on its starting square. A jump that legally circles
    /// round to that square does not count.
    fn is_return_to_start(self, from: Square, to: Square) -> bool {
        self.active_jump.get().is_some_and(|(start, _)| start == to)
            && from != to
            && self.options.read().jump_with_next_hop(from, to).is_none()
    }

    /// Handles a move to a square that the piece cannot reach. A piece that must capture stays selected, so a
    /// slip does not undo the hops made so far.
    fn reject_move(self, from: Square) {
        let MoveOptions { compulsion, gestures, .. } = self.options.get();
        if compulsion.is_none() || gestures.iter().all(|gesture| gesture.from != from) {
            self.cancel();
        }
        if let Some(reason) = compulsion {
            self.refuse(reason);
        }
    }

    /// Asks the server why a move is not among the options, and passes its reason on. Without `is_meant`, a square
    /// that the piece could never reach gets no explanation.
    fn explain_if_illegal(self, from: Square, to: Square, is_meant: bool) {
        let options = self.options.read();
        let is_illegal =
            from != to && options.timing == Timing::Now && try_move(from, to, &options).is_none();
        // A compulsory capture explains itself.
        if !is_illegal || options.compulsion.is_some() || self.listeners.on_refusal.is_none() {
            return;
        }
        let fen = self.scene.read().frame.fen.clone();
        let variant = self.scene.read().variant;
        spawn_for(self.selection, async move {
            if let Ok(Some(refused)) = api::refusal(variant, fen.clone(), from, to).await
                && (is_meant || !refused.is_out_of_reach)
                && self.scene.read().frame.fen == fen
            {
                self.refuse(refused.reason);
            }
        });
    }

    fn refuse(self, reason: String) {
        if let Some(on_refusal) = self.listeners.on_refusal {
            on_refusal.run(reason);
        }
    }

    /// Clears the selection and any drag, and withdraws any premove.
    pub fn cancel(self) {
        self.select(Selection::Nothing);
        self.drag.set(None);
        if let Some(on_cancel) = self.listeners.on_cancel {
            on_cancel.run(());
        }
    }

    fn respond(self, response: Response) {
        match response {
            Response::Play(gesture) => self.play(gesture),
            Response::Select(Selection::Nothing) => self.cancel(),
            Response::Select(selection) => self.select(selection),
            Response::Hop(from, hop) => {
                let (start, hops) = self.active_jump.get().unwrap_or((from, Vec::new()));
                self.jump.set(Some((start, [hops, vec![hop]].concat())));
                self.selection.set(Selection::Piece(hop.to));
            }
            Response::Ambiguous => {
                self.refuse("More than one jump ends there. Play your move one hop at a time.".into());
            }
        }
    }

    /// Updates the selection after the position or the options change. The opponent may move while a piece is
    /// selected or dragged, and the piece stays so if it is still on the board.
    fn update_selection(self, has_gone_back: bool) {
        if self.jump.read().is_some() {
            self.select(Selection::Nothing);
        }
        if self.drag.get().is_some_and(|(from, _)| !self.can_pick_up(from)) {
            self.drag.set(None);
        }
        match self.selection.get() {
            Selection::Nothing => {}
            // The game went back, so a queued move would follow a move that the server has refused.
            _ if has_gone_back => self.selection.set(Selection::Nothing),
            Selection::Piece(square) if self.can_pick_up(square) => {}
            Selection::Early { .. } if self.options.read().timing == Timing::Awaiting => {}
            Selection::Early { from, to } => {
                self.selection.set(Selection::Piece(from));
                self.click(to);
            }
            Selection::Promoting { from, to } | Selection::Sacrificing { from, to }
                if self.options.read().between(from, to).count() > 1 => {}
            _ => self.selection.set(Selection::Nothing),
        }
    }
}
