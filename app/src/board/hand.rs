//! The state of the user's hand on one board: what is selected, held, pointed at and drawn.

use engine::Square;
use leptos::prelude::*;
use model::{Gesture, Hop};

use super::Scene;
use super::geometry::{Orientation, Point};
use super::selection::{MoveOptions, Response, Selection, Timing, attempt};
use crate::task::on_change;

/// An arrow, or a circle if both ends are the same square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy)]
pub struct Listeners {
    pub on_move: Callback<Gesture>,
    pub on_cancel: Option<Callback<()>>,
    pub on_square: Option<Callback<Square>>,
    pub on_refusal: Option<Callback<String>>,
    pub on_miss: Option<Callback<(Square, Square)>>,
}

#[derive(Clone, Copy)]
pub struct Hand {
    /// Both count the hops that have been made so far, so the rest of a jump is a move like any other.
    pub scene: Memo<Scene>,
    pub options: Memo<MoveOptions>,
    /// Where an unfinished jump began, and its hops. It holds only while its piece stays selected.
    jump: RwSignal<Option<(Square, Vec<Hop>)>>,
    under_way: Memo<Option<(Square, Vec<Hop>)>>,
    /// Whether the hand has carried the piece of the next move most of its way.
    pub has_carried: StoredValue<bool>,
    pub orientation: Memo<Orientation>,
    quick_rook: Signal<bool>,
    listeners: Listeners,

    pub selection: RwSignal<Selection>,
    /// The square of the piece being dragged, and where the pointer has it.
    pub drag: RwSignal<Option<(Square, Point)>>,
    pub hover: RwSignal<Option<Square>>,
    pub shapes: RwSignal<Vec<Shape>>,
    /// The shape being drawn.
    pub sketch: RwSignal<Option<Shape>>,
    /// The one square that the Tab key stops on.
    pub cursor: RwSignal<Square>,
}

impl Hand {
    pub fn new(
        scene: Memo<Scene>,
        options: Memo<MoveOptions>,
        orientation: Memo<Orientation>,
        quick_rook: Signal<bool>,
        listeners: Listeners,
    ) -> Hand {
        let selection = RwSignal::<Selection>::default();
        let jump = RwSignal::new(None::<(Square, Vec<Hop>)>);
        let under_way = Memo::new(move |_| {
            jump.get().filter(|(_, hops)| hops.last().map(|hop| hop.to) == selection.get().origin())
        });
        let hand = Hand {
            scene: Memo::new(move |_| {
                under_way.get().map_or_else(|| scene.get(), |(from, hops)| scene.read().midway(from, &hops))
            }),
            options: Memo::new(move |_| {
                under_way
                    .get()
                    .map_or_else(|| options.get(), |(from, hops)| options.read().midway(from, &hops))
            }),
            jump,
            under_way,
            has_carried: StoredValue::new(false),
            orientation,
            quick_rook,
            listeners,
            selection,
            drag: RwSignal::default(),
            hover: RwSignal::default(),
            shapes: RwSignal::default(),
            sketch: RwSignal::default(),
            cursor: RwSignal::new(orientation.get_untracked().square(4, 6).unwrap_or(Square::E2)),
        };
        let ply = move || {
            options.track();
            scene.read().ply
        };
        on_change(ply, move |now, before| hand.follow_the_game(now < before));
        on_change(move || scene.track(), move |(), ()| hand.shapes.set(Vec::new()));
        hand
    }

    pub fn can_hold(self, square: Square) -> bool {
        self.scene.read().piece_at(square).is_some_and(|piece| self.options.read().lets_hold(piece))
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
        self.listeners.on_square.inspect(|on_square| on_square.run(square));
        let selection = self.selection.get();
        let is_own = self.can_hold(square);
        let response = selection.click(square, is_own, &self.options.read());
        selection.origin().inspect(|&origin| self.report_miss(origin, square));
        match (response, selection.origin()) {
            (_, Some(origin)) if self.is_retreat(origin, square) => self.cancel(),
            (Response::Select(Selection::Nothing), Some(origin)) if origin != square => self.miss(origin),
            // The second half of a double click on a landing square.
            (Response::Select(Selection::Nothing), _) if self.is_jumping() => {}
            (response, _) => self.respond(response),
        }
    }

    /// Lets go of a dragged piece, over a square or off the board.
    pub fn drop(self, from: Square, to: Option<Square>) {
        let Some(to) = to.or((self.options.read().timing == Timing::Free).then_some(from)) else {
            return self.cancel();
        };
        if self.is_retreat(from, to) {
            return self.cancel();
        }
        self.report_miss(from, to);
        let rook = self.options.read().rook_sacrifice(from, to).filter(|_| self.quick_rook.get()).cloned();
        let response = rook.map(Response::Play).or_else(|| attempt(from, to, &self.options.read()));
        self.has_carried.set_value(
            matches!(response, Some(Response::Play(_))) && self.options.read().timing == Timing::Now,
        );
        response.map_or_else(|| self.miss(from), |response| self.respond(response));
    }

    pub fn play(self, gesture: Gesture) {
        if self.is_jumping() {
            self.has_carried.set_value(true);
        }
        self.select(Selection::Nothing);
        self.listeners.on_move.run(gesture);
    }

    fn select(self, selection: Selection) {
        self.jump.set(None);
        self.selection.set(selection);
    }

    pub fn is_jumping(self) -> bool {
        self.under_way.read().is_some()
    }

    /// Whether a piece in mid-jump is sent back to where it began, and not round a circle to there.
    fn is_retreat(self, from: Square, to: Square) -> bool {
        self.under_way.get().is_some_and(|(start, _)| start == to)
            && from != to
            && self.options.read().hopping(from, to).is_none()
    }

    /// A piece was sent where it cannot go. One that must move stays selected, so a slip costs no hops.
    fn miss(self, from: Square) {
        let MoveOptions { compulsion, gestures, .. } = self.options.get();
        if compulsion.is_none() || gestures.iter().all(|gesture| gesture.from != from) {
            self.cancel();
        }
        compulsion.into_iter().for_each(|reason| self.refuse(reason));
    }

    fn report_miss(self, from: Square, to: Square) {
        if from != to && attempt(from, to, &self.options.read()).is_none() {
            self.listeners.on_miss.inspect(|on_miss| on_miss.run((from, to)));
        }
    }

    fn refuse(self, reason: String) {
        self.listeners.on_refusal.inspect(|on_refusal| on_refusal.run(reason));
    }

    /// Puts everything down, and withdraws any premove.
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
                let (start, hops) = self.under_way.get().unwrap_or((from, Vec::new()));
                self.jump.set(Some((start, [hops, vec![hop]].concat())));
                self.selection.set(Selection::Piece(hop.to));
            }
            Response::Ambiguous => {
                self.refuse("More than one jump ends there. Enter yours hop by hop.".into());
            }
        }
    }

    /// The opponent may move while a piece is selected or held; it stays so if it is still there.
    fn follow_the_game(self, has_gone_back: bool) {
        if self.jump.read().is_some() {
            self.select(Selection::Nothing);
        }
        if self.drag.get().is_some_and(|(from, _)| !self.can_hold(from)) {
            self.drag.set(None);
        }
        match self.selection.get() {
            Selection::Nothing => {}
            // An early move was meant to follow one that has now been refused.
            _ if has_gone_back => self.selection.set(Selection::Nothing),
            Selection::Piece(square) if self.can_hold(square) => {}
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
