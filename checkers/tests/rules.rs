//! Checks the rules against published counts, and against a slow generator that shares no code with the real
//! one.

use std::collections::BTreeSet;

use checkers::{Game, Outcome, Piece, Position, Square};
use engine::Color;

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap()
}

fn codes(position: &Position) -> BTreeSet<String> {
    position.legal_moves().iter().map(ToString::to_string).collect()
}

fn moves(fen: &str) -> String {
    Vec::from_iter(codes(&position(fen))).join(" ")
}

fn play(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

#[test]
fn the_counts_from_the_start_are_the_published_ones() {
    let counts: Vec<u64> = (1..=10).map(|depth| Position::START.perft(depth)).collect();
    assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564]);
}

#[test]
fn the_squares_are_numbered_from_blacks_side() {
    let places = [1, 4, 5, 15, 29, 32].map(|number| Square::numbered(number).unwrap().place().name());
    assert_eq!(places, ["b8", "h8", "a7", "e5", "a1", "g1"]);
    assert!(Square::all().map(Square::number).eq(1..=32));
}

#[test]
fn men_go_forward_only_and_kings_one_step_either_way() {
    assert_eq!(moves("B:W10,32:B15"), "15-18 15-19");
    assert_eq!(moves("B:W32:BK15"), "15-10 15-11 15-18 15-19");
    assert_eq!(moves("B:W10,32:BK15"), "15x6");
}

#[test]
fn capture_is_compulsory_with_a_free_choice_and_must_be_completed() {
    assert_eq!(moves("W:W22,28,30:B11,18,24"), "22x15x8 28x19");
}

#[test]
fn crowning_ends_the_move() {
    assert_eq!(moves("W:W11:B6,7"), "11x2");
    assert_eq!(play("W:W11:B6,7", "11x2").position().fen(), "B:WK2:B6");
    assert_eq!(moves("W:WK11:B6,7"), "11x2x9");
}

#[test]
fn a_king_can_jump_in_a_circle_either_way() {
    let fen = "B:W14,15,22,23,32:BK10";
    assert_eq!(moves(fen), "10x17x26x19x10 10x19x26x17x10");
    assert_eq!(play(fen, "10x19x26x17x10").position().fen(), "W:W32:BK10");
}

#[test]
fn two_paths_that_share_both_ends_are_two_moves() {
    let fen = "B:W14,15,22,23:B10";
    assert_eq!(moves(fen), "10x17x26 10x19x26");
    assert_eq!(play(fen, "10x17x26").position().fen(), "W:W15,23:B26");
    assert_eq!(play(fen, "10x19x26").position().fen(), "W:W14,22:B26");
    assert_eq!(
        position(fen).parse_move("10x26").unwrap_err().to_string(),
        "it could be 10x17x26 or 10x19x26"
    );
}

#[test]
fn a_king_can_take_nine_at_once() {
    let most =
        position("B:W6,7,8,14,15,16,22,23,24:BK1").legal_moves().iter().map(|mv| mv.hops().count()).max();
    assert_eq!(most, Some(9));
}

#[test]
fn a_side_with_no_piece_or_no_move_loses() {
    assert_eq!(play("W:W22:B11,18", "22x8").outcome(), Some(Outcome::Win(Color::White)));
    assert_eq!(play("W:W11,K3:B4", "3-8").outcome(), Some(Outcome::Win(Color::White)));
}

#[test]
fn the_third_time_that_a_position_arises_is_a_draw() {
    let mut game = play("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32");
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn forty_king_moves_each_are_a_draw_and_a_mans_move_starts_the_count_again() {
    let wander = |game: &mut Game, plies: usize| {
        for _ in 0..plies {
            assert_eq!(game.outcome(), None);
            let is_fresh_and_safe = |mv: &checkers::Move| {
                let mut next = game.clone();
                next.play(*mv).unwrap();
                let is_new = game.positions().iter().all(|earlier| earlier.key() != next.position().key());
                let keeps_to_its_half = (mv.to().number() <= 12) == (mv.from().number() <= 12)
                    && !(13..=20).contains(&mv.to().number());
                game.position().piece_at(mv.from()).unwrap().is_king && is_new && keeps_to_its_half
            };
            let mv = game.position().legal_moves().into_iter().find(is_fresh_and_safe).unwrap();
            game.play(mv).unwrap();
        }
    };
    let mut game = Game::new(position("B:W29,K26,K27,K32:B4,K1,K6,K7"));
    wander(&mut game, 80);
    assert_eq!(game.outcome(), Some(Outcome::FortyMove));

    let mut game = play("B:W29,K26,K27,K32:B4,K1,K6,K7", "1-5 29-25");
    wander(&mut game, 80);
    assert_eq!(game.outcome(), Some(Outcome::FortyMove));
}

#[test]
fn a_refused_move_says_why() {
    let cases = [
        ("W:W22,30:B11,18", "30-25", "capture is compulsory, so play 22x15x8"),
        ("W:W22,30:B11,18", "22x15", "a jump must be completed, so play 22x15x8"),
        ("W:W22,30:B11,18", "11-15", "the piece on 11 is the other side's"),
        ("W:W22,30:B11,18", "21-17", "there is no piece on 21"),
        ("W:W22,26:B1", "26-22", "square 22 is occupied"),
        ("W:W22:B1", "22-26", "a man moves one square diagonally forward"),
        ("W:WK22:B1", "22-15", "a king moves one square diagonally"),
        ("W:W22:B1", "22-18-18", "a man moves"),
        ("W:W22:B1", "e2e4", "a move is square numbers"),
        ("W:W22:B1", "22-33", "a move is square numbers"),
        ("W:W22:B1", "22", "a move is square numbers"),
    ];
    for (fen, text, cause) in cases {
        let error = position(fen).parse_move(text).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{text}: {error}");
    }
}

#[test]
fn a_fen_is_read_in_its_usual_spellings_or_refused_with_its_cause() {
    for fen in ["B:W21-32:B1-12", "b:b1-12:w21-32.", " B:W21-32:B1-11, 12:H0:F1"] {
        assert_eq!(position(fen), Position::START);
    }
    let cases = [
        ("", "gives the turn"),
        ("B:W21:W22", "gives the turn"),
        ("8/8/8/8/8/8/8/8 w", "gives the turn"),
        ("B:W33:B1", "'33' is not a square"),
        ("B:W30-21:B1", "'30-21' is not a square"),
        ("B:W21:B21", "square 21 is given twice"),
        ("B:W20-32:B1", "White has more than 12"),
        ("B:W2:B1", "the man on 2 would have been crowned"),
        ("B:W:B1", "White has just moved"),
    ];
    for (fen, cause) in cases {
        let error = Position::from_fen(fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

type Place = (i8, i8);

/// The legal moves, found by walking files and ranks.
fn slow_codes(position: &Position) -> BTreeSet<String> {
    let place = |square: Square| (square.place().file(), square.place().rank());
    let square_at = |at: Place| Square::all().find(|&square| place(square) == at);
    let ways = |piece: Piece| {
        let all = [(1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter();
        all.filter(move |&(_, up): &Place| piece.is_king || i32::from(up) == piece.color.sign())
    };
    let mut steps = BTreeSet::new();
    let mut jumps = BTreeSet::new();
    for (from, piece) in position.pieces().filter(|(_, piece)| piece.color == position.turn()) {
        let is_free = |square: &Square| *square == from || position.piece_at(*square).is_none();
        let beyond = |square: Square, (x, y): Place| square_at((place(square).0 + x, place(square).1 + y));
        steps.extend(
            ways(piece).filter_map(|way| beyond(from, way)).filter(is_free).map(|to| format!("{from}-{to}")),
        );
        let mut open = vec![(from, from.to_string(), Vec::new())];
        while let Some((at, code, taken)) = open.pop() {
            let waiting = open.len();
            open.extend(ways(piece).filter_map(|way| {
                let over = beyond(at, way).filter(|over| !taken.contains(over))?;
                position.piece_at(over).filter(|victim| victim.color != piece.color)?;
                let to = beyond(over, way).filter(is_free)?;
                Some((to, format!("{code}x{to}"), [&taken[..], &[over]].concat()))
            }));
            if open.len() == waiting && !taken.is_empty() {
                jumps.insert(code);
            }
        }
    }
    if jumps.is_empty() { steps } else { jumps }
}

#[test]
fn random_positions_agree_with_a_slow_generator_and_round_trip_through_notation() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..1_500 {
        let mut numbers: Vec<u8> = (1..=32).collect();
        rng.shuffle(&mut numbers);
        let mut side = |numbers: &[u8]| {
            let count = rng.usize(1..=12);
            let entry = |n: &u8| format!("{}{n}", if rng.bool() || !(5..=28).contains(n) { "K" } else { "" });
            numbers[..count].iter().map(entry).collect::<Vec<_>>().join(",")
        };
        let white = side(&numbers);
        let black = side(&numbers[12..]);
        let start = position(&format!("{}:W{white}:B{black}", if rng.bool() { 'W' } else { 'B' }));
        assert_eq!(codes(&start), slow_codes(&start), "{}", start.fen());
        assert_eq!(position(&start.fen()), start);
        assert_eq!(start.perft(1), start.legal_moves().len() as u64);
        for mv in start.legal_moves() {
            assert_eq!(start.parse_move(&mv.to_string()), Ok(mv));
        }
    }
}

#[test]
fn premoves_look_past_the_enemy_but_not_through_friends() {
    let premoves =
        position("B:W22,25:B18").premoves().iter().map(ToString::to_string).collect::<BTreeSet<_>>();
    assert_eq!(Vec::from_iter(premoves), ["22-17", "22-18", "22x13", "22x15", "25-21"]);
}

#[test]
fn a_fen_is_read_with_the_tag_or_the_quotes_that_it_was_copied_with() {
    for text in ["[FEN \"W:W18,K27:B1,K14\"]", "\"W:W18,K27:B1,K14.\"", "\u{feff}W:W18,K27:B1,K14"] {
        assert_eq!(Position::from_fen(text).unwrap().fen(), "W:W18,K27:B1,K14");
    }
}
