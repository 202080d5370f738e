//! Properties that must hold in random games.

use engine::search::{Limits, Score};
use engine::{Game, Position, Variant, eval};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{START, game, run_search};

/// Generates random games. Sacrifices are allowed on only a fifth of the moves, so that enough pawns survive
/// to test pins and en passant.
fn games() -> impl Strategy<Value = Game> {
    let starts = vec![START, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"];
    let choices = prop::collection::vec((any::<Index>(), prop::bool::weighted(0.2)), 0..120);
    (select(Variant::ALL.to_vec()), select(starts), choices).prop_map(|(variant, fen, choices)| {
        let mut game = game(variant, fen, "");
        for (index, may_sacrifice) in choices {
            let mut moves = game.position().legal_moves().to_vec();
            moves.retain(|mv| may_sacrifice || !mv.is_sacrifice());
            if !moves.is_empty() {
                game.play(*index.get(&moves)).unwrap();
            }
        }
        game
    })
}

fn mirrored(position: &Position) -> Position {
    let fen = position.fen();
    let fields: Vec<_> = fen.split(' ').collect();
    let swap_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let board: Vec<String> =
        fields[0].rsplit('/').map(|rank| rank.chars().map(swap_case).collect()).collect();
    let turn = if fields[1] == "w" { "b" } else { "w" };
    Position::from_fen(&format!("{} {turn}", board.join("/")), position.variant()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pruning_never_hides_a_fifty_move_draw(game in games()) {
        for position in game.positions().iter().step_by(8) {
            let fen = position.fen().split(' ').take(3).collect::<Vec<_>>().join(" ") + " - 98 90";
            let game = crate::game(position.variant(), &fen, "");
            let report = run_search(&game, Limits::depth(3));
            let can_be_drawn = report.best_move().is_some_and(|mv| {
                let after = game.position().play(mv).unwrap();
                after.legal_moves().iter().any(|&reply| after.play(reply).unwrap().halfmove_clock() == 100)
            });
            let claims_a_lead = matches!(report.score, Score::Centipawns(1..) | Score::Mate(1..));
            prop_assert!(!(can_be_drawn && claims_a_lead), "{fen}");
        }
    }

    #[test]
    fn undo_retraces_every_position(mut game in games()) {
        for expected in game.positions().to_vec().iter().rev() {
            prop_assert_eq!(game.position(), expected);
            game.undo();
        }
        prop_assert_eq!(&game, &Game::new(game.position().clone()));
    }

    #[test]
    fn fen_round_trips_and_incremental_keys_match_fresh_ones(game in games()) {
        for position in game.positions() {
            let fresh = Position::from_fen(&position.fen(), position.variant()).unwrap();
            prop_assert_eq!(fresh.key(), position.key());
            prop_assert_eq!(&fresh, position);
        }
    }

    #[test]
    fn both_notations_round_trip(game in games()) {
        let position = game.position();
        for &mv in position.legal_moves().iter() {
            prop_assert_eq!(position.parse_move(&position.san(mv).unwrap()), Ok(mv));
            prop_assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
        }
    }

    #[test]
    fn the_legality_test_agrees_with_the_list(game in games()) {
let position = game.position();
let legal = position.legal_moves();
        for other in game.positions() {
            for mv in other.legal_moves().iter() {
                prop_assert_eq!(position.is_legal(*mv), legal.contains(mv));
            }
        }
    }

    #[test]
    fn premoves_cover_every_move_that_follows(game in games()) {
        for pair in game.positions().windows(2) {
            let premoves: Vec<_> = pair[0].premoves().iter().map(ToString::to_string).collect();
            for mv in pair[1].legal_moves().iter() {
                prop_assert!(premoves.contains(&mv.to_string()), "{} after {:?}", mv, pair[0]);
            }
        }
    }

    #[test]
    fn the_evaluation_favours_neither_colour(game in games()) {
        let position = game.position();
        prop_assert_eq!(eval::explain(position).total, -eval::explain(&mirrored(position)).total);
    }

    #[test]
    fn the_reported_line_is_legal(mut game in games()) {
        let report = run_search(&game, Limits::nodes(3_000));
        prop_assert_eq!(report.best_move().is_none(), game.position().legal_moves().is_empty());
        for &mv in report.line() {
            prop_assert!(game.play(mv).is_ok());
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_playable(game in games(), at: Index, damage in "[1-8pnbrqkPNBRQK/ w\\-é]{0,2}") {
        let mut fen = game.position().fen();
        let at = at.index(fen.len());
        fen.replace_range(at..=at, &damage);
        match Position::from_fen(&fen, Variant::Sacrifice) {
            Ok(position) => prop_assert!(run_search(&Game::new(position), Limits::depth(2)).depth <= 2),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}
