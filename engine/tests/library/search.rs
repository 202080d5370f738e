//! What the search finds, and how it keeps to its limits.

use std::time::Duration;

use engine::Game;
use engine::search::{Clock, Limits, Request, Score, Searcher, Signals};

use crate::{START, chess, run_search, sacrifice};

fn best_san(game: &Game, depth: u32) -> String {
    game.position().san(run_search(game, Limits::depth(depth)).best_move().unwrap()).unwrap()
}

#[test]
fn the_search_wins_material_by_a_fork_and_by_a_skewer() {
    assert_eq!(best_san(&chess("r3k3/7p/8/3N4/8/8/7P/4K3 w", ""), 5), "Nc7+");
    assert_eq!(best_san(&chess("8/8/8/3k3q/8/8/2K5/R7 w", ""), 5), "Ra5+");
}

#[test]
fn quiescence_sees_the_recapture_beyond_the_horizon() {
    assert_ne!(best_san(&chess("4k3/8/4p3/3p4/8/8/8/3QK3 w", ""), 1), "Qxd5");
}

#[test]
fn mates_are_counted_in_moves_for_both_sides() {
    let fen = "k7/8/2K5/8/8/8/8/7R w";
    assert_eq!(run_search(&chess(fen, ""), Limits::depth(8)).score, Score::Mate(2));
    assert_eq!(run_search(&chess(fen, "Kb6"), Limits::depth(8)).score, Score::Mate(-1));
    assert_eq!(run_search(&chess(fen, "Kb6 Kb8 Rh8"), Limits::depth(8)).score, Score::Mate(0));
}

#[test]
fn the_search_finds_a_mate_that_rests_on_zugzwang() {
    // After Ra6 Black would be safe if it could pass.
    let game = chess("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    assert_eq!(run_search(&game, Limits::nodes(300_000)).score, Score::Mate(2));
}

#[test]
fn the_search_follows_a_run_of_checks_to_mate() {
    // Qe5+ d6 Qxd6+ Ka7 Nb5#, among many moves that keep a large lead.
    let game = chess("rkb4Q/1p1p3p/p6B/2p5/1P5N/1PN5/2P1PPPP/R3KB1R w KQ - 1 17", "");
    assert_eq!(run_search(&game, Limits::depth(7)).score, Score::Mate(3));
}

#[test]
fn the_search_sacrifices_to_win_the_queen() {
    assert_eq!(best_san(&sacrifice("7q/6k1/8/8/8/8/PP5P/1K6 w", ""), 6), "axb2=B+");
}

#[test]
fn the_search_defends_against_a_sacrifice_only_when_the_rule_is_on() {
    // Taking the knight allows axb2=B, which mates.
    let fen = "6bk/7p/p7/1N6/8/8/PP6/K7 b";
    assert!(sacrifice(fen, "axb5 axb2=B").position().is_checkmate());
    assert_eq!(best_san(&chess(fen, ""), 6), "axb5");
    assert_ne!(best_san(&sacrifice(fen, ""), 6), "axb5");
}

#[test]
fn the_losing_side_claims_a_repetition_from_the_game() {
    let game = chess("6k1/8/8/8/8/8/q7/6NK w", "Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1");
    assert_ne!(best_san(&game, 6), "Kg8", "the winning side avoids it");
    let game = chess("6k1/8/8/8/8/5N2/q7/7K b", "Kh8 Ng1 Kg8 Nf3 Kh8 Ng1 Kg8");
    let report = run_search(&game, Limits::depth(6));
    assert_eq!(
        (report.best_move().unwrap().to_string().as_str(), report.score),
        ("g1f3", Score::Centipawns(0))
    );
}

#[test]
fn the_search_knows_the_fifty_move_rule_and_that_mate_outranks_it() {
    assert_eq!(
        run_search(&chess("8/5k2/8/8/2R5/8/1K6/8 w - - 99 90", ""), Limits::depth(5)).score,
        Score::Centipawns(0)
    );
    assert_eq!(
        run_search(&chess("1k6/8/1K6/8/8/8/8/6R1 w - - 99 90", ""), Limits::depth(5)).score,
        Score::Mate(1)
    );
}

#[test]
fn neither_a_stored_loss_nor_the_evaluation_hides_a_fifty_move_draw() {
    for depth in 4..=10 {
        let mut searcher = Searcher::new(1);
        let mut score = |clock: u32| {
            let game = chess(&format!("8/4K3/8/3R4/6p1/Q7/2k1n3/8 b - - {clock} 90"), "");
            searcher.search(&Request::new(&game, Limits::depth(depth)), &Signals::default(), |_| {}).score
        };
        assert!(matches!(score(0), Score::Centipawns(..-300) | Score::Mate(..0)));
        assert_eq!(score(98), Score::Centipawns(0), "depth {depth}");
    }
}

#[test]
fn the_search_reports_each_depth_up_to_the_limit() {
    let game = sacrifice(START, "");
    let mut depths = Vec::new();
    let request = Request::new(&game, Limits::depth(5));
    Searcher::new(1).search(&request, &Signals::default(), |report| depths.push(report.depth));
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn a_node_limit_is_exact_and_repeatable() {
    let first = run_search(&sacrifice(START, ""), Limits::nodes(20_000));
    let second = run_search(&sacrifice(START, ""), Limits::nodes(20_000));
    assert_eq!(first.nodes, 20_000);
    for limit in (5_000..6_000).step_by(37) {
        assert_eq!(run_search(&sacrifice(START, ""), Limits::nodes(limit)).nodes, limit);
    }
    assert_eq!((first.line(), first.score), (second.line(), second.score));
}

#[test]
fn time_limits_and_clocks_end_the_search_with_a_move() {
    for millis in [0, 20] {
        let time = Duration::from_millis(millis);
        let mut on_the_clock = Limits::default();
        on_the_clock.clock = Some(Clock { remaining: time, increment: Duration::ZERO, moves_to_go: None });
        for limits in [Limits::time(time), on_the_clock] {
            assert!(run_search(&sacrifice(START, ""), limits).best_move().is_some());
        }
    }
}

#[test]
fn a_stop_ends_an_unlimited_search() {
    let game = sacrifice(START, "");
    let signals = Signals::default();
    let report = Searcher::new(1).search(&Request::new(&game, Limits::default()), &signals, |report| {
        if report.depth == 3 {
            signals.stop();
        }
    });
    assert_eq!(report.depth, 3);
}

#[test]
fn several_lines_are_distinct_and_in_order() {
    let game = sacrifice("6bk/7p/8/8/8/8/PP6/K7 w", "");
    let mut last_depth = Vec::new();
    let mut request = Request::new(&game, Limits::depth(6));
    request.lines = 3;
    let best = Searcher::new(1).search(&request, &Signals::default(), |report| {
        if report.depth == 6 {
            last_depth.push(report.clone());
        }
    });
    let [first, second, third] = &last_depth[..] else { panic!("{last_depth:?}") };
    assert_eq!([first.rank, second.rank, third.rank], [1, 2, 3]);
    assert_eq!((first.score, first.line()), (Score::Mate(1), best.line()));
    assert_ne!(second.best_move(), third.best_move());
    assert!(matches!((second.score, third.score), (Score::Centipawns(a), Score::Centipawns(b)) if a >= b));
}

#[test]
fn several_threads_find_the_move_and_all_stop() {
    let game = sacrifice("4k3/7p/5K2/R7/8/3PP3/8/8 w", "");
    let mut searcher = Searcher::new(2);
    searcher.set_threads(3);
    let report = searcher.search(&Request::new(&game, Limits::depth(12)), &Signals::default(), |_| {});
    assert_eq!((report.best_move().unwrap().to_string().as_str(), report.score), ("e3d3r", Score::Mate(2)));
}

#[test]
fn a_soft_node_limit_ends_the_search_with_the_depth_that_passes_it() {
    let game = sacrifice(START, "");
    let mut depths = Vec::new();
    let request = Request::new(&game, Limits::soft_nodes(3_000));
    let last = Searcher::new(1).search(&request, &Signals::default(), |report| depths.push(report.nodes));
    let [.., before, after] = depths[..] else { panic!("{depths:?}") };
    assert!(before < 3_000 && after >= 3_000 && last.nodes == after, "{depths:?}");
}
