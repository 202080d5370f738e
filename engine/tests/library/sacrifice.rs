//! The rules of the sacrifice.

use engine::Square::*;
use engine::{Color, IllegalMove, MoveKind, Outcome, Role, Sacrifice};

use crate::{START, chess, refusal, sacrifice};

#[test]
fn both_colours_sacrifice_in_both_directions_for_either_piece() {
    for (color, before, from, victims) in
        [(Color::White, "", E2, [D2, F2]), (Color::Black, "a3", E7, [D7, F7])]
    {
        for to in victims {
            for choice in Sacrifice::ALL {
                let position = sacrifice(START, before).position().clone();
                let mv = position.find_move(from, to, Some(choice.role())).unwrap();
                assert_eq!(mv.kind(), MoveKind::Sacrifice(choice));
                assert_eq!(position.removed_by(mv), Some((to, Role::Pawn.of(color))));

                let next = position.play(mv).unwrap();
                assert_eq!(next.piece_at(from), None);
                assert_eq!(next.piece_at(to), Some(choice.role().of(color)));
                assert_eq!(next.pieces().count(), 31);
                assert_eq!(next.turn(), !color);
            }
        }
    }
}

#[test]
fn a_sacrifice_works_on_ranks_two_to_seven() {
    for rank in 2..=7 {
        let ranks: Vec<_> = (2..=7).rev().map(|r| if r == rank { "PP6" } else { "8" }).collect();
        let game = sacrifice(&format!("7k/{}/7K w", ranks.join("/")), &format!("axb{rank}=R"));
        assert_eq!(game.position().material_balance(), 5);
    }
}

#[test]
fn a_queen_a_knight_or_no_choice_is_refused() {
    for text in ["e2d2q", "e2d2n", "e2d2k", "e2d2p", "e2d2", "exd2=Q", "exd2=N", "exd2"] {
        assert_eq!(refusal(&sacrifice(START, ""), text), IllegalMove::SacrificeChoice, "{text}");
    }
}

#[test]
fn the_victim_must_be_a_friendly_pawn_directly_beside_the_mover() {
    let game = sacrifice("7k/8/8/P7/2pPN2P/P1PP1P2/7P/7K w", "");
    assert_eq!(refusal(&game, "d4e4r"), IllegalMove::OwnPiece(Role::Knight, E4), "another piece");
    assert_eq!(refusal(&game, "d4c4r"), IllegalMove::OutOfReach(Role::Pawn, D4, C4), "an enemy pawn");
    assert_eq!(refusal(&game, "f3g3r"), IllegalMove::OutOfReach(Role::Pawn, F3, G3), "an empty square");
    for (text, to) in [("d3f3r", F3), ("d3d4r", D4), ("c3d4r", D4), ("h4a5r", A5), ("a3h2r", H2)] {
        assert_eq!(refusal(&game, text), IllegalMove::OwnPiece(Role::Pawn, to), "{text}");
    }
}

#[test]
fn a_pinned_pawn_may_be_the_victim_but_not_the_mover() {
    for (fen, pinned_takes, pinned_is_taken) in
        [("4r2k/8/8/8/8/8/3PP3/4K3 w", "exd2=R", "dxe2=R"), ("7k/8/8/b7/8/8/2PP4/4K3 w", "dxc2=B", "cxd2=B")]
    {
        assert_eq!(refusal(&sacrifice(fen, ""), pinned_takes), IllegalMove::KingExposed);
        assert_eq!(sacrifice(fen, pinned_is_taken).moves().len(), 1);
    }
}

#[test]
fn a_sacrifice_never_answers_a_check() {
    assert_eq!(refusal(&sacrifice("4r2k/8/8/8/8/8/PP6/4K3 w", ""), "a2b2r"), IllegalMove::KingExposed);
}

#[test]
fn a_sacrifice_can_give_direct_and_discovered_check() {
    assert!(sacrifice("4k3/8/8/8/8/8/3PP3/K7 w", "dxe2=R").position().is_check());
    assert!(sacrifice("4k3/8/8/3PP3/8/8/8/K3R3 w", "exd5=B").position().is_check());
}

#[test]
fn a_sacrifice_can_be_the_only_way_out_of_stalemate() {
    let fen = "k7/bb6/8/8/8/7p/6PP/7K w";
    assert_eq!(sacrifice(fen, "").outcome(), None);
    assert_eq!(chess(fen, "").outcome(), Some(Outcome::Stalemate));
}

#[test]
fn a_sacrifice_resets_the_halfmove_clock_clears_en_passant_and_keeps_castling() {
    let game = sacrifice("r3k3/8/8/3pP3/8/8/PP6/4K2R w Kq d6 42 30", "axb2=R");
    assert_eq!(game.position().fen(), "r3k3/8/8/3pP3/8/8/1R6/4K2R b Kq - 0 30");
}

#[test]
fn undo_restores_everything_and_the_key_matches_a_fresh_one() {
    let before = sacrifice(START, "e4 a6 e5 d5");
    let mut game = before.clone();
    let mv = game.position().parse_move("bxa2=B").unwrap();
    game.play(mv).unwrap();
    assert_eq!(game.position().key(), sacrifice(&game.position().fen(), "").position().key());
    assert_ne!(game.position().key(), before.position().key());
    assert_eq!(game.undo(), Some(mv));
    assert_eq!(game, before);
}

#[test]
fn standard_chess_refuses_a_sacrifice() {
    for text in ["e2d2r", "exd2=R"] {
        assert_eq!(refusal(&chess(START, ""), text), IllegalMove::SacrificeNotAllowed);
    }
}
