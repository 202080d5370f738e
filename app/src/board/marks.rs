//! The marks on each square: destinations, the last move, check, and sacrifices on offer.

use engine::Square;
use leptos::prelude::*;
use model::{Gesture, MoveKind};

use super::hand::Hand;
use super::selection::{Selection, Timing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Holdable,
    Last,
    Check,
    Premove,
    CanSacrifice,
    /// The piece is one of those that must move.
    Compelled,
    Selected,
    Destination,
    /// Where a jump of several hops would end.
    Finish,
    Capture,
    Victim,
    /// The destination belongs to a piece that is only pointed at.
    Preview,
    Hovered,
}

impl Mark {
    pub fn class(self) -> &'static str {
        match self {
            Mark::Holdable => "holdable",
            Mark::Last => "last",
            Mark::Check => "check",
            Mark::Premove => "premove",
            Mark::CanSacrifice => "can-sacrifice",
            Mark::Compelled => "compelled",
            Mark::Selected => "selected",
            Mark::Destination => "destination",
            Mark::Finish => "finish",
            Mark::Capture => "capture",
            Mark::Victim => "victim",
            Mark::Preview => "preview",
            Mark::Hovered => "hovered",
        }
    }

    /// What a screen reader says for it.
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

pub fn marks(hand: Hand, premove: Option<&Gesture>) -> Vec<(Square, Mark)> {
    let scene = hand.scene.read();
    let options = hand.options.read();
    let selection = hand.selection.get();
    let mut marks = Vec::new();
    let mut add = |squares: &[Square], mark: Mark| {
        for &square in squares {
            if !marks.contains(&(square, mark)) {
                marks.push((square, mark));
            }
        }
    };

    for token in scene.tokens.iter().filter(|token| !token.is_taken && options.lets_hold(token.piece)) {
        add(&[token.square], Mark::Holdable);
    }
    if let Some(last) = &scene.last {
        add(&[last.from, last.to], Mark::Last);
        last.hops.iter().for_each(|hop| add(&[hop.to], Mark::Last));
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
    let origin = if is_preview { hand.hover.get() } else { selection.origin() };
    for gesture in options.gestures.iter().filter(|gesture| Some(gesture.from) == origin) {
        let mark = match gesture.kind {
            // One sacrifice is being chosen already; marking the next would only confuse it.
            MoveKind::Sacrifice if selection.choosing().is_some() => continue,
            MoveKind::Sacrifice => Mark::Victim,
            MoveKind::EnPassant => Mark::Capture,
            _ if scene.piece_at(gesture.to).is_some() => Mark::Capture,
            _ => Mark::Destination,
        };
        // The end of a long jump is marked only if going straight there would play it.
        let is_long = gesture.hops.len() > 1;
        let is_clear = gesture.to != gesture.from && options.between(gesture.from, gesture.to).count() == 1;
        let end = (!is_long || is_clear).then_some(gesture.to);
        let first_hop = gesture.hops.first().map(|hop| hop.to);
        add(end.as_slice(), if is_long { Mark::Finish } else { mark });
        add(gesture.via.or(first_hop).as_slice(), Mark::Destination);
        for square in [gesture.via, first_hop, end].into_iter().flatten() {
            if is_preview {
                add(&[square], Mark::Preview);
            } else if hand.hover.get() == Some(square) {
                add(&[square], Mark::Hovered);
            }
        }
    }
    marks
}
