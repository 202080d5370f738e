use engine::Game;
use engine::eval::{Topic, explain};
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
fn the_explanation_totals_what_the_search_sees() {
    let game = sacrifice(START, "e4 d5 axb2=R Nf6 Nc3 dxe4");
    let stopped = Signals::default();
    stopped.stop();
    let unsearched = Searcher::new(1).search(&Request::new(&game, Limits::default()), &stopped, |_| {});
    assert_eq!(unsearched.score, Score::Centipawns(explain(game.position()).total));
}
