//! The state of the user's hand on one board: what is selected, held, pointed at and drawn.

use engine::Square;
use leptos::prelude::*;

use super::Scene;
use super::geometry::{Orientation, Point};
use super::selection::{Offer, Response, Selection, Timing, attempt};
use crate::model::Gesture;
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
}

#[derive(Clone, Copy)]
pub struct Hand {
    pub scene: Memo<Scene>,
    pub offer: Memo<Offer>,
    pub orientation: Memo<Orientation>,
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
        offer: Memo<Offer>,
        orientation: Memo<Orientation>,
        listeners: Listeners,
    ) -> Hand {
        let hand = Hand {
            scene,
            offer,
            orientation,
            listeners,
            selection: RwSignal::default(),
            drag: RwSignal::default(),
            hover: RwSignal::default(),
            shapes: RwSignal::default(),
            sketch: RwSignal::default(),
            cursor: RwSignal::new(orientation.get_untracked().square(4, 6).unwrap_or(Square::E2)),
        };
        let ply = move || {
            offer.track();
            scene.read().ply
        };
        on_change(ply, move |now, before| hand.follow_the_game(now < before));
        on_change(move || scene.track(), move |(), ()| hand.shapes.set(Vec::new()));
        hand
    }

    pub fn can_hold(self, square: Square) -> bool {
        self.scene.read().piece_at(square).is_some_and(|piece| self.offer.read().lets_hold(piece))
    }

    /// Whether a click on this square would do something with the selected piece.
    pub fn is_target(self, square: Square) -> bool {
        self.selection.get().origin().is_some_and(|from| {
            self.offer
                .with(|offer| offer.timing == Timing::Free || offer.between(from, square).next().is_some())
        })
    }

    pub fn click(self, square: Square) {
        self.listeners.on_square.inspect(|on_square| on_square.run(square));
        let response = self.selection.get().click(square, self.can_hold(square), &self.offer.read());
        self.respond(response);
    }

    /// Lets go of a dragged piece, over a square or off the board.
    pub fn drop(self, from: Square, to: Option<Square>) {
        let to = to.or((self.offer.read().timing == Timing::Free).then_some(from));
        let response = to.and_then(|to| attempt(from, to, &self.offer.read()));
        self.respond(response.unwrap_or(Response::Select(Selection::Nothing)));
    }

    pub fn play(self, gesture: Gesture) {
        self.selection.set(Selection::Nothing);
        self.listeners.on_move.run(gesture);
    }

    /// Puts everything down, and withdraws any premove.
    pub fn cancel(self) {
        self.selection.set(Selection::Nothing);
        self.drag.set(None);
        if let Some(on_cancel) = self.listeners.on_cancel {
            on_cancel.run(());
        }
    }

    fn respond(self, response: Response) {
        match response {
            Response::Play(gesture) => self.play(gesture),
            Response::Select(Selection::Nothing) => self.cancel(),
            Response::Select(selection) => self.selection.set(selection),
        }
    }

    /// The opponent may move while a piece is selected or held; it stays so if it is still there.
    fn follow_the_game(self, has_gone_back: bool) {
        if self.drag.get().is_some_and(|(from, _)| !self.can_hold(from)) {
            self.drag.set(None);
        }
        match self.selection.get() {
            Selection::Nothing => {}
            // An early move was meant to follow one that has now been refused.
            _ if has_gone_back => self.selection.set(Selection::Nothing),
            Selection::Piece(square) if self.can_hold(square) => {}
            Selection::Early { .. } if self.offer.read().timing == Timing::Awaiting => {}
            Selection::Early { from, to } => {
                self.selection.set(Selection::Piece(from));
                self.click(to);
            }
            Selection::Promoting { from, to } | Selection::Sacrificing { from, to }
                if self.offer.read().between(from, to).count() > 1 => {}
            _ => self.selection.set(Selection::Nothing),
        }
    }
}
