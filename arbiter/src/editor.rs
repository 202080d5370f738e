//! The server's half of the position editor. It reads and writes the FENs, so the page needs to know no
//! rules.

use engine::Square;
use model::{ApiError, Diagram, EditedPosition, EditorInput, ErrorKind, Placement, Validity, Variant};

use crate::game::{Game, unusable_fen};
use crate::{checkers, chess};

/// Returns the diagram and the FEN of a position in the editor, and says whether it is valid.
///
/// A position that is not valid is no error, because the user is still working on it.
///
/// # Errors
/// If a FEN has no board that any variant can read, or a diagram has a piece that cannot be on the variant's
/// board.
pub fn edit(variant: Variant, input: EditorInput) -> Result<EditedPosition, ApiError> {
    match input {
        EditorInput::Start => from_fen(variant, &Game::new(variant).start_fen()),
        EditorInput::Fen(fen) => from_fen(variant, &fen),
        EditorInput::Diagram(diagram) => {
            check_pieces(variant, &diagram.pieces)?;
            // Reading the FEN back gives the diagram its variant's full list of rights.
            from_fen(variant, &diagram_fen(variant, &diagram))
        }
    }
}

fn from_fen(preferred: Variant, fen: &str) -> Result<EditedPosition, ApiError> {
    // A pasted FEN may be of another game.
    let mut candidates = [preferred].into_iter().chain(Variant::ALL);
    let Some((variant, diagram)) =
        candidates.find_map(|variant| Some((variant, read_diagram(variant, fen)?)))
    else {
        let cause = Game::set_up(preferred, Some(fen)).err();
        return Err(unusable_fen(cause.unwrap_or_else(|| "its board cannot be read".into())));
    };
    Ok(EditedPosition {
        variant,
        fen: diagram_fen(variant, &diagram),
        numbering: Game::new(variant).now().numbering(),
        playable_squares: playable_squares(variant),
        validity: validity(variant, fen, &diagram),
        diagram,
    })
}

/// Judges the FEN itself rather than its diagram, so that a mistake in a typed field is reported.
fn validity(variant: Variant, fen: &str, diagram: &Diagram) -> Validity {
    match Game::set_up(variant, Some(fen)) {
        Ok(game) => {
            let accepted = read_diagram(variant, &game.start_fen());
            let drops_a_right = accepted.is_some_and(|accepted| accepted.rights != diagram.rights);
            Validity::Valid { outcome: game.result().0, drops_a_right }
        }
        Err(cause) => Validity::Invalid(cause),
    }
}

/// Refuses pieces that a FEN of this variant could not express.
fn check_pieces(variant: Variant, pieces: &[Placement]) -> Result<(), ApiError> {
    let playable = playable_squares(variant);
    for (index, &Placement { square, piece }) in pieces.iter().enumerate() {
        let problem = if !variant.style().roles.contains(&piece.role) {
            format!("The piece on {square} belongs to another game.")
        } else if !playable.contains(&square) {
            format!("No piece may stand on {square} in this game.")
        } else if pieces[..index].iter().any(|earlier| earlier.square == square) {
            format!("There are two pieces on {square}.")
        } else {
            continue;
        };
        return Err(ErrorKind::Invalid.because(problem));
    }
    Ok(())
}

fn read_diagram(variant: Variant, fen: &str) -> Option<Diagram> {
    match variant {
        Variant::Sacrifice | Variant::Chess => chess::read_diagram(fen),
        Variant::Checkers => checkers::read_diagram(fen),
    }
}

fn diagram_fen(variant: Variant, diagram: &Diagram) -> String {
    match variant {
        Variant::Sacrifice | Variant::Chess => chess::diagram_fen(diagram),
        Variant::Checkers => checkers::diagram_fen(diagram),
    }
}

fn playable_squares(variant: Variant) -> Vec<Square> {
    match variant {
        Variant::Sacrifice | Variant::Chess => Square::ALL.into(),
        Variant::Checkers => checkers::playable_squares(),
    }
}

#[cfg(test)]
mod tests {
    use engine::Color;
    use engine::Square::{A1, B1, E1, H8};
    use model::{Outcome, Role};

    use super::*;

    const PLAYABLE: Validity = Validity::Valid { outcome: Outcome::Ongoing, drops_a_right: false };

    fn typed(variant: Variant, fen: &str) -> EditedPosition {
        edit(variant, EditorInput::Fen(fen.into())).unwrap()
    }

    fn drawn(variant: Variant, diagram: Diagram) -> EditedPosition {
        edit(variant, EditorInput::Diagram(diagram)).unwrap()
    }

    fn white(role: Role, square: Square) -> Placement {
        Placement { square, piece: role.of(Color::White) }
    }

    #[test]
    fn each_start_is_valid_and_comes_back_unchanged_as_a_diagram() {
        for (variant, rights, squares, numbered) in
            [(Variant::Sacrifice, 4, 64, 0), (Variant::Chess, 4, 64, 0), (Variant::Checkers, 0, 32, 32)]
        {
            let start = edit(variant, EditorInput::Start).unwrap();
            assert_eq!(start.variant, variant);
            assert_eq!(start.fen, Game::new(variant).start_fen());
            assert_eq!(start.validity, PLAYABLE);
            assert_eq!(start.diagram.rights.iter().filter(|right| right.is_held).count(), rights);
            assert_eq!(start.playable_squares.len(), squares);
            assert_eq!(start.numbering.0.len(), numbered);
            assert_eq!(drawn(variant, start.diagram.clone()), start);
        }
    }

    #[test]
    fn a_position_that_is_not_valid_can_be_read_and_mended() {
        let read = typed(Variant::Chess, " 4k3/8/8/8/8/8/4R3/4K3  w Q - 3 9");
        assert!(matches!(&read.validity, Validity::Invalid(cause) if cause.contains("check")), "{read:?}");
        assert_eq!(read.diagram.pieces.len(), 3);

        let mended = drawn(Variant::Chess, Diagram { turn: Color::Black, ..read.diagram });
        assert_eq!(mended.fen, "4k3/8/8/8/8/8/4R3/4K3 b Q - 3 9");
        assert_eq!(mended.validity, Validity::Valid { outcome: Outcome::Ongoing, drops_a_right: true });
    }

    #[test]
    fn the_en_passant_square_and_the_counters_last_until_the_page_drops_them() {
        let fen = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 7";
        let diagram = typed(Variant::Chess, fen).diagram;
        assert_eq!(drawn(Variant::Chess, diagram.clone()).fen, fen);
        let changed = drawn(Variant::Chess, Diagram { history: None, ..diagram });
        assert_eq!(changed.fen, "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1");
    }

    #[test]
    fn a_bad_field_is_named_and_the_board_is_shown_all_the_same() {
        let read = typed(Variant::Chess, "4k3/8/8/8/8/8/8/R3K3 x");
        assert_eq!(read.validity, Validity::Invalid("the side to move must be 'w' or 'b', not 'x'".into()));
        assert_eq!(read.fen, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    }

    #[test]
    fn other_spellings_of_a_fen_are_read() {
        let read = typed(Variant::Chess, "\u{feff}r3k2r/8/8/8/8/8/8/R3K2R_b_Ha");
        assert_eq!(read.fen, "r3k2r/8/8/8/8/8/8/R3K2R b Kq - 0 1");
        assert_eq!(read.validity, PLAYABLE);
    }

    #[test]
    fn a_finished_position_is_valid_and_has_its_outcome() {
        let read = typed(Variant::Chess, "R3k3/8/4K3/8/8/8/8/8 b");
        assert_eq!(read.validity, Validity::Valid { outcome: Outcome::Checkmate, drops_a_right: false });
    }

    #[test]
    fn a_fen_of_another_game_switches_to_that_game() {
        let checkers = typed(Variant::Chess, "W:WK1,2:B");
        assert_eq!(checkers.variant, Variant::Checkers);
        assert_eq!(checkers.fen, "W:WK1,2:B");
        assert_eq!(checkers.validity, Validity::Invalid("the man on 2 would have been crowned".into()));
        assert_eq!(typed(Variant::Checkers, engine::START_FEN).variant, Variant::Sacrifice);
    }

    #[test]
    fn a_fen_with_no_readable_board_is_refused_with_the_cause() {
        let error = edit(Variant::Chess, EditorInput::Fen("4k3/8/8".into())).unwrap_err();
        assert_eq!(
            error,
            ErrorKind::Invalid.because("That FEN cannot be used: the board has 3 ranks, not 8.")
        );
    }

    #[test]
    fn a_diagram_is_written_as_it_stands() {
        let mut diagram = typed(Variant::Chess, "8/8/8/8/8/8/8/8 b Kq").diagram;
        diagram.pieces = vec![white(Role::Rook, H8), white(Role::King, E1)];
        let edited = drawn(Variant::Chess, diagram);
        assert_eq!(edited.fen, "7R/8/8/8/8/8/8/4K3 b Kq - 0 1");
        assert_eq!(edited.validity, Validity::Invalid("Black has no king".into()));

        let mut diagram = typed(Variant::Checkers, "W:WK1,2:B").diagram;
        diagram.pieces.push(Placement { square: A1, piece: Role::Crowned.of(Color::Black) });
        assert_eq!(drawn(Variant::Checkers, diagram).fen, "W:WK1,2:BK29");
    }

    #[test]
    fn a_piece_that_cannot_be_on_the_board_is_refused() {
        for (variant, pieces, message) in [
            (Variant::Chess, vec![white(Role::Man, A1)], "The piece on a1 belongs to another game."),
            (Variant::Checkers, vec![white(Role::Man, B1)], "No piece may stand on b1 in this game."),
            (Variant::Chess, vec![white(Role::Rook, A1); 2], "There are two pieces on a1."),
        ] {
            let diagram = Diagram { pieces, turn: Color::White, rights: Vec::new(), history: None };
            assert_eq!(
                edit(variant, EditorInput::Diagram(diagram)),
                Err(ErrorKind::Invalid.because(message))
            );
        }
    }
}
