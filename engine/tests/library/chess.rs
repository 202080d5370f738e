//! The rules of standard chess.

use engine::Square::*;
use engine::{Color, IllegalMove, Outcome, Role};

use crate::{START, chess, refusal};

const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

#[test]
fn each_piece_has_its_moves() {
    for (letter, moves) in [('P', 1), ('N', 8), ('B', 13), ('R', 14), ('Q', 27)] {
        let game = chess(&format!("1k6/8/8/8/3{letter}4/8/8/7K w"), "");
        let from_d4 = game.position().legal_moves().iter().filter(|mv| mv.from() == D4).count();
        assert_eq!(from_d4, moves, "{letter}");
    }
}

#[test]
fn a_capture_removes_the_piece() {
    let game = chess(START, "e4 d5 exd5 Qxd5");
    assert_eq!(game.position().fen(), "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3");
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    let game = chess(START, "");
    assert_eq!(refusal(&game, "e4e5"), IllegalMove::NoPiece(E4));
    assert_eq!(refusal(&game, "e7e5"), IllegalMove::WrongTurn(Color::White));
    assert_eq!(refusal(&game, "f1c4"), IllegalMove::OutOfReach(Role::Bishop, F1, C4));
    assert_eq!(refusal(&game, "e2e2"), IllegalMove::OutOfReach(Role::Pawn, E2, E2));
    assert_eq!(refusal(&game, "Nd4"), IllegalMove::NoneReaches(Role::Knight, D4));
    assert_eq!(refusal(&game, "e2e4q"), IllegalMove::NotAPromotion);
}

#[test]
fn a_move_from_another_position_is_refused_and_changes_nothing() {
    let mut game = chess(START, "e4 e5");
    let before = game.clone();
    let stale = game.moves()[0];
    assert_eq!(game.play(stale), Err(IllegalMove::NoPiece(E2)));
    assert_eq!(game, before);
}

#[test]
fn castling_moves_the_rook_on_both_wings() {
    assert_eq!(chess(CASTLES, "O-O O-O-O").position().fen(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    assert_eq!(refusal(&chess(CASTLES, ""), "Kg1"), IllegalMove::NoneReaches(Role::King, G1));
    assert_eq!(chess(CASTLES, "e1c1 e8g8").position().fen(), "r4rk1/8/8/8/8/8/8/2KR3R w - - 2 2");
}

#[test]
fn castling_is_refused_out_of_through_and_into_check() {
    for rook in ["4r3", "5r2", "6r1"] {
        assert_eq!(
            refusal(&chess(&format!("k7/{rook}/8/8/8/8/8/4K2R w K"), ""), "O-O"),
            IllegalMove::CannotCastle
        );
    }
}

#[test]
fn castling_needs_a_clear_path_and_unmoved_pieces() {
    assert_eq!(refusal(&chess("4k3/8/8/8/8/8/8/RN2K3 w Q", ""), "e1c1"), IllegalMove::CannotCastle);
    assert_eq!(refusal(&chess(CASTLES, "Rh2 Rh7 Rh1 Rh8"), "O-O"), IllegalMove::CannotCastle);
    assert_eq!(refusal(&chess(CASTLES, "Ke2 Ke7 Ke1 Ke8"), "O-O-O"), IllegalMove::CannotCastle);
}

#[test]
fn a_pass_counts_towards_the_fifty_moves() {
    let game = chess("4k3/8/8/8/8/8/8/R3K3 w - - 70 60", "");
    assert_eq!(game.position().pass().unwrap().fen(), "4k3/8/8/8/8/8/8/R3K3 b - - 71 60");
}

#[test]
fn en_passant_is_allowed_for_one_move_only() {
    let game = chess(START, "e4 a6 e5 d5 exd6");
    assert_eq!(game.position().piece_at(D5), None);
    assert_eq!(game.position().piece_at(D6), Some(Role::Pawn.of(Color::White)));
    let too_late = chess(START, "e4 a6 e5 d5 a3 a5");
    assert_eq!(refusal(&too_late, "e5d6"), IllegalMove::OutOfReach(Role::Pawn, E5, D6));
}

#[test]
fn promotion_offers_four_pieces_and_demands_one() {
    let fen = "1n5k/P7/8/8/8/8/8/K7 w";
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight] {
        let game = chess(fen, &format!("axb8={}", role.letter()));
        assert_eq!(game.position().piece_at(B8), Some(role.of(Color::White)));
    }
    assert_eq!(refusal(&chess(fen, ""), "a7a8"), IllegalMove::PromotionChoice);
    assert_eq!(refusal(&chess(fen, ""), "a7a8k"), IllegalMove::PromotionChoice);
}

#[test]
fn the_king_may_not_be_left_in_check() {
    let pinned = chess("4r2k/8/8/8/8/8/r3N3/4K3 w", "");
    assert_eq!(refusal(&pinned, "Nc3"), IllegalMove::KingExposed);
    assert_eq!(refusal(&pinned, "Kd2"), IllegalMove::KingExposed);
    let checked = chess("4r2k/8/8/8/8/8/P7/4K3 w", "");
    assert!(checked.position().is_check());
    assert_eq!(refusal(&checked, "a3"), IllegalMove::KingExposed);
}

#[test]
fn checkmate_and_stalemate_end_the_game() {
    assert_eq!(chess(START, "f3 e5 g4 Qh4").outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
    assert_eq!(chess("k7/8/8/1Q6/8/8/8/7K w", "Qb6").outcome(), Some(Outcome::Stalemate));
}

#[test]
fn threefold_repetition_draws_and_undo_resumes_the_game() {
    let mut game = chess(START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn only_material_that_cannot_mate_is_insufficient() {
    for (rank, is_dead) in [
        ("8", true),
        ("N7", true),
        ("B7", true),
        ("B1B1b3", true),
        ("NN6", false),
        ("Nn6", false),
        ("P7", false),
    ] {
        let outcome = chess(&format!("1k6/8/8/8/{rank}/8/8/6K1 w"), "").outcome();
        assert_eq!(outcome, is_dead.then_some(Outcome::InsufficientMaterial), "{rank}");
    }
}

#[test]
fn fifteen_queens_fit_the_move_list() {
    let game = chess("3Q3K/1Q4Q1/4Q3/2Q4Q/Q4Q2/3Q3Q/ppQ2Q2/krQ1Q1Q1 w", "");
    assert_eq!(game.position().legal_moves().len() as u64, game.position().perft(1));
    assert!(game.position().legal_moves().len() > 200);
}

#[test]
fn a_side_could_mate_only_with_enough_material_or_something_to_hem_the_king_in() {
    for (rank, could) in [
        ("q7", false),
        ("N7", false),
        ("Nq6", false),
        ("Nr6", true),
        ("NN6", true),
        ("Br6", false),
        ("B1b5", false),
        ("Bb6", true),
        ("Bp6", true),
        ("P7", true),
    ] {
        let game = chess(&format!("7k/8/8/8/{rank}/8/8/7K w"), "");
        assert_eq!(game.position().could_mate(engine::Color::White), could, "{rank}");
    }
}
