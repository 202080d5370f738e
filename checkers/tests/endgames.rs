//! Checks the endgame tables against published counts, against a plain search, and in play.

use std::sync::LazyLock;

use checkers::endgames::{Proof, Tables};
use checkers::search::{Request, Searcher};
use checkers::{Diagram, Game, Outcome, Piece, Position, Square};
use engine::Color;
use engine::search::{Level, Limits, Signals};
use fastrand::Rng;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::build(5));

fn samples(seed: u64) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(seed);
    let mut squares = Vec::from_iter(Square::all());
    let sample = move || {
        rng.shuffle(&mut squares);
        let count = rng.usize(2..=5);
        let turn = Color::ALL[rng.usize(..2)];
        let piece = |&square| (square, Piece { color: Color::ALL[rng.usize(..2)], is_king: rng.bool() });
        Position::from_fen(&Diagram { turn, pieces: squares[..count].iter().map(piece).collect() }.fen()).ok()
    };
    std::iter::repeat_with(sample).flatten()
}

fn searcher() -> Searcher {
    let mut searcher = Searcher::new(1);
    searcher.tables = TABLES.clone();
    searcher
}

/// The counts are the Chinook project's. They include the positions in which a side has no piece.
#[test]
fn the_numbers_of_positions_are_the_published_ones() {
    let choose = |n: u64, k: u64| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
    let one_sided =
        |pieces: u64| (0..=pieces).map(|men| choose(28, men) * choose(32 - men, pieces - men)).sum::<u64>();
    let counts =
        TABLES.census().zip(2..).map(|(results, pieces)| results.iter().sum::<u64>() + 2 * one_sided(pieces));
    assert_eq!(Vec::from_iter(counts), [6_972, 261_224, 7_092_774, 148_688_232]);
}

/// A plain minimax search. Returns `None` unless the game is decided within the depth.
fn plain_search(position: &Position, depth: u32) -> Option<Proof> {
    let mut best = Some(Proof::Loss);
    for mv in position.legal_moves() {
        match plain_search(&position.play(mv).unwrap(), depth.checked_sub(1)?) {
            Some(Proof::Loss) => return Some(Proof::Win),
            reply => best = reply.and(best),
        }
    }
    best
}

#[test]
fn sampled_values_agree_with_a_plain_search() {
    let decided = samples(1).filter_map(|position| Some((position, plain_search(&position, 5)?)));
    for (position, proof) in decided.take(600) {
        assert_eq!(TABLES.probe(&position), Some(proof), "{}", position.fen());
    }
}

#[test]
fn each_result_equals_the_result_of_the_best_move() {
    for position in samples(2).take(30_000) {
        let results = position
            .legal_moves()
            .into_iter()
            .map(|mv| !TABLES.probe(&position.play(mv).unwrap()).unwrap_or(Proof::Loss));
        assert_eq!(TABLES.probe(&position), results.max().or(Some(Proof::Loss)), "{}", position.fen());
    }
}

#[test]
fn the_top_level_wins_what_is_won_and_holds_what_is_drawn() {
    // Three kings against two in the double corners, and First Position.
    let classics =
        ["W:WK14,K15,K18:BK1,K32", "W:WK22,K23:BK32,12"].map(|fen| Position::from_fen(fen).unwrap());
    assert!(classics.iter().all(|position| TABLES.probe(position) == Some(Proof::Win)));
    let close =
        samples(3).filter(|position| position.material_balance().abs() < 2 && position.piece_count() > 3);
    for start in classics.into_iter().chain(close.take(30)) {
        let mut game = Game::new(start);
        let mut searcher = searcher();
        while game.outcome().is_none() {
            game.play(searcher.play(Level::TOP, 0, &game, Limits::nodes(500), &Signals::default()).unwrap())
                .unwrap();
        }
        let result = match game.outcome() {
            Some(Outcome::Win(winner)) if winner == start.turn() => Proof::Win,
            Some(Outcome::Win(_)) => Proof::Loss,
            _ => Proof::Draw,
        };
        assert_eq!(Some(result), TABLES.probe(&start), "{}", start.fen());
    }
}

#[test]
fn a_win_that_the_forty_move_rule_cuts_off_is_a_draw() {
    let mut game = Game::new(Position::from_fen("W:WK29,K30:BK1").unwrap());
    let mut proofs = Vec::new();
    for _ in 0..20 {
        let request = Request::new(&game, Limits::depth(1));
        proofs.extend(searcher().search(&request, &Signals::default(), |_| {}).proof);
        for text in ["30-26", "1-5", "26-30", "5-1"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
    }
    assert_eq!((proofs[0], proofs[19]), (Proof::Win, Proof::Draw));
}

#[test]
fn reported_lines_keep_their_result_and_an_exchange_into_the_tables_is_proved() {
    let search = |position| {
        searcher().search(&Request::new(&Game::new(position), Limits::depth(8)), &Signals::default(), |_| {})
    };
    for start in samples(4).filter(|position| position.piece_count() == 4).take(60) {
        let mut position = start;
        let report = search(start);
        for &mv in &report.line {
            position = position.play(mv).unwrap();
            let proof = TABLES.probe(&position).unwrap_or(Proof::Loss);
            assert_eq!(
                Some(if position.turn() == start.turn() { proof } else { !proof }),
                report.proof,
                "{}",
                start.fen()
            );
        }
    }
    assert_eq!(search(Position::from_fen("W:WK22,K29,K30:BK1,K5,18").unwrap()).proof, Some(Proof::Win));
}
