//! Decides what a click or a drop means. This module has no DOM and no rules: it only looks moves up in the
//! [`MoveOptions`].

use engine::{Color, Square};
use model::{Gesture, Hop, Move, MoveKind, Piece, Role, Snapshot};

/// What the user may do on the board just now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveOptions {
    /// The side whose pieces can be picked up.
    pub side: Option<Color>,
    pub gestures: Vec<Gesture>,
    pub timing: Timing,
    /// The reason to show when another move is tried, if a rule such as compulsory capture limits the moves.
    pub compulsion: Option<String>,
}

/// When a move made on the board takes effect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Timing {
    #[default]
    Now,
    /// The move is kept until the opponent has replied.
    Premove,
    /// The last move is still on its way to the server, so the gestures are not yet known.
    Awaiting,
    /// Any piece may go anywhere, as in the editor. A piece dragged off the board is reported as a move to
    /// its own square.
    Free,
}

impl MoveOptions {
    /// Offers the legal moves of the side to move.
    pub fn legal(position: &Snapshot) -> MoveOptions {
        MoveOptions {
            side: Some(position.turn),
            gestures: position.legal.iter().map(Move::gesture).collect(),
            timing: Timing::Now,
            compulsion: position.compulsion.clone(),
        }
    }

    /// Returns the remaining parts of the jumps from `from` that begin with `hops`.
    pub fn midway(&self, from: Square, hops: &[Hop]) -> MoveOptions {
        let rest = |gesture: &Gesture| {
            let rest = gesture.hops.strip_prefix(hops).filter(|_| gesture.from == from)?;
            Some(Gesture { from: hops.last()?.to, hops: rest.to_vec(), ..gesture.clone() })
        };
        MoveOptions { gestures: self.gestures.iter().filter_map(rest).collect(), ..self.clone() }
    }

    pub fn can_pick_up(&self, piece: Piece) -> bool {
        self.side == Some(piece.color) || self.timing == Timing::Free
    }

    /// Finds a jump whose next hop goes from `from` to `to`.
    pub fn jump_with_next_hop(&self, from: Square, to: Square) -> Option<&Gesture> {
        self.gestures
            .iter()
            .find(|gesture| gesture.from == from && gesture.hops.first().is_some_and(|hop| hop.to == to))
    }

    pub fn rook_sacrifice(&self, from: Square, to: Square) -> Option<&Gesture> {
        self.between(from, to).find(|gesture| {
            gesture.kind == MoveKind::Sacrifice
                && gesture.becomes.is_some_and(|piece| piece.role == Role::Rook)
        })
    }

    /// Returns the gestures that go from `from` to `to`. There are several when a pawn has a choice of new
    /// piece.
    pub fn between(&self, from: Square, to: Square) -> impl Iterator<Item = &Gesture> {
        self.gestures
            .iter()
            .filter(move |gesture| gesture.from == from && (gesture.to == to || gesture.via == Some(to)))
    }
}

/// How far the user has got in entering a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Piece(Square),
    /// The promotion picker is open.
    Promoting {
        from: Square,
        to: Square,
    },
    /// The sacrifice picker is open. The user may have clicked `to` only to select that pawn instead, so it
    /// also counts as selected.
    Sacrificing {
        from: Square,
        to: Square,
    },
    /// A move made before its options arrived, to be tried when they do.
    Early {
        from: Square,
        to: Square,
    },
}

/// What the board should do after a click or a drop.
#[derive(Clone, Debug, PartialEq)]
pub enum Response {
    Select(Selection),
    Play(Gesture),
    /// Make one hop of a longer jump.
    Hop(Square, Hop),
    /// Several jumps end on the square, so the user must enter the hops.
    Ambiguous,
}

impl Selection {
    /// The square of the piece whose moves are shown.
    pub fn origin(self) -> Option<Square> {
        match self {
            Selection::Piece(square) | Selection::Sacrificing { to: square, .. } => Some(square),
            Selection::Nothing | Selection::Promoting { .. } | Selection::Early { .. } => None,
        }
    }

    /// The two squares of the move whose new piece is being chosen.
    pub fn choosing(self) -> Option<(Square, Square)> {
        match self {
            Selection::Promoting { from, to } | Selection::Sacrificing { from, to } => Some((from, to)),
            Selection::Nothing | Selection::Piece(_) | Selection::Early { .. } => None,
        }
    }

    /// Decides what a click on `square` does. `is_own` says whether it holds a piece that can be picked up.
    pub fn click(self, square: Square, is_own: bool, options: &MoveOptions) -> Response {
        let otherwise = if is_own { Selection::Piece(square) } else { Selection::Nothing };
        match (self, self.origin()) {
            // The second half of a double click.
            (Selection::Sacrificing { to, .. } | Selection::Promoting { to, .. }, _) if to == square => {
                Response::Select(self)
            }
            // After clicks on two of the user's own pieces, a third click elsewhere moves the second piece.
            (Selection::Early { to, .. }, _) if !is_own => {
                Response::Select(Selection::Early { from: to, to: square })
            }
            (_, Some(origin)) if origin == square => Response::Select(Selection::Nothing),
            (_, Some(origin)) => try_move(origin, square, options).unwrap_or(Response::Select(otherwise)),
            (_, None) => Response::Select(otherwise),
        }
    }
}

/// Decides what moving a piece from one square to another does. Returns `None` if no move matches.
pub fn try_move(from: Square, to: Square, options: &MoveOptions) -> Option<Response> {
    if options.timing == Timing::Awaiting {
        return Some(Response::Select(Selection::Early { from, to }));
    } else if options.timing == Timing::Free {
        return Some(Response::Play(Gesture::plain(from, to)));
    }
    // A square that is one hop away means that hop, even if a longer jump also ends there.
    if let Some(jump) = options.jump_with_next_hop(from, to) {
        return Some(if jump.hops.len() == 1 {
            Response::Play(jump.clone())
        } else {
            Response::Hop(from, jump.hops[0])
        });
    }
    let mut gestures = options.between(from, to).filter(|_| from != to);
    Some(match (gestures.next()?, gestures.next()) {
        (only, None) => Response::Play(only.clone()),
        (first, _) if !first.hops.is_empty() => Response::Ambiguous,
        (first, _) if first.kind == MoveKind::Sacrifice => {
            Response::Select(Selection::Sacrificing { from, to })
        }
        _ => Response::Select(Selection::Promoting { from, to }),
    })
}

#[cfg(test)]
mod tests {
    use engine::Square::*;

    use super::*;

    fn options() -> MoveOptions {
        let gesture = |(code, kind): (&str, MoveKind)| Gesture {
            code: code.into(),
            kind,
            from: code[..2].parse().unwrap(),
            to: code[2..4].parse().unwrap(),
            via: (kind == MoveKind::Castle).then_some(H1),
            hops: Vec::new(),
            becomes: None,
        };
        let gestures = [
            ("e2e4", MoveKind::Move),
            ("d2d4", MoveKind::Move),
            ("e2d2r", MoveKind::Sacrifice),
            ("e2d2b", MoveKind::Sacrifice),
            ("e1g1", MoveKind::Castle),
            ("a7a8q", MoveKind::Promotion),
            ("a7a8n", MoveKind::Promotion),
        ];
        MoveOptions {
            side: Some(Color::White),
            gestures: gestures.map(gesture).into(),
            ..MoveOptions::default()
        }
    }

    /// The move played by a series of clicks, or else the selection that they leave.
    fn clicks(options: &MoveOptions, squares: &[Square]) -> Result<String, Selection> {
        let mut selection = Selection::Nothing;
        for square in squares {
            match selection.click(*square, [E2, D2, E1, H1, A7].contains(square), options) {
                Response::Select(next) => selection = next,
                Response::Play(gesture) => return Ok(gesture.code),
                other => panic!("{other:?}"),
            }
        }
        Err(selection)
    }

    #[test]
    fn two_clicks_move_and_a_second_on_the_piece_cancels() {
        assert_eq!(clicks(&options(), &[E2, E4]), Ok("e2e4".into()));
        assert_eq!(clicks(&options(), &[E2, E2]), Err(Selection::Nothing));
        assert_eq!(clicks(&options(), &[E2, H5]), Err(Selection::Nothing));
        assert_eq!(clicks(&options(), &[E2, E1]), Err(Selection::Piece(E1)));
    }

    #[test]
    fn the_victim_opens_the_picker_and_a_double_click_leaves_it_open() {
        for squares in [&[E2, D2][..], &[E2, D2, D2]] {
            assert_eq!(clicks(&options(), squares), Err(Selection::Sacrificing { from: E2, to: D2 }));
        }
    }

    #[test]
    fn the_victims_own_moves_stay_on_offer() {
        assert_eq!(clicks(&options(), &[E2, D2, D4]), Ok("d2d4".into()));
        assert_eq!(clicks(&options(), &[E2, D2, E4]), Err(Selection::Nothing));
    }

    #[test]
    fn the_king_castles_by_either_square() {
        assert_eq!(clicks(&options(), &[E1, G1]), Ok("e1g1".into()));
        assert_eq!(clicks(&options(), &[E1, H1]), Ok("e1g1".into()));
    }

    #[test]
    fn a_click_elsewhere_cancels_a_promotion() {
        assert_eq!(clicks(&options(), &[A7, A8]), Err(Selection::Promoting { from: A7, to: A8 }));
        assert_eq!(clicks(&options(), &[A7, A8, E4]), Err(Selection::Nothing));
    }

    #[test]
    fn a_jump_goes_hop_by_hop_or_to_a_last_square_that_only_one_path_reaches() {
        let jump = |code: &str, hops: [(Square, Square); 2]| Gesture {
            code: code.into(),
            hops: hops.map(|(over, to)| Hop { over, to }).into(),
            ..Gesture::plain(E3, hops[1].1)
        };
        let gestures = [
            jump("left", [(D4, C5), (D6, E7)]),
            jump("far left", [(D4, C5), (B6, A7)]),
            jump("right", [(F4, G5), (F6, E7)]),
        ];
        let options = MoveOptions { gestures: gestures.into(), ..MoveOptions::default() };
        let hop = Hop { over: D4, to: C5 };

        assert_eq!(try_move(E3, A7, &options), Some(Response::Play(options.gestures[1].clone())));
        assert_eq!(try_move(E3, E7, &options), Some(Response::Ambiguous));
        assert_eq!(try_move(E3, C5, &options), Some(Response::Hop(E3, hop)));
        let rest = try_move(C5, E7, &options.midway(E3, &[hop]));
        assert!(matches!(rest, Some(Response::Play(gesture)) if gesture.code == "left"));
    }

    #[test]
    fn a_move_made_before_the_offer_arrives_is_kept() {
        let awaiting = MoveOptions { timing: Timing::Awaiting, ..MoveOptions::default() };
        assert_eq!(clicks(&awaiting, &[E2, D2, D4]), Err(Selection::Early { from: D2, to: D4 }));
    }
}
