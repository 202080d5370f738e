//! Reading and writing moves and FENs.

use engine::{MoveError, Position, Variant};

use crate::{START, chess, sacrifice};

#[test]
fn san_disambiguates_only_as_much_as_needed() {
    for (fen, code, san) in [
        (START, "g1f3", "Nf3"),
        (START, "e2d2r", "exd2=R"),
        ("7k/8/8/8/8/8/PP6/7K w", "a2b2b", "axb2=B+"),
        ("8/pp6/8/8/8/6k1/5b2/7K b", "a7b7b", "axb7=B#"),
        ("7k/8/8/8/8/8/1K6/R4R2 w", "a1d1", "Rad1"),
        ("7k/8/8/R7/8/8/1K6/R7 w", "a1a3", "R1a3"),
        ("6k1/8/8/8/8/Q7/7K/Q1Q5 w", "a1b2", "Qa1b2"),
        ("4r2k/8/8/8/8/8/4N3/1N2K3 w", "b1c3", "Nc3"),
        ("5k2/8/8/8/8/8/8/4K2R w K", "e1g1", "O-O+"),
    ] {
        let position = sacrifice(fen, "").position().clone();
        let mv = position.parse_uci(code).unwrap();
        assert_eq!(position.san(mv).unwrap(), san);
        assert_eq!(position.parse_san(san), Ok(mv));
    }
}

#[test]
fn san_is_read_as_people_type_it() {
    let game = sacrifice("r3k3/6P1/8/8/8/8/2PP4/1N2K2R w Kq", "");
    for (text, code) in [
        ("nc3", "b1c3"),
        ("Nb1-c3!?", "b1c3"),
        ("0-0", "e1g1"),
        ("g8Q", "g7g8q"),
        ("cd2r", "c2d2r"),
        (" d4 ", "d2d4"),
    ] {
        assert_eq!(game.position().parse_move(text).unwrap().to_string(), code);
    }
}

#[test]
fn an_ambiguous_move_lists_the_candidates() {
    let error = chess("7k/8/8/8/8/8/1K6/R4R2 w", "").position().parse_move("Rd1").unwrap_err();
    assert_eq!(error.to_string(), "it could be Rad1 or Rfd1");
}

#[test]
fn nonsense_is_unreadable() {
    for text in ["", "e", "e9", "hello", "é2é4", "e2e4é", "♘f3", "e2e4qq", "0000"] {
        assert_eq!(chess(START, "").position().parse_move(text), Err(MoveError::Unreadable), "{text}");
    }
}

#[test]
fn fen_errors_name_the_invalid_part() {
    for (fen, message) in [
        ("8/8/8 w", "the board has 3 ranks, not 8"),
        ("k7/8/8/8/8/8/8/K6X w", "'X' on rank 1 is neither a piece nor a count from 1 to 8"),
        ("k7/8/8/8/8/8/8/K7 w Z", "the castling rights must be '-' or letters from 'KQkq', not 'Z'"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "the move counters must be whole numbers, not '-1'"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 e4", "'e4' follows the last field"),
        ("k7/8/8/8/8/8/8/K6P w", "there is a pawn on h1, which is on a back rank"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w", "White has more than 8 pawns"),
    ] {
        assert_eq!(Position::from_fen(fen, Variant::Chess).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_largest_counters_do_not_overflow() {
    let game = chess("k7/8/8/8/8/8/8/KR6 b - - 4294967295 4294967295", "Ka7");
    assert_eq!(game.position().fullmove_number(), u32::MAX);
}
