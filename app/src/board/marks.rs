//! The marks on each square: destinations, the last move, check, and available sacrifices.

use engine::Square;
use leptos::prelude::*;
use model::{Gesture, MoveKind};

use super::input::BoardInput;
use super::selection::{Selection, Timing};

/// A state of a square. Its name in kebab case is its CSS class.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    /// The piece can be picked up.
    Holdable,
    Last,
    Check,
    Premove,
    CanSacrifice,
    /// The piece is one of those that must capture.
    Compelled,
    Selected,
    Destination,
    /// Where a jump of several hops would end.
    Finish,
    Capture,
    /// The pawn that the selected pawn can take in a sacrifice.
    Victim,
    /// The destination belongs to a piece that is hovered, not selected.
    Preview,
    Hovered,
}

impl Mark {
    pub fn class(self) -> &'static str {
        self.into()
    }

    /// What a screen reader says for the mark.
    pub fn speech(self) -> Option<&'static str> {
        match self {
            Mark::Check => Some("in check"),
            Mark::Premove => Some("premove"),
            Mark::CanSacrifice => Some("can sacrifice"),
            Mark::Compelled => Some("must capture"),
            Mark::Destination => Some("move here"),
            Mark::Finish => Some("a jump ends here"),
            Mark::Capture => Some("capture here"),
            Mark::Victim => Some("sacrifice here"),
            Mark::Holdable | Mark::Last | Mark::Selected | Mark::Preview | Mark::Hovered => None,
        }
    }
}

/// Returns every mark on the board, with its square.
pub fn marks(input: BoardInput, premove: Option<&Gesture>) -> Vec<(Square, Mark)> {
    let scene = input.scene.read();
    let options = input.options.read();
    let selection = input.selection.get();
    let mut marks = Vec::new();
    let mut add = |squares: &[Square], mark: Mark| {
        for &square in squares {
            if !marks.contains(&(square, mark)) {
                marks.push((square, mark));
            }
        }
    };

    for token in scene.tokens.iter().filter(|token| !token.is_taken && options.can_pick_up(token.piece)) {
        add(&[token.square], Mark::Holdable);
    }
    if let Some(last) = &scene.last {
        add(&[last.from, last.to], Mark::Last);
        for hop in &last.hops {
            add(&[hop.to], Mark::Last);
        }
    }
    add(scene.frame.check.as_slice(), Mark::Check);
    if let Some(premove) = premove {
        add(&[premove.from, premove.to], Mark::Premove);
    }
    for gesture in options.gestures.iter().filter(|gesture| gesture.kind == MoveKind::Sacrifice) {
        add(&[gesture.from], Mark::CanSacrifice);
    }
    for gesture in options.gestures.iter().filter(|_| options.compulsion.is_some()) {
        add(&[gesture.from], Mark::Compelled);
    }
    if let Selection::Early { from, to } = selection {
        add(&[from, to], Mark::Premove);
    }
    add(selection.origin().as_slice(), Mark::Selected);

    let is_preview = selection == Selection::Nothing && options.timing == Timing::Now;
    let origin = if is_preview { input.hover.get() } else { selection.origin() };
    for gesture in options.gestures.iter().filter(|gesture| Some(gesture.from) == origin) {
        let mark = match gesture.kind {
            // The picker is open for one sacrifice, and marking another would be confusing.
            MoveKind::Sacrifice if selection.choosing().is_some() => continue,
            MoveKind::Sacrifice => Mark::Victim,
            MoveKind::EnPassant => Mark::Capture,
            _ if scene.piece_at(gesture.to).is_some() => Mark::Capture,
            _ => Mark::Destination,
        };
        // The end of a long jump is marked only if a click there is enough to choose that jump.
        let is_long = gesture.hops.len() > 1;
        let is_clear = gesture.to != gesture.from && options.between(gesture.from, gesture.to).count() == 1;
        let end = (!is_long || is_clear).then_some(gesture.to);
        let first_hop = gesture.hops.first().map(|hop| hop.to);
        add(end.as_slice(), if is_long { Mark::Finish } else { mark });
        add(gesture.via.or(first_hop).as_slice(), Mark::Destination);
        for square in [gesture.via, first_hop, end].into_iter().flatten() {
            if is_preview {
                add(&[square], Mark::Preview);
            } else if input.hover.get() == Some(square) {
                add(&[square], Mark::Hovered);
            }
        }
    }
    marks
}
