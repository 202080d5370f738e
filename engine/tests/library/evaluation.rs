//! The hand-written evaluation and the network.

use engine::Game;
use engine::eval::{Evaluation, Topic, explain};
use engine::search::{Limits, Request, Score, Searcher, Signals};

use crate::{START, chess, sacrifice};

fn sacrifice_worth(game: &Game) -> (i32, i32) {
    let row = explain(game.position()).topics.into_iter().find(|row| row.topic == Topic::Sacrifices).unwrap();
    (row.white, row.black)
}

#[test]
fn a_pawn_pair_is_worth_more_only_when_it_can_be_sacrificed() {
    let fen = "4k3/p6p/8/8/8/8/3PP3/4K3 w";
    let (white, black) = sacrifice_worth(&sacrifice(fen, ""));
    assert!(white > 100, "{white}");
    assert_eq!(black, 0);
    assert_eq!(sacrifice_worth(&chess(fen, "")), (0, 0));
}

#[test]
fn the_phase_does_not_rise_above_the_middlegame() {
    assert_eq!(explain(sacrifice(START, "axb2=R axb7=R").position()).middlegame_percent, 100);
}

#[test]
fn a_lone_minor_piece_is_no_winning_lead() {
    assert!(explain(chess("4k3/8/8/8/8/8/3NN3/4K3 w", "").position()).total < 100);
    assert!(explain(chess("4k3/8/8/8/8/8/3R4/4K3 w", "").position()).total > 400);
}

#[test]
fn the_static_evaluation_matches_the_score_of_a_stopped_search() {
    let game = sacrifice(START, "e4 d5 axb2=R Nf6 Nc3 dxe4");
    let stopped = Signals::default();
    stopped.stop();
    let unsearched = |evaluation| {
        let mut searcher = Searcher::new(1);
        searcher.set_evaluation(evaluation);
        searcher.search(&Request::new(&game, Limits::default()), &stopped, |_| {}).score
    };
    assert_eq!(unsearched(Evaluation::HandWritten), Score::Centipawns(explain(game.position()).total));
    assert_eq!(
        unsearched(Evaluation::Network),
        Score::Centipawns(Evaluation::Network.score(game.position()))
    );
}

#[test]
fn the_network_has_learned_that_a_pair_matters_only_where_it_can_be_sacrificed() {
    let paired = "r3k1n1/p1p2p1p/8/8/8/8/P2PP2P/R3K1N1 w";
    let split = "r3k1n1/p1p2p1p/8/8/8/8/P1P2P1P/R3K1N1 w";
    let score = |game: Game| Evaluation::Network.score(game.position());
    assert!(score(sacrifice(paired, "")) > score(sacrifice(split, "")) + 150);
    assert!(score(chess(paired, "")) < score(chess(split, "")) + 100);
}

#[test]
fn the_network_scores_mirror_images_alike() {
    let score = |fen| Evaluation::Network.score(sacrifice(fen, "").position());
    let original = score("2r3k1/1p3pp1/p6p/3P4/1n6/1B4P1/PP3P1P/4R1K1 w");
    assert_eq!(score("1k3r2/1pp3p1/p6p/4P3/6n1/1P4B1/P1P3PP/1K1R4 w"), original);
    assert_eq!(score("4r1k1/pp3p1p/1b4p1/1N6/3p4/P6P/1P3PP1/2R3K1 b"), -original);
}
